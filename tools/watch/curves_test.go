package watch

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/solver/trace"
)

const mainChart = `charts.get(byId("main-curve")).plot`

// spikyPage shows a cost that is huge in the calibration, and then falls by 7%. From 60% to 70% it is infeasible, and at 80% a second search begins.
func spikyPage(t *testing.T) *browsertest.Browser {
	report := Report{minimize: true}
	for percent := range 101 {
		frame := Frame{Progress: float64(percent) / 100, Score: 1000 - 0.7*float64(percent), search: "rough", calibrating: percent < 15}
		if frame.calibrating {
			frame.Score = 50_000
		} else if percent >= 80 {
			frame.search = "polish"
		}
		frame.own, frame.Infeasible = new(frame.Score), percent/10 == 6
		report.Frames = append(report.Frames, frame)
	}
	html, err := report.Page()
	require.NoError(t, err)
	return browsertest.Show(t, html)
}

func TestTheScaleFollowsTheSearchAndNotItsCalibration(t *testing.T) {
	page := spikyPage(t)
	const fall = `Math.abs(` + mainChart + `.valToPos(989, "y") - ` + mainChart + `.valToPos(930, "y"))`
	assert.Greater(t, page.Number(fall), 250.0)
	assert.Equal(t, "the 15 frames", page.Texts("#off-scale"))
	page.Eval(`byId("whole").click()`)
	page.Await(fall + " < 5")
}

func TestADragZoomsAndADoubleClickGoesBack(t *testing.T) {
	page := spikyPage(t)
	at := func(percent string) string {
		return mainChart + `.over.getBoundingClientRect().left + ` + mainChart + `.valToPos(` + percent + `, "x")`
	}
	const shown = `[` + mainChart + `.scales.x.min, ` + mainChart + `.scales.x.max].map(Math.round)`
	page.Drag(at("20"), at("40"), mainChart+`.over.getBoundingClientRect().top + 100`)
	page.Await(shown + ` == "20,40"`)
	assert.Greater(t, page.Number(mainChart+`.scales.y.min`), 965.0)
	assert.Equal(t, "100", page.Eval(`frame`), "a drag is no click")
	page.Eval(mainChart + `.over.dispatchEvent(new MouseEvent("dblclick"))`)
	page.Await(shown + ` == "0,100"`)
}

func TestInfeasibleStretchesAndSearchesAreMarked(t *testing.T) {
	page := spikyPage(t)
	assert.Equal(t, "1: rough, from 0%,2: polish, from 80%", page.Texts(".searches button"))
	assert.Equal(t, "80", page.Eval(`document.querySelector(".searches :last-child").click(), frame`))
	const infeasible = `((u) => u.data[0].filter((_, i) => u.data[u.series.findIndex((s) => s.label === "infeasible")][i] !== null))(` + mainChart + `)`
	assert.Equal(t, "60,70", page.Eval(`[`+infeasible+`[0], `+infeasible+`.at(-1)].map(Math.round)`))
	isShaded := func(percent string) string {
		return page.Eval(`((u) => u.ctx.getImageData(u.valToPos(` + percent + `, "x", true), u.bbox.top + u.bbox.height - 3, 1, 1).data[3] > 0)(` + mainChart + `)`)
	}
	assert.Equal(t, []string{"false", "true"}, []string{isShaded("55"), isShaded("65")})
}

func TestOnlyASolverThatAnswersBetweenItsSearchesIsShownByTurn(t *testing.T) {
	search, answer, end := trace.Frame{}, trace.Frame{Cause: trace.Answered}, trace.Frame{Cause: trace.Ended}
	assert.False(t, isByTurn([]trace.Frame{search, search, answer, end}))
	assert.False(t, isByTurn([]trace.Frame{search, answer, answer, end}), "it flushes its solution in parts")
	assert.True(t, isByTurn([]trace.Frame{search, answer, search, answer, end}))
	assert.True(t, isByTurn([]trace.Frame{answer, answer, end}))
}

func TestScoresBetweenInfeasibleFramesAreDotsUnderTheFullerChart(t *testing.T) {
	var report Report
	for i := range 11 {
		report.Frames = append(report.Frames, Frame{Progress: float64(i) / 10, Score: 5, own: new(float64(i)), Judged: i%2 == 0, Infeasible: i%2 == 1})
	}
	html, err := report.Page()
	require.NoError(t, err)
	page := browsertest.Show(t, html)
	assert.Equal(t, "the search's own score", page.Eval(mainChart+`.axes[1].label`))
	const inkAtAFeasibleFrame = `((u) => u.ctx.getImageData(u.valToPos(40, "x", true) + 1, u.valToPos(5, "y", true) + 1, 1, 1).data[3])`
	assert.Greater(t, page.Number(inkAtAFeasibleFrame+`(charts.get(byId("curves").firstChild).plot)`), 200.0)
}

func TestATestersRefusalIsNoScore(t *testing.T) {
	answer := Frame{Score: 7}
	answer.takeVerdict(runner.Judged{Case: history.Case{Verdict: "WA", Message: "off the board"}}, true)
	report := Report{Film: Film{Frames: []Frame{answer}}}
	assert.Equal(t, "The solver ends with an illegal answer (the tester says: off the board).", report.Headline())
}

func TestAnAnswerJoinsTheFrameOfTheSearchThatChoseIt(t *testing.T) {
	search := trace.Frame{Turn: 1, Partial: true, Score: 3}
	kept := withoutIdleAnswers([]trace.Frame{search, {Cause: trace.Answered, Turn: 1, Output: "a"}, {Cause: trace.Answered, Turn: 2, Output: "ab"}}, true)
	search.Output = "a"
	assert.Equal(t, []trace.Frame{search, {Cause: trace.Answered, Turn: 2, Output: "ab"}}, kept)
}

func TestPicturesBeyondTheRoomAreLeftOutAtEvenSteps(t *testing.T) {
	const size = 100
	film := Film{Frames: slices.Repeat([]Frame{{picture: strings.Repeat("x", size-len(`""`))}}, 20)}
	var kept []int
	for i, frame := range film.fit(6 * size).Frames {
		if !frame.Thinned {
			kept = append(kept, i)
		}
	}
	assert.Equal(t, []int{3, 7, 11, 15, 19}, kept)
}

func TestAtMostTwoAlgorithmsOrTwoRunsAreTaken(t *testing.T) {
	two, three := []string{"a", "b"}, []string{"a", "b", "c"}
	for _, options := range []Options{{Algos: three}, {Runs: three}, {Algos: two, Runs: two}} {
		_, err := options.takes()
		require.ErrorContains(t, err, "at most two")
	}
	for _, options := range []Options{{Algos: two}, {Runs: two}} {
		takes, err := options.takes()
		require.NoError(t, err)
		assert.Len(t, takes, 2)
	}
}

func TestTheHeadlineTellsAScoreFromNone(t *testing.T) {
	report := Report{Film: Film{Name: "a", Frames: []Frame{{Unscored: true}}}, Other: &Film{Name: "b", Frames: []Frame{{Score: 1234}}}}
	assert.Equal(t, "a states no score, and b ends with 1,234.", report.Headline())
}
