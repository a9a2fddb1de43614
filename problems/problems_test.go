package problems_test

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/savedas"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
)

func text(name, content string) *solver.Reader {
	return solver.NewReader(name, strings.NewReader(content))
}

func find(t testing.TB, name string) problems.Problem {
	p, err := problems.Find(name)
	require.NoError(t, err)
	return p
}

func generate(t testing.TB, p problems.Problem, seed uint64) string {
	var input strings.Builder
	require.NoError(t, p.Generate(seed, &input))
	return input.String()
}

func judge(p problems.Problem, input, output string) (float64, error) {
	c, err := p.Read(text("in", input))
	if err != nil {
		return 0, err
	}
	return c.Score(text("out", output))
}

// solve also holds the solver's own score to the judge's.
func solve(t require.TestingT, p problems.Problem, input string, config solver.Config, settings ...string) (string, float64) {
	return solveIn(t, p, input, solver.NewRun(config), settings...)
}

func solveIn(t require.TestingT, p problems.Problem, input string, run *solver.Run, settings ...string) (string, float64) {
	for _, param := range p.Params() {
		require.NoError(t, p.Set(param.Name+"="+param.Format(param.Default)))
	}
	require.NoError(t, p.Set(settings...))
	var output strings.Builder
	claimed, err := p.Solve.Call(run, text("in", input), &output)
	require.NoError(t, err)
	score, err := judge(p, input, output.String())
	require.NoError(t, err)
	require.Equal(t, score, claimed)
	return output.String(), score
}

func forEachAlgorithm(t *testing.T, test func(t *testing.T, p problems.Problem, algo string)) {
	for _, p := range problems.All() {
		require.NotEmpty(t, p.Algorithms(), p.Name)
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel() // a problem's own runs share its settings, so they take turns
			for _, algo := range p.Algorithms() {
				t.Run(algo, func(t *testing.T) { test(t, p, "algo="+algo) })
			}
		})
	}
}

func TestEveryAlgorithmIsValidAndRepeats(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, p problems.Problem, algo string) {
		input := generate(t, p, 1)
		for _, config := range []solver.Config{{Iters: 1}, {Iters: 1500, Seed: 7}, {Iters: 1500, Threads: 2}} {
			output, _ := solve(t, p, input, config, algo)
			again, _ := solve(t, p, input, config, algo)
			require.Equal(t, output, again)
		}
	})
}

func TestEveryAlgorithmPassesTheChecker(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, p problems.Problem, algo string) {
		budget := int64(2000)
		if p.Name == "ahc032" { // a full listing of the last step has 230,230 entries
			budget = 60
		}
		solve(t, p, generate(t, p, 2), solver.Config{Iters: budget, Check: true}, algo)
	})
}

func TestACancelledRunStillAnswers(t *testing.T) {
	cancelled := make(chan struct{})
	close(cancelled)
	forEachAlgorithm(t, func(t *testing.T, p problems.Problem, algo string) {
		solve(t, p, generate(t, p, 3), solver.Config{Iters: 1e15, Cancel: cancelled}, algo)
	})
}

func TestEveryAlgorithmAnswersAfterItsDeadline(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, p problems.Problem, algo string) {
		late := func() time.Duration { return time.Second }
		solve(t, p, generate(t, p, 4), solver.Config{Time: time.Millisecond, WholeProcess: true, Clock: late}, algo)
	})
}

// A refactoring must keep these. A change of strength updates them.
func TestSignatures(t *testing.T) {
	got := map[string]float64{}
	for _, p := range problems.All() {
		_, got[p.Name] = solve(t, p, generate(t, p, 0), solver.Config{Iters: 20_000})
	}
	require.Equal(t, map[string]float64{
		"ahc001": 977396314, "ahc002": 54984, "ahc003": 977020819, "ahc015": 791450,
		"ahc020": 1716616, "ahc021": 90380, "ahc026": 9529, "ahc032": 79354065481,
		"ahc039": 1349, "ahc046": 1471, "intro": 3027462, "partition": 1868,
		"cvrp": 20431, "jobshop": 1869, "colour": 11, "qap": 11089808, "tsp": 23425689,
	}, got)
}

func TestFilesReadTheSameHoweverTheyAreSaved(t *testing.T) {
	for _, p := range problems.All() {
		input := generate(t, p, 4)
		output, want := solve(t, p, input, solver.Config{Iters: 100})
		outputs := savedas.InputVariants(output)
		for name, input := range savedas.InputVariants(input) {
			got, err := judge(p, input, outputs[name])
			require.NoError(t, err, "%s, %s", p.Name, name)
			require.Equal(t, want, got, "%s, %s", p.Name, name)
		}
	}
}

func TestBadInputsAreNamedOnOneLine(t *testing.T) {
	for _, p := range problems.All() {
		input := generate(t, p, 5)
		bad := []string{"", " \n", input[:len(input)/2], "1000000000\n", "\x89PNG\r\n\x1a\n\x00\x00"}
		for _, other := range problems.All() {
			// A case of ahc046 is a list of pairs, as one of tsp is. A square job shop has the numbers of a case of qap.
			isAlike := other.Name == "ahc046" && p.Name == "tsp" || other.Name == "jobshop" && p.Name == "qap"
			if other.Name != p.Name && !isAlike {
				bad = append(bad, generate(t, other, 5))
			}
		}
		for _, content := range bad {
			_, err := p.Solve.Call(solver.NewRun(solver.Config{Iters: 10}), text("case.txt", content), io.Discard)
			require.ErrorAs(t, err, new(*solver.InputError), "%s on %.30q", p.Name, content)
			require.Regexp(t, `^case.txt:\d+: [^\n]+$`, err.Error())
		}
	}
}

func TestBrokenRulesAreNamed(t *testing.T) {
	const square = "0 0\n0 3\n4 3\n4 0\n"
	for _, c := range []struct{ problem, input, output, want string }{
		{"intro", "", "1\n27\n", "out:2: the type for day 2 is 27; it must be from 1 to 26"},
		{"tsp", square, "1 2 2 4", "out:1: city 2 is listed twice"},
		{"tsp", square, "TOUR_SECTION\n1\n2\n4\n-1", "out:5: the tour has 3 of 4 cities; city 3 is missing"},
		{"qap", "2 0 1 1 0 0 2 2 0", "2 4\n1 1", "out:2: site 1 is used twice"},
		{"jobshop", "1 2  0 5 1 3", "0 4", "out:1: operation 2 of job 1 starts at 4, and the one before it ends at 5"},
		{"colour", "p edge 2 1\ne 1 2", "3\n3", "out:2: the neighbours 1 and 2 both have the colour 3"},
		{"ahc001", "2 1 1 9 5 5 9", "0 0 3 3\n2 2 9 9", "out:2: rectangles 0 and 1 overlap"},
		{"ahc001", "1 1 1 9", "3 0 3 3", "out:1: c of rectangle 0 is 3; it must be from 4 to 10000"},
		{"ahc002", "", "UDU", "enters tile"},
		{"ahc002", "", "u", "out:1: step 1: expected U, D, L or R, found 'u'"},
		{"ahc015", "", "F\nB\n", "out:2: expected 99 or 100 answers, found 2"},
		{"ahc003", "", "UD\n", "route 1"},
		{"ahc020", "1 0 1  0 0  3 4", "5001", "out:1: a radius is 5001; it must be from 0 to 5000"},
		{"ahc021", "", "1\n0 0 2 0", "out:2: swap 1 is not between neighbours"},
		{"ahc046", "", "M X", "action 1: expected M, S or A"},
		{"ahc046", "", strings.Repeat("M U\n", 20), "points off the rink"},
		{"ahc026", "", "2 0\n", "out:1: box 2 leaves before box 1"},
		{"ahc026", "", "", "box 1 never leaves"},
		{"ahc039", "", "4\n0 0\n9 0\n9 9\n1 8\n", "edge 2 is neither horizontal nor vertical"},
		{"ahc039", "", "6  0 0  1 0  1 2  2 2  2 1  0 1", "touch"},
		{"ahc032", "", "1\n0 7 0", "out:2: a row is 7; it must be from 0 to 6"},
		{"ahc032", "", "0\n0 0 0", `out:2: expected the end of the input, found "0"`},
		{"partition", "2 5 6", "0 2", "out:1: a number's set is 2; it must be from 0 to 1"},
	} {
		p := find(t, c.problem)
		if c.input == "" {
			c.input = generate(t, p, 1)
		}
		_, err := judge(p, c.input, c.output)
		require.ErrorContains(t, err, c.want)
	}
}

func TestPicturesAreWellFormed(t *testing.T) {
	for _, p := range problems.All() {
		input := strings.Replace(generate(t, p, 6), "uniform", "<script>&\x01", 1)
		output, _ := solve(t, p, input, solver.Config{Iters: 100})
		c, err := p.Read(text("in", input))
		require.NoError(t, err)
		var picture bytes.Buffer
		svg := bufio.NewWriter(&picture)
		require.NoError(t, errors.Join(c.Draw(text("out", output), svg), svg.Flush()))
		require.NotRegexp(t, `<script|NaN|%!`, picture.String())
		var root struct{ XMLName xml.Name }
		require.NoError(t, xml.Unmarshal(picture.Bytes(), &root), p.Name)
		require.Equal(t, "svg", root.XMLName.Local)
	}
}

// Any input is either refused with its line or solved, and any output is judged.
func FuzzReaders(f *testing.F) {
	all := problems.All()
	for i, p := range all {
		f.Add(uint8(i), generate(f, p, 0), "1 1")
		for _, small := range []string{
			"1 5", "2 1 1 9 5 5 9", "2 0 1 1 0 0 2 2 0", "0 0\n1.5 2\n3 1\n7 7\n",
			"DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3\n",
			"DIMENSION: 2\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n",
		} {
			f.Add(uint8(i), small, "TOUR_SECTION\n1 2 -1")
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, input, output string) {
		p := all[int(which)%len(all)]
		if _, err := judge(p, input, output); err != nil {
			require.ErrorAs(t, err, new(*solver.InputError))
		}
		if _, err := p.Read(text("in", input)); err == nil {
			solve(t, p, input, solver.Config{Iters: 50})
		}
	})
}
