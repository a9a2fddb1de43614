package othellolab

import (
	"math"

	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

const (
	// A game starts with up to randomOpening random moves, and later has one now and
	// then, so that the samples include the poor positions that searches wade through.
	randomOpening, strayChance = 12, 0.05
	solvedEmpties              = 12
	// hindsight is the weight of what followed a position, against its own search's value.
	hindsight = 0.9
)

// record is a game without its passes. Each value is for the player of that move.
type record struct {
	Moves  []uint8
	Values []int16
}

// eachSample replays a record, as far as its moves are legal.
func (g record) eachSample(visit func(othello.Sample)) {
	b := othello.Start()
	for i, move := range g.Moves {
		if b.Moves() == 0 {
			b = b.Play(othello.Pass)
		}
		if b.Moves()>>move&1 == 0 || i >= len(g.Values) {
			return
		}
		visit(othello.Sample{Board: b, Value: g.Values[i]})
		b = b.Play(int(move))
	}
}

func unlimited() *solver.Run { return solver.NewRun(solver.Config{Iters: math.MaxInt64}) }

// playSelf plays a game that depends only on the engine's weights and the seed.
func playSelf(engine *othello.Engine, seed uint64, depth int) (g record) {
	engine.Forget()
	r, run, b, sign := solver.NewRand(seed), unlimited(), othello.Start(), 1.0
	type turn struct {
		// value is for Black, and sign is 1 if Black moved.
		value, sign float64
		// final says that what followed adds nothing: the value is exact, or the move was random.
		final bool
	}
	var turns []turn
	for opening := r.Range(2, randomOpening); !b.Over(); sign = -sign {
		if b.Moves() == 0 {
			b = b.Play(othello.Pass)
			continue
		}
		look := depth
		if b.Empties() <= solvedEmpties {
			look = 0
		}
		found := engine.Search(run, b, look)
		move := found.Move
		if len(turns) < opening || r.Float64() < strayChance {
			move = kit.RandomSquare(r, b.Moves())
		}
		turns = append(turns, turn{sign * float64(found.Value), sign, found.Exact || move != found.Move})
		b, g.Moves = b.Play(move), append(g.Moves, uint8(move))
	}
	g.Values = make([]int16, len(turns))
	for i, later := len(turns)-1, sign*float64(b.Score()*othello.Disc); i >= 0; i-- {
		later = hindsight*later + (1-hindsight)*turns[i].value
		if turns[i].final {
			later = turns[i].value
		}
		g.Values[i] = int16(turns[i].sign * later)
	}
	return g
}
