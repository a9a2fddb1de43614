package othellolab

import (
	"github.com/yaki/yaki/tools/othellolab/kit"

	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
)

// Puzzle is a position to solve.
type Puzzle struct {
	othello.Board
	// Line is its line in its file.
	Line int
	// Scores has the exact score after each move that the file lists.
	Scores map[int]int
	// Stated is the position's own score, if the file gives one without a move.
	Stated *int
}

// ReadPuzzles reads lines of OBF, in which a list of moves may stand for the board. name is
// for messages.
func ReadPuzzles(name, text string) (puzzles []Puzzle, err error) {
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "%")
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		puzzle, err := readPuzzle(line)
		if err != nil {
			return nil, usage.Mistake(fmt.Errorf("%s:%d: %w", name, i+1, err))
		}
		puzzle.Line = i + 1
		puzzles = append(puzzles, puzzle)
	}
	if len(puzzles) == 0 {
		return nil, usage.Mistake(fmt.Errorf("%s has no positions", name))
	}
	return puzzles, nil
}

func readPuzzle(line string) (Puzzle, error) {
	items := strings.Split(line, ";")
	p, err := othello.Parse(items[0])
	if err != nil {
		return Puzzle{}, err
	} else if strings.TrimSpace(items[0]) == "" {
		return Puzzle{}, errors.New("the line has no board")
	}
	puzzle := Puzzle{Board: p.Board, Scores: map[int]int{}}
	for _, item := range items[1:] {
		item = strings.Join(strings.Fields(item), "")
		if item == "" {
			continue
		}
		if score, err := strconv.Atoi(strings.TrimPrefix(item, "--:")); err == nil {
			puzzle.Stated = &score
			continue
		}
		name, text, _ := strings.Cut(item, ":")
		move, ok := othello.ParseSquare(name)
		puzzle.Scores[move], err = strconv.Atoi(text)
		if !ok || err != nil {
			return puzzle, fmt.Errorf("expected a move and its score, such as G8:+18, found %.20q", item)
		} else if !slices.Contains(p.Moves(nil), move) {
			return puzzle, fmt.Errorf("the listed move %s is illegal", name)
		}
	}
	return puzzle, nil
}

// Endgames makes positions by shallow self-play from level openings.
func Endgames(count, empties int, seed uint64) (puzzles []Puzzle) {
	r, engine := solver.NewRand(seed), othello.NewEngine(othello.Pattern(), 128)
	for len(puzzles) < count {
		b := othello.Start()
		for opening := kit.LevelOpening(r); b.Empties() > empties && !b.Over(); opening = opening[min(1, len(opening)):] {
			if len(opening) > 0 {
				b = b.Play(opening[0])
			} else {
				b = b.Play(engine.Search(unlimited(), b, 4).Move)
			}
		}
		if b.Moves() != 0 {
			puzzles = append(puzzles, Puzzle{Board: b, Line: len(puzzles) + 1})
		}
	}
	return puzzles
}
