package kit

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/problems/othello"
)

const wthorHeader, wthorGame = 16, 68

// WTHOR is a file of tournament games.
type WTHOR struct {
	// SolvedAt is the number of empty squares at which each game's Perfect was taken.
	SolvedAt int
	Games    []WTHORGame
}

// WTHORGame has its squares without the passes. They may be illegal.
type WTHORGame struct {
	Squares []uint8
	// Final and Perfect are Black's lead at the end, as played and with perfect play.
	Final, Perfect int
}

// Transcript returns the game's moves.
func (g WTHORGame) Transcript() Transcript {
	names := make([]string, len(g.Squares))
	for i, square := range g.Squares {
		names[i] = othello.SquareName(int(square))
	}
	return Transcript{Moves: strings.Join(names, ""), IsWhole: true}
}

// IsWTHOR reports whether a file is named as one.
func IsWTHOR(path string) bool { return strings.EqualFold(filepath.Ext(path), ".wtb") }

// ReadWTHOR reads such a file.
func ReadWTHOR(path string) (w WTHOR, err error) {
	const maxBytes, usualEmpties = 1 << 30, 22
	data, err := safefile.Read(path, maxBytes)
	if err != nil {
		return w, err
	} else if len(data) < wthorHeader || data[12] != 0 && data[12] != 8 || data[13] != 0 {
		return w, errors.New("this is not a WTHOR file of games on an 8×8 board")
	}
	count := int64(binary.LittleEndian.Uint32(data[4:]))
	if want := wthorHeader + count*wthorGame; int64(len(data)) != want {
		return w, fmt.Errorf("its header promises %d games in %d bytes, but it has %d bytes", count, want, len(data))
	}
	w.SolvedAt = cmp.Or(int(data[14]), usualEmpties)
	for n := range int(count) {
		g, err := readWTHORGame(data[wthorHeader+n*wthorGame:][:wthorGame])
		if err != nil {
			return w, fmt.Errorf("game %d: %w", n+1, err)
		}
		w.Games = append(w.Games, g)
	}
	return w, nil
}

func readWTHORGame(entry []byte) (g WTHORGame, err error) {
	final, perfect, codes := entry[6], entry[7], entry[8:]
	if final > 64 || perfect > 64 {
		return g, errors.New("it has a score of more than 64 discs")
	}
	g.Final, g.Perfect = 2*int(final)-64, 2*int(perfect)-64
	for _, code := range codes {
		row, column := code/10-1, code%10-1
		if code == 0 {
			break
		} else if row > 7 || column > 7 {
			return g, fmt.Errorf("move %d: %d is no square", len(g.Squares)+1, code)
		}
		g.Squares = append(g.Squares, 8*row+column)
	}
	return g, nil
}
