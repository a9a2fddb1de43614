package othellolab

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// drawnEnding has ten empty squares, and Black, who is to move, can hold a draw.
const drawnEnding = "d3c5f6f5e6e3c3d2c4b5f4d6f3b4c7d7c6e7b6f7a5a4e8f8d8e2a3c8b3a6c1a2f1g6g5h5g4h3h4c2b7d1h6g3e1f2g2h7b1h2"

func setGame(moves string) string {
	ggf := "set game (;GM[Othello]PC[NBoard]PB[a b]TI[15:00]TY[8]BO[8 ---------------------------O*------*O--------------------------- *]"
	for i := 0; i < len(moves); i += 2 {
		ggf += fmt.Sprintf("%c[%s]", "BW"[i/2%2], strings.ToUpper(moves[i:i+2]))
	}
	return ggf + ";)"
}

func talk(t *testing.T, commands ...string) string {
	var out strings.Builder
	require.NoError(t, NBoard(t.Context(), strings.NewReader("nboard 2\r\n"+strings.Join(commands, "\n")), &out, EngineOptions{TableMiB: 1}))
	return out.String()
}

func TestNBoardGetsAMoveThatIsNotPlayed(t *testing.T) {
	said := talk(t, setGame("f5f6"), "set contempt 0", "set depth 3", "dance", "ping 7", "learn", "go", "go")
	assert.Regexp(t, `^set myname yaki\nset myname yaki3\npong 7\nlearned\n(search ([A-H]\d){3} -?\d+\.\d\d 0 3 at 84% confidence\nnodestats \d+ [\d.]+\n=== E6/-?[\d.]+/[\d.]+\n){2}$`, said)
}

func TestNBoardGetsHintsAtRisingDepthsAndExactOnesNearTheEnd(t *testing.T) {
	said := talk(t, "set depth 6", setGame("f5"), "move D6/1.5/0.2", "hint 2")
	assert.Regexp(t, `thinking\n(search \w{4} \S+ 0 2 .*\n){2}nodestats .*\n(search \w{12} \S+ 0 6 .*\n){2}nodestats .*\nstatus\n$`, said)
	assert.Regexp(t, `search \w{20,} 0.00 0 100%\n`, talk(t, "set depth 5", setGame(drawnEnding), "hint 1"))
	assert.NotContains(t, talk(t, "set depth 4", setGame(drawnEnding), "hint 1"), "100%")
}

func TestNBoardsPingStopsASearchBeforeItsPong(t *testing.T) {
	said := talk(t, "set depth 60", "hint 1", "go", "ping 2", "quit", "ping 3")
	assert.Regexp(t, `(?s)search .*=== .*\npong 2\n$`, said)
}

func TestNBoardsPassesAreAskedForAndTaken(t *testing.T) {
	mustPass := setGame("d3c3b3b2f5a3a1c1")
	assert.Contains(t, talk(t, "set depth 2", mustPass, "go"), "=== PA/")
	assert.Regexp(t, `=== [A-H]\d/`, talk(t, "set depth 2", mustPass, "move PA", "go"))
}

func TestNBoardGetsNoAnswerOnAGameThatWasRefused(t *testing.T) {
	said := talk(t, "set depth 1", "move A1", "go", "set game (;B[f5", "hint 1", "set depth x")
	assert.Equal(t, 5, strings.Count(said, "\nstatus "), said)
	assert.NotRegexp(t, "===|search", said)
	assert.Contains(t, talk(t, "set depth 1", "move A1", setGame("f5"), "go"), "===")
}

func TestNBoardsAnalysisIsForBlackAndRunsBackward(t *testing.T) {
	// Black wipes White out, which the last move but one allows.
	said := talk(t, "set depth 2", setGame("e6f4e3f6g5d6e7f5c5"), "analyze")
	assert.Contains(t, said, "analysis 9 64.00\nanalysis 8 64.00\nanalysis 7 ")
	assert.NotContains(t, said, "analysis 7 64.00")
	assert.Equal(t, 10, strings.Count(said, "\nanalysis "))
}

func TestGTPSetsUpAPosition(t *testing.T) {
	const board = "XO" + "--------------------------------------------------------------"
	var out strings.Builder
	script := "setboard " + board + " X\ngenmove b\nfinal_score\nclear_board\nplay b f5\ngrhino-setup_board " + board + " O\nundo\nsetboard XO\nsetboard\n"
	require.NoError(t, GTP(t.Context(), strings.NewReader(script), &out, GTPOptions{Depth: 2, EngineOptions: EngineOptions{TableMiB: 1}}))
	assert.Regexp(t, `^= \|= c1\|= B\+64\|= \|= \|= \|\? cannot undo\|\? a board needs 64.*\|\? syntax error\|$`, strings.ReplaceAll(out.String(), "\n\n", "|"))
}
