package arena

import (
	"github.com/yaki/yaki/tools/internal/othellokit"

	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

const maxOpeningBytes = 64 << 20

// openings returns the function that gives each pair of games its first moves.
func openings(start Start, path string, seed uint64) (func(pair int) []int, error) {
	if _, err := start.open(); err != nil {
		return nil, err
	} else if path == "" && start.Game == reversi && start.Position == "" {
		return func(pair int) []int {
			return othellokit.LevelOpening(solver.NewRand(solver.Scramble(seed) + uint64(pair)))
		}, nil
	} else if path == "" {
		return func(int) []int { return nil }, nil
	}
	text, err := contest.ReadText(path, maxOpeningBytes)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	var list [][]int
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.ToLower(strings.Join(strings.Fields(line), "")); line == "" || line[0] == '#' || line[0] == '%' {
			continue
		}
		moves, err := parseMoves(start, line)
		if err != nil {
			return nil, usage.Mistake(fmt.Errorf("%s:%d: %w", path, i+1, err))
		}
		list = append(list, moves)
	}
	if len(list) == 0 {
		return nil, usage.Mistake(fmt.Errorf("%s has no openings", path))
	}
	solver.Shuffle(solver.NewRand(seed), list)
	return func(pair int) []int { return list[pair%len(list)] }, nil
}

// parseMoves reads names that are written together. It puts in the forced passes.
func parseMoves(start Start, text string) (moves []int, err error) {
	p, _ := start.open() // the caller has opened it before
	text = strings.NewReplacer("pass", "", "pa", "", "ps", "").Replace(text)
	for number := 1; text != ""; {
		_, over := p.Outcome()
		legal := p.Moves(nil)
		at := slices.IndexFunc(legal, func(move int) bool { return strings.HasPrefix(text, start.moveName(move)) })
		switch {
		case !over && start.moveName(legal[0]) == "pass":
			at = 0
		case over || at < 0:
			return nil, fmt.Errorf("move %d, %.2q, is not legal", number, text)
		default:
			number, text = number+1, text[2:]
		}
		p.Play(legal[at])
		moves = append(moves, legal[at])
	}
	return moves, nil
}
