package profile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/internal/testbuild"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/profile"
	"github.com/yaki/yaki/tools/scaffold"
)

func TestMain(m *testing.M) {
	subject.Host()
	testbuild.SetFlags()
	m.Run()
}

func TestNamesPlantedFaults(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "planted")
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{}))
	source, err := os.ReadFile("testdata/planted.go")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), source, 0o644))

	report, err := profile.Run(t.Context(), profile.Options{Dir: dir, Budget: trace.Budget{Iters: 300_000}, Output: filepath.Join(dir, "cpu.pprof")})
	require.NoError(t, err)
	assert.Equal(t, "main.dawdle", report.Functions[0].Name)
	assert.Equal(t, "main.go", report.Lines[0].File)
	assert.Contains(t, report.Lines[0].Notes, "bounds check")
	assert.Equal(t, "main.litter", report.Allocations[0].Function)
	assert.Contains(t, report.Allocations[0].Notes[0], "escapes to heap")
	assert.InDelta(t, 1, report.AllocsPerMove, 0.1)
	remarks := strings.Join(report.Remarks, "\n")
	assert.Contains(t, remarks, `"kind 1" is never accepted`)
	assert.NotContains(t, remarks, `"kind 0"`)
	assert.Contains(t, remarks, "main.litter allocates")
	assert.EqualValues(t, 300_000, report.Moves[0].Proposed+report.Moves[1].Proposed)

	saved, err := os.ReadFile(report.File)
	require.NoError(t, err)
	parsed, err := pprof.ParseData(saved)
	require.NoError(t, err)
	assert.NotContains(t, parsed.String(), "countedLocal")

	page, err := report.Page()
	require.NoError(t, err)
	browser := browsertest.Show(t, page)
	assert.Equal(t, "3", browser.Eval(`document.querySelectorAll("#curves canvas").length`))
	browser.Eval(`[...document.querySelectorAll(".frame")].find(f => f.textContent == "main.dawdle").click()`)
	assert.Equal(t, "main.dawdle", browser.Eval(`document.querySelector(".frame").textContent`))
}

func TestRemarksOnBuiltInSearches(t *testing.T) {
	run := func(mode string, set ...string) *profile.Report {
		report, err := profile.Run(t.Context(), profile.Options{Problem: "intro", Budget: trace.Budget{Iters: 200_000}, Set: set, Mode: mode, Output: filepath.Join(t.TempDir(), "out")})
		require.NoError(t, err)
		return report
	}
	assert.Contains(t, strings.Join(run("trace", "algo=anneal", "start-temp=0.1", "end-temp=0.1").Remarks, ""), "frozen from the start")
	assert.Contains(t, strings.Join(run("mem", "algo=anneal", "start-temp=1e5", "end-temp=1e5").Remarks, ""), "still hot")
	beam := run("cpu", "width=50")
	require.Greater(t, len(beam.Depths), 300)
	assert.Equal(t, 50, beam.Depths[100].Width)
	assert.NotContains(t, strings.Join(beam.Remarks, ""), "anneal")
}

func TestAGeneticSearchShowsItsBroodsAndItsTabuSearch(t *testing.T) {
	run := func(iters int64, set ...string) *profile.Report {
		options := profile.Options{Problem: "jobshop", Budget: trace.Budget{Iters: iters}, Set: set, Output: filepath.Join(t.TempDir(), "out")}
		report, err := profile.Run(t.Context(), options)
		require.NoError(t, err)
		return report
	}
	report := run(20_000, "population=4", "children=100")
	first, last := report.Broods[1], report.Broods[len(report.Broods)-1]
	assert.InDelta(t, 10, first.Children, 2)
	assert.Greater(t, *first.Distance, *last.Distance)
	assert.InDelta(t, 0.6, first.Survived, 0.4)
	assert.Zero(t, first.Annealed)
	assert.Less(t, report.AllocsPerMove, 0.5)
	assert.Regexp(t, `(?s)began with 4 members, and gave each child 1/100.*mean tenure of \d+ steps`, strings.Join(report.Remarks, "\n"))
	html, err := report.Page()
	require.NoError(t, err)
	assert.Contains(t, browsertest.Show(t, html).Eval(`document.querySelector("#curves").textContent`), "Distance between parents")

	assert.Contains(t, strings.Join(run(3000).Remarks, ""), "Breeding did not pay")
}

func TestRemarksFitTheWayThatChildrenAreImproved(t *testing.T) {
	remarks := func(set string) string {
		options := profile.Options{Problem: "qap", Budget: trace.Budget{Iters: 3000}, Set: []string{set}, Output: filepath.Join(t.TempDir(), "out")}
		report, err := profile.Run(t.Context(), options)
		require.NoError(t, err)
		return strings.Join(report.Remarks, "\n")
	}
	assert.Contains(t, remarks("annealing=off"), "had 200 members, and did not improve its children")
	assert.Regexp(t, `(?s)The anneal chose.*Tabu search had`, remarks("annealing=on"))
}

func TestCalibrationIsAPhaseOfItsOwn(t *testing.T) {
	report, err := profile.Run(t.Context(), profile.Options{
		Problem: "qap", Set: []string{"algo=anneal"}, Budget: trace.Budget{Iters: 200_000}, Output: filepath.Join(t.TempDir(), "out"),
	})
	require.NoError(t, err)
	html, err := report.Page()
	require.NoError(t, err)
	phases := browsertest.Show(t, html).Eval(`[...document.querySelectorAll("#moves h3")].map((h) => h.textContent).join(";")`)
	assert.Regexp(t, `^Greedy at solve.go:\d+;Anneal at solve.go:\d+, calibration;Anneal at solve.go:\d+$`, phases)
	assert.Less(t, report.Moves[0].Proposed, int64(198_000))
}
