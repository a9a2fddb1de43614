package jobshop

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

const twoJobs = "#+++\n# instance\n#\n2 2\n0 3 1 2\n1 4 0 1\n"

func text(content string) *solver.Reader { return solver.NewReader("in", strings.NewReader(content)) }

// oddShop has durations of zero, ties, and jobs that come back to a machine.
func oddShop(t require.TestingT, r *solver.Rand, jobs, machines int) *schedule {
	file, longest := fmt.Sprintln(jobs, machines), r.Range(1, 30)
	for range jobs {
		for range machines {
			file += fmt.Sprint(r.Intn(machines), r.Intn(longest+1), " ")
		}
		file += "\n"
	}
	p, err := Read(text(file))
	require.NoError(t, err)
	return newSchedule(p, p.dispatch())
}

func answerOf(t require.TestingT, s *schedule) string {
	var output strings.Builder
	out := bufio.NewWriter(&output)
	s.Print(out)
	require.NoError(t, out.Flush())
	return output.String()
}

func judged(t require.TestingT, s *schedule) float64 {
	makespan, err := s.Input.Score(text(answerOf(t, s)))
	require.NoError(t, err)
	return makespan
}

func movesOf(s *schedule, r *solver.Rand) (moves []move) {
	s.List(r, &solver.Moves[move]{Floor: -1e9, Take: func(m move, _ float64) { moves = append(moves, m) }})
	return moves
}

func TestEveryListedMoveKeepsTheScheduleLegalAndTimed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		s := oddShop(t, r, r.Range(1, 7), r.Range(1, 5))
		for range 40 {
			fresh := newSchedule(s.Input, slices.Clone(s.order))
			for d, sides := range s.sides {
				require.Equal(t, fresh.sides[d][1:len(s.rank)], sides[1:len(s.rank)])
			}
			require.Equal(t, judged(t, s), -s.Score())
			require.GreaterOrEqual(t, s.makespan, s.lowerBound())
			moves := movesOf(s, r)
			if len(moves) == 0 {
				s.Randomize(r)
				continue
			}
			s.Apply(moves[r.Intn(len(moves))])
			require.NoError(t, s.Validate())
		}
	})
}

func TestAllContractsHoldOnOddShops(t *testing.T) {
	for seed := range uint64(30) {
		s, options := oddShop(t, solver.NewRand(seed), 6, 4), check.Options{Seed: seed, Moves: 150}
		require.NoError(t, check.Genome(s, options))
		require.NoError(t, check.Mixed(s, options))
	}
}

// slowEstimate times the shifted operations one by one.
func slowEstimate(s *schedule, m move) float64 {
	heads, tails := s.sides[m.towards.opposite()], s.sides[m.towards]
	var shifted []operation
	for op := m.op; op != m.target; op = tails[op].onMachine {
		shifted = append(shifted, tails[op].onMachine)
	}
	end, longest := heads[heads[m.op].onMachine].reach, int32(0)
	for _, op := range append(shifted, m.op) {
		end = max(end, heads[heads[op].inJob].reach) + s.duration[op]
		longest = max(longest, end+tails[tails[op].inJob].reach)
	}
	return float64(s.makespan - max(longest, end+tails[tails[m.target].onMachine].reach))
}

// slowList tries each pair of operations in a block.
func slowList(s *schedule, path []operation) map[move]float64 {
	gains := map[move]float64{}
	isLinked := func(i int) bool { return s.sides[later][path[i]].onMachine == path[i+1] }
	for i, a := range path {
		for j := i + 1; j < len(path) && isLinked(j-1); j++ {
			isAtAnEnd := i > 0 && !isLinked(i-1) || j+1 < len(path) && !isLinked(j)
			for _, m := range []move{{a, path[j], later}, {path[j], a, earlier}} {
				if isAtAnEnd && s.isAcyclic(m) {
					gains[m] = slowEstimate(s, m)
				}
			}
		}
	}
	return gains
}

func TestTheListHasEachMoveAtTheEndOfABlockOnce(t *testing.T) {
	for seed := range uint64(300) {
		r := solver.NewRand(seed)
		s := oddShop(t, r, 8, 4)
		s.Randomize(r)
		again := *r
		due := slowList(s, s.criticalPath(&again))
		s.List(r, &solver.Moves[move]{Floor: -1e9, Take: func(m move, gain float64) {
			require.Contains(t, due, m)
			require.Equal(t, due[m], gain)
			delete(due, m)
			if s.Kind(m) == "swap" {
				delete(due, move{m.target, m.op, m.towards.opposite()})
			}
		}})
		for m := range due {
			// A swap is listed from one side, and only the other may be sure that it makes no cycle.
			require.True(t, s.Kind(m) == "swap" && !s.isAcyclic(move{m.target, m.op, m.towards.opposite()}), m)
		}
	}
}

func TestAnEstimateIsTheLongestChainThroughASwap(t *testing.T) {
	r, swaps := solver.NewRand(1), 0
	for range 100 {
		s := oddShop(t, r, 6, 6)
		for _, m := range movesOf(s, r) {
			if moved := solver.Clone(s); s.Kind(m) == "swap" {
				moved.Apply(m)
				longest := max(moved.start(m.op)+moved.sides[later][m.op].reach, moved.start(m.target)+moved.sides[later][m.target].reach)
				if m.towards == earlier {
					m = move{m.target, m.op, later}
				}
				require.Equal(t, float64(s.makespan-longest), s.estimateSwap(m))
				swaps++
			}
		}
	}
	assert.Greater(t, swaps, 100)
}

func TestAMoveReplacesTheOrderOfEachPairThatItTurns(t *testing.T) {
	r := solver.NewRand(2)
	for range 50 {
		s := oddShop(t, r, 7, 3)
		for _, m := range movesOf(s, r) {
			var got, want solver.Attributes
			s.Attributes(m, &got)
			moved, n := solver.Clone(s), len(s.rank)
			moved.Apply(m)
			for a := 1; a < n; a++ {
				for b := 1; b < n; b++ {
					if s.machine[a] == s.machine[b] && s.rank[a] < s.rank[b] && moved.rank[a] > moved.rank[b] {
						want.Replace(a*n+b, b*n+a)
					}
				}
			}
			require.ElementsMatch(t, want, got)
			require.Equal(t, float64(2*len(want)), s.Distance(moved))
		}
	}
}

func TestAChildLiesBetweenItsParents(t *testing.T) {
	r := solver.NewRand(3)
	a := oddShop(t, r, 15, 10)
	b, child := solver.Clone(a), solver.Clone(a)
	a.Randomize(r)
	b.Randomize(r)
	child.Cross(a, b, r)
	for _, parent := range []*schedule{a, b} {
		assert.InDelta(t, 0.55, child.Distance(parent)/a.Distance(b), 0.3)
	}
}

func TestTheRuleOfDispatchAndTheBound(t *testing.T) {
	p, err := Read(text("3 2\n0 2 1 1\n0 3 1 4\n1 1 0 1\n"))
	require.NoError(t, err)
	assert.Equal(t, []operation{3, 5, 4, 1, 6, 2}, p.dispatch())
	assert.Equal(t, int32(7), p.lowerBound())
	p, err = Read(text("2 3\n0 2 1 5 2 3\n0 4 1 5 2 1\n"))
	require.NoError(t, err)
	assert.Equal(t, int32(2+10+1), p.lowerBound())
}

func TestTitlesAndCommentsArePassedOver(t *testing.T) {
	plain, err := Read(text("2 2\n0 3 1 2\n1 4 0 1"))
	require.NoError(t, err)
	for _, file := range []string{
		twoJobs,
		"2 2 0 3 1 2 1 4 0 1",
		"2 2 0 3\n1 2 1 4\n0 1",
		" +++++\n\n instance ab5\n\n +++++\n A 2x2 instance (Table 1)\n 2 2\n 0 3 1 2\n 1 4 0 1\n +++++\n",
		"2 2 # sizes\n0 3\n1 2\n# the second job\n1 4 0 1\n",
	} {
		p, err := Read(text(file))
		require.NoError(t, err)
		assert.True(t, reflect.DeepEqual(plain, p), file)
	}
}

func TestFaultsOfFilesAndAnswersAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"1 2\n0 3 2 3":                     `in:2: a machine of job 1 of 1 is 2; it must be from 0 to 1`,
		"2 3\n0 3 1 3\n0 3 1 3\n0 3 1 3":   "no job uses machine 2; are there 2 jobs and 3 machines?",
		"1 2\n0 3\n0 3":                    "there is not one job on each line",
		"1 2\n0 3 1":                       "the input ends where a duration of job 1 of 1 should be",
		"1 1\n0 3\n4":                      `in:3: expected the end of the input after 1 jobs, found "4"`,
		"1000 51":                          "there are 51000 operations; the limit is 50000",
		"1 2\n0 1000000000 1 1000000000\n": "the durations add up to more than the limit",
	} {
		_, err := Read(text(file))
		assert.ErrorContains(t, err, want)
	}
	p, err := Read(text(twoJobs))
	require.NoError(t, err)
	makespan, err := p.Score(text("0 4\n0 4"))
	require.NoError(t, err)
	assert.Equal(t, 6.0, makespan)
	for output, want := range map[string]string{
		"0 2\n0 4":   "in:1: operation 2 of job 1 starts at 2, and the one before it ends at 3",
		"0 3\n0 4":   "operation 1 of job 2 and operation 2 of job 1 overlap on machine 1",
		"0 4\n0 4 0": "expected the end",
		"-1 4\n0 4":  "a start time is -1",
	} {
		_, err = p.Score(text(output))
		assert.ErrorContains(t, err, want)
	}
}

func TestAGeneratedShopIsDrawnToScale(t *testing.T) {
	var file, drawn bytes.Buffer
	out := bufio.NewWriter(&file)
	Generate(solver.NewRand(1), out)
	require.NoError(t, out.Flush())
	p, err := Read(text(file.String()))
	require.NoError(t, err)
	assert.Subset(t, []int{15, 20, 30}, []int{p.jobs, p.machines})
	s := newSchedule(p, p.dispatch())
	out.Reset(&drawn)
	require.NoError(t, p.Draw(text(answerOf(t, s)), out))
	require.NoError(t, out.Flush())
	var picture struct {
		Bars []struct {
			Left  float64 `xml:"x,attr"`
			Width string  `xml:"width,attr"`
		} `xml:"rect"`
	}
	require.NoError(t, xml.Unmarshal(drawn.Bytes(), &picture))
	require.Len(t, picture.Bars, 1+int(p.operations()), "the first is the background")
	scale := 1200 / float64(s.makespan)
	for op := operation(1); op <= p.operations(); op++ {
		width, err := strconv.ParseFloat(picture.Bars[op].Width, 64)
		require.NoError(t, err)
		require.InDeltaSlice(t, []float64{40 + scale*float64(s.start(op)), scale * float64(p.duration[op])}, []float64{picture.Bars[op].Left, width}, 0.6)
	}
}

func TestValidateFindsAnOperationThatComesOrStartsTooSoon(t *testing.T) {
	for _, spoil := range []func(s *schedule, op, before operation){
		func(s *schedule, op, before operation) { s.rank[before] = s.rank[op] },
		func(s *schedule, op, before operation) { s.sides[earlier][before].reach = s.start(op) + 1 },
	} {
		p, err := Read(text("1 2\n0 5 1 7"))
		require.NoError(t, err)
		s := newSchedule(p, p.dispatch())
		require.NoError(t, s.Validate())
		spoil(s, 2, 1)
		assert.ErrorContains(t, s.Validate(), "does not wait for")
	}
}
