package watch_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/internal/bundler/library"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testbuild"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/scaffold"
	"github.com/yaki/yaki/tools/watch"
)

func TestMain(m *testing.M) {
	subject.Host()
	testbuild.SetFlags()
	m.Run()
}

func show(t testing.TB, report *watch.Report) *browsertest.Browser {
	html, err := report.Page()
	require.NoError(t, err)
	return browsertest.Show(t, html)
}

func unwatchedScore(t *testing.T, problem problems.Problem, iters int64) float64 {
	var input bytes.Buffer
	require.NoError(t, problem.Generate(0, &input))
	score, err := problem.Solve.Call(solver.NewRun(solver.Config{Iters: iters}), solver.NewReader("in", &input), io.Discard)
	require.NoError(t, err)
	return score
}

func TestEveryProblemHasFramesAndEndsAsItWouldUnwatched(t *testing.T) {
	const iters = 30_000
	for _, problem := range problems.All() {
		t.Run(problem.Name, func(t *testing.T) {
			report, err := watch.Run(t.Context(), watch.Options{Problem: problem.Name, Budget: trace.Budget{Iters: iters}})
			require.NoError(t, err)
			assert.Greater(t, len(report.Frames), 10)
			assert.True(t, slices.IsSortedFunc(report.Frames, func(a, b watch.Frame) int { return cmp.Compare(a.Progress, b.Progress) }))
			assert.InDelta(t, unwatchedScore(t, problem, iters), report.Frames[len(report.Frames)-1].Score, 0)
		})
	}
}

func TestEveryTemplateHasFrames(t *testing.T) {
	for _, name := range scaffold.Templates() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: name}))
			report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: trace.Budget{Iters: 20_000}})
			require.NoError(t, err)
			assert.Greater(t, len(report.Frames), 2)
		})
	}
}

// exampleFolder has an example's solver, with tools that behave as AtCoder's do.
func exampleFolder(t *testing.T, name string) string {
	dir, example := t.TempDir(), "../../examples/"+name
	said, err := exec.CommandContext(t.Context(), "go", "build", "-o", dir+"/tools/", example+"/gen", example+"/vis").CombinedOutput()
	require.NoError(t, err, string(said))
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Objective: "min"}))
	source, err := os.ReadFile(example + "/main.go")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), source, 0o644))
	return dir
}

func TestTheContestsOwnToolScoresAndDrawsTwoAlgorithms(t *testing.T) {
	t.Parallel()
	report, err := watch.Run(t.Context(), watch.Options{Dir: exampleFolder(t, "routing"), Budget: trace.Budget{Iters: 200_000}, Algos: []string{"anneal", "climb"}})
	require.NoError(t, err)
	assert.InDelta(t, 100, len(report.Frames), 5)
	first, last := report.Frames[0], report.Frames[len(report.Frames)-1]
	assert.True(t, first.Judged && last.Judged)
	assert.Less(t, last.Score, first.Score)
	infeasible := slices.IndexFunc(report.Frames, func(f watch.Frame) bool { return f.Infeasible })
	require.Positive(t, infeasible)
	assert.Greater(t, strings.Count(string(report.Outputs()), "\n"), 100)

	page := show(t, report)
	const picture, mark = `document.querySelector(".stage img").src`, `document.querySelector(".mark").style.left`
	assert.Equal(t, "anneal,climb", page.Eval(`[...document.querySelectorAll(".film h2")].map((h) => h.textContent)`))
	pictureBefore, markBefore := page.Eval(picture), page.Eval(mark)
	assert.Regexp(t, `^anneal ends with [\d,]+, and climb ends with [\d,]+\.$`, report.Headline())
	assert.Equal(t, report.Headline(), page.Texts("#answer"))
	assert.Regexp(t, `^A1: Anneal at main.go:\d+, from 0%,B1: Climb at main.go:\d+, from 0%$`, page.Texts(".searches button"))
	assert.Regexp(t, `,anneal,.*,climb`, page.Texts("#main-curve .u-label"), "both are in one chart")
	assert.Contains(t, page.Texts(".u-label"), "anneal, infeasible")
	page.Await(`[...document.querySelectorAll(".stage img")].every((image) => image.complete)`)
	for _, part := range []string{".film .stage img", ".film + .film .stage img", "#main-curve"} {
		assert.True(t, page.IsInView(part), part)
	}
	assert.Contains(t, page.Eval(`goTo(lead.findIndex((f) => f.progress >= data.films[0].frames.find((one) => one.infeasible).progress - 0.004)), document.querySelector(".status").textContent`), "infeasible")
	page.Type(kb.End + kb.ArrowLeft)
	assert.Equal(t, "true", page.Eval(`byId("slider").value == lead.length - 2`))
	assert.Equal(t, "true", page.Eval(`data.films[0].frames.some((f) => f.temperature) && data.films.every((film) => film.frames.every((f) => !(f.temperature < 1e-200)))`))
	assert.NotEqual(t, pictureBefore, page.Eval(picture))
	assert.NotEqual(t, markBefore, page.Eval(mark))
	page.Type(kb.Home + " ")
	page.Await(`frame > 1`)
}

func TestABeamShowsItsDepthAndWidth(t *testing.T) {
	t.Parallel()
	report, err := watch.Run(t.Context(), watch.Options{Dir: exampleFolder(t, "puzzle"), Budget: trace.Budget{Iters: 300_000}})
	require.NoError(t, err)
	middle := report.Frames[len(report.Frames)/2]
	assert.Positive(t, middle.Depth)
	assert.Positive(t, middle.Width)
	assert.Contains(t, show(t, report).Eval(`show(lead.length >> 1), document.querySelector(".status").textContent`), ", width ")
}

func TestNeitherTextNorPicturesRunScript(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{}))
	path := filepath.Join(dir, "main.go")
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	const markup = `</script><img src=x onerror='top.ran=1'><script>top.ran=1</script>`
	edited := strings.NewReplacer(
		"fmt.Fprintln(out, point+1)", `fmt.Fprintln(out, point+1, "`+markup+`")`,
		"defer picture.End()", `defer picture.End(); out.WriteString("`+markup+`"); if t.order[1]%2 == 0 { out.WriteString("</svg><svg onload='top.ran=1'>") }`,
	).Replace(string(source))
	require.NoError(t, os.WriteFile(path, []byte(edited), 0o644))
	report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: trace.Budget{Iters: 20_000}})
	require.NoError(t, err)

	page := show(t, report)
	for frame := range report.Frames {
		page.Eval(fmt.Sprintf(`show(%d), ""`, frame))
		page.Await(`[...document.querySelectorAll(".stage img")].every((image) => image.complete && image.naturalWidth > 0)`)
		assert.Equal(t, "1", page.Eval(`document.querySelector(".stage").children.length`))
		assert.Equal(t, "true", page.Eval(`[...document.querySelectorAll("iframe")].every((f) => f.hasAttribute("sandbox") && f.sandbox.length == 0)`))
	}
	assert.Contains(t, page.Eval(`document.querySelector(".film .note").textContent`), "No tool drew the answer")
	assert.Contains(t, page.Eval(`document.querySelector("pre").textContent`), markup)
	assert.Equal(t, "undefined,0", page.Eval(`[typeof ran, document.querySelectorAll("#films svg, #films script").length]`))
}

func TestEveryFormOfSVGIsDrawn(t *testing.T) {
	t.Parallel()
	report, err := watch.Run(t.Context(), watch.Options{Problem: "ahc001", Budget: trace.Budget{Iters: 1000}})
	require.NoError(t, err)
	page := show(t, report)
	const namespace = `xmlns="http://www.w3.org/2000/svg"`
	for i, form := range []string{
		`<svg ` + namespace + ` viewBox="0 0 9 9" width="%d" height="9"><rect width="5" height="5"/></svg>`,
		`<svg ` + namespace + ` viewBox="0 0 9 9" width="%d" height="9"><text>a & b</text></svg>`,
		`<svg viewBox="0 0 9 9" width="%d" height="9"></svg>`,
		`<html><body><svg width="%d" height="9"></svg></body></html>`,
	} {
		width := 10 + i
		page.Eval(fmt.Sprintf(`showPicture(document.querySelector(".stage"), %q, ""), ""`, fmt.Sprintf(form, width)))
		page.Await(fmt.Sprintf(`document.querySelector(".stage img").naturalWidth === %d`, width))
	}
}

// One op watches ahc001 for 5 s, and makes the page.
func BenchmarkWatch(b *testing.B) {
	var html []byte
	for b.Loop() {
		report, err := watch.Run(b.Context(), watch.Options{Problem: "ahc001", Budget: trace.Budget{Time: 5 * time.Second}})
		require.NoError(b, err)
		html, err = report.Page()
		require.NoError(b, err)
	}
	page := browsertest.Show(b, html)
	page.Eval(`(async () => {
		let most = 0;
		for (let i = 0; i < lead.length; i++) {
			const began = performance.now();
			show((i * 37) % lead.length);
			await document.querySelector(".stage img").decode();
			most = Math.max(most, performance.now() - began);
		}
		window.slowest = most;
	})()`)
	page.Await(`window.slowest !== undefined`)
	slowest, err := strconv.ParseFloat(page.Eval(`slowest`), 64)
	require.NoError(b, err)
	b.ReportMetric(slowest, "ms-slowest")
	b.ReportMetric(float64(len(html))/(1<<20), "MiB")
}

func TestAnInteractiveSolverIsShownByTurnWithItsOwnFrames(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: "estimate"}))
	report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: trace.Budget{Iters: 200_000}})
	require.NoError(t, err)
	var believedIn []int
	for _, frame := range report.Frames {
		if frame.Name == "belief" {
			believedIn = append(believedIn, frame.Turn)
		}
	}
	turns := report.Frames[len(report.Frames)-1].Turn
	require.Len(t, believedIn, turns-1)
	assert.Equal(t, []int{2, 3}, believedIn[:2])

	assert.True(t, report.Frames[len(report.Frames)-1].Judged, "the tester has scored the answer")

	page := show(t, report)
	assert.Regexp(t, `^The solver ends with \d`, page.Texts("#answer"))
	assert.Equal(t, "false", page.Eval(`byId("turn-note").hidden`))
	assert.Equal(t, fmt.Sprint("turn,1,", turns), page.Eval(`((u) => [u.axes[0].label, u.scales.x.min, Math.floor(u.scales.x.max)])(charts.get(byId("main-curve")).plot)`))
	page.Eval(`goTo(lead.findIndex((f) => f.name))`)
	assert.Regexp(t, `at turn 2,The solver's own frame: belief\.$`, page.Texts("#position, .status"))
	page.Await(`document.querySelector(".stage img").naturalWidth > 0`)
}

func TestAnAnswerThatTheScorerRefusesIsCalledIllegal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{}))
	settings := testfolder.Read(t, dir, "yaki.toml")
	for _, ending := range []string{"exit 1", "echo Score = 0"} {
		testfolder.Write(t, dir, testfolder.Files{"yaki.toml": `scorer = "sh -c 'echo too long >&2; ` + ending + `'"` + "\n" + settings})
		report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: trace.Budget{Iters: 2000}})
		require.NoError(t, err)
		assert.Regexp(t, `^The solver ends with an illegal answer \(the scorer says: .*too long`, report.Headline())
		assert.Equal(t, "This is the answer, and it is illegal.", show(t, report).Texts(".status"))
	}
}

func TestADialogueThatTheTesterEndsEarlyIsShownWithItsReason(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: "interactive"}))
	testfolder.Write(t, dir, testfolder.Files{
		"tester.sh": `head -n 7 | "$@"; echo illegal truck >&2; exit 1`,
		"yaki.toml": `tester = "sh tester.sh {solver}"` + "\n" + testfolder.Read(t, dir, "yaki.toml"),
	})
	report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: trace.Budget{Iters: 20_000}})
	require.NoError(t, err)
	assert.Regexp(t, `^The solver ends with an illegal answer \(the tester says: .*illegal truck`, report.Headline())
	assert.Greater(t, len(report.Frames), 5)
}

func TestFramesHaveTheScorersScoreAndNameTheirCalibration(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{}))
	testfolder.Write(t, dir, testfolder.Files{"yaki.toml": `scorer = "sh -c 'echo Score = 42'"` + "\n" + testfolder.Read(t, dir, "yaki.toml")})
	report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: trace.Budget{Iters: 2_000_000}})
	require.NoError(t, err)
	assert.Equal(t, "The solver ends with 42.", report.Headline())
	assert.Contains(t, report.Frames[2].Phase, ", calibration")
	assert.NotContains(t, report.Frames[50].Phase, "calibration")
}

func TestAStoredRunOfAnotherLibraryIsBuiltAgain(t *testing.T) {
	t.Parallel()
	dir, budget := t.TempDir(), trace.Budget{Iters: 2000}
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{}))
	const request, manifest = "yakilib/solver/trace/request.go", "yakilib/" + library.ManifestName
	present := testfolder.Files{request: testfolder.Read(t, dir, request), manifest: testfolder.Read(t, dir, manifest)}
	older := strings.Replace(present[request], fmt.Sprint("const Version = ", trace.Version), "const Version = 0", 1)
	testfolder.Write(t, dir, testfolder.Files{
		request:  older,
		manifest: strings.Replace(present[manifest], library.Digest([]byte(present[request])), library.Digest([]byte(older)), 1),
	})
	_, err := bench.Run(t.Context(), dir, bench.RunOptions{Name: "old", Conditions: history.Conditions{Budget: budget}})
	require.NoError(t, err)
	testfolder.Write(t, dir, present)

	var notices []string
	report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: budget, Runs: []string{"old"}, Observer: observe.Into(&notices)})
	require.NoError(t, err)
	assert.Greater(t, len(report.Frames), 2)
	assert.Contains(t, strings.Join(notices, "\n"), "a stored run is from another version of yaki")
}

func TestAStoredRunIsFilmedWithItsOwnParametersAndCostsStayPositive(t *testing.T) {
	t.Parallel()
	dir, budget := t.TempDir(), trace.Budget{Iters: 20_000}
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{}))
	conditions := history.Conditions{Set: []string{"start-temp=3", "end-temp=3"}, Budget: budget}
	_, err := bench.Run(t.Context(), dir, bench.RunOptions{Name: "cold", Conditions: conditions})
	require.NoError(t, err)
	testfolder.Write(t, dir, testfolder.Files{"yaki.toml": `scorer = "./missing"` + "\n" + testfolder.Read(t, dir, "yaki.toml")})

	var notices []string
	report, err := watch.Run(t.Context(), watch.Options{Dir: dir, Budget: budget, Runs: []string{"cold", "current"}, Observer: observe.Into(&notices)})
	require.NoError(t, err)
	const middle = 50
	assert.InDelta(t, 3, report.Frames[middle].Temperature, 1e-9)
	assert.True(t, slices.ContainsFunc(report.Other.Frames, func(f watch.Frame) bool { return f.Temperature > 4 }), "current chooses its own")
	assert.Positive(t, report.Frames[middle].Score)
	assert.Contains(t, strings.Join(notices, "\n"), "the frames are not scored or drawn")
}
