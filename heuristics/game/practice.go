package game

import (
	"math"
	"time"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// This file plays the games of `yaki game train`. A bundle has none of it.

// An opening has from two to this many random moves.
const longestOpening = 10

// openGame starts the game of a seed, and returns it with its stream of chance.
func openGame[M comparable](start func(seed uint64) Game[M], seed uint64) (*referee[M], *solver.Rand, error) {
	r := solver.NewRand(seed)
	g, err := newReferee(start(uint64(r.Intn(math.MaxInt32))))
	for length := r.Range(2, longestOpening); len(g.played) < length && g.goesOn(); {
		g.playRandom(r)
	}
	return g, r, err
}

// practiser plays one game after another. Its searches are so short that it keeps one searcher for them all.
type practiser[M comparable] struct {
	searcher[M, Game[M]]
	evaluation Evaluation
	// leastNodes is what a search visits before it stops deepening.
	leastNodes int64
	own        Memory
}

func newPractiser[M comparable](network string, leastNodes int64) *practiser[M] {
	const entriesPerNode = 4 // some turns' worth
	p := &practiser[M]{leastNodes: leastNodes, own: Memory{Entries: int(entriesPerNode * leastNodes)}}
	if network != "" {
		p.evaluation = Network(network)
	}
	return p
}

// join starts afresh, so that a game does not depend on those before it.
func (p *practiser[M]) join(g *referee[M]) error {
	run := solver.NewRun(solver.Config{Iters: math.MaxInt64})
	b, err := newBoard(run, g.state, Options{Evaluation: p.evaluation, History: g.history()})
	if err != nil {
		return err
	}
	if p.leastNodes <= 1 { // one move ahead, there is nothing to order or to remember
		p.begin(b, nil)
		return run.Err()
	}
	clear(p.own.table)
	p.own, p.ordering = Memory{Entries: p.own.Entries, table: p.own.table}, ordering[M]{priorities: p.priorities}
	p.begin(b, &p.own)
	return run.Err()
}

// choose is NegaScout in whole passes.
func (p *practiser[M]) choose() (move M, value int, err error) {
	enough := p.nodes + p.leastNodes
	p.own.age++
	for depth := 1; ; depth++ {
		p.estimates = 0
		value = p.scout(depth, 0, -infinity, infinity)
		if err := p.run.Err(); err != nil {
			return move, 0, err
		}
		p.favourite = p.lines[0][0]
		if p.nodes >= enough || depth == MaxDepth || p.isExact(value, depth) {
			return p.favourite, value, nil
		}
	}
}

// sparring is a match between two evaluations.
type sparring[M comparable] struct {
	trace.Sparred
	start   func(seed uint64) Game[M]
	players [2]*practiser[M]
}

func spar[M comparable](start func(seed uint64) Game[M], request trace.SparringRequest) (*trace.Sparred, error) {
	s := &sparring[M]{start: start}
	for i, network := range request.Networks {
		s.players[i] = newPractiser[M](network, request.Nodes)
	}
	for number := range uint64(request.Count) {
		var pair trace.SparredPair
		for seat := range 2 {
			result, signature, err := s.play(request.First+number, seat)
			if err != nil {
				return nil, err
			}
			pair.Share += (1 + result*viewOf(seat)) / 4
			pair.Signature = solver.Scramble(pair.Signature) + signature
		}
		s.Pairs = append(s.Pairs, pair)
	}
	s.Nodes = [2]int64{s.players[0].nodes, s.players[1].nodes}
	return &s.Sparred, nil
}

// play has the first player take a seat. It returns the first seat's result, and a hash of the moves.
func (s *sparring[M]) play(seed uint64, seat int) (result float64, signature uint64, err error) {
	g, _, err := openGame(s.start, seed)
	for _, player := range s.players {
		if err == nil && g.goesOn() {
			err = player.join(g)
		}
	}
	for err == nil && g.goesOn() {
		mover, began := g.state.Turn()^seat, time.Now()
		var move M
		if move, _, err = s.players[mover].choose(); err == nil {
			s.Time[mover] += time.Since(began)
			g.play(move)
		}
	}
	return g.result(), g.hashOfLine(), err
}
