package arena

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/internal/savedas"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/internal/nim"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

func analysed(t *testing.T, start games.Start, reference string, depth, from int) Analysis {
	a, err := Analyse(t.Context(), start, reference, AnalyseOptions{AdviserOptions: games.AdviserOptions{Depth: depth}, From: from})
	require.NoError(t, err)
	return a
}

func othelloData(t *testing.T, name string) string {
	if os.Getenv("YAKI_DATA") == "" {
		t.Skip("YAKI_DATA is not set")
	}
	return filepath.Join(os.Getenv("YAKI_DATA"), "othello", name)
}

func TestAnAnalysisNamesEachSidesWorstMove(t *testing.T) {
	a := analysed(t, noughts, "b2 a2 c2 a1 b3", 9, 0)
	assert.Equal(t, []string{
		"Move 5 lost most: X played b3 instead of a3, and gave up 100 (exactly).",
		"The other side's worst is move 2: O played a2 instead of a1, and gave up 100 (exactly).",
	}, a.Findings)
	assert.Equal(t, []float64{0, 100, 100, 0, 100}, []float64{*a.Moves[0].Loss, *a.Moves[1].Loss, *a.Moves[2].Loss, *a.Moves[3].Loss, *a.Moves[4].Loss})
	assert.Equal(t, []string{"No move was found to lose anything."}, analysed(t, noughts, "b2a1", 9, 0).Findings)

	mute, err := Analyse(t.Context(), noughts, "b2a2a1c3c1", AnalyseOptions{AdviserOptions: games.AdviserOptions{Player: "perfect"}})
	require.NoError(t, err)
	assert.Contains(t, []string{"a1", "a3", "c1", "c3"}, mute.Moves[1].Best)
	assert.Nil(t, mute.Moves[1].Value)
}

func TestTheEndOfAGameBetweenEnginesLosesNothing(t *testing.T) {
	a := analysed(t, discs, othelloData(t, "sample.ggf"), 18, 43)
	require.Len(t, a.Moves, 18)
	for _, move := range a.Moves {
		assert.Equal(t, []any{true, 0.0, 0.0}, []any{move.Exact, *move.Value, *move.Loss})
	}
	assert.Equal(t, "White (Saio3000)", a.Players[1])
}

func TestAChosenGameOfAWTHORFileEndsAtItsScore(t *testing.T) {
	path := othelloData(t, "wthor/WTH_1977.wtb")
	file, err := kit.ReadWTHOR(path)
	require.NoError(t, err)
	a := analysed(t, discs, path+":2", 12, 50)
	last := a.Moves[len(a.Moves)-1]
	assert.InDelta(t, file.Games[1].Final, (*last.Value-*last.Loss)*float64(1-2*last.Player), 0)
}

func TestARecordReadsTheSameHoweverItIsWritten(t *testing.T) {
	const moves = "d3c3b3b2f5a3a1c1e3"
	want := analysed(t, discs, moves, 1, 0).Moves
	assert.Equal(t, []any{0, "pass", 9}, []any{want[8].Number, want[8].Move, want[9].Number})
	const ggf = "(;GM[Othello]B[d3]W[c3]B[b3]W[b2]\nB[f5]W[a3]B[a1]W[c1]B[pa]W[e3];)\n"
	references := []string{"1. D3 2. C3, b3; b2 f5 a3 a1 c1 pass e3", ggf, saved(t, []byte("f5\n# the second\n"+moves+"\n")) + ":2", saved(t, []byte("(;TY[8a];)"+ggf)) + ":2"}
	for _, text := range []string{ggf, "d3 c3 b3 b2\nf5a3a1c1e3\n"} {
		for _, variant := range savedas.Variants(text) {
			references = append(references, saved(t, []byte(variant)))
		}
	}
	for _, reference := range references {
		assert.Equal(t, want, analysed(t, discs, reference, 1, 0).Moves, reference)
	}
	two := saved(t, []byte(ggf+ggf))
	for reference, cause := range map[string]string{
		two: "has the games 1 to 2", two + ":0": "has the games 1 to 2", "lost.ggf": "there is no file lost.ggf", "": "no moves", "f5f5": `move 2, "f5"`,
		"(;TY[8a];)": "game 1: it is a game of anti-Othello", "match1:0": "only a folder", saved(t, nil): "has no games",
	} {
		_, err := Analyse(t.Context(), discs, reference, AnalyseOptions{})
		assert.ErrorContains(t, err, cause)
		assert.True(t, usage.IsMistake(err), reference)
	}
	_, err := Analyse(t.Context(), games.Start{Game: games.Othello, Position: "f5"}, ggf, AnalyseOptions{})
	assert.ErrorIs(t, err, errOwnStart)
	_, err = Analyse(t.Context(), discs, moves, AnalyseOptions{From: 10})
	assert.ErrorContains(t, err, "no move 10")
}

func TestAStoredGameShowsWhereItsBotWentWrong(t *testing.T) {
	t.Parallel()
	folder := games.Start{Game: nim.Folder(t, "func solve(", "func (p *Pile) QuickWins() bool { return true }\nfunc solve(")}
	m, err := Match(t.Context(), games.Start{Game: folder.Game, Position: "take"}, "current:habit=greedy", "negascout:depth=12", MatchOptions{Games: 2})
	require.NoError(t, err)
	// Eight sticks are left, which is lost for the player to move.
	a := analysed(t, folder, m.Name+":0#1", 12, 0)
	assert.Equal(t, [2]string{"Player 0 (current:habit=greedy)", "Player 1 (negascout:depth=12)"}, a.Players)
	assert.Equal(t, []string{"loss in 4", "8\n", "match1:0#1"}, []string{a.Moves[0].ValueText, a.boards[0], a.Title})
	assert.Equal(t, "match1:0#2", analysed(t, folder, m.Name+":0#2", 12, 0).Title)

	thrown := analysed(t, folder, "take two, take two more, take, take two more", 12, 0)
	assert.Equal(t, []string{"Move 1 lost most: Player 0 played take two instead of take, and gave up the game (exactly)."}, thrown.Findings)
	booked, err := Match(t.Context(), folder, "random", "random", MatchOptions{Games: 2, Openings: saved(t, []byte("take, take"))})
	require.NoError(t, err)
	assert.Equal(t, 3, analysed(t, folder, booked.Name+":0", 12, 0).Moves[0].Number, "no player chose the opening")
	_, err = Analyse(t.Context(), folder, m.Name, AnalyseOptions{})
	assert.ErrorContains(t, err, "as in match1:0")
	_, err = Analyse(t.Context(), folder, m.Name+":5", AnalyseOptions{})
	assert.ErrorContains(t, err, "no stored game match1:5")
}

func TestTheAnalysisPageOpensAtTheWorstMoveAndSteps(t *testing.T) {
	a := analysed(t, noughts, "b2a2a1c3c1", 9, 0)
	a.Players[1] = "<b>O</b>"
	html, err := a.Page()
	require.NoError(t, err)
	page := browsertest.Show(t, html)
	const told = `document.querySelector(".told").textContent`
	assert.Equal(t, a.Findings[0], page.Eval(`document.querySelector(".answer").textContent`))
	assert.Equal(t, "Move 2: <b>O</b> plays a2. That gives up 100; a1 keeps 0.", page.Eval(told))
	assert.Equal(t, "0.5,1.5,0.5,0.5", page.Eval(`[".played", ".advised"].flatMap((ring) => ["cx", "cy"].map((at) => document.querySelector(ring).getAttribute(at)))`))
	assert.Equal(t, "0,0,100,100,100,100", page.Eval(`charts.get(byId("chart")).plot.data[1]`))
	page.Type(kb.ArrowRight)
	assert.Contains(t, page.Eval(told), "Move 3: X plays a1. No move is better")
	const over = `document.querySelector(".u-over").getBoundingClientRect()`
	page.Click(over+".right - 10", over+".bottom - 20")
	assert.Equal(t, "The game ends here.", page.Eval(told))
	page.Eval(`document.querySelector("tr.opens").click()`)
	assert.Equal(t, "0", page.Eval(`game.step()`))
}
