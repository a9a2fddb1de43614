package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	eloPerLogit = 400 / math.Ln10
	// priorElo is the spread that is expected of players before any game. It keeps an unbeaten one finite.
	priorElo = 500
)

// League rates players by the Bradley-Terry model, from their results in pairs.
type League struct {
	// games and points are indexed by a player and its opponent.
	games, points [][]float64
	strengths     []float64
	covariance    mat.SymDense
}

// NewLeague returns a league with no games.
func NewLeague(players int) *League {
	l := &League{strengths: make([]float64, players)}
	for range players {
		l.games = append(l.games, make([]float64, players))
		l.points = append(l.points, make([]float64, players))
	}
	return l
}

// Add records a's share of the points against b, which counts as a number of games.
func (l *League) Add(a, b int, share, games float64) {
	l.games[a][b] += games
	l.games[b][a] += games
	l.points[a][b] += share * games
	l.points[b][a] += (1 - share) * games
}

func (l *League) expected(a, b int) float64 { return 1 / (1 + math.Exp(l.strengths[b]-l.strengths[a])) }

// Fit finds the likeliest ratings by Newton's method. It must come before Rating and MostTelling.
func (l *League) Fit() {
	const mostSteps, longestStep, settled = 100, 1.0, 1e-7
	const priorPrecision = eloPerLogit * eloPerLogit / (priorElo * priorElo)
	players := len(l.strengths)
	for range mostSteps {
		gradient, information := mat.NewVecDense(players, nil), mat.NewSymDense(players, nil)
		for a := range players {
			slope, curvature := -priorPrecision*l.strengths[a], priorPrecision
			for b := range players {
				p := l.expected(a, b)
				slope += l.points[a][b] - l.games[a][b]*p
				curvature += l.games[a][b] * p * (1 - p)
				information.SetSym(a, b, -l.games[a][b]*p*(1-p))
			}
			gradient.SetVec(a, slope)
			information.SetSym(a, a, curvature)
		}
		var factors mat.Cholesky
		factors.Factorize(information)       // the prior makes it positive definite
		_ = factors.InverseTo(&l.covariance) // the error only warns of rounding
		var step mat.VecDense
		step.MulVec(&l.covariance, gradient)
		length := step.Norm(math.Inf(1))
		if length < settled {
			return
		}
		for a := range players {
			l.strengths[a] += step.AtVec(a) * min(1, longestStep/length)
		}
	}
}

// Rating returns a player's Elo above the mean of those that have played, and the radius of its 95% interval.
func (l *League) Rating(player int) (elo, margin float64) {
	players := len(l.strengths)
	contrast := mat.NewVecDense(players, nil)
	for other, games := range l.games {
		if slices.Max(games) > 0 {
			contrast.SetVec(other, 1)
		}
	}
	contrast.ScaleVec(-1/max(1, mat.Sum(contrast)), contrast)
	contrast.SetVec(player, contrast.AtVec(player)+1)
	variance := mat.Inner(contrast, &l.covariance, contrast)
	return eloPerLogit * mat.Dot(contrast, mat.NewVecDense(players, l.strengths)), z95 * eloPerLogit * math.Sqrt(variance)
}

// worth is how much a game between two players is expected to tell.
func (l *League) worth(a, b int) float64 {
	p := l.expected(a, b)
	return p * (1 - p) * (l.covariance.At(a, a) + l.covariance.At(b, b) - 2*l.covariance.At(a, b))
}

// MostTelling returns the players for the seats of the next round. One sits twice only if there are too
// few. It allows for that round, so calls in a row give different players.
func (l *League) MostTelling(seats int) []int {
	players := len(l.strengths)
	chosen := []int{0, 1}
	for a := range players {
		for b := range a {
			if l.worth(a, b) > l.worth(chosen[0], chosen[1]) {
				chosen = []int{b, a}
			}
		}
	}
	for len(chosen) < seats {
		chosen = append(chosen, l.bestAddition(chosen))
	}
	for i, a := range chosen {
		for _, b := range chosen[:i] {
			l.anticipate(a, b, float64(seats)/float64(seats-1))
		}
	}
	return chosen
}

func (l *League) bestAddition(chosen []int) (best int) {
	top := math.Inf(-1)
	for candidate := range l.strengths {
		total := 0.0
		for _, seated := range chosen {
			if seated == candidate {
				total -= math.MaxFloat32
			}
			total += l.worth(candidate, seated)
		}
		if total > top {
			best, top = candidate, total
		}
	}
	return best
}

// anticipate shrinks the covariance as games between two players will.
func (l *League) anticipate(a, b int, games float64) {
	shift := mat.NewVecDense(len(l.strengths), nil)
	for other := range l.strengths {
		shift.SetVec(other, l.covariance.At(other, a)-l.covariance.At(other, b))
	}
	p := l.expected(a, b)
	l.covariance.SymRankOne(&l.covariance, -games*p*(1-p)/(1+games*l.worth(a, b)), shift)
}
