package page

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/stats"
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

// open starts Chromium, and returns the address of a page.
func open(t testing.TB, content Content) (browser context.Context, address string) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	html, err := Render(content)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, html, 0o644))

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	limited, giveUp := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(giveUp)
	allocator, stop := chromedp.NewExecAllocator(limited, options...)
	t.Cleanup(stop)
	browser, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	require.NoError(t, chromedp.Do(browser))
	return browser, "file://" + path
}

func TestPageInChromium(t *testing.T) {
	browser, address := open(t, sampleContent(40))
	require.NoError(t, chromedp.Do(browser, chromedp.Navigate(address)))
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
		got, err := chromedp.Run(browser, chromedp.Evaluate[string]("String(("+step[0]+"))"))
		require.NoError(t, err, step[0])
		require.Equal(t, step[1], got, step[0])
	}
}

// One op opens a report on two runs of 10,000 cases.
func BenchmarkOpen(b *testing.B) {
	browser, address := open(b, sampleContent(10_000))
	for b.Loop() {
		require.NoError(b, chromedp.Do(browser, chromedp.Navigate(address)))
		rows, err := chromedp.Run(browser, chromedp.Evaluate[int](`document.querySelectorAll("#cases tbody tr").length`))
		require.NoError(b, err)
		require.Positive(b, rows)
	}
}
