package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rounds"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

const maxRecordFileBytes = 256 << 20

var (
	storedReference = regexp.MustCompile(`^((?:match|league)\d+)(?::(\d+)(?:#(\d+))?)?$`)
	chosenGame      = regexp.MustCompile(`^(.+):(\d+)$`)
	errOwnStart     = errors.New("this record has its own first position, so --position does not apply")
)

// record is a game that has been played. Its moves start from the first position of its seed.
type record struct {
	game  games.Game
	seed  uint64
	moves []int
	// opening is how many of them no player chose.
	opening int
	title   string
	players [2]string
}

// readRecord opens a game, and takes a stored one such as match3:17, a file or FILE:N for its Nth game, or the moves themselves.
func readRecord(ctx context.Context, start games.Start, reference string, seed uint64, observer observe.Observer) (r record, err error) {
	written := kit.Transcript{Moves: reference}
	stored := storedReference.FindStringSubmatch(reference)
	r.seed, r.title = seed, filepath.Base(reference)
	if stored == nil {
		if written, err = transcriptOf(reference, start.Game == games.Othello); err != nil {
			return r, usage.Mistake(err)
		}
	}
	if start.Position != "" && (stored != nil || written.IsWhole) {
		return r, usage.Mistake(errOwnStart)
	}
	start.Position = cmp.Or(written.Position, start.Position)
	if r.game, err = games.Open(ctx, start, observer); err != nil {
		return r, err
	}
	if stored != nil {
		written.Players, err = r.takeStored(ctx, stored[1], stored[2], stored[3])
	} else {
		err = r.takeMoves(ctx, written.Moves)
	}
	if err == nil && len(r.moves) == 0 {
		err = errors.New("the record has no moves")
	}
	if err != nil {
		r.game.Close()
		return r, usage.Mistake(err)
	}
	facts := r.game.Facts()
	if isTypedOut := stored == nil && (written.Moves == reference || kit.IsGGF(reference)); isTypedOut {
		r.title = "A game of " + facts.Name
	}
	for seat, name := range written.Players {
		r.players[seat] = facts.Sides[seat]
		if name != "" {
			r.players[seat] += " (" + process.Printable(name) + ")"
		}
	}
	return r, nil
}

// transcriptOf reads what is not a stored game.
func transcriptOf(reference string, isOthello bool) (kit.Transcript, error) {
	path, number, isChosen := reference, 1, false
	if chosen := chosenGame.FindStringSubmatch(reference); chosen != nil && !isFile(reference) {
		path, isChosen = chosen[1], true
		number, _ = strconv.Atoi(chosen[2]) // one that is too large is refused below
	}
	var transcripts []kit.Transcript
	var err error
	switch {
	case isOthello && kit.IsGGF(reference):
		transcripts, path = kit.ReadGGF(reference), "the record"
	case isFile(path):
		transcripts, err = transcriptsIn(path, isOthello, isChosen)
	case slices.Contains([]string{".ggf", ".wtb", ".txt"}, strings.ToLower(filepath.Ext(path))):
		return kit.Transcript{}, fmt.Errorf("there is no file %s", path)
	default:
		return kit.Transcript{Moves: reference}, nil
	}
	switch {
	case err != nil:
		return kit.Transcript{}, fmt.Errorf("%s: %w", path, err)
	case len(transcripts) == 0:
		return kit.Transcript{}, fmt.Errorf("%s has no games", path)
	case number < 1 || number > len(transcripts) || !isChosen && len(transcripts) > 1:
		return kit.Transcript{}, fmt.Errorf("%s has the games 1 to %d; choose one as in %s:1", path, len(transcripts), path)
	}
	chosen := transcripts[number-1]
	if chosen.Flaw != nil {
		return chosen, fmt.Errorf("%s: game %d: %w", path, number, chosen.Flaw)
	}
	return chosen, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// transcriptsIn reads a file. Plain moves are one game, unless a game is chosen; then each line is one.
func transcriptsIn(path string, isOthello, byLine bool) (transcripts []kit.Transcript, err error) {
	if isOthello && kit.IsWTHOR(path) {
		archive, err := kit.ReadWTHOR(path)
		for _, g := range archive.Games {
			transcripts = append(transcripts, g.Transcript())
		}
		return transcripts, err
	}
	text, err := contest.ReadText(path, maxRecordFileBytes)
	if err != nil {
		return nil, err
	} else if isOthello && kit.IsGGF(string(text)) {
		return kit.ReadGGF(string(text)), nil
	}
	var lines []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	if !byLine && len(lines) > 0 {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		transcripts = append(transcripts, kit.Transcript{Moves: line})
	}
	return transcripts, nil
}

func (r *record) takeMoves(ctx context.Context, text string) error {
	p, err := r.game.Open(ctx, r.seed)
	if err != nil {
		return err
	}
	defer p.Close()
	r.moves, err = r.game.ParseMoves(p, text)
	return cmp.Or(p.Err(), err)
}

// takeStored picks the game of a seed that is numbered, or else the one in which the first player of its round fared worst.
func (r *record) takeStored(ctx context.Context, archive, seedText, numberText string) (players [2]string, err error) {
	folder, inFolder := r.game.(*games.Folder)
	if !inFolder {
		return players, errors.New(`only a folder stores its games, so name that folder as the game, as in "."`)
	}
	if r.seed, err = strconv.ParseUint(seedText, 10, 64); err != nil {
		return players, fmt.Errorf("name one of its games by the seed, as in %s:0", archive)
	}
	records, err := rounds.Records(folder.Dir, archive, r.seed)
	if numberText != "" {
		records = slices.DeleteFunc(records, func(stored rounds.Record) bool { return strconv.Itoa(stored.Shift+1) != numberText })
	}
	if err != nil || len(records) == 0 {
		return players, cmp.Or(err, fmt.Errorf("there is no stored game %s", r.title))
	}
	stored := slices.MinFunc(records, func(a, b rounds.Record) int { return cmp.Compare(a.Points(0), b.Points(0)) })
	seats := stored.BySeat()
	r.title = stored.Reference(archive)
	r.moves, r.opening, err = folder.StoredMoves(ctx, r.seed, stored.Course, seats)
	return [2]string{seats[0].Name, seats[1].Name}, err
}
