package games

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// rulesPatience is how long the rules may take over a move.
	rulesPatience = 30 * time.Second
	// replyMark tells a reply from what the user's code prints.
	replyMark = `{"`
)

// lentPosition is a Position whose rules a bot's process lends. A move is its index among the legal ones.
type lentPosition struct {
	ctx   context.Context
	rules *process.Dialogue
	idle  *idleRules
	seed  uint64
	// line is the moves made, and sent those that the process has made.
	line, sent []int
	// replies describes the position before each move of the line, and after the last.
	replies []*trace.RulesReply
	// known spares a walk of the whole tree most of its requests. It is nil until one begins.
	known map[edge]*trace.RulesReply
	// readers are the players that have had their first message.
	readers []int
	err     error
}

type edge struct {
	from uint64
	move int
}

// Open implements Game.
func (f *Folder) Open(ctx context.Context, seed uint64) (Position, error) {
	if f.Rules == nil {
		return nil, usage.Mistake(errors.New("this needs the game's rules in Go, which a referee does not lend; call game.Serve first in main"))
	}
	rules, err := f.idle.take(ctx, f.Rules.spec(trace.Request{Rules: true}))
	if err != nil {
		return nil, err
	}
	p := &lentPosition{ctx: ctx, rules: rules, idle: &f.idle, seed: seed}
	p.replies = append(p.replies, p.askQuickly(trace.RulesRequest{Seed: &seed}))
	_, err = f.ParseMoves(p, f.Position)
	if err = cmp.Or(p.err, usage.Mistake(err)); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Opening implements Game. It never ends a game.
func (f *Folder) Opening(p Position, r *solver.Rand) (moves []int) {
	for range p.(*lentPosition).now().OpeningMoves {
		if _, over := p.Outcome(); over || f.Position != "" {
			return moves[:max(0, len(moves)-1)]
		}
		move := pick(r, p.Moves(nil))
		p.Play(move)
		moves = append(moves, move)
	}
	if _, over := p.Outcome(); over {
		return moves[:max(0, len(moves)-1)]
	}
	return moves
}

// ParseMoves implements Game. Names are parted by spaces, commas or semicolons.
func (f *Folder) ParseMoves(p Position, text string) (moves []int, err error) {
	split := func(text string) []string {
		return strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == ';' })
	}
	for words := split(text); len(words) > 0; {
		move, length := longestName(p, words, split)
		if length == 0 {
			return nil, fmt.Errorf("move %d, %.20q, is not legal", len(moves)+1, words[0])
		}
		p.Play(move)
		moves, words = append(moves, move), words[length:]
	}
	return moves, nil
}

func (p *lentPosition) askQuickly(request trace.RulesRequest) *trace.RulesReply {
	ctx, stop := context.WithTimeoutCause(p.ctx, rulesPatience, fmt.Errorf("no answer within %v", rulesPatience))
	defer stop()
	return p.ask(ctx, request)
}

// ask brings the process to the position, and has it answer a request.
func (p *lentPosition) ask(ctx context.Context, request trace.RulesRequest) *trace.RulesReply {
	for request.Keep < min(len(p.line), len(p.sent)) && p.line[request.Keep] == p.sent[request.Keep] {
		request.Keep++
	}
	request.Play, p.sent = p.line[request.Keep:], slices.Clone(p.line)
	reply := &trace.RulesReply{}
	if p.err == nil {
		if err := p.exchange(ctx, request, reply); err != nil {
			p.err = fmt.Errorf("the game's rules failed: %w", err)
		}
	}
	if p.err != nil {
		return &trace.RulesReply{Over: true}
	}
	return reply
}

func (p *lentPosition) exchange(ctx context.Context, request trace.RulesRequest, reply *trace.RulesReply) (err error) {
	defer p.rules.Forget()
	text, _ := json.Marshal(request) // numbers and strings always encode
	p.rules.Send(ctx, string(text)+"\n")
	line := ""
	for !strings.HasPrefix(line, replyMark) {
		if line, err = p.rules.Receive(ctx); err != nil {
			return process.WithLastWords(err, p.rules.LastWords())
		}
	}
	if err := json.Unmarshal([]byte(line), reply); err != nil || reply.Fault == "" {
		return err
	}
	return errors.New(reply.Fault)
}

func (p *lentPosition) now() *trace.RulesReply { return p.replies[len(p.line)] }

func (p *lentPosition) Play(move int) {
	way := edge{p.Hash(), move}
	p.line = append(p.line, move)
	reply := p.known[way]
	if reply == nil {
		reply = p.askQuickly(trace.RulesRequest{Readers: p.readers})
	}
	if p.known != nil {
		p.known[way] = reply
	}
	p.replies = append(p.replies, reply)
}

func (p *lentPosition) Undo(int) {
	p.line, p.replies = p.line[:len(p.line)-1], p.replies[:len(p.replies)-1]
}

func (p *lentPosition) Moves(list []int) []int {
	for move := range p.now().Names {
		list = append(list, move)
	}
	return list
}

func (p *lentPosition) Name(move int) string {
	if names := p.now().Names; 0 <= move && move < len(names) {
		return names[move]
	}
	return "?"
}

func (p *lentPosition) Turn() int                       { return p.now().Turn }
func (p *lentPosition) Outcome() (value int, over bool) { return p.now().Value, p.now().Over }
func (p *lentPosition) Evaluate() int                   { return p.now().Value }
func (p *lentPosition) Hash() uint64                    { return p.now().Hash }
func (p *lentPosition) Canonical() uint64               { return p.now().Canonical }
func (p *lentPosition) Cells() string                   { return p.now().Board }
func (p *lentPosition) Err() error                      { return p.err }

func (p *lentPosition) Close() {
	if p.err != nil {
		p.rules.End("", 0)
	} else if p.idle != nil {
		p.idle.putBack(p.rules)
	}
	p.idle = nil
}

func (p *lentPosition) Leaves(ctx context.Context, depth int) int64 {
	if depth == 0 {
		return 1
	}
	return p.ask(ctx, trace.RulesRequest{Leaves: depth}).Count
}

func (p *lentPosition) Exceeds(nodes int) bool {
	if !p.now().Repeats { // or else a position's outcome depends on the way to it
		p.known = map[edge]*trace.RulesReply{}
	}
	return p.ask(p.ctx, trace.RulesRequest{Nodes: nodes}).Count > int64(nodes)
}

// turnFor returns what a bot that is to move reads. Its later turns come with the moves that lead to them.
func (p *lentPosition) turnFor(first bool) string {
	if first {
		p.readers = append(p.readers, p.Turn())
	} else if text := p.now().Message; text != "" {
		return text
	}
	return p.message(first)
}

func (p *lentPosition) message(first bool) string {
	return p.askQuickly(trace.RulesRequest{Message: true, First: first}).Message
}

// Asker returns a way to put any request to the process behind a folder's position.
func Asker(position Position) func(context.Context, trace.RulesRequest) (*trace.RulesReply, error) {
	p := position.(*lentPosition)
	return func(ctx context.Context, request trace.RulesRequest) (*trace.RulesReply, error) {
		reply := p.ask(ctx, request)
		return reply, p.err
	}
}
