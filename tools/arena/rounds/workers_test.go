//go:build unix

package rounds

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testbuild"
	"github.com/yaki/yaki/tools/arena/games"
)

// TestMain lets the tests' program stand in for `yaki game host`.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[2] == "host" {
		if err := Host(context.Background(), os.Args[3], os.Stdin, os.Stdout); err != nil {
			log.Fatal(err)
		}
		return
	}
	testbuild.SetFlags()
	m.Run()
}

func TestRoundsThatAreSentAsCasesComeBackInOrderAndAreRecalled(t *testing.T) {
	t.Parallel()
	dir := auction(t)
	s := sit(t, dir)
	var err error
	s.workers, err = startWorkers(t.Context(), s.Game.(*games.Folder), s.TableOptions)
	require.NoError(t, err)
	known := s.Pair(1, s.duel.A, s.duel.B)
	s.known[fmt.Sprint(known.identities(), known.Seed)] = Round{Seed: 77, Games: []games.Played{{Ranks: []int{1, 0}}}}
	played, _, err := s.play(t, 6)
	require.NoError(t, err)
	require.Len(t, played, 3)
	assert.Equal(t, []uint64{0, 77, 2, 2}, []uint64{played[0].Seed, played[1].Seed, played[2].Seed, s.workers.sent})
	assert.Equal(t, []float64{1, 0, 1}, []float64{played[0].Points(0), played[1].Points(0), played[2].Points(0)})
	assert.Equal(t, workersBatch, s.Batch())
}

func TestAHostRefusesWhatIsNoOrder(t *testing.T) {
	for _, c := range [][2]string{{"[{}]", "words"}, {"words", `{"Folder":{}}`}, {"[]", `{"Folder":{}}`}, {"[{}]", "{}"}, {"[{}]", `{"Folder":{},"Stages":[0]}`}} {
		assert.ErrorContains(t, Host(t.Context(), c[0], strings.NewReader(c[1]), io.Discard), "is for workers")
	}
}
