package arena

import (
	"context"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena/games"
)

// SearchOptions configures one search.
type SearchOptions struct {
	games.AdviserOptions
	// Top asks for so many moves, which share the budget.
	Top int
}

// RankedMove is a move with what a search found of it.
type RankedMove struct {
	Move string `json:"move"`
	// Value is for the player to move. It is nil if the player tells none.
	Value *float64 `json:"value"`
	Line  []string `json:"line"`
	Depth int      `json:"depth"`
	// Confidence says in percent how sure the search had to be of a line's fate to skip it. At 100 it skipped none.
	Confidence int  `json:"confidence"`
	Exact      bool `json:"exact"`
	// ValueText is the value for people.
	ValueText string `json:"-"`
}

// SearchResult is the best move, and the work that found it.
type SearchResult struct {
	RankedMove
	Nodes   int64        `json:"nodes"`
	Leaves  int64        `json:"leaves,omitempty"`
	Seconds float64      `json:"seconds"`
	Top     []RankedMove `json:"top,omitempty"`
}

// Search finds a best move. If it is interrupted, a built-in game gives the best so far.
func Search(ctx context.Context, start games.Start, options SearchOptions) (result SearchResult, err error) {
	g, p, end, err := open(ctx, start, options.Seed)
	if err != nil {
		return result, err
	}
	defer end()
	if _, over := p.Outcome(); over {
		return result, usage.Mistake(game.ErrOver)
	}
	adviser, err := games.NewAdviser(ctx, g, options.AdviserOptions)
	if err != nil {
		return result, err
	}
	defer adviser.Close()
	began := time.Now()
	top, err := adviser.Top(ctx, games.Turn{Position: p}, max(1, options.Top))
	if err != nil {
		return result, err
	}
	result.Seconds = time.Since(began).Seconds()
	for _, found := range top {
		ranked := RankedMove{Move: p.Name(found.Move), Line: games.Names(p, found.Line), Depth: found.Depth, Confidence: found.Confidence(), Exact: found.Exact}
		if adviser.HasValues() {
			ranked.Value = new(adviser.Shown(found.Value))
			ranked.ValueText = valueText(found, *ranked.Value)
		}
		result.Top = append(result.Top, ranked)
		result.Nodes += found.Nodes
		result.Leaves += found.Leaves
	}
	result.RankedMove = result.Top[0]
	if options.Top == 0 {
		result.Top = nil
	}
	return result, nil
}
