package games

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// Engine implements Game. The search runs beside the rules.
func (f *Folder) Engine(s Search) (Engine, error) {
	return Engine{Shown: s.shown, Thinker: func() Thinker { return searchLent }}, s.refuseExtras()
}

func searchLent(ctx context.Context, position Position, s Search) (Found, error) {
	p := position.(*lentPosition)
	if deadline, ok := ctx.Deadline(); ok {
		s.Budget.Time = max(time.Millisecond, min(s.Budget.Time, time.Until(deadline)))
	}
	found := p.ask(p.ctx, trace.RulesRequest{Search: &trace.SearchRequest{
		Algo: s.generalAlgo(), Depth: s.Options.Depth, Skip: s.Without, Plain: s.Options.Plain, Exploration: s.Options.Exploration,
		Seed: s.Budget.Seed, Iters: s.Budget.Iters, Time: s.Budget.Time,
	}}).Found
	if p.err != nil {
		return Found{}, p.err
	} else if found.Skipped != len(s.Without) {
		return Found{}, usage.Mistake(runner.ErrOtherLibrary)
	}
	result := game.Result[int]{Move: found.Line[0], Value: found.Value, Line: found.Line, Depth: found.Depth, Nodes: found.Nodes, Leaves: found.Leaves, Exact: found.Exact}
	return Found{Result: result, HasQuickWins: p.now().QuickWins && s.Algo != mctsName, warnings: found.Warnings}, nil
}

// borrow makes a bot's own search the adviser's. The bot plays until it calls that search, and then serves it beside its rules.
func (a *Adviser) borrow(ctx context.Context, f *Folder, bot *Bot, options AdviserOptions) (isLent bool, err error) {
	program, err := process.Start(ctx, bot.spec(trace.Request{Search: true}))
	if err != nil {
		return false, err
	}
	algo, err := f.playUntilSearch(ctx, program)
	if algo == mctsName && options.Depth > 0 {
		err = usage.Mistake(errors.New("the bot searches by MCTS, which takes no depth; give it a time or iterations"))
	}
	if algo == "" || err != nil {
		program.End("", 0)
		return false, err
	}
	own, _ := trace.ParseRequest(bot.Env) // they have just been written
	a.search = Search{Algo: algo, Options: game.Options{Depth: options.Depth}, Budget: solver.Config{Time: cmp.Or(own.Time, a.clock.MoveTime), Iters: cmp.Or(options.Iters, own.Iters)}}
	if options.Depth > 0 {
		a.search.Budget.Time = cmp.Or(own.Time, a.clock.Timeout)
	}
	twin, warned := &lentPosition{ctx: ctx, rules: program}, map[string]bool{}
	think := func(ctx context.Context, position Position, s Search) (Found, error) {
		p := position.(*lentPosition)
		if twin.replies == nil {
			twin.askQuickly(trace.RulesRequest{Seed: &p.seed})
		}
		twin.line, twin.replies = p.line, p.replies // the next request brings the bot's process to that line
		found, err := searchLent(ctx, twin, s)
		for _, warning := range found.warnings {
			if !warned[warning] {
				options.Notice("warning: %s", warning)
			}
			warned[warning] = true
		}
		return found, err
	}
	a.Engine = Engine{Shown: a.search.shown, Thinker: func() Thinker { return think }}
	a.Close = func() { program.End("", 0) }
	return true, nil
}

// playUntilSearch plays a bot against random moves, and returns the name of its search, or "" if the game ends without one.
func (f *Folder) playUntilSearch(ctx context.Context, bot *process.Dialogue) (algo string, err error) {
	position, err := f.Open(ctx, 0)
	if err != nil {
		return "", err
	}
	defer position.Close()
	p, r := position.(*lentPosition), solver.NewRand(1)
	for len(p.line) > 0 { // a bot that is told only the last move must see a game from its start
		p.Undo(p.line[len(p.line)-1])
	}
	for seat, isFirst := p.Turn(), true; !p.now().Over && len(p.line) < studiedMoves; {
		if p.Turn() != seat {
			p.Play(pick(r, p.Moves(nil)))
			continue
		}
		line, err := answerOf(ctx, bot, p.message(isFirst))
		isFirst = false
		if err != nil {
			return "", process.WithLastWords(fmt.Errorf("the bot failed before its first search: %w", err), bot.LastWords())
		} else if strings.HasPrefix(line, replyMark) {
			var lent trace.RulesReply
			err = json.Unmarshal([]byte(line), &lent)
			return lent.Algo, err
		}
		move, err := moveIn(p, line)
		if err != nil {
			return "", fmt.Errorf("the bot failed before its first search: %w", err)
		}
		p.Play(move)
	}
	return "", p.Err()
}

func answerOf(ctx context.Context, bot *process.Dialogue, turn string) (string, error) {
	ctx, stop := withinLimit(ctx, rulesPatience)
	defer stop()
	bot.Send(ctx, turn)
	return bot.Receive(ctx)
}
