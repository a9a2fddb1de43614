package check_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// lamps scores the number of each lamp that is lit. It has whichever flaw it is named for.
type lamps struct {
	flaw string
	lit  []int
	// gains is what switching each would bring.
	gains []int
}

func newLamps(flaw string) *lamps {
	l := &lamps{flaw: flaw, lit: make([]int, 12)}
	l.tabulate()
	return l
}

func (l *lamps) tabulate() {
	l.gains = l.gains[:0]
	for i, lit := range l.lit {
		l.gains = append(l.gains, (i+1)*(1-2*lit))
	}
}

func (l *lamps) CopyFrom(src *lamps) {
	l.flaw, l.lit, l.gains = src.flaw, slices.Clone(src.lit), slices.Clone(src.gains)
}

func (l *lamps) Score() (score float64) {
	for i, lit := range l.lit {
		score += float64((i + 1) * lit)
	}
	return score
}

func (l *lamps) Validate() error {
	if slices.Contains(l.lit, 2) {
		return errors.New("a lamp has burst")
	}
	return nil
}

func (l *lamps) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(l.lit)), true }
func (l *lamps) Delta(i int, _ float64) float64     { return float64(l.gains[i]) }
func (l *lamps) Apply(i int)                        { l.lit[i], l.gains[i] = 1-l.lit[i], -l.gains[i] }

func (l *lamps) List(_ *solver.Rand, out *solver.Moves[int]) {
	for i, gain := range l.gains {
		switch {
		case l.flaw == "a loss that is never chosen" && gain == -12:
			out.Add(i, -1000)
		case l.flaw == "strict floor" && float64(gain) <= out.Floor:
		case l.flaw == "List moves":
			l.Apply(i)
		default:
			out.Add(i, float64(gain))
		}
	}
}

func (l *lamps) Attributes(i int, out *solver.Attributes) {
	if l.flaw == "Attributes moves" {
		l.Apply(i)
	}
	if l.flaw != "no attribute" {
		out.Replace(i, i)
	}
}

func (l *lamps) Randomize(r *solver.Rand) {
	for i := range l.lit {
		l.lit[i] = r.Intn(2)
	}
	if l.flaw != "random stale" {
		l.tabulate()
	}
}

func (l *lamps) Cross(a, b *lamps, r *solver.Rand) {
	heuristics.UniformCrossover(l.lit, a.lit, b.lit, r)
	switch l.flaw {
	case "parent changed":
		b.Apply(0)
	case "child shared":
		l.lit = a.lit
	case "child illegal":
		l.lit[0] = 2
	case "child stale":
		return
	}
	l.tabulate()
}

func (l *lamps) Distance(other *lamps) float64 {
	distance := heuristics.Differences(l.lit, other.lit)
	switch l.flaw {
	case "negative":
		return -1
	case "never zero":
		return distance + 1
	case "one way":
		return distance * l.Score()
	case "blind":
		return 0
	case "Distance moves":
		other.Apply(0)
		other.Apply(1)
		other.lit[2] = 1
	}
	return distance
}

type estimatedLamps struct{ lamps }

func (l *estimatedLamps) CopyFrom(src *estimatedLamps) { l.lamps.CopyFrom(&src.lamps) }
func (*estimatedLamps) Gained() float64                { return 0.5 }

func checkedRun() *solver.Run { return solver.NewRun(solver.Config{Iters: 2000, Check: true}) }

func TestFlawsOfAListerAreNamedByATestAndByTheSearch(t *testing.T) {
	for flaw, want := range map[string]string{
		"":                            "",
		"a loss that is never chosen": "List returned a wrong change in score",
		"strict floor":                "List skips a move that reaches the floor",
		"List moves":                  "List alters the state",
		"Attributes moves":            "Attributes alters the state",
		"no attribute":                "Attributes replaces nothing",
	} {
		_, bySearch := heuristics.Tabu(checkedRun(), newLamps(flaw), heuristics.TabuOptions{})
		expectFault(t, want, bySearch, check.Lister(newLamps(flaw), check.Options{}))
	}
	expectFault(t, "Gained returned a wrong change", check.Lister(&estimatedLamps{*newLamps("")}, check.Options{}))
	expectFault(t, "nothing was checked", check.Lister(&lamps{}, check.Options{}))
}

func TestFlawsOfBreedingAreNamedByATestAndByTheSearch(t *testing.T) {
	breed := func(flaw string) error {
		_, err := heuristics.Genetic(checkedRun(), newLamps(flaw), heuristics.GeneticOptions{Population: 4, Children: 200, NoTabu: true, StartTemp: 5, EndTemp: 1})
		return err
	}
	for flaw, want := range map[string]string{
		"":               "",
		"parent changed": "Cross alters a parent",
		"child shared":   "Cross makes the child share memory with a parent",
		"child illegal":  "a lamp has burst",
		"negative":       "Distance is negative",
		"never zero":     "Distance is not zero between a state and its copy",
		"one way":        "Distance is not the same in both directions",
		"blind":          "Distance is zero between states that score differently",
		"Distance moves": "Distance",
	} {
		expectFault(t, want, breed(flaw), check.Genome(newLamps(flaw), check.Options{}))
	}
	expectFault(t, "the state was made by Cross", breed("child stale"))
	expectFault(t, "the state was made by Randomize", breed("random stale"))
}

func TestACheckSeesChildrenEvenWhereBreedingWouldNotPay(t *testing.T) {
	for flaw, want := range map[string]string{"child stale": "made by Cross", "random stale": "made by Randomize"} {
		for _, options := range []heuristics.GeneticOptions{{NoAnneal: true}, {NoTabu: true}} {
			_, err := heuristics.Genetic(solver.NewRun(solver.Config{Iters: 10, Check: true}), newLamps(flaw), options)
			expectFault(t, want, err)
		}
	}
}

func expectFault(t *testing.T, want string, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want)
		}
	}
}
