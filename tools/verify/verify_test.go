package verify_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testbuild"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/scaffold"
	"github.com/yaki/yaki/tools/verify"
)

// asScorer makes the test's program stand in for `yaki score`.
const asScorer = "score"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == asScorer {
		score, err := scoreFiles(os.Args[2], os.Args[3], os.Args[4])
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("Score =", strconv.FormatFloat(score, 'f', -1, 64))
		return
	}
	testbuild.SetFlags()
	m.Run()
}

func scoreFiles(name, input, output string) (float64, error) {
	problem, findErr := problems.Find(name)
	in, inErr := os.Open(input)
	out, outErr := os.Open(output)
	if err := errors.Join(findErr, inErr, outErr); err != nil {
		return 0, err
	}
	c, err := problem.Read(solver.NewReader(input, in))
	if err != nil {
		return 0, err
	}
	return c.Score(solver.NewReader(output, out))
}

func edit(t *testing.T, dir, file, old, replacement string) {
	t.Helper()
	path := filepath.Join(dir, file)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(text), old)
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o644))
}

func newFolder(t *testing.T, options scaffold.Options) string {
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, options))
	if options.From != "" && options.From != "othello" {
		self, err := os.Executable()
		require.NoError(t, err)
		edit(t, dir, "yaki.toml", "yaki score", "'"+filepath.ToSlash(self)+"' "+asScorer)
	}
	return dir
}

func TestPlantedBugsAreFound(t *testing.T) {
	for _, bug := range []struct{ problem, algo, file, old, replacement, finding string }{
		{"ahc001", "anneal", "layout.go", "n >= 0; n--", "n > 0; n--", "Undo is incomplete|alters the state|has not returned"},
		{"ahc001", "anneal", "layout.go", "l.Input, l.index = src.Input, src.index", "l.Input = src.Input", "does not copy index"},
		{"ahc001", "anneal", "layout.go", "l.place(l.changes[n].company, &l.changes[n].was)", "l.rects[l.changes[n].company] = l.changes[n].was", "leaves index|overlap"},
		{"ahc001", "anneal", "solve.go", "-r[0], -r[1], r[2], r[3]", "-r[0], -r[1], r[2]+1, r[3]", "on the output"},
		{"ahc002", "anneal", "walk.go", "return float64(d.gain) }", "return float64(d.gain + 1) }", "wrong change"},
		{"ahc002", "anneal", "walk.go", "w.Input, w.owner = src.Input, src.owner", "w.Input = src.Input", "does not copy owner"},
		{"ahc002", "anneal", "walk.go", "w.cells = append(w.cells[:0], src.cells...)", "w.cells = src.cells", "shallow copy"},
		{"ahc020", "anneal", "network.go", "\tn.cable = n.cableWas\n", "", "leaves cable|wrong change"},
		{"ahc021", "beam", "pyramid.go", "\t\ts.rising--\n\t\ts.settled ^= key(s.cellOf[s.rising])", "\t\ts.rising--", "Undo is incomplete|alters the state"},
		{"ahc021", "beam", "pyramid.go", "s.settled+uint64(cell))", "s.settled+uint64(a))", "wrong hash"},
		{"ahc032", "beam", "board.go", "!finishing && gain > need", "!finishing && gain > need+1e8", "early exit"},
		{"ahc039", "anneal", "net.go", "return -float64(n.worth[cell])", "return float64(n.worth[cell])", "wrong change"},
		{"ahc039", "anneal", "net.go", "n.inner[cell] && n.ring(cell).Simple()", "n.inner[cell]", "on the output|stood here"},
		{"intro", "anneal", "schedule.go", "int(around[1]) == l.from {", "int(around[1]) == l.from && length < maxChain {", "chain of 4"},
		{"intro", "beam", "draft.go", "d.reward[d.decided][t] - d.neglect", "d.reward[d.decided][t] + d.neglect", "wrong evaluation"},
		{"partition", "anneal", "split.go", "if f.a != f.b {", "if true {", "wrong change"},
		{"qap", "beam", "draft.go", "undo.Set(&d.Journal, &d.spent, d.spent+m.cost)", "d.spent += m.cost", "Undo is incomplete"},
		{"qap", "anneal", "solve.go", "return float64(input.cost(sites))", "return -float64(input.cost(sites))", "the solver says"},
		{"tsp", "anneal", "tour.go", "\tt.position = append(t.position[:0], src.position...)\n", "\tt.position = make([]int32, t.n)\n", "does not copy position|has not returned"},
		{"tsp", "anneal", "tour.go", "i := len(t.reversals) - 1; i >= 0; i--", "i := range t.reversals", "Undo is incomplete|alters the state"},
	} {
		t.Run(bug.problem+"/"+bug.finding, func(t *testing.T) {
			t.Parallel()
			dir := newFolder(t, scaffold.Options{From: bug.problem})
			edit(t, dir, bug.file, bug.old, bug.replacement)
			// A default check goes through these first budgets. Zero is all of it, with its run on the clock.
			var report verify.Report
			for _, iters := range []int64{500, 4500, 13_500, 0} {
				var err error
				report, err = verify.Run(t.Context(), dir, verify.Options{Set: []string{"algo=" + bug.algo}, Budget: trace.Budget{Iters: iters}})
				require.NoError(t, err)
				if report.Fault != "" {
					break
				}
			}
			require.Regexp(t, bug.finding, report.Fault)
		})
	}
}

func TestSoundSolversPass(t *testing.T) {
	starts := []scaffold.Options{{From: "othello"}}
	for _, name := range scaffold.Templates() {
		starts = append(starts, scaffold.Options{Template: name})
	}
	for _, problem := range problems.All() {
		starts = append(starts, scaffold.Options{From: problem.Name})
	}
	for _, start := range starts {
		t.Run(start.From+start.Template, func(t *testing.T) {
			t.Parallel()
			report, err := verify.Run(t.Context(), newFolder(t, start), verify.Options{Budget: trace.Budget{Iters: 1500}})
			require.NoError(t, err)
			require.Empty(t, report.Fault)
			assert.True(t, report.Checked > 0 || start.From == "ahc003" && report.Scored != "") // which runs no search
		})
	}
}

func TestRareKindsArePursuedAndUnseenOnesNamed(t *testing.T) {
	t.Parallel()
	dir := newFolder(t, scaffold.Options{})
	edit(t, dir, "main.go", "i, j := r.Two(t.n, t.n)", "i, j := r.Two(t.n, t.n)\n\tkind = kinds.Pick(r)\n\tif kind == never {\n\t\tj = i\n\t}")
	edit(t, dir, "main.go", "func main()", "var (\n\tkinds solver.Kinds\n\tkind = kinds.Add(\"usual\", 1)\n\trare = kinds.Add(\"rare\", 1e-9)\n\tnever = kinds.Add(\"never\", 1)\n)\n\nfunc main()")
	report, err := verify.Run(t.Context(), dir, verify.Options{Budget: trace.Budget{Time: time.Nanosecond}})
	require.NoError(t, err)
	require.Empty(t, report.Fault)
	require.Len(t, report.Kinds, 3)
	assert.Equal(t, verify.Kind{Name: "never"}, report.Kinds[0])
	assert.Greater(t, report.Kinds[1].Verified, int64(100))
	assert.Contains(t, strings.Join(report.Warnings, ""), `"never"`)

	edit(t, dir, "main.go", "func (t *Tour) Apply(m Move) {", "func (t *Tour) Apply(m Move) {\n\tif kind == rare {\n\t\treturn\n\t}")
	report, err = verify.Run(t.Context(), dir, verify.Options{Budget: trace.Budget{Time: time.Nanosecond}})
	require.NoError(t, err)
	assert.Regexp(t, `kind: +rare`, report.Fault)
}

func TestSlowMovesDoNotPassForAHang(t *testing.T) {
	t.Parallel()
	dir := newFolder(t, scaffold.Options{})
	// The review of caches before the first move draws this many, and so takes longer than the checker waits.
	edit(t, dir, "main.go", "type Point struct", "var slowDraws = 32\n\ntype Point struct")
	edit(t, dir, "main.go", "i, j := r.Two(t.n, t.n)", "if slowDraws--; slowDraws >= 0 {\n\t\ttime.Sleep(200 * time.Millisecond)\n\t}\n\ti, j := r.Two(t.n, t.n)")
	edit(t, dir, "main.go", "type Tour struct {", "type Tour struct {\n\tscratch int")
	edit(t, dir, "main.go", "t := &Tour{n:", "t := &Tour{scratch: 1, n:")
	report, err := verify.Run(t.Context(), dir, verify.Options{Budget: trace.Budget{Iters: 100}})
	require.NoError(t, err)
	assert.Empty(t, report.Fault)
}

func TestASlipInAnAbilityIsNamed(t *testing.T) {
	t.Parallel()
	dir := newFolder(t, scaffold.Options{From: "partition"})
	slip := "package main\n\nfunc (s *split) Judge() (int, bool) { return 0, true }\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "slip.go"), []byte(slip), 0o644))
	report, err := verify.Run(t.Context(), dir, verify.Options{Budget: trace.Budget{Iters: 500}, Set: []string{"algo=anneal"}})
	require.NoError(t, err)
	require.Contains(t, strings.Join(report.Warnings, "\n"), "the method Judge of *main.split is a func() (int, bool)")
}
