package rating

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

// round plays an opening that favours one side from both sides, with a share of draws.
func round(r *solver.Rand, elo, draws, bias float64) (share float64) {
	for _, side := range []float64{-bias, bias} {
		switch roll, wins := r.Float64(), Share(elo)+side-draws/2; {
		case roll < wins:
			share += 0.5
		case roll < wins+draws:
			share += 0.25
		}
	}
	return share
}

func TestSPRTKeepsBothErrorRates(t *testing.T) {
	const tests = 1500
	for _, c := range []struct{ elo0, elo1, draws, bias float64 }{{0, 50, 0, 0}, {0, 40, 0.5, 0.1}, {-30, 30, 0, 0.35}, {0, 200, 0.1, 0}} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			for truth, elo := range map[string]float64{H0: c.elo0, H1: c.elo1} {
				wrong := 0
				r := solver.NewRand(uint64(truth[1]))
				for range tests {
					test, verdict := SPRT{Elo0: c.elo0, Elo1: c.elo1}, Unclear
					for verdict == Unclear {
						test.Add(round(r, elo, c.draws, c.bias))
						verdict = test.Verdict()
					}
					if verdict != truth {
						wrong++
					}
				}
				t.Logf("%+v: %s is rejected in %.1f%%", c, truth, 100*float64(wrong)/tests)
				assert.LessOrEqual(t, wrong, tests/20)
			}
		})
	}
}

func TestALeagueFindsTheRatingsWithinItsMargins(t *testing.T) {
	truth, misses := []float64{-300, -40, 0, 60, 280}, 0
	const leagues = 40
	for seed := range uint64(leagues) {
		l, r := NewLeague(len(truth)), solver.NewRand(seed)
		for range 300 {
			l.Fit()
			pair := l.MostTelling(2)
			l.Add(pair[0], pair[1], round(r, truth[pair[0]]-truth[pair[1]], 0, 0), 2)
		}
		l.Fit()
		for player, want := range truth {
			elo, margin := l.Rating(player)
			assert.Less(t, margin, 90.0)
			if math.Abs(elo-want) > margin {
				misses++
			}
		}
		assert.Greater(t, l.games[1][2], l.games[0][4], "close players meet more often")
	}
	assert.Less(t, misses, leagues*len(truth)/10)
}
