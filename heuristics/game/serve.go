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
		serve := func(own *ownSearch) {
			(&server[M]{start: start, options: options, own: own}).serve(os.Stdin, os.Stdout)
			os.Exit(0)
		}
		request, _ := trace.ReadRequest() // solver.Main reports what is wrong with it
		if request.Rules {
			serve(nil)
		} else if request.Search {
			lent.serveWith = serve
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
	// own is nil unless the bot lends its search too.
	own *ownSearch
}

func (s *server[M]) serve(in io.Reader, out io.Writer) {
	requests, replies := bufio.NewReader(in), json.NewEncoder(out)
	if s.own != nil {
		_ = replies.Encode(trace.RulesReply{Algo: s.own.algo}) // if yaki has gone, so has the input
	}
	for {
		var request trace.RulesRequest
		line, err := requests.ReadBytes('\n')
		if err != nil {
			return
		}
		err = json.Unmarshal(line, &request)
		if err != nil { // the rest of a turn, which a bot that lends its search had not read
			continue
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
	reply.Repeats, reply.QuickWins = s.rule != nil, scaleOf(position, false).quickWins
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
