package game

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// This file lets `yaki game search` and `analyse` borrow a bot's search, with its options. A bundle has none of it.

// ownSearch is the search that a bot has called.
type ownSearch struct {
	algo    string
	options Options
}

// lendSearch does nothing unless yaki asks for the bot's search. Then it never returns: the bot stops playing, and serves its rules with that search.
func lendSearch(algo string, options Options) {
	if lent != nil && lent.serveWith != nil {
		serve := lent.serveWith
		lent.serveWith = nil
		serve(&ownSearch{algo, options})
	}
}

func (s *server[M]) search(request trace.SearchRequest) (*trace.FoundMove, error) {
	algo, options := request.Algo, Options{Plain: request.Plain, Exploration: request.Exploration}
	if s.own != nil {
		algo, options = s.own.algo, s.own.options
	}
	if request.Depth > 0 {
		options.Depth = request.Depth
	}
	skip := Places(request.Skip)
	options.Skip, options.Memory, options.History = &skip, &s.memory, s.history()
	search := map[string]func(*solver.Run, Game[M], Options) (Result[M], error){
		"minimax": Minimax[M, Game[M]], "negamax": Negamax[M, Game[M]], "alphabeta": AlphaBeta[M, Game[M]], "alphabeta-maxmin": AlphaBetaMaxMin[M, Game[M]],
		"negascout": NegaScout[M, Game[M]], "mtdf": MTDF[M, Game[M]], "mcts": MCTS[M, Game[M]],
	}[algo]
	run := solver.NewRun(solver.Config{Seed: request.Seed, Iters: request.Iters, Time: request.Time})
	result, err := search(run, s.state, options)
	return &trace.FoundMove{
		Value: result.Value, Depth: result.Depth, Line: s.indicesOf(result.Line),
		Nodes: result.Nodes, Leaves: result.Leaves, Exact: result.Exact, Skipped: len(request.Skip), Warnings: run.Warnings(),
	}, err
}

// indicesOf returns each move's place among the legal ones.
func (s *server[M]) indicesOf(line []M) (indices []int) {
	for _, move := range line {
		for index, legal := range s.state.Moves(nil) {
			if legal == move {
				indices = append(indices, index)
				break
			}
		}
		s.state.Play(move)
	}
	for i := len(line) - 1; i >= 0; i-- {
		s.state.Undo(line[i])
	}
	return indices
}
