package game

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// Refereed is a position that can judge a game between bots.
type Refereed[M comparable] interface {
	// Name returns a move as a bot prints it.
	Name(move M) string
	// WriteTurn writes what the player to move reads. first is set for a bot's first turn.
	WriteTurn(out *bufio.Writer, first bool)
}

// ServeOptions configures Serve.
type ServeOptions struct {
	// OpeningMoves is how many random moves start each game of a match, so that bots without chance
	// do not play one game again and again. Bots that are told only the last move make them in their first searches.
	OpeningMoves int
}

// Serve lends a bot's rules to `yaki game`. Call it first in main. start returns the first position
// of the game with a seed, which must be Refereed. A String method, with a line for each row of
// the board, draws it on pages. Serve returns at once unless yaki asks for the rules, and a bundle has none of it.
func Serve[M comparable](start func(seed uint64) Game[M], options ServeOptions) {
	if !solver.Submission {
		trace.HasRules = true
		lent = newLentRules(start)
		if request, _ := trace.ReadRequest(); request.Rules {
			(&server[M]{start: start, options: options}).serve(os.Stdin, os.Stdout)
			os.Exit(0)
		}
	}
}

type server[M comparable] struct {
	start   func(seed uint64) Game[M]
	options ServeOptions
	*referee[M]
	rules   Refereed[M]
	teacher teacher[M]
	memory  Memory
}

func (s *server[M]) serve(in io.Reader, out io.Writer) {
	requests, replies := json.NewDecoder(in), json.NewEncoder(out)
	for {
		var request trace.RulesRequest
		if requests.Decode(&request) != nil {
			return
		}
		reply, err := s.answer(request)
		if err != nil {
			reply.Fault = err.Error()
		}
		if replies.Encode(reply) != nil {
			return
		}
	}
}

func (s *server[M]) answer(request trace.RulesRequest) (reply trace.RulesReply, err error) {
	if request.Seed != nil {
		s.referee, err = newReferee(s.start(*request.Seed))
		if err != nil {
			return reply, err
		}
		s.memory = Memory{}
		s.rules, _ = positionOf(s.state).(Refereed[M])
		if s.rules == nil {
			return reply, errors.New("the position needs the methods Name(move) string and WriteTurn(out *bufio.Writer, first bool)")
		}
	}
	for len(s.played) > request.Keep {
		s.undo()
	}
	for _, index := range request.Play {
		s.play(s.state.Moves(nil)[index])
	}
	reply = s.describe()
	switch {
	case reply.Turn != 0 && reply.Turn != 1:
		err = badTurn(reply.Turn)
	case !reply.Over && len(reply.Names) == 0:
		err = errNoMoves
	case request.Leaves > 0:
		reply.Count = s.leaves(request.Leaves, nil)
	case request.Nodes > 0:
		reply.Count = s.nodes(int64(request.Nodes), nil)
	case request.Message || !reply.Over && slices.Contains(request.Readers, reply.Turn):
		reply.Message = recorder.Printed(func(out *bufio.Writer) { s.rules.WriteTurn(out, request.First) })
	case request.Survey:
		reply.Survey, err = survey(s.start)
	case request.Lessons != nil:
		reply.Count, err = s.teacher.teach(s.start, *request.Lessons)
	case request.Sparring != nil:
		reply.Sparred, err = spar(s.start, *request.Sparring)
	case request.Search != nil:
		reply.Found, err = s.search(*request.Search)
	}
	return reply, err
}

func (s *server[M]) describe() trace.RulesReply {
	reply, position := trace.RulesReply{Turn: s.state.Turn(), OpeningMoves: s.options.OpeningMoves}, positionOf(s.state)
	reply.Value, reply.Over = s.outcome()
	reply.Repeats = s.rule != nil
	if !reply.Over {
		reply.Value = s.state.Evaluate()
		for _, move := range s.state.Moves(nil) {
			reply.Names = append(reply.Names, s.rules.Name(move))
		}
	}
	if board, ok := position.(fmt.Stringer); ok {
		reply.Board = board.String()
	}
	if hasher, ok := position.(solver.Hasher); ok {
		reply.Hash = positionKey(hasher, reply.Turn)
	} else { // no two lines then meet
		reply.Hash = s.hashOfLine()
	}
	reply.Canonical = reply.Hash
	if symmetric, ok := position.(Symmetric); ok {
		reply.Canonical = symmetric.Canonical()
	}
	return reply
}

// leaves keeps its lists of moves on a stack.
func (s *server[M]) leaves(depth int, stack []M) (count int64) {
	if _, over := s.state.Outcome(); over {
		return 1
	}
	first := len(stack)
	stack = s.state.Moves(stack)
	if depth == 1 {
		return int64(len(stack) - first)
	}
	for _, move := range stack[first:] {
		s.state.Play(move)
		count += s.leaves(depth-1, stack)
		s.state.Undo(move)
	}
	return count
}

// nodes stops counting once it has passed a limit.
func (s *server[M]) nodes(limit int64, stack []M) (count int64) {
	if _, over := s.state.Outcome(); over {
		return 1
	}
	first := len(stack)
	stack, count = s.state.Moves(stack), 1
	for i := first; i < len(stack) && count <= limit; i++ {
		s.state.Play(stack[i])
		count += s.nodes(limit-count, stack)
		s.state.Undo(stack[i])
	}
	return count
}

func (s *server[M]) search(request trace.SearchRequest) (*trace.FoundMove, error) {
	search := map[string]func(*solver.Run, Game[M], Options) (Result[M], error){
		"minimax": Minimax[M, Game[M]], "negamax": Negamax[M, Game[M]], "alphabeta": AlphaBeta[M, Game[M]], "alphabeta-maxmin": AlphaBetaMaxMin[M, Game[M]],
		"negascout": NegaScout[M, Game[M]], "mtdf": MTDF[M, Game[M]], "mcts": MCTS[M, Game[M]],
	}[request.Algo]
	run := solver.NewRun(solver.Config{Seed: request.Seed, Iters: request.Iters, Time: request.Time})
	result, err := search(run, s.state, Options{Depth: request.Depth, Plain: request.Plain, Exploration: request.Exploration, Memory: &s.memory, History: s.history()})
	found := &trace.FoundMove{Value: result.Value, Depth: result.Depth, Nodes: result.Nodes, Leaves: result.Leaves, Exact: result.Exact}
	for _, move := range result.Line {
		for index, legal := range s.state.Moves(nil) {
			if legal == move {
				found.Line = append(found.Line, index)
				break
			}
		}
		s.state.Play(move)
	}
	for i := len(result.Line) - 1; i >= 0; i-- {
		s.state.Undo(result.Line[i])
	}
	return found, err
}
