package page

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/browsertest"
)

const answer = `byId("answer").textContent`

func TestRunsAreRankedOnTheCasesThatTheyShareAndFitAPhone(t *testing.T) {
	content := sampleContent(40)
	lucky := history.Run{Header: history.Header{Name: "few"}}
	for _, c := range content.Runs[1].Cases[:4] {
		c.Score = new(*c.Score - 1)
		lucky.Cases = append(lucky.Cases, c)
	}
	content.Runs = append(content.Runs, lucky)
	browser := browsertest.Show(t, rendered(t, content))
	assert.Equal(t, markup+" ranks first, but is not clearly better than few or base. That allows for the 3 comparisons among them.", browser.Eval(answer))
	assert.Contains(t, browser.Eval(`byId("ranking-note").textContent`), "the 4 cases")
	browser.Narrow()
	assert.Equal(t, "true", browser.Eval(`[...document.querySelectorAll("td, th")].every((cell) => cell.getBoundingClientRect().right <= 400)`))
}

func TestTheWorstCaseKeepsItsPictureWithinThePagesSize(t *testing.T) {
	content := sampleContent(40)
	content.Runs[1].Cases[39].Score = new(1.0)
	picture := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">` + strings.Repeat("<g/>", 100_000) + "</svg>"
	content.Attachments = func(int, history.Case, Room) Attachments { return Attachments{SVG: picture, Log: "the log"} }
	html := rendered(t, content)
	assert.Less(t, len(html), attachmentBytes+1<<20)
	browser := browsertest.Show(t, html)
	assert.Equal(t, "true,the log", browser.Eval(`openCase(data.runs[1].name, "39"), [Boolean(document.querySelector("#detail img")), document.querySelector("#detail pre").textContent]`))
}

func TestATuningShowsEveryClassAndLeadsWithItsConfirmedGain(t *testing.T) {
	outcome := tuner.Outcome{Summary: "A real gain.", Best: tuner.Values{}, Params: []tuner.Param{}}
	outcome.Confirmation.Verdict, outcome.Confirmation.Cases = stats.Better, 8
	outcome.Confirmation.Difference, outcome.Confirmation.Low, outcome.Confirmation.High = 2, new(1.0), new(3.0)
	content := Content{Field: stats.NewField(false), Tunings: []Tuning{{"N < 5", outcome}, {"N ≥ 5", outcome}}}
	assert.Equal(t, "N < 5,N ≥ 5", browsertest.Show(t, rendered(t, content)).Eval(`[...document.querySelectorAll("#tuning-section h3")].map((h) => h.textContent)`))
	content.Tunings = content.Tunings[:1]
	assert.Contains(t, browsertest.Show(t, rendered(t, content)).Eval(answer), "differs by +2 (95% interval: +1 to +3)")
}

func TestALeagueRanksOnlyThoseWhoPlayedAndStepsThroughAGame(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, Content{Field: stats.NewField(false), League: []byte(`{"games": 20, "players": [
		{"name": "a", "elo": 30, "margin": 90, "games": 20}, {"name": "idle", "elo": 0, "margin": 800, "games": 0}, {"name": "b", "elo": -30, "margin": 90, "games": 20}],
		"stored": [{"title": "seed 0", "reference": "league1:0#1", "course": {"moves": ["x", "y"], "movers": [0, 0], "boards": ["..", "x.", "xy"]}, "sides": [{"name": "a", "turns": [{"In": "first", "Out": "x"}, {"In": "second", "Out": "y"}]}]}]}`)}))
	assert.Equal(t, "a leads b by 60 Elo, which more games must confirm.", browser.Eval(answer))
	assert.Equal(t, "1,2,–", browser.Eval(`[...document.querySelectorAll("#league td:first-child")].map((cell) => cell.textContent)`))
	assert.Equal(t, "a answers ysecond", browser.Eval(`byId("later").click(), byId("sides").textContent`))
	assert.Equal(t, "xy", browser.Eval(`document.querySelector(".viewer .board").textContent`))
	assert.Equal(t, "x.,Move 2: a plays y. ", browser.Eval(`document.querySelector("[aria-label=Back]").click(), [".board", ".told"].map((part) => document.querySelector(part).textContent)`))
	assert.Contains(t, browser.Eval(`byId("analyse").textContent`), "yaki game analyse . league1:0#1")
}

func TestATrainingDrawsEachCheckpointAboveTheNetworksKeptBeforeIt(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, Content{Field: stats.NewField(false), Training: []byte(`[
		{"positions": 100, "error": 0.5, "points": 0.76, "kept": true}, {"positions": 200, "error": 0.4, "points": 0.3, "kept": false}]`)}))
	assert.Equal(t, "The folder's network has learned from 100 positions, and no later one has beaten it.", browser.Eval(answer))
	assert.Equal(t, "0,200,53", browser.Eval(`charts.get(byId("training-chart")).plot.data[1].map(Math.round)`))
}
