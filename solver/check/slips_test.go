package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// misnamer has the name of every optional method, and the signature of none.
type misnamer struct{}

func (*misnamer) Hash()          {}
func (*misnamer) Validate()      {}
func (*misnamer) Print()         {}
func (*misnamer) Draw()          {}
func (*misnamer) Judge()         {}
func (*misnamer) Adapt()         {}
func (*misnamer) SteeredWeight() {}
func (*misnamer) Cross()         {}
func (*misnamer) Mutate()        {}
func (*misnamer) Kind(bool)      {}
func (*misnamer) Kept(bool)      {}
func (*misnamer) Turns()         {}
func (*misnamer) Group()         {}
func (*misnamer) Evaluate()      {}
func (*misnamer) Sample()        {}
func (*misnamer) Complete()      {}
func (*misnamer) PrintPath()     {}
func (*misnamer) Undo()          {}

func (*misnamer) Score() float64                     { return 0 }
func (*misnamer) Propose(*solver.Rand) (int, bool)   { return 0, true }
func (*misnamer) Delta(int, float64) float64         { return 0 }
func (*misnamer) Apply(int)                          {}
func (*misnamer) Expand(out *solver.Candidates[int]) { out.Finish(0, 0) }
func (*misnamer) CopyFrom(*misnamer)                 {}

type triedMisnamer struct{ misnamer }

func (*triedMisnamer) CopyFrom(*triedMisnamer)                   {}
func (*triedMisnamer) Try(*solver.Rand, float64) (float64, bool) { return 0, true }

type mixedMisnamer struct{ misnamer }

func (*mixedMisnamer) CopyFrom(*mixedMisnamer)                        {}
func (*mixedMisnamer) Tried(int) bool                                 { return true }
func (*mixedMisnamer) Try(int, *solver.Rand, float64) (float64, bool) { return 0, true }

func TestEachFormLooksForItsOwnAbilities(t *testing.T) {
	check.LookForSlips(t)
	const common, local, builder = "Hash Validate Print Draw ", "Judge Adapt SteeredWeight Cross Mutate Kind ", "Turns Group Evaluate Sample Complete PrintPath "
	for _, c := range []struct {
		want string
		work func(*solver.Run)
	}{
		{common + local, func(run *solver.Run) { check.WrapLocal(run, &misnamer{}) }},
		{common + local + "Kept", func(run *solver.Run) { check.WrapTrial(run, &triedMisnamer{}) }},
		{common + local + "Kept", func(run *solver.Run) { check.WrapMixed(run, &mixedMisnamer{}) }},
		{common + builder + "Undo Kind", func(run *solver.Run) { _, _ = heuristics.Greedy(run, &misnamer{}, heuristics.GreedyOptions{}) }},
		{common + builder, func(run *solver.Run) { _, _ = heuristics.Greedy(run, &triedMisnamer{}, heuristics.GreedyOptions{}) }},
	} {
		var named []string
		for _, record := range testtrace.Record(t, trace.Verify, nil, func() { c.work(checking(1)) }) {
			if method, found := strings.CutPrefix(record.Slip, "the method "); found {
				named = append(named, strings.Fields(method)[0])
			}
		}
		assert.ElementsMatch(t, strings.Fields(c.want), named)
	}
}

// ledgered keeps its undo log where all copies share it, and so needs each Try to be closed before the next.
type ledgered struct {
	level float64
	log   *[]float64
}

func (l *ledgered) CopyFrom(src *ledgered) { *l = *src }
func (l *ledgered) Score() float64         { return l.level }
func (l *ledgered) Kept()                  { *l.log = (*l.log)[:len(*l.log)-1] }

func (l *ledgered) Undo() {
	l.level = (*l.log)[len(*l.log)-1]
	l.Kept()
}

func (l *ledgered) Try(r *solver.Rand, _ float64) (float64, bool) {
	gain := float64(r.Range(-3, 3))
	if gain == 3 {
		return 0, false
	}
	*l.log = append(*l.log, l.level)
	if gain == -3 {
		return solver.Rejected, true
	}
	l.level += gain
	return gain, true
}

func TestTheCheckerClosesEveryTryThatItMakes(t *testing.T) {
	l := &ledgered{log: new([]float64)}
	_, err := heuristics.AnnealTrial(checking(1), l, heuristics.AnnealOptions{StartTemp: 2, EndTemp: 1})
	require.NoError(t, err)
	assert.Empty(t, *l.log)
}

func TestTheWatchdogHearsWhichMoveIsInHand(t *testing.T) {
	for _, work := range []func(*solver.Run){
		func(run *solver.Run) { _, _ = heuristics.Greedy(run, &misnamer{}, heuristics.GreedyOptions{}) },
		func(run *solver.Run) { check.WrapLocal(run, &misnamer{}).Propose(run.Rand) },
	} {
		recorder.Verifying(0)
		work(checking(1))
		_, move := recorder.Pulse()
		assert.EqualValues(t, 1, move)
	}
}
