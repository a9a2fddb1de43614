package colour

import (
	"bufio"
	"encoding/xml"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/assign"
)

func text(content string) *solver.Reader { return solver.NewReader("in", strings.NewReader(content)) }

func TestTheFormsOfTheChallengesFilesGiveOneGraph(t *testing.T) {
	for _, file := range []string{
		"c a path\nc\np edge 3 2\ne 1 2\ne 3 2\n",
		"p col 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\nc the end",
		"p edges 3 4\ne 2 3\ne 2 1\n",
		"p edge 3 3\nn 1 5\ne 1 1 2\ne 1 2 7\ne 2 3 1\n",
	} {
		g, err := Read(text(file))
		require.NoError(t, err)
		assert.Equal(t, [][]int32{{1}, {0, 2}, {1}}, g.neighbours, file)
	}
}

func TestFaultsOfFilesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"e 1 2":                                  `in:1: expected a line such as "p edge 250 15668"`,
		"c nothing":                              `the input ends where a line such as "p edge 250 15668" should be`,
		"p edge 20001 0":                         `in:1: the number of vertices is 20001; it must be from 1 to 20000`,
		"p edge 2 1\ne 1 3":                      `in:2: a vertex is 3; it must be from 1 to 2`,
		"p edge 2 1\ne 1\n2":                     `in:2: a vertex is missing from a line such as "e 3 1"`,
		"p edge 3 1\ne1 2 3":                     `in:2: expected a line such as "e 3 1", found "e1"`,
		"petersen\np edge 1 0":                   `in:1: expected a line such as "p edge 250 15668", found "petersen"`,
		"p edge 4\ne 1 2":                        "in:1: the number of edges is missing",
		"p edge 3 3\ne 1 2\ne 2 1\ne 1 3\ne 3 1": "lists 4 edges, of which 2 differ, and the line p states 3",
		"p edge 2 1\ne 1 2 3 4":                  `in:2: expected a line such as "e 3 1", found "4"`,
		"p edge 3 3\ne 1 2":                      "lists 1 edges, of which 1 differ, and the line p states 3",
		"p edge 3 1\ne 1 2\ne 1 3":               "lists 2 edges, of which 2 differ, and the line p states 1",
		"p edge 3 1\ne 1 2\ne 1 2\ne 2 1":        "in:4: there are more edges than the 1",
	} {
		_, err := Read(text(file))
		assert.ErrorContains(t, err, want)
	}
}

func TestTheScoreCountsDifferentColours(t *testing.T) {
	g, err := Read(text("p edge 3 2\ne 1 2\ne 3 2\n"))
	require.NoError(t, err)
	score, err := g.Score(text("7 2 7"))
	require.NoError(t, err)
	assert.Equal(t, 2.0, score)
	for output, want := range map[string]string{"1 2 2": "the neighbours 2 and 3 both have the colour 2", "1 0 1": "vertex 2 is 0", "1 2": "ends", "1 2 1 1": "the end"} {
		_, err = g.Score(text(output))
		assert.ErrorContains(t, err, want)
	}
}

// planted returns a graph that has a colouring with so many colours, and a clique of as many.
func planted(r *solver.Rand, vertices, colours int, density float64) *Input {
	g := &Input{make([][]int32, vertices)}
	for a := range vertices {
		for b := range a {
			if a%colours != b%colours && (a < colours || r.Float64() < density) {
				g.join(a, b)
			}
		}
	}
	return g
}

func TestSaturationIsProperAndExactForTwoColours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		colours := r.Range(2, 5)
		g := planted(r, r.Range(colours, 40), colours, r.Float64())
		c := g.saturate()
		g.eachEdge(func(a, b int) { require.NotEqual(t, c.colours[a], c.colours[b]) })
		require.True(t, colours > 2 || c.count == 2)
		require.True(t, g.cliqueSize() >= 2 && g.cliqueSize() <= colours)
	})
}

func TestColoursFallToAPlantedNumberAndTheSearchStopsAtAClique(t *testing.T) {
	g, run := planted(solver.NewRand(1), 120, 8, 0.4), solver.NewRun(solver.Config{Iters: 1_000_000})
	require.Greater(t, g.saturate().count, 10)
	best, err := g.reduce(run, improve)
	require.NoError(t, err)
	assert.Equal(t, 8, best.count)

	g, run = planted(solver.NewRand(1), 40, 8, 1), solver.NewRun(solver.Config{Iters: 1000})
	_, err = g.reduce(run, improve)
	require.NoError(t, err)
	assert.Zero(t, run.Iters())
}

func TestEachAttemptThatFailsMakesTheNextLongerAndTheLastTakesTheRest(t *testing.T) {
	ring, err := Read(text("p edge 5 5\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1"))
	require.NoError(t, err)
	var lengths []int
	best, err := ring.reduce(solver.NewRun(solver.Config{Iters: 1000}), func(run *solver.Run, s *assign.State) (heuristics.Result, error) {
		length := 0
		for ; !run.Done(); run.Spend(1) {
			length++
		}
		lengths = append(lengths, length)
		return heuristics.Result{Score: s.Score()}, nil
	})
	require.NoError(t, err)
	assert.Equal(t, 3, best.count)
	assert.InDeltaSlice(t, []int{10, 30, 90, 870}, lengths, 3)
}

func TestNoAttemptBeginsWithLessLeftThanReadingHasTaken(t *testing.T) {
	g, run := planted(solver.NewRand(1), 120, 8, 0.4), solver.NewRun(solver.Config{Iters: 1000})
	run.Spend(600)
	_, err := g.reduce(run, improve)
	require.NoError(t, err)
	assert.Equal(t, int64(600), run.Iters())
}

func TestAGeneratedGraphIsDrawnWithEveryVertexAndTheSizeOfEachClass(t *testing.T) {
	g, err := Read(text(written(func(out *bufio.Writer) { Generate(solver.NewRand(1), out) })))
	require.NoError(t, err)
	c := g.saturate()
	answer := written(func(out *bufio.Writer) { printColours(out, c.colours) })
	drawn := written(func(out *bufio.Writer) { require.NoError(t, g.Draw(text(answer), out)) })
	var picture struct {
		Vertices []struct {
			X float64 `xml:"cx,attr"`
			Y float64 `xml:"cy,attr"`
		} `xml:"circle"`
		Sizes []int      `xml:"text"`
		Edges []struct{} `xml:"path"`
	}
	require.NoError(t, xml.Unmarshal([]byte(drawn), &picture))
	require.Len(t, picture.Vertices, len(g.neighbours))
	assert.InDelta(t, 2250, len(picture.Edges), 750, "a sample of the %d edges", g.countEdges())
	for _, vertex := range picture.Vertices {
		require.InDelta(t, 340, math.Hypot(vertex.X-400, vertex.Y-400), 1)
	}
	sizes := make([]int, c.count)
	for _, colour := range c.colours {
		sizes[colour]++
	}
	assert.Equal(t, sizes, picture.Sizes)
}

func TestAnAttemptPrintsColoursFromOne(t *testing.T) {
	g := planted(solver.NewRand(1), 3, 3, 1)
	state := g.withOneLess(g.saturate(), solver.NewRand(1))
	assert.Regexp(t, `^([12]\s){3}$`, written(state.Print))
}

func written(write func(*bufio.Writer)) string {
	var content strings.Builder
	out := bufio.NewWriter(&content)
	write(out)
	_ = out.Flush()
	return content.String()
}
