package page

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/solver/trace"
)

const markup = `</script><img src=x onerror="window.ran=1">`

func sampleContent(cases int) Content {
	runs := []history.Run{{Header: history.Header{Name: "base"}}, {Header: history.Header{Name: markup, Set: []string{markup}}}}
	for i := range runs {
		for seed := range cases {
			c := history.Case{Seed: uint64(seed), Input: fmt.Sprint(seed), Verdict: "AC", Score: new(float64(100 + 50*i + seed%7)), Seconds: 0.5, Features: map[string]string{markup: fmt.Sprint(seed % 2)}}
			if seed == 20 && i == 1 {
				c.Verdict, c.Score, c.Message = "WA", nil, markup
			}
			runs[i].Cases = append(runs[i].Cases, c)
		}
	}
	return Content{
		Title: markup, Field: stats.NewField(false, runs...), Runs: runs, IsHistory: true,
		Attachments: func(_ int, c history.Case, _ Room) Attachments {
			if c.Seed == 0 {
				return Attachments{SVG: `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="800"/>`, Input: "1 2\n", Output: "3\n"}
			}
			return Attachments{Log: markup, HTML: "<script>try { parent.ran = 1 } catch {}</script>"}
		},
	}
}

func rendered(t testing.TB, content Content) []byte {
	page, err := Render(content)
	require.NoError(t, err)
	return page.HTML
}

func TestPageInChromium(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, sampleContent(40)))
	for _, step := range [][2]string{
		{`document.querySelector("#ranking tbody .left").textContent`, markup},
		{`document.querySelector("#verdict strong").textContent`, markup + " is better than base"},
		{`document.querySelectorAll("#splits h3")[1].textContent`, "By " + markup},
		{`document.querySelectorAll("canvas").length`, "3"},
		{`document.querySelector("#detail img").naturalWidth`, "800"},
		{`((shown) => shown.width <= byId("detail").clientWidth && shown.width == shown.height)(document.querySelector("#detail img"))`, "true"},
		{`byId("detail").textContent.includes("wrote no log")`, "true"},
		{`navigator.clipboard.writeText = async (text) => (window.copied = text), byId("detail").querySelectorAll("button")[1].click(), copied`, "3\n"},
		{`byId("next").click(), byId("position").textContent`, "page 2 of 3"},
		{`byId("order").value = "worst", byId("order").onchange(), byId("detail").textContent`, markup + ", case 20" + markup + "Copy input Copy output" + markup},
		{`document.querySelector("iframe").sandbox.value`, "allow-scripts"},
		{`[window.ran, performance.getEntriesByType("resource").length]`, ",0"},
	} {
		require.Equal(t, step[1], browser.Eval(step[0]), step[0])
	}
}

func TestTablesSortAndBarsOpenCases(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, sampleContent(40)))
	const firstCase, heading = `document.querySelector("#cases td").textContent`, `document.querySelector("#cases th").click()`
	for _, step := range [][2]string{
		{heading + "," + heading + "," + firstCase, "39"},
		{`byId("order").value = "moved", byId("order").onchange(),` + firstCase, "20"},
		{`document.querySelector("#movers td").textContent`, "20"},
	} {
		require.Equal(t, step[1], browser.Eval(step[0]), step[0])
	}
	browser.Eval(`window.u = charts.get(byId("seed-chart")).plot, u.over.scrollIntoView()`)
	browser.Click(`u.over.getBoundingClientRect().left + u.valToPos(33, "x")`, `u.over.getBoundingClientRect().top + 50`)
	require.Equal(t, markup+", case 33", browser.Eval(`document.querySelector("#detail h3").textContent`))
}

func TestFewCasesSayWhyThereIsNoVerdict(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, sampleContent(4)))
	require.Regexp(t, `^No clear difference.* tied\. \w+.*cases`, browser.Eval(`byId("verdict").textContent`))
}

func TestRunsOfOneAlgorithmWithOtherSettingsAreNoCurve(t *testing.T) {
	content := sampleContent(5)
	for i := range content.Runs {
		content.Runs[i].Set = []string{"algo=anneal", fmt.Sprint("width=", i)}
	}
	browser := browsertest.Show(t, rendered(t, content))
	require.Equal(t, "1,1", browser.Eval(`data.curves.map((curve) => curve.points.length)`))
}

func TestTheTuningPageTellsEachTrialsLossOnReadableAxes(t *testing.T) {
	content := sampleContent(5)
	outcome := tuner.Outcome{Relative: true, Winner: tuner.Values{"heat": []byte("1")}, Params: []tuner.Param{{Param: trace.Param{Name: "heat", Kind: "log", Min: 1e-6, Max: 1e12}, Log: true}}}
	for i, gain := range []float64{1, 0.5, 0, 0.2, 0.1, -90, 0} {
		outcome.Trials = append(outcome.Trials, tuner.Point{Values: tuner.Values{"heat": fmt.Append(nil, math.Pow(50, float64(i)))}, Gain: gain, Runs: 3, Failed: i == 6})
	}
	content.Tuning = TuningTopic([]Tuning{{Outcome: outcome}})
	browser := browsertest.Show(t, rendered(t, content))
	browser.Eval(`window.u = charts.get(document.querySelector("#tuning-topic .grid").firstChild).plot`)
	hover := func(trial int) string {
		return browser.Eval(fmt.Sprintf(`u.setCursor({left: u.valToPos(u.data[0][%d], "x"), top: u.valToPos(u.data.slice(1).map((s) => s[%[1]d]).find((y) => y != null), "y")}),
			document.querySelector(".hovered").textContent`, trial))
	}
	require.Contains(t, hover(5), "-90% on the present values")
	require.Contains(t, hover(6), "Failed")
	require.Equal(t, "true", browser.Eval(`u.axes[0]._values.length <= 7`))
}

// One op opens a report on two runs of 10,000 cases.
func BenchmarkOpen(b *testing.B) {
	browser := browsertest.Show(b, rendered(b, sampleContent(10_000)))
	for b.Loop() {
		browser.Reload()
		require.Equal(b, "15", browser.Eval(`document.querySelectorAll("#cases tbody tr").length`))
	}
}
