package infer

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// Pool is a weighted set of hypotheses about something hidden. H is a pointer to one.
type Pool[H solver.Copier[H]] struct {
	// Weights has a probability for each of the Hypotheses.
	Hypotheses []H
	Weights    []float64

	logWeights   []float64
	observations []func(H) float64
	spare        []H
}

// NewPool draws a number of hypotheses from the prior.
func NewPool[H solver.Copier[H]](size int, draw func() H) *Pool[H] {
	p := &Pool[H]{logWeights: make([]float64, size)}
	for len(p.Hypotheses) < size {
		p.Hypotheses, p.Weights = append(p.Hypotheses, draw()), append(p.Weights, 1/float64(size))
	}
	return p
}

// Observe takes in an observation, as the log of its chance under a hypothesis. That must be finite, so give what
// is impossible a tiny chance. The function is kept for Renew. It takes O(size).
func (p *Pool[H]) Observe(logChance func(H) float64) {
	p.observations = append(p.observations, logChance)
	for i, h := range p.Hypotheses {
		p.logWeights[i] += logChance(h)
	}
	copy(p.Weights, p.logWeights)
	Normalize(p.Weights)
}

// Effective returns how many hypotheses of equal weight the pool is worth. Renew it once that has fallen to about half.
func (p *Pool[H]) Effective() float64 { return 1 / dot(p.Weights, p.Weights) }

// Renew draws the pool again by weight, and spends a run on varying each copy. A heat above 1 lets a copy cross to
// quite another guess. Each is a fair draw at any budget. vary changes a hypothesis a little, in a way that keeps
// the prior. Drawing takes O(size), and a step O(observations).
func (p *Pool[H]) Renew(run *solver.Run, heat float64, vary func(h H, r *solver.Rand)) {
	p.resample(run.Rand)
	walk := tempering[H]{logChance: p.logChance, vary: vary, heat: max(heat, 1), varied: solver.Clone(p.Hypotheses[0])}
	for i, h := range p.Hypotheses {
		walk.spend(run.Phase(1/float64(len(p.Hypotheses)-i)), h, p.spare[i])
	}
}

// resample draws at even distances along the weights, so that each hypothesis gets its share of the copies, to within one.
func (p *Pool[H]) resample(r *solver.Rand) {
	for len(p.spare) < len(p.Hypotheses) {
		p.spare = append(p.spare, solver.Clone(p.Hypotheses[0]))
	}
	size, offset := float64(len(p.Weights)), r.Float64()
	from, passed := 0, p.Weights[0]
	for i, copied := range p.spare {
		for passed <= (float64(i)+offset)/size && from+1 < len(p.Weights) {
			from++
			passed += p.Weights[from]
		}
		copied.CopyFrom(p.Hypotheses[from])
	}
	p.Hypotheses, p.spare = p.spare, p.Hypotheses
	// Any few of the hypotheses are then a fair sample too.
	for i := range p.Hypotheses {
		j := r.Intn(i + 1)
		p.Hypotheses[i], p.Hypotheses[j] = p.Hypotheses[j], p.Hypotheses[i]
		p.logWeights[i], p.Weights[i] = 0, 1/size
	}
}

func (p *Pool[H]) logChance(h H) (sum float64) {
	for _, logChance := range p.observations {
		sum += logChance(h)
	}
	return sum
}

// Information returns the bits that a query is expected to tell. chances fills in the probability of each of its
// possible answers under a hypothesis, which start at zero. It takes O(size × answers).
func (p *Pool[H]) Information(answers int, chances func(h H, out []float64)) float64 {
	own, mixed, noise := make([]float64, answers), make([]float64, answers), 0.0
	for i, h := range p.Hypotheses {
		for answer := range own {
			own[answer] = 0
		}
		chances(h, own)
		addMultiple(mixed, p.Weights[i], own)
		noise += p.Weights[i] * entropy(own)
	}
	return entropy(mixed) - noise
}

func entropy(chances []float64) (bits float64) {
	for _, chance := range chances {
		if chance > 0 {
			bits -= chance * math.Log2(chance)
		}
	}
	return bits
}

// MostTelling returns the query that tells most for its cost, which must be positive.
func MostTelling[H solver.Copier[H], Q any](p *Pool[H], queries []Q, answers int, chances func(q Q, h H, out []float64), cost func(Q) float64) (best Q) {
	most := math.Inf(-1)
	for _, q := range queries {
		if worth := p.Information(answers, func(h H, out []float64) { chances(q, h, out) }) / cost(q); worth > most {
			best, most = q, worth
		}
	}
	return best
}
