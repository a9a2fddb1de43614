package ahc015

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

// strictJudge gives out one position for each answer that has been flushed.
type strictJudge struct {
	answers bytes.Buffer
	given   int
}

func (j *strictJudge) Read(p []byte) (int, error) {
	if answered := j.answers.Len() / 2; answered != j.given {
		return 0, fmt.Errorf("position %d was asked for after %d answers", j.given+1, answered)
	}
	j.given++
	if j.given == 1 {
		return copy(p, strings.Repeat("1 2 3 2 ", candies/4)+"\n1\n"), nil
	}
	return copy(p, "1\n"), nil
}

func TestEachPositionIsReadInItsTurn(t *testing.T) {
	judge := &strictJudge{}
	_, err := solver.Solve(Solve).Call(solver.NewRun(solver.Config{Iters: 2000}), solver.NewReader("judge", judge), &judge.answers)
	require.NoError(t, err)
	require.Equal(t, candies, judge.given)
}
