package games

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/solver"
)

func TestAGameIsRefusedWithItsCause(t *testing.T) {
	for start, cause := range map[Start]string{
		{Game: "otello"}: "choose from tictactoe, othello", {Game: "game.go"}: "game.go", {Game: Othello, PlayOn: true}: "only tictactoe", {Game: Othello, Position: "a1"}: "a1",
	} {
		_, err := Open(t.Context(), start, observe.Observer{})
		assert.ErrorContains(t, err, cause)
	}
}

func TestPerfectPlayNeverLosesAndVaries(t *testing.T) {
	g, signatures, wins := openGame(t, Start{Game: ticTacToeName}), map[string]bool{}, 0.0
	perfectFirst, drawing := enter(t, g, "perfect", "random"), enter(t, g, "negascout:depth=9", "perfect")
	for chance := range uint64(30) {
		played, err := Sitting{Seats: perfectFirst, Chance: chance}.Play(t.Context(), g)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, played.Points(0), 0.5)
		wins += played.Points(0)

		played, err = Sitting{Seats: drawing, Chance: chance}.Play(t.Context(), g)
		require.NoError(t, err)
		assert.Equal(t, []int{0, 0}, played.Ranks)
		signatures[played.Signature] = true
	}
	assert.Greater(t, wins, 27.0)
	assert.Greater(t, len(signatures), 1)
}

func TestAPanicAnIllegalMoveAndALateOneLose(t *testing.T) {
	g := openGame(t, Start{Game: ticTacToeName})
	late := &Entrant{Join: func(context.Context, uint64) (Player, error) {
		return Player{choose: func(ctx context.Context, _ Turn) (int, error) {
			<-ctx.Done()
			return 8, nil
		}}, nil
	}}
	for reason, player := range map[string]*Entrant{
		"crash: no idea":               Stateless(func(Turn) (int, error) { panic("no idea") }),
		"illegal move a1":              Stateless(func(Turn) (int, error) { return 0, nil }),
		"time-out: no move within 1ms": late,
	} {
		s := Sitting{Seats: []*Entrant{player, player}, Book: []int{0}}
		if player == late {
			s.Timeout = time.Millisecond
		}
		played, err := s.Play(t.Context(), g)
		require.NoError(t, err)
		assert.Equal(t, []Fault{{Player: 1, Reason: reason, Moves: "a1"}}, played.Faults)
		assert.Equal(t, []int{0, 1}, played.Ranks)
	}
}

func TestPointsAreTheMeanShareAgainstTheOthers(t *testing.T) {
	played := Played{Ranks: []int{1, 0, 1}}
	assert.Equal(t, []float64{0.25, 1, 0.25}, []float64{played.Points(0), played.Points(1), played.Points(2)})
}

func TestASearchsOptionsAreReadOrRefused(t *testing.T) {
	g := openGame(t, Start{Game: ticTacToeName})
	parsed := func(description string, c Clock) Search {
		s, _, err := ParseSearch(g, description, c)
		require.NoError(t, err)
		return s
	}
	s := parsed("alphabeta:depth=3,plain,iters=1e3", Clock{})
	assert.Equal(t, []any{game.Options{Depth: 3, Plain: true}, solver.Config{Iters: 1000, Time: 30 * time.Second}}, []any{s.Options, s.Budget})
	assert.Equal(t, 0.5, parsed("mcts:exploration=0.5", Clock{}).Options.Exploration)
	assert.Equal(t, 50*time.Millisecond, parsed("mcts", Clock{}).Budget.Time)
	assert.Equal(t, time.Second, parsed("mcts", Clock{MoveTime: time.Second}).Budget.Time)
	assert.Equal(t, 7*time.Millisecond, parsed("mtdf:time=7ms,depth=2", Clock{MoveTime: time.Second}).Budget.Time)
	assert.Equal(t, 100*time.Second, parsed("mtdf:depth=2", Clock{MoveTime: 10 * time.Second}).Budget.Time)
	for _, description := range []string{
		"mtdf:depth=0", "mtdf:depth=1.5", "mtdf:depth=1000", "mcts:depth=2", "mcts:exploration=0", "mcts:exploration=1e9", "mtdf:exploration=1", "mtdf:plain=no", "mtdf:threads=2", "mtdf:time=soon", "mtdf:eval=classic",
	} {
		_, _, err := ParseSearch(g, description, Clock{})
		assert.ErrorContains(t, err, description)
	}
}

func TestASearchEndsWhenItIsInterrupted(t *testing.T) {
	g := openGame(t, Start{Game: Othello})
	search, engine, err := ParseSearch(g, "engine:iters=1e8", Clock{})
	require.NoError(t, err)
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	found, err := engine.Thinker()(interrupted, openPosition(t, g, 0), search)
	require.NoError(t, err)
	assert.Less(t, found.Nodes, int64(1e7))
}

func TestSquaresAreReadWithOrWithoutPasses(t *testing.T) {
	g := openGame(t, Start{Game: Othello})
	for _, text := range []string{"d3c3b3b2f5a3a1c1e3", "D3 C3 B3 B2 F5 A3 A1 C1 pass E3", "d3c3b3b2f5a3a1c1PAe3"} {
		moves, err := g.ParseMoves(openPosition(t, g, 0), text)
		require.NoError(t, err)
		assert.Equal(t, []string{"c1", "pass", "e3"}, Names(openPosition(t, g, 0), moves)[7:])
	}
	for text, count := range map[string]int{"d3c3b3b2f5a3a1c1": 8, "d3c3b3b2f5a3a1c1 ps": 9, "e6f4e3f6g5d6e7f5c5 pass pass": 9} {
		moves, err := g.ParseMoves(openPosition(t, g, 0), text)
		require.NoError(t, err)
		assert.Len(t, moves, count, text)
	}
	_, err := g.ParseMoves(openPosition(t, g, 0), "d3c3a8")
	require.EqualError(t, err, `move 3, "a8", is not legal`)
	_, err = g.ParseMoves(openPosition(t, g, 0), "f5 pass d6")
	assert.EqualError(t, err, `move 2, "ps", is not legal`)
}

func TestOthelloCountsItsLeavesAsAnyGridDoes(t *testing.T) {
	p := openPosition(t, openGame(t, Start{Game: Othello, Position: "d3c3b3b2f5a3"}), 0).(othelloPosition)
	for depth := range 6 {
		assert.Equal(t, p.grid.Leaves(t.Context(), depth), p.Leaves(t.Context(), depth))
	}
}
