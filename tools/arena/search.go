package arena

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
)

// SearchOptions configures one search.
type SearchOptions struct {
	// Player is an algorithm with any options, as in alphabeta:depth=3. Empty means engine.
	Player string
	// Budget gives the seed, and the time unless the player has a budget or a depth of its own. No time means a second.
	trace.Budget
}

// Analysis is what a search found.
type Analysis struct {
	Move string `json:"move"`
	// Value is for the player to move.
	Value   float64  `json:"value"`
	Line    []string `json:"line"`
	Depth   int      `json:"depth"`
	Nodes   int64    `json:"nodes"`
	Leaves  int64    `json:"leaves,omitempty"`
	Exact   bool     `json:"exact"`
	Seconds float64  `json:"seconds"`
}

// Search finds a best move. If it is interrupted, a built-in game gives the best so far.
func Search(ctx context.Context, start games.Start, options SearchOptions) (Analysis, error) {
	const unlimited = 1000 * time.Hour
	g, p, end, err := open(ctx, start, options.Seed)
	if err != nil {
		return Analysis{}, err
	}
	defer end()
	if _, over := p.Outcome(); over {
		return Analysis{}, usage.Mistake(game.ErrOver)
	}
	algo, details, _ := strings.Cut(options.Player, ":")
	algo = cmp.Or(algo, "engine")
	if !slices.Contains(games.SearchNames(), algo) {
		return Analysis{}, usage.Unknown("algo", algo, games.SearchNames())
	}
	clock := games.Clock{MoveTime: cmp.Or(options.Time, time.Second), Timeout: cmp.Or(options.Time, unlimited)}
	search, engine, err := games.ParseSearch(g, algo+":"+details, clock)
	if err != nil {
		return Analysis{}, usage.Mistake(err)
	}
	search.Budget.Seed = options.Seed
	think, began := engine.Thinker(), time.Now()
	r, err := think(ctx, p, search)
	seconds := time.Since(began).Seconds()
	return Analysis{p.Name(r.Move), engine.Shown(r.Value), games.Names(p, r.Line), r.Depth, r.Nodes, r.Leaves, r.Exact, seconds}, err
}
