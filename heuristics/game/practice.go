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
	run := solver.NewRun(solver.Config{Iters: 1})
	run.Spend(1) // choose grants the nodes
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

// choose is NegaScout in whole passes. It cuts one short only if that has far too many nodes, as loud moves can make it.
func (p *practiser[M]) choose() (move M, value int, err error) {
	const overrun, leastGranted = 50, 5000
	enough := p.nodes + p.leastNodes
	p.granted, p.stopped = int(max(overrun*p.leastNodes, leastGranted)), false
	p.own.age++
	for depth := 1; p.run.Err() == nil; depth++ {
		p.estimates = 0
		found := p.scout(depth, 0, -infinity, infinity)
		if p.stopped && depth == 1 {
			return p.state.Moves(nil)[0], p.estimate(), p.run.Err()
		} else if p.stopped || p.run.Err() != nil {
			break
		}
		p.favourite, value = p.lines[0][0], found
		if p.nodes >= enough || depth == MaxDepth || p.isExact(value, depth) {
			break
		}
	}
	return p.favourite, value, p.run.Err()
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
		move, _, err = s.players[mover].choose()
		if err == nil {
			s.Time[mover] += time.Since(began)
			g.play(move)
		}
	}
	return g.result(), g.hashOfLine(), err
}
