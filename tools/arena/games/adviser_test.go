package games

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/internal/nim"
)

func adviserOf(t *testing.T, g Game, options AdviserOptions) *Adviser {
	a, err := NewAdviser(t.Context(), g, options)
	require.NoError(t, err)
	t.Cleanup(a.Close)
	return a
}

func topOf(t *testing.T, p Position, a *Adviser, count int) []Found {
	top, err := a.Top(t.Context(), Turn{Position: p}, count)
	require.NoError(t, err)
	return top
}

func TestTheTopMovesHaveTheirOwnValuesAndLinesToTheEnd(t *testing.T) {
	g := openGame(t, Start{Game: Othello, Position: "d3c5f6f5e6e3c3d2c4b5f4d6f3b4c7d7c6e7b6f7a5a4e8f8d8e2a3c8b3a6c1a2f1g6g5h5g4h3h4c2b7d1h6g3e1f2g2h7b1h2"})
	for _, player := range []string{"engine", "engine:plain", "mtdf", "negascout"} {
		p, a := openPosition(t, g, 0), adviserOf(t, g, AdviserOptions{Player: player, Depth: 20})
		top, moves := topOf(t, p, a, 99), []int{}
		for i, found := range top {
			moves = append(moves, found.Move)
			require.True(t, found.Exact && found.Value <= top[max(0, i-1)].Value, player)
			end := openPosition(t, g, 0).(othelloPosition)
			for _, move := range found.Line {
				end.Play(move)
			}
			require.True(t, end.own.Over(), player)
			if player != "mtdf" { // whose lines prove only bounds
				assert.InDelta(t, a.Shown(found.Value), end.own.Score()*(1-2*end.Turn()), 0, player)
			}
		}
		assert.ElementsMatch(t, p.Moves(nil), moves)
	}
}

func TestProofsAndEstimatesAreRankedOnOneScale(t *testing.T) {
	proved := func(value int) Found { return Found{Result: game.Result[int]{Value: value, Exact: true}} }
	estimated := func(discs int) Found { return Found{Result: game.Result[int]{Value: discs * othello.Disc}} }
	shown := func(answers ...Found) (values []float64) {
		think := func(_ context.Context, _ Position, s Search) (Found, error) { return answers[len(s.Without)], nil }
		a := &Adviser{Engine: Engine{Shown: inDiscs}, think: think}
		for _, found := range topOf(t, openPosition(t, openGame(t, Start{Game: Othello}), 0), a, len(answers)) {
			values = append(values, a.Shown(found.Value))
		}
		return values
	}
	assert.Equal(t, []float64{-2, -8}, shown(estimated(-8), proved(-othello.Won-2)))
	assert.Equal(t, []float64{2, 2, 1}, shown(proved(othello.Won+2), estimated(10), estimated(1)))
}

func TestTheTopMovesShareTheBudgetAndSayHowSelectiveTheyAre(t *testing.T) {
	g := openGame(t, Start{Game: Othello, Position: "f5d6c3d3c4"})
	p, nodes := openPosition(t, g, 0), int64(0)
	top := topOf(t, p, adviserOf(t, g, AdviserOptions{Budget: trace.Budget{Iters: 90_000}}), 3)
	for _, found := range top {
		nodes += found.Nodes
		assert.Equal(t, 84, found.Confidence())
		assert.GreaterOrEqual(t, len(found.Line), found.Depth)
	}
	assert.Less(t, nodes, int64(100_000))
	assert.Equal(t, 100, topOf(t, p, adviserOf(t, g, AdviserOptions{Player: "engine:plain", Depth: 4}), 1)[0].Confidence())
}

func TestNoOptionOfASearchIsIgnored(t *testing.T) {
	g := openGame(t, Start{Game: Othello, Position: "f5d6c3d3c4"})
	nodes := map[int64]string{}
	for _, player := range []string{"engine", "engine:plain", "engine:ordering=none", "engine:eval=classic", "engine:eval=compact", "engine:eval=classic,margins=../../../problems/othello/compact_margins.txt"} {
		found := topOf(t, openPosition(t, g, 0), adviserOf(t, g, AdviserOptions{Player: player, Depth: 6}), 1)[0]
		assert.Empty(t, nodes[found.Nodes], player)
		nodes[found.Nodes] = player
	}
	for _, player := range []string{"mcts:plain", "mcts:eval=classic", "engine:eval=", "engine:plain,margins=m.txt", "engine:time=1s,iters=5", "engine:threads=0", "negascout:threads=2"} {
		_, err := NewAdviser(t.Context(), g, AdviserOptions{Player: player})
		assert.Error(t, err, player)
	}
	for _, options := range []AdviserOptions{
		{Player: "random", Depth: 2}, {Player: "random", Budget: trace.Budget{Time: 1}}, {Budget: trace.Budget{Time: 1, Iters: 1}},
		{Player: "mtdf:depth=3", Depth: 2}, {Player: "mtdf:iters=9", Budget: trace.Budget{Time: 1}}, {Player: "mtdf:iters=9", Budget: trace.Budget{Iters: 1}},
	} {
		_, err := NewAdviser(t.Context(), g, options)
		assert.Error(t, err)
	}
	_, _, err := ParseSearch(openGame(t, Start{Game: ticTacToeName}), "engine:threads=2", Clock{})
	assert.ErrorContains(t, err, "no such option")
}

func TestABotLendsItsOwnSearchOrOnlyItsMove(t *testing.T) {
	t.Parallel()
	f := openGame(t, Start{Game: nim.Folder(t, "func solve(", "func (p *Pile) QuickWins() bool { return true }\nfunc solve("), Position: "take"})
	p := openPosition(t, f, 2)
	top := topOf(t, p, adviserOf(t, f, AdviserOptions{Player: "current"}), 2)
	assert.Equal(t, []int{1, 5, -6}, []int{top[0].Move, top[0].MovesToWin(), top[1].MovesToWin()})
	assert.Equal(t, []int{-6, 6}, []int{top[0].Before(0, false).MovesToWin(), top[0].Before(0, true).MovesToWin()})
	assert.Zero(t, Found{Result: game.Result[int]{Value: game.Win - 3}}.MovesToWin(), "only a game with quick wins counts them")

	assert.Equal(t, 2, topOf(t, p, adviserOf(t, f, AdviserOptions{Player: "current:depth=2"}), 1)[0].Depth, "the parameter reaches its search")
	assert.Equal(t, 3, topOf(t, p, adviserOf(t, f, AdviserOptions{Player: "current:depth=2", Depth: 3}), 1)[0].Depth)
	assert.Less(t, topOf(t, p, adviserOf(t, f, AdviserOptions{Player: "current:iters=7"}), 1)[0].Nodes, int64(8))

	greedy := adviserOf(t, f, AdviserOptions{Player: "current:habit=greedy"})
	assert.Equal(t, []any{false, 2}, []any{greedy.HasValues(), topOf(t, p, greedy, 1)[0].Move})
	_, err := greedy.Top(t.Context(), Turn{Position: p}, 2)
	assert.ErrorContains(t, err, "tells only its move")
	_, err = NewAdviser(t.Context(), f, AdviserOptions{Player: "current:habit=crash"})
	assert.ErrorContains(t, err, "I give up")
}

func TestABorrowedSearchWarnsOnceOfAnEmptyNetwork(t *testing.T) {
	t.Parallel()
	f := openFolder(t, nim.Folder(t, "Depth: depth.Value()", `Evaluation: game.Network("")`))
	var notices []string
	topOf(t, openPosition(t, f, 0), adviserOf(t, f, AdviserOptions{Player: "current", Observer: observe.Into(&notices)}), 2)
	assert.Equal(t, []string{"warning: " + trace.NetworkEmpty.Trouble()}, notices)
}

func TestABotThatSearchesByMCTSTakesNoDepth(t *testing.T) {
	t.Parallel()
	_, err := NewAdviser(t.Context(), openFolder(t, nim.Folder(t, "game.NegaScout", "game.MCTS")), AdviserOptions{Player: "current", Depth: 3})
	assert.ErrorContains(t, err, "takes no depth")
}

func TestEveryOthelloSearchShowsAnOutcomeInDiscs(t *testing.T) {
	for _, player := range []string{"engine", "mtdf", "mtdf:eval=classic"} {
		assert.InDelta(t, -12, adviserOf(t, openGame(t, Start{Game: Othello}), AdviserOptions{Player: player}).Shown(-othello.Won-12), 0)
	}
}

func TestAStoredGameIsFollowedByItsCourseOrByItsDialogues(t *testing.T) {
	t.Parallel()
	dir := nim.Folder(t, "OpeningMoves: 0", "OpeningMoves: 1")
	f := openFolder(t, dir)
	played := play(t, f, 3, "current:habit=timid", "current:habit=greedy")
	followed, opening, err := f.StoredMoves(t.Context(), 3, played.Course, nil)
	require.NoError(t, err)
	assert.Equal(t, []any{1, played.Course.Boards}, []any{opening, CourseOf(openPosition(t, f, 3), followed).Boards})
	assert.Equal(t, []string{"12\n", "0\n"}, []string{played.Course.Boards[0], played.Course.Boards[len(followed)]})

	overheard, opening, err := f.StoredMoves(t.Context(), 3, nil, played.Seats)
	require.NoError(t, err)
	assert.Equal(t, []any{followed, 1}, []any{overheard, opening})

	_, _, err = f.StoredMoves(t.Context(), 2, nil, played.Seats)
	assert.ErrorIs(t, err, errOtherGame)
	_, _, err = f.StoredMoves(t.Context(), 3, &Course{Position: "take two more", Moves: []string{"take", "take four"}}, nil)
	assert.ErrorContains(t, err, `move 2 of the stored game, "take four", is not legal`)
	assert.Equal(t, "9\n", openPosition(t, f, 3).Cells())
}
