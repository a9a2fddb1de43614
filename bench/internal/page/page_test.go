package page

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/internal/stats"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/internal/history"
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
		Title: markup, Field: stats.NewField(false, runs...), Runs: runs, Timed: runs, IsHistory: true,
		Attachments: func(_ history.Run, c history.Case) Attachments {
			if c.Seed == 0 {
				return Attachments{SVG: `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>`}
			}
			return Attachments{Log: markup, HTML: "<script>try { parent.ran = 1 } catch {}</script>"}
		},
	}
}

func rendered(t testing.TB, content Content) []byte {
	html, err := Render(content)
	require.NoError(t, err)
	return html
}

func TestPageInChromium(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, sampleContent(40)))
	for _, step := range [][2]string{
		{`document.querySelector("#ranking tbody .left").textContent`, markup},
		{`document.querySelector("#verdict strong").textContent`, markup + " is better than base"},
		{`document.querySelector("#splits h3").textContent`, "By " + markup},
		{`document.querySelectorAll("canvas").length`, "3"},
		{`document.querySelector("#detail img").naturalWidth`, "30"},
		{`byId("next").click(), byId("position").textContent`, "page 2 of 3"},
		{`byId("order").value = "worst", byId("order").onchange(), byId("detail").textContent`, markup + ", case 20" + markup + markup},
		{`document.querySelector("iframe").sandbox.value`, "allow-scripts"},
		{`[window.ran, performance.getEntriesByType("resource").length]`, ",0"},
	} {
		require.Equal(t, step[1], browser.Eval(step[0]), step[0])
	}
}

// One op opens a report on two runs of 10,000 cases.
func BenchmarkOpen(b *testing.B) {
	browser := browsertest.Show(b, rendered(b, sampleContent(10_000)))
	for b.Loop() {
		browser.Reload()
		require.Equal(b, "15", browser.Eval(`document.querySelectorAll("#cases tbody tr").length`))
	}
}
