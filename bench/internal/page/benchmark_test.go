package page

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/internal/rounding"
)

// algorithm has four tries on each of two instances, whose best known costs are 100 and 0. Try r has the first cost plus r, after r+1 seconds.
func algorithm(name string, costs ...float64) history.Run {
	run := history.Run{Header: history.Header{Name: name, Repeats: 4, Listed: []history.Listing{{Name: markup, Best: &rounding.Number{Value: 100.0}}, {Name: "zero", Best: &rounding.Number{Value: 0.0}}}}}
	for i, cost := range costs {
		var tries []history.Case
		for repeat := range run.Repeats {
			score := cost + float64(repeat*(1-i))
			tries = append(tries, history.Case{
				Instance: run.Listed[i].Name, Input: run.Listed[i].Name, Repeat: repeat, Verdict: history.Accepted, Score: &score, Seconds: 5,
				Curve: history.Curve{{0.01, score + 50}, {float64(repeat + 1), score}},
			})
		}
		run.Cases = append(run.Cases, history.Merge(tries))
	}
	return run
}

func TestABenchmarksPageShowsGapsAndHitsAgainstTime(t *testing.T) {
	runs := []history.Run{algorithm("weak", 120, 1), algorithm("strong", 99, 0), algorithm("crashing", 130, 2)}
	runs[2].Cases[1] = history.Merge([]history.Case{runs[2].Cases[1].Tries()[0], {Instance: "zero", Input: "zero", Repeat: 1, Verdict: history.RuntimeError}})
	runs[0].Env = []string{"YAKI_TIME=1s"}
	field := stats.NewField(true, runs...)
	content := Content{Field: field, Runs: runs, Attachments: func(int, history.Case, Room) Attachments { return Attachments{Repeat: new(2)} }}
	browser := browsertest.Show(t, rendered(t, content))
	lastOf := func(chart string) string {
		return `charts.get(byId("` + chart + `")).plot.data.slice(1).map((line) => String(line.at(-1)))`
	}
	for _, step := range [][2]string{
		{answer, field.Ranking(runs).Verdict},
		{`document.querySelector(".caveat").textContent`, "weak took more than its budget in 8 of 8 runs, up to 5.00 s for 1 s."},
		{lastOf("gap-chart"), "60.75,0.25,null"},
		{lastOf("target-chart"), "0,75,0"},
		{`byId("course-note").textContent.endsWith("There is no line for crashing, which failed in some run.")`, "true"},
		{`[...byId("ranking").rows].map((row) => row.querySelector("[data-heading=gap]")?.textContent)`, ",0.250%,60.750%,–"},
		{`[...byId("instances").rows[1].cells].map((cell) => cell.textContent).slice(1)`, "100,strong,ahead,99,100.5,1.3,0.500%,2 of 4,1.5,"},
		{`byId("instances-note").firstChild.textContent`, "The best known score is beaten on " + markup + ". "},
		{`byId("instances").rows[1].click(), byId("stretch").value`, markup},
		{lastOf("gap-chart"), "21.5,0.5,31.5"},
		{`charts.get(byId("target-chart")).plot.data.slice(0, 3).join(";")`, "0.01,1,2,5;0,0,0,0;0,25,50,50"},
		{`byId("time-axis").value = "even", byId("time-axis").onchange(), charts.get(byId("gap-chart")).plot.scales.x.distr`, "1"},
		{`[byId("time-section").hidden, byId("detail").textContent.includes("This is repeat 2, the best."), window.ran]`, "true,true,"},
	} {
		assert.Equal(t, step[1], browser.Eval(step[0]), step[0])
	}
}

func TestADifferenceOnThePageAllowsForTheOtherComparisons(t *testing.T) {
	runOf := func(name string, scores ...float64) (run history.Run) {
		run.Name = name
		for seed, score := range scores {
			run.Cases = append(run.Cases, history.Case{Seed: uint64(seed), Input: string(rune('a' + seed)), Score: &score})
		}
		return run
	}
	runs := []history.Run{runOf("new", 103, 101, 102, 99, 104, 102, 100.5, 103)}
	for count, verdict := range []string{stats.Better, stats.Unclear} {
		for range 1 + 4*count {
			runs = append(runs, runOf(string(rune('A'+len(runs))), 100, 100, 100, 100, 100, 100, 100, 100))
		}
		content := Content{Field: stats.NewField(false, runs...), Runs: runs}
		ranking := content.Field.Ranking(runs)
		assert.Equal(t, verdict, comparisons(content, ranking)[0].Verdict)
	}
}
