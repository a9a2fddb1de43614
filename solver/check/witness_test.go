package check_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// dial is a number that a move turns. Its mark is hashed, but not scored.
type dial struct {
	bug            string
	at, mark, from int
}

func (d *dial) Score() float64 { return float64(d.at % 7) }
func (d *dial) Hash() uint64   { return uint64(100*d.at + d.mark) }
func (*dial) Kind() string     { return "turn" }

func (d *dial) CopyFrom(src *dial) {
	*d = *src
	switch d.bug {
	case "copy's score":
		d.at = 0
	case "copy's hash":
		d.mark = 0
	}
}

func (d *dial) Validate() error {
	if d.bug == "born broken" || d.from < 0 {
		return errors.New("off the scale")
	}
	return nil
}

func (d *dial) Propose(r *solver.Rand) (int, bool) {
	if d.bug == "proposal's hash" {
		d.mark++
	}
	return r.Intn(50), true
}

func (d *dial) Delta(to int, floor float64) float64 {
	gain := float64(to%7) - d.Score()
	if d.bug == "answers the floor" && floor > -100 {
		return max(gain, floor+1)
	}
	return gain
}

func (d *dial) Apply(to int) { d.at = to }

func (d *dial) Try(r *solver.Rand, floor float64) (float64, bool) {
	to := r.Intn(50)
	gain := d.Delta(to, floor)
	d.from, d.at = d.at, to
	return gain, d.bug != "denies its move"
}

func (d *dial) Undo() {
	d.at = d.from
	switch d.bug {
	case "undo's hash":
		d.mark++
	case "undo's rule":
		d.from = -1
	}
}

func TestHashesAndRulesShowWhatScoresDoNot(t *testing.T) {
	for bug, want := range map[string]string{
		"copy's score":      `(?s)scores differently.*original: +3.*CopyFrom does not copy at,`,
		"copy's hash":       `(?s)has another hash.*does not copy mark,`,
		"born broken":       `(?s)breaks a rule before any move.*off the scale`,
		"proposal's hash":   `(?s)Propose alters the state.*hash before`,
		"answers the floor": `a second call gave another answer`,
	} {
		assert.Regexp(t, want, check.Local(&dial{bug: bug, at: 3, mark: 1}, check.Options{}), bug)
	}
	for bug, want := range map[string]string{
		"denies its move": `(?s)although it returns false.*kind: +turn`,
		"undo's hash":     `(?s)Undo is incomplete.*hash before.*changed fields: .*mark`,
		"undo's rule":     `(?s)Undo is incomplete.*off the scale`,
	} {
		assert.Regexp(t, want, check.Trial(&dial{bug: bug, at: 3, mark: 1}, check.Options{}), bug)
	}
	require.NoError(t, check.Local(&dial{}, check.Options{}))
	require.NoError(t, check.Trial(&dial{}, check.Options{}))
}
