package ahc026

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/replay"
	"github.com/yaki/yaki/solver/undo"
)

// maxRounds is far more than a good plan needs. Later rounds take no hints, so that every plan ends.
const maxRounds = 40

var (
	kinds       solver.Kinds
	newDealTo   = kinds.Add("deal to", 4)
	newGatherTo = kinds.Add("gather to", 1)
	turnJoins   = kinds.Add("joins", 2)
	turnReturns = kinds.Add("returns", 2)
	turnStops   = kinds.Add("stops", 0.5)
)

var noHints [256]hint

// plan is a hint for each box. It is scored by playing its rounds, from the first that
// consults the hint that has changed.
type plan struct {
	undo.Journal
	input       *Input
	start       *yard
	hints       [256]hint
	checkpoints replay.Checkpoints[*yard]
	// cost and handled are those of the yard after the last round.
	cost    int
	handled [256]uint8

	// The move being tried.
	box   int
	tried *yard
}

func newPlan(input *Input) *plan {
	p := &plan{input: input, start: newYard(input)}
	p.checkpoints = replay.New(p.start, 1)
	end := p.playAll(nil)
	p.cost, p.handled = end.cost, end.handled
	return p
}

func (p *plan) CopyFrom(src *plan) {
	p.input = src.input
	p.start, p.hints, p.cost, p.handled = src.start, src.hints, src.cost, src.handled
	p.checkpoints.CopyFrom(&src.checkpoints)
}

func (p *plan) hintsFor(round int) *[256]hint {
	if round >= maxRounds {
		return &noHints
	}
	return &p.hints
}

func (p *plan) playAll(log *[]operation) *yard {
	y := solver.Clone(p.start)
	y.log = log
	for round := 0; y.next <= boxes; round++ {
		y.playRound(round, p.hintsFor(round))
	}
	return y
}

func (p *plan) Score() float64 { return -float64(p.playAll(nil).cost) }

func (p *plan) Try(r *solver.Rand, floor float64) (float64, bool) {
	p.box = r.Range(1, boxes)
	if p.handled[p.box] == 0 {
		return 0, false
	}
	h := &p.hints[p.box]
	switch kinds.Pick(r) {
	case newDealTo:
		undo.Set(&p.Journal, &h.dealTo, otherStack(h.dealTo, r))
	case newGatherTo:
		undo.Set(&p.Journal, &h.gatherTo, otherStack(h.gatherTo, r))
	case turnJoins:
		undo.Set(&p.Journal, &h.joins, !h.joins)
	case turnReturns:
		undo.Set(&p.Journal, &h.returns, !h.returns)
	case turnStops:
		undo.Set(&p.Journal, &h.stops, !h.stops)
	}
	y, round := p.checkpoints.Rewind(int(p.handled[p.box]) - 1)
	for ; y.next <= boxes; round++ {
		if float64(p.cost-y.cost) < floor {
			return solver.Rejected, true
		}
		p.checkpoints.Before(round)
		y.playRound(round, p.hintsFor(round))
	}
	p.tried = y
	return float64(p.cost - y.cost), true
}

// otherStack mostly drops a hint that is set, so that idle ones do not pile up.
func otherStack(now uint8, r *solver.Rand) uint8 {
	if now != 0 && r.Intn(4) > 0 {
		return 0
	}
	return uint8(r.Range(1, stacks))
}

func (p *plan) Kept() {
	p.Journal.Kept()
	p.cost, p.handled = p.tried.cost, p.tried.handled
	p.checkpoints.Keep()
}
