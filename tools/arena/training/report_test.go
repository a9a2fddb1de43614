package training

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/tools/arena/rating"
)

func TestTheReportGivesTheFinalMatchAndAddsUpNoLeads(t *testing.T) {
	ahead, level := rating.Score{Points: 0.65, Low: 0.55, High: 0.75}.Lead(), rating.Score{Points: 0.5, Low: 0.4, High: 0.6}.Lead()
	curve := []Checkpoint{{Positions: 1, Lead: rating.Lead{Points: 0.6}}, {Positions: 2, Games: 40, Lead: ahead, Kept: true}, {Positions: 3, Games: 60, Lead: level}}
	for final, verdict := range map[string]*Verdict{
		"The final match: +108 Elo (95% interval: +35 to +191), in 80 games against the hand-written evaluation.": {Games: 80, Lead: ahead, Gains: true},
		"The final match: +0 Elo (95% interval: -70 to +70), in 90 games against the hand-written evaluation.":    {Games: 90, Lead: level},
		"The final match: +0 Elo (95% interval: -70 to +70), in 60 games against the hand-written evaluation.":    {},
		"": nil,
	} {
		folder := storeIn(heldFolder(t), 1)
		require.NoError(t, folder.saveState(state{Curve: curve, Verdict: verdict}))
		topic, err := Topic(folder.dir)
		require.NoError(t, err)
		report, err := bench.Report(folder.dir, bench.ReportOptions{Training: topic})
		require.NoError(t, err)
		page := browsertest.Show(t, report.HTML)
		if verdict == nil {
			assert.Contains(t, page.Texts("#answer"), "no gain is shown")
		} else {
			assert.Equal(t, verdict.Headline(), page.Texts("#answer"))
		}
		assert.Equal(t, final, page.Texts("#final-match"))
		assert.Equal(t, ",65,;60,,50", page.Eval(`charts.get(byId("training-chart")).plot.data.slice(1).join(";")`))
	}
}
