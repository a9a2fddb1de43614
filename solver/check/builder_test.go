package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// lineUp orders the numbers 0 to 5, earning each number times its place.
type lineUp struct {
	bug    string
	placed []int // for each number, its place from 1, or 0
	count  int
	earned int
}

func (l *lineUp) CopyFrom(src *lineUp) {
	*l = *src
	if l.bug != "shallow" {
		l.placed = slices.Clone(src.placed)
	}
}

func (l *lineUp) Hash() (hash uint64) {
	for number, place := range l.placed {
		if place > 0 {
			hash |= 1 << number
		}
	}
	return hash
}

func (l *lineUp) Evaluate() (sum float64) {
	for number, place := range l.placed {
		sum += float64(number * place)
	}
	return sum
}

func (l *lineUp) Expand(out *solver.Candidates[int]) {
	for number, place := range l.placed {
		eval, hash := float64(l.earned+number*(l.count+1)), l.Hash()|1<<number
		switch {
		case place > 0:
			continue
		case l.bug == "evaluation" && number == 2:
			eval++
		case l.bug == "hash" && number == 2:
			hash++
		case l.bug == "hasty exit" && eval <= out.Floor:
			return
		case l.bug == "alters":
			l.earned++
		}
		if l.count == len(l.placed)-1 {
			out.Finish(number, eval)
		} else {
			out.Add(number, eval, hash)
		}
	}
}

func (l *lineUp) Apply(number int) {
	l.count++
	l.placed[number] = l.count
	l.earned += number * l.count
}

func (l *lineUp) Undo(number int) {
	if l.bug != "undo" {
		l.earned -= number * l.count
	}
	l.placed[number] = 0
	l.count--
}

func TestBuilderBugsAreNamed(t *testing.T) {
	for bug, want := range map[string]string{
		"":           "",
		"evaluation": "wrong evaluation",
		"hash":       "wrong hash",
		"undo":       "changed fields: earned",
		"shallow":    "shallow copy",
		"hasty exit": "early exit",
		"alters":     "Expand alters the state",
	} {
		_, searchErr := heuristics.Beam(checking(1), &lineUp{bug: bug, placed: make([]int, 6)}, heuristics.BeamOptions{Width: 1})
		for _, err := range []error{searchErr, check.Builder(&lineUp{bug: bug, placed: make([]int, 6)}, check.Options{})} {
			if want == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, want, bug)
			}
		}
	}
}
