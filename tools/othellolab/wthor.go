package othellolab

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
)

const wthorHeader, wthorGame = 16, 68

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
				if strings.EqualFold(filepath.Ext(entry.Name()), ".wtb") {
					files = append(files, filepath.Join(path, entry.Name()))
				}
			}
		}
		if len(files) == 0 {
			return a, usage.Mistake(fmt.Errorf("%s has no .wtb files", path))
		}
		for _, file := range files {
			const maxBytes = 1 << 30
			data, err := safefile.Read(file, maxBytes)
			if err != nil {
				return a, usage.Mistake(err)
			} else if err := a.add(data); err != nil {
				return a, usage.Mistake(fmt.Errorf("%s: %w", file, err))
			}
		}
	}
	return a, nil
}

func (a *archive) add(data []byte) error {
	if len(data) < wthorHeader || data[12] != 0 && data[12] != 8 || data[13] != 0 {
		return errNotGames
	}
	count, solvedAt := int64(binary.LittleEndian.Uint32(data[4:])), int(data[14])
	if want := wthorHeader + count*wthorGame; int64(len(data)) != want {
		return fmt.Errorf("its header promises %d games in %d bytes, but it has %d bytes", count, want, len(data))
	} else if solvedAt == 0 {
		solvedAt = 22
	}
	for n := range int(count) {
		entry := data[wthorHeader+n*wthorGame:][:wthorGame]
		if entry[6] > 64 || entry[7] > 64 {
			return fmt.Errorf("game %d has a score of more than 64 discs", n+1)
		}
		var g record
		p := &othello.Position{Board: othello.Start()}
		for _, code := range entry[8:] {
			if code == 0 {
				break
			} else if code/10-1 > 7 || code%10-1 > 7 {
				return fmt.Errorf("game %d, move %d: %d is no square", n+1, len(g.Moves)+1, code)
			}
			if p.Board.Moves() == 0 {
				p.Play(othello.Pass)
			}
			square, black := (code/10-1)*8+code%10-1, entry[6]
			if p.Empties() >= solvedAt {
				black = entry[7]
			}
			sample := othello.Sample{Board: p.Board, Value: int16((2*int(black) - 64) * (1 - 2*p.Turn()) * othello.Disc)}
			if p.Empties() == solvedAt {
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
