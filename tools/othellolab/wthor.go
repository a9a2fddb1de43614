package othellolab

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

// archive is what WTHOR files hold.
type archive struct {
	// games has each position valued by the perfect score if that was still to be taken,
	// and else by the final one.
	games []record
	// solved has each game's position whose perfect score the file gives.
	solved []othello.Sample
}

// readWTHOR reads .wtb files, and those inside folders.
func readWTHOR(paths []string) (a archive, err error) {
	for _, path := range paths {
		files := []string{path}
		if entries, err := os.ReadDir(path); err == nil {
			files = nil
			for _, entry := range entries {
				if kit.IsWTHOR(entry.Name()) {
					files = append(files, filepath.Join(path, entry.Name()))
				}
			}
		}
		if len(files) == 0 {
			return a, usage.Mistake(fmt.Errorf("%s has no .wtb files", path))
		}
		for _, file := range files {
			if err := a.add(file); err != nil {
				return a, usage.Mistake(fmt.Errorf("%s: %w", file, err))
			}
		}
	}
	return a, nil
}

func (a *archive) add(path string) error {
	file, err := kit.ReadWTHOR(path)
	if err != nil {
		return err
	}
	for n, stored := range file.Games {
		var g record
		p := &othello.Position{Board: othello.Start()}
		for _, square := range stored.Squares {
			if p.Board.Moves() == 0 {
				p.Play(othello.Pass)
			}
			lead := stored.Final
			if p.Empties() >= file.SolvedAt {
				lead = stored.Perfect
			}
			sample := othello.Sample{Board: p.Board, Value: int16(lead * (1 - 2*p.Turn()) * othello.Disc)}
			if p.Empties() == file.SolvedAt {
				a.solved = append(a.solved, sample)
			}
			if err := p.PlayChecked(int(square)); err != nil {
				return fmt.Errorf("game %d: move %d, %s, is illegal: %w", n+1, len(g.Moves)+1, othello.SquareName(int(square)), err)
			}
			g.Moves, g.Values = append(g.Moves, square), append(g.Values, sample.Value)
		}
		a.games = append(a.games, g)
	}
	return nil
}
