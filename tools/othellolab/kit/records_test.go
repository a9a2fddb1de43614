package kit

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/problems/othello"
)

const usualBoard = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"

func TestGGFGivesTheStartTheMovesThePlayersAndTheClocks(t *testing.T) {
	otherBoard := "BO[8 ---------------------------O*------*O--------------------------- O]"
	games := ReadGGF("2 (;GM[Othello]PB[one;)]PW[two]TI[1:05//02:00]TY[s8r20]" + usualBoard + "B[F5//5.5]\nW[d6/-1.5/99];) (;TW[30]" + otherBoard + ";)")
	assert.Equal(t, []Transcript{
		{Moves: "f5 d6 ", IsWhole: true, Players: [2]string{"one;)", "two"}, Clocks: [2]time.Duration{59500 * time.Millisecond, time.Millisecond}},
		{Position: "---------------------------O*------*O---------------------------O", IsWhole: true, Clocks: [2]time.Duration{0, 30 * time.Second}},
	}, games)

	for text, cause := range map[string]string{
		"(;GM[Chess];)": `it is a game of "Chess"`, "(;TY[8a];)": "it is a game of anti-Othello", "(;BO[10 --];)": "not of 8×8",
		"(;BO[8 --* *];)": "needs 64 cells", "(;B[z9];)": `"z9" is no move`, "(;B[f5]W[d": "does not end",
		"(;W[f5];)": "wrong colour", "(;B[pa];)": "pass is illegal", "(;B[a1];)": "a1 is illegal",
	} {
		games := ReadGGF("(;B[f5];)" + text)
		assert.NoError(t, games[0].Flaw)
		assert.ErrorContains(t, games[1].Flaw, cause)
	}
}

func TestWTHORGivesTheSquaresAndTheScores(t *testing.T) {
	file := make([]byte, wthorHeader+wthorGame)
	file[4] = 1
	copy(file[wthorHeader+6:], []byte{40, 30, 56, 64})
	read := func(file []byte) (WTHOR, error) {
		path := filepath.Join(t.TempDir(), "GAMES.WTB")
		require.NoError(t, os.WriteFile(path, file, 0o600))
		require.True(t, IsWTHOR(path))
		return ReadWTHOR(path)
	}
	w, err := read(file)
	require.NoError(t, err)
	assert.Equal(t, []any{22, 16, -4, "f5d6"}, []any{w.SolvedAt, w.Games[0].Final, w.Games[0].Perfect, w.Games[0].Transcript().Moves})
	for at, cause := range map[int]string{4: "promises 99 games", 12: "not a WTHOR file", wthorHeader + 7: "more than 64", wthorHeader + 9: "game 1: move 2: 99 is no square"} {
		damaged := append([]byte(nil), file...)
		damaged[at] = 99
		_, err := read(damaged)
		assert.ErrorContains(t, err, cause)
	}
}

func TestTheEngineTakesTunedSquares(t *testing.T) {
	tuned, path := othello.Squares{90, -9, 8, 7, -30, 1, 2, 3, 4, 5}, filepath.Join(t.TempDir(), "squares.txt")
	require.NoError(t, os.WriteFile(path, tuned.File(), 0o600))
	weights, err := LoadWeights(path)
	require.NoError(t, err)
	assert.Equal(t, 8*othello.Disc, weights.Evaluate(othello.Board{Own: 1 | othello.Start().Own, Other: othello.Start().Other}))
	ordering, err := LoadOrdering("none")
	require.NoError(t, err)
	assert.Zero(t, ordering)
}
