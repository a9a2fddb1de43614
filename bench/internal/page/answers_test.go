package page

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/solver/trace"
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
	assert.Equal(t, markup+" ranks first by relative score, but is not clearly better than few or base. This is corrected for comparing 3 pairs.", browser.Eval(answer))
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

func TestARunThatHasMetNoOtherIsNotRankedAndFailuresAreThoseOfTheWholeRun(t *testing.T) {
	content := sampleContent(40) // whose second run fails on seed 20
	quick := history.Run{Header: history.Header{Name: "quick"}, Cases: content.Runs[0].Cases[:2]}
	stray := history.Run{Header: history.Header{Name: "stray"}, Cases: []history.Case{{Seed: 99, Input: "99", Score: new(1.0)}}}
	content.Runs = append(content.Runs, quick, stray)
	browser := browsertest.Show(t, rendered(t, content))
	for heading, want := range map[string]string{
		"#": "1,2,3,–", "run": markup + ",base,quick,stray", "cases": "40,40,2,1", "failed": "1,0,0,0", "wins": "2 of 2,0 of 2,0 of 2,–",
	} {
		assert.Equal(t, want, browser.Texts(`#ranking [data-heading="`+heading+`"]`), heading)
	}
	assert.Regexp(t, `failed on 1 of the cases that the ranking leaves out.*stray is not ranked`, browser.Texts(".caveat"))
	assert.Equal(t, "3", browser.Eval(`charts.get(byId("history-chart")).plot.data[0].length`))
}

func TestAGainHasAUnitAndIsAboveZeroForALowerCost(t *testing.T) {
	content := sampleContent(12)
	content.Runs[0], content.Runs[1] = content.Runs[1], content.Runs[0]
	content.Field = stats.NewField(true, content.Runs...)
	content.Field.Scoring = stats.Raw
	browser := browsertest.Show(t, rendered(t, content))
	assert.Contains(t, browser.Texts("#verdict"), "base is better than "+markup+": a gain of +50 points of score (95% interval: +50 to +50)")
	for _, table := range []string{"#movers", "#cases", "#splits > :last-child"} {
		assert.Regexp(t, `^(\+50,?)+$`, browser.Texts(table+" [data-heading=gain]"), table)
	}
	assert.Equal(t, "50", browser.Eval(`charts.get(byId("seed-chart")).plot.data[1][0]`))
}

func TestAClickOnACaseBringsItsPictureIntoView(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, sampleContent(40)))
	for range 2 {
		browser.Eval(`window.row = byId("cases").rows[1], row.scrollIntoView({block: "end"})`)
		assert.False(t, browser.IsInView("#detail img"))
		browser.Click(`row.getBoundingClientRect().left + 5`, `row.getBoundingClientRect().top + 5`)
		browser.Await(`document.querySelector("#detail img").complete && document.querySelector("#detail img").getBoundingClientRect().bottom <= innerHeight`)
		assert.True(t, browser.IsInView("#detail img"))
		browser.Narrow()
	}
}

func TestChartsAreTallAndTheirLegendsHaveNoDashes(t *testing.T) {
	browser := browsertest.Show(t, rendered(t, sampleContent(40)))
	assert.Greater(t, browser.Number(`Math.min(...[...charts.values()].map(({ plot }) => plot.over.clientHeight))`), 250.0)
	assert.NotRegexp(t, `–|--`, browser.Texts(".u-legend td"))
}

// tuningOf has the present value 1, and the winner 3.
func tuningOf(verdict string) tuner.Outcome {
	heat := func(value string) tuner.Values { return tuner.Values{"heat": []byte(value)} }
	outcome := tuner.Outcome{
		Summary: "It is " + verdict + ".", Best: heat("3"), Winner: heat("3"), Params: []tuner.Param{{Param: trace.Param{Name: "heat", Default: 1, Max: 4}}},
		Trials: []tuner.Point{{Values: heat("1")}, {Values: heat("2"), Gain: 1}, {Values: heat("3"), Gain: 2}},
	}
	outcome.Confirmation = stats.Comparison{Verdict: verdict, Scoring: stats.Raw, Minimize: true}
	outcome.Confirmation.Estimate = stats.Estimate{Cases: 8, Difference: -2, Low: new(-3.0), High: new(-1.0)}
	return outcome
}

func TestATuningMarksItsWinnerAndThePresentValuesAsWhatTheyAre(t *testing.T) {
	const marks = `((u) => u.series.slice(1).map((s, i) => s.label + " at " + u.data[0].filter((_, j) => u.data[i + 1][j] !== null).join(" ")))([...charts.values()][0].plot)`
	for verdict, want := range map[string][2]string{stats.Better: {"winner", "3"}, stats.Unclear: {"winner, with no gain shown", "1"}} {
		topics := Topics{Tuning: TuningTopic([]Tuning{{Outcome: tuningOf(verdict)}})}
		browser := browsertest.Show(t, rendered(t, Content{Field: stats.NewField(true), Topics: topics}))
		assert.Equal(t, "It is "+verdict+".", browser.Eval(answer))
		assert.Equal(t, "present values at 1,trial at 1 2 3,"+want[0]+" at 3", browser.Eval(marks))
		assert.Equal(t, "heat,1,3,"+want[1], browser.Texts(".values td"))
		assert.Contains(t, browser.Texts(".tuning-verdict"), "+2 points of score (95% interval: +1 to +3)")
	}
}

func TestWhatEndedLastGivesTheHeadlineAndComesFirst(t *testing.T) {
	content := sampleContent(5)
	content.Tuning = TuningTopic([]Tuning{{"N < 5", tuningOf(stats.Better)}, {"N ≥ 5", tuningOf(stats.Unclear)}})
	content.Tuning.Ended = time.Unix(2, 0)
	for runsEnded, order := range map[int64]string{1: "tuning-topic,runs-topic", 3: "runs-topic,tuning-topic"} {
		content.RunsEnded = time.Unix(runsEnded, 0)
		page, err := Render(content)
		require.NoError(t, err)
		browser := browsertest.Show(t, page.HTML)
		assert.Equal(t, order, browser.Eval(`[...byId("topics").children].map((section) => section.id)`))
		assert.Equal(t, page.Headline, browser.Eval(answer))
		assert.Equal(t, runsEnded == 1, page.Headline == "A gain is confirmed in 1 of 2 classes of input.")
		assert.Equal(t, "N < 5,N ≥ 5", browser.Texts("#tuning-topic h3"))
	}
}

func TestTheRankingAndTheVerdictGoByOneScoringAndSayHowFailuresCount(t *testing.T) {
	runs := []history.Run{{Header: history.Header{Name: "old"}}, {Header: history.Header{Name: "new"}}}
	for seed := range 10 {
		scores := []float64{100, 120}
		if seed == 0 {
			scores = []float64{1e6, 0.99e6}
		}
		for i := range runs {
			runs[i].Cases = append(runs[i].Cases, history.Case{Seed: uint64(seed), Input: strconv.Itoa(seed), Verdict: "AC", Score: &scores[i]})
		}
	}
	content := sampleContent(40)
	browser := browsertest.Show(t, rendered(t, content))
	assert.Contains(t, browser.Texts("#verdict"), "Failed: 1 against 0; a failure counts as worse than any score")
	assert.Contains(t, browser.Texts("#ranking-note"), "The plain mean leaves out the cases that failed")

	for scoring, want := range map[string]struct{ answer, verdict, meanRanks string }{
		stats.Raw:      {"old ranks first by mean score, but is not clearly better than new.", "^No clear difference.*points of score", ""},
		stats.Relative: {"new ranks first by relative score, and is clearly better than old.", "^new is better.*points of relative score", ""},
		stats.Rank:     {"new ranks first by mean rank, and is clearly better than old.", "^new is better.*points of rank", `[\d.]+,[\d.]+`},
	} {
		content.Runs, content.Field = runs, stats.NewField(false, runs...)
		content.Field.Scoring = scoring
		browser = browsertest.Show(t, rendered(t, content))
		assert.Equal(t, want.answer, browser.Eval(answer))
		assert.Regexp(t, want.verdict, browser.Texts("#verdict"))
		assert.Regexp(t, "^"+want.meanRanks+"$", browser.Texts("#ranking [data-heading='mean rank, %']"))
	}
}
