package games

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// AdviserOptions says who is asked about positions, and how hard it thinks.
type AdviserOptions struct {
	// Player is described as in a match. Empty means engine.
	Player string
	// Depth and Budget hold for each position. The player may have those in its description instead. With none at all, it gets the UsualTime, or else a second.
	Depth int
	trace.Budget
	UsualTime time.Duration
	observe.Observer
}

// Adviser is a player that is asked about positions. It remembers what its earlier searches found.
type Adviser struct {
	Engine
	search Search
	think  Thinker
	// mute is set in place of those for a player that only moves, and tells no values.
	mute  *Entrant
	clock Clock
	// Close ends its program, if it has one.
	Close func()
}

// unlimited is the time of a search that only its depth ends.
const unlimited = 1000 * time.Hour

// NewAdviser enters a player. A folder's bot lends its own search, if it calls one of package game.
func NewAdviser(ctx context.Context, g Game, options AdviserOptions) (*Adviser, error) {
	if err := options.check(); err != nil {
		return nil, usage.Mistake(err)
	}
	description := cmp.Or(options.Player, engineName)
	a := &Adviser{clock: Clock{MoveTime: cmp.Or(options.Time, options.UsualTime, time.Second), Timeout: cmp.Or(options.Time, unlimited)}, Close: func() {}}
	var err error
	if algo, details, _ := strings.Cut(description, ":"); slices.Contains(SearchNames(), algo) {
		a.search, a.Engine, err = ParseSearch(g, algo+":"+details+options.asDetails(), a.clock)
		err = usage.Mistake(err)
	} else {
		err = a.enter(ctx, g, description, options)
	}
	if err != nil {
		return nil, err
	}
	a.search.Budget.Seed = options.Seed
	if a.HasValues() {
		a.think = a.Thinker()
	}
	return a, nil
}

// check refuses a limit that another would override.
func (o AdviserOptions) check() error {
	name, details, _ := strings.Cut(o.Player, ":")
	for _, option := range splitOptions(details) {
		limit, _, _ := strings.Cut(option, "=")
		isBudgetTwice := (limit == "time" || limit == "iters") && (o.Time > 0 || o.Iters > 0)
		if isBudgetTwice || limit == "depth" && o.Depth > 0 && slices.Contains(SearchNames(), name) {
			return fmt.Errorf("the player has %s already, so a flag cannot set that limit too", option)
		}
	}
	if o.Time > 0 && o.Iters > 0 {
		return errTwoBudgets
	}
	return nil
}

func (o AdviserOptions) asDetails() (details string) {
	if o.Depth > 0 {
		details += fmt.Sprint(",depth=", o.Depth)
	}
	if o.Iters > 0 {
		details += fmt.Sprint(",iters=", o.Iters)
	}
	return details
}

// enter takes a player that is none of yaki's own searches.
func (a *Adviser) enter(ctx context.Context, g Game, description string, options AdviserOptions) error {
	entrant, err := Enter(ctx, g, description, Clock{MoveTime: options.Time})
	if err != nil {
		return err
	}
	folder, inFolder := g.(*Folder)
	isOwnBot := inFolder && entrant.Bot != nil && !entrant.Bot.IsOutsider
	if isOwnBot {
		isLent, err := a.borrow(ctx, folder, entrant.Bot, options)
		if isLent || err != nil {
			return err
		}
	}
	if options.Depth > 0 || options.Iters > 0 || options.Time > 0 && !isOwnBot {
		return usage.Mistake(fmt.Errorf("%s makes no search that yaki can steer, so it takes no such limit", description))
	}
	a.mute, a.clock = entrant, Clock{MoveTime: options.Time}
	return nil
}

// HasValues is false for a player that tells only its move.
func (a *Adviser) HasValues() bool { return a.mute == nil }

// Question narrows a search. Its zero value asks for the best move, with the whole budget.
type Question struct {
	// Without lists moves that are left out. One must remain.
	Without []int
	// Rival, if set, is the exact value of such a move. A search may then stop at a bound that is no higher.
	Rival *int
	// depth caps the search further, and parts divides its budget.
	depth, parts int
	needsLine    bool
}

// Ask returns the player's choice. The position is left as it was.
func (a *Adviser) Ask(ctx context.Context, t Turn, q Question) (Found, error) {
	if !a.HasValues() {
		return a.askMute(ctx, t)
	}
	s, parts := a.search, max(1, q.parts)
	s.Question, s.Options.Depth = q, cmp.Or(q.depth, s.Options.Depth)
	s.Budget.Time /= time.Duration(parts)
	s.Budget.Iters = (s.Budget.Iters + int64(parts) - 1) / int64(parts)
	return a.think(ctx, t.Position, s)
}

func (a *Adviser) askMute(ctx context.Context, t Turn) (found Found, err error) {
	t.Rand = solver.NewRand(a.search.Budget.Seed + uint64(len(t.Played)))
	player, err := a.mute.Join(ctx, t.Rand.Uint64())
	if err != nil {
		return found, err
	}
	found.Move, err = player.Move(ctx, t, a.clock)
	lastWords := player.Leave()
	if err != nil {
		return found, process.WithLastWords(fmt.Errorf("%s: %w", a.mute.Name, err), lastWords)
	}
	found.Line = []int{found.Move}
	return found, nil
}

// Top returns up to count moves, the best first, each with its whole line. They share the budget.
// If it is interrupted, it returns those that it has begun.
func (a *Adviser) Top(ctx context.Context, t Turn, count int) (top []Found, err error) {
	if count > 1 && !a.HasValues() {
		return nil, usage.Mistake(fmt.Errorf("%s tells only its move, so it cannot rank others", a.mute.Name))
	}
	q := Question{parts: min(count, len(t.Moves(nil))), needsLine: true}
	for len(top) < q.parts && (len(top) == 0 || ctx.Err() == nil) {
		found, err := a.Ask(ctx, t, q)
		if err == nil && found.Exact {
			found.Line, err = a.playedOut(ctx, t, found.Line)
		}
		if err != nil {
			return nil, err
		}
		if len(top) == 0 && !found.Exact { // values of one depth can be compared
			q.depth = found.Depth
		}
		for _, earlier := range top {
			if earlier.Exact && a.Worth(found.Value) > a.Worth(earlier.Value) { // no estimate overrules a proof
				found.Value = earlier.Value
			}
		}
		top, q.Without = append(top, found), append(q.Without, found.Move)
	}
	slices.SortStableFunc(top, func(x, y Found) int { return cmp.Compare(a.Worth(y.Value), a.Worth(x.Value)) })
	return top, nil
}

// playedOut follows an exact line to the end of the game, where a search's table has cut it short.
func (a *Adviser) playedOut(ctx context.Context, t Turn, line []int) ([]int, error) {
	for made := 0; made < len(line); made++ {
		t.Play(line[made])
		defer t.Undo(line[made])
		if _, over := t.Outcome(); over {
			return line[:made+1], nil
		}
		if made == len(line)-1 && made < game.MaxDepth && ctx.Err() == nil {
			further, err := a.Ask(ctx, t, Question{needsLine: true})
			if err != nil || !further.Exact {
				return line, err
			}
			line = append(line, further.Line...)
		}
	}
	return line, nil
}
