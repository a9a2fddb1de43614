package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/tools/arena/analysis"
	"github.com/yaki/yaki/tools/arena/games"
)

const defaultAnalysisTime = 500 * time.Millisecond

// AnalyseOptions configures the analysis of a game.
type AnalyseOptions struct {
	// AdviserOptions has the budget of each move, which is half a second if it is empty.
	games.AdviserOptions
	// From is the number of the first move to analyse. Zero means the first that a player chose.
	From int
}

// JudgedMove is a move that was played, beside the best.
type JudgedMove struct {
	// Number counts from 1. A pass in Othello has none.
	Number int    `json:"number,omitempty"`
	Player int    `json:"player"`
	Move   string `json:"move"`
	Best   string `json:"best"`
	// Value is the position's before the move, for its player, and Loss what the move gave up of that. Both are nil if the analyst tells no values.
	Value *float64 `json:"value"`
	Loss  *float64 `json:"loss"`
	// Exact says that both are proved.
	Exact bool `json:"exact"`
	// ValueText and LossText are for people.
	ValueText string `json:"-"`
	LossText  string `json:"-"`
}

// Analysis is a game whose moves have been judged.
type Analysis struct {
	// Title says which game it is, and Players names its two sides.
	Title   string       `json:"title"`
	Players [2]string    `json:"players"`
	Moves   []JudgedMove `json:"moves"`
	// Worst is the index in Moves of the one that lost most, or nil if none lost anything.
	Worst *int `json:"worst"`
	// Findings names that move, and then the other player's worst.
	Findings []string `json:"findings"`

	look string
	// boards has the position before each of Moves, and after the last.
	boards []string
}

// Analyse judges each move of a record, as readRecord describes it. If it is interrupted, it returns the moves that it has reached.
func Analyse(ctx context.Context, start games.Start, reference string, options AnalyseOptions) (a Analysis, err error) {
	r, err := readRecord(ctx, start, reference, options.Seed, options.Observer)
	if err != nil {
		return a, err
	}
	defer r.game.Close()
	p, err := r.game.Open(ctx, r.seed)
	if err != nil {
		return a, err
	}
	defer p.Close()
	course := games.CourseOf(p, r.moves)
	numbers := course.Numbers(r.game)
	firstNumber := cmp.Or(options.From, r.opening+1)
	from := slices.Index(numbers, firstNumber)
	if from < 0 {
		return a, usage.Mistake(fmt.Errorf("the game has no move %d", firstNumber))
	}
	options.UsualTime = defaultAnalysisTime
	adviser, err := games.NewAdviser(ctx, r.game, options.AdviserOptions)
	if err != nil {
		return a, err
	}
	defer adviser.Close()
	a = Analysis{Title: r.title, Players: r.players, look: r.game.Facts().Look}
	err = analysis.Backward(ctx, adviser, p, r.moves, from, func(v analysis.Verdict) {
		move := JudgedMove{Number: numbers[v.Index], Player: v.Mover, Move: course.Moves[v.Index], Best: p.Name(v.Best.Move), Exact: v.IsExact}
		if adviser.HasValues() {
			move.value(adviser, v)
		}
		a.Moves = slices.Insert(a.Moves, 0, move)
		options.Advance(len(a.Moves), len(r.moves)-from, "moves, from the last")
	})
	a.boards = course.Boards[len(r.moves)-len(a.Moves):]
	a.conclude(adviser.HasValues())
	if errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	return a, err
}

func (m *JudgedMove) value(adviser *games.Adviser, v analysis.Verdict) {
	const decimals = 1e6 // drops the rounding error of a difference
	best, played := adviser.Worth(v.Best.Value), adviser.Worth(v.Played.Value)
	m.Value, m.Loss = &best, new(max(0, math.Round(decimals*(best-played))/decimals))
	m.ValueText, m.LossText = valueText(v.Best, best), layout.Rounded(*m.Loss, valueDigits)
	switch before, after := v.Best.MovesToWin(), v.Played.MovesToWin(); {
	case *m.Loss == 0:
	case after < 0 && before >= 0:
		m.LossText = "the game"
	case before > 0 && after == 0:
		m.LossText = "the win"
	case before != 0:
		m.LossText += " in speed"
	}
}

const valueDigits = 4

func valueText(found games.Found, value float64) string {
	switch moves := found.MovesToWin(); {
	case moves > 0:
		return fmt.Sprint("win in ", moves)
	case moves < 0:
		return fmt.Sprint("loss in ", -moves)
	}
	return layout.Signed(value, valueDigits)
}

func (a *Analysis) conclude(hasValues bool) {
	if !hasValues {
		a.Findings = []string{"This player tells no values, so only its choices are shown."}
		return
	}
	a.Worst = a.worstOf(func(JudgedMove) bool { return true })
	if a.Worst == nil {
		a.Findings = []string{"No move was found to lose anything."}
		return
	}
	worst := a.Moves[*a.Worst]
	a.Findings = []string{fmt.Sprintf("Move %d lost most: %s.", worst.Number, a.describe(worst))}
	if other := a.worstOf(func(m JudgedMove) bool { return m.Player != worst.Player }); other != nil {
		a.Findings = append(a.Findings, fmt.Sprintf("The other side's worst is move %d: %s.", a.Moves[*other].Number, a.describe(a.Moves[*other])))
	}
}

// worstOf prefers the later of equal losses, after which the game did not turn again.
func (a *Analysis) worstOf(counts func(JudgedMove) bool) (worst *int) {
	for i, move := range a.Moves {
		if counts(move) && *move.Loss > 0 && (worst == nil || *move.Loss >= *a.Moves[*worst].Loss) {
			worst = &i
		}
	}
	return worst
}

func (a *Analysis) describe(m JudgedMove) string {
	certainty := "by estimate"
	if m.Exact {
		certainty = "exactly"
	}
	return fmt.Sprintf("%s played %s instead of %s, and gave up %s (%s)", a.Players[m.Player], m.Move, m.Best, m.LossText, certainty)
}

// Page draws the value over the game, beside a board that steps through it.
func (a Analysis) Page() ([]byte, error) {
	type texts struct {
		Value string `json:"value"`
		Loss  string `json:"loss"`
	}
	data := struct {
		Analysis
		Look   string   `json:"look"`
		Boards []string `json:"boards"`
		Texts  []texts  `json:"texts"`
	}{Analysis: a, Look: a.look, Boards: a.boards}
	for _, move := range a.Moves {
		data.Texts = append(data.Texts, texts{move.ValueText, move.LossText})
	}
	return webpage.Render(webpage.Page{Title: a.Title, Assets: assets, Name: "analysis", Charts: true, Boards: true}, data)
}
