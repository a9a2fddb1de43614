package rounds

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
)

const (
	recordFormat = 1
	// recordName has a game's seed and shift.
	recordName = "%d-%d.json"
	// A match keeps games up to this size, and a folder this many matches.
	maxRecordBytes, keptMatches = 64 << 20, 20
)

// The kinds of archive.
const (
	MatchKind  = "match"
	LeagueKind = "league"
)

// Record is a stored game. Its lists are by player, and player i had seat i+Shift, counted round the table.
type Record struct {
	Format int    `json:"format"`
	Seed   uint64 `json:"seed"`
	Shift  int    `json:"shift"`
	// Conditions names the record of rounds and the version of the rules that it was played for, if it was played on its seed.
	Conditions string `json:"conditions,omitempty"`
	// Limits are the times that the folder allowed for turns.
	Limits process.TurnLimits `json:"limits,omitzero"`
	games.Played
}

// BySeat returns the players' sides in the order of their seats.
func (r Record) BySeat() []games.SeatRecord { return Seated(r.Seats, r.Shift) }

// Reference is how a command names this game of an archive.
func (r Record) Reference(archive string) string {
	return fmt.Sprintf("%s:%d#%d", archive, r.Seed, r.Shift+1)
}

// Archive keeps the games of one match or league. When it is full, faults and the first player's losses stay.
type Archive struct {
	Name string
	// contestDir is the folder that the games were played in, and dir the archive's own.
	contestDir, dir string
	kind            string
	limits          process.TurnLimits
	// files are in order of their worth, the least first.
	files []archived
	bytes int
}

type archived struct {
	path         string
	worth, bytes int
}

func archivesOf(dir string) string { return yakidir.Of(dir).Games() }

// ResultFile is where an archive has the result of its match.
func ResultFile(dir, name string) string { return filepath.Join(archivesOf(dir), name, "result.json") }

// NewArchive returns the next of its kind, such as match3.
func NewArchive(dir, kind string) (*Archive, error) {
	root := archivesOf(dir)
	if err := os.MkdirAll(root, 0o755); err != nil {
		return nil, err
	}
	latest, err := yakidir.LastNumber(root, kind)
	for ; err == nil || errors.Is(err, os.ErrExist); latest++ {
		name := fmt.Sprint(kind, latest+1)
		if err = os.Mkdir(filepath.Join(root, name), 0o755); err == nil {
			return &Archive{Name: name, contestDir: dir, dir: filepath.Join(root, name), kind: kind}, nil
		}
	}
	return nil, err
}

// DropIfEmpty deletes the archive if it has got no game, and returns the name of the latest of its kind that is left.
func (a *Archive) DropIfEmpty() (latest string, err error) {
	if len(a.files) > 0 {
		return a.Name, nil
	}
	err = os.RemoveAll(a.dir)
	if left := LatestArchives(a.contestDir, a.kind); len(left) > 0 {
		latest = left[0]
	}
	return latest, err
}

// dropOldest makes room for this archive among those of its kind.
func (a *Archive) dropOldest() (err error) {
	names := LatestArchives(a.contestDir, a.kind)
	for _, name := range names[min(len(names), keptMatches):] {
		err = errors.Join(err, os.RemoveAll(filepath.Join(archivesOf(a.contestDir), name)))
	}
	return err
}

func (a *Archive) add(round Round, conditions string) error {
	if len(a.files) == 0 {
		if err := a.dropOldest(); err != nil {
			return err
		}
	}
	if round.PassedOver != "" { // its seed would not give this game again, so it cannot show whether a referee has changed
		conditions = ""
	}
	const ofOthers, ofLoss, ofFault = 0, 1, 2
	for shift, played := range round.Games {
		text, _ := json.Marshal(Record{recordFormat, round.Seed, shift, conditions, a.limits, played}) // numbers and strings always encode
		file := archived{filepath.Join(a.dir, fmt.Sprintf(recordName, round.Seed, shift)), ofOthers, len(text)}
		if len(played.Faults) > 0 {
			file.worth = ofFault
		} else if played.Points(0) < 0.5 {
			file.worth = ofLoss
		}
		if a.bytes+file.bytes > maxRecordBytes && (len(a.files) == 0 || a.files[0].worth >= file.worth) {
			continue
		}
		if err := os.WriteFile(file.path, text, 0o644); err != nil {
			return err
		}
		at, _ := slices.BinarySearchFunc(a.files, file, func(a, b archived) int { return cmp.Compare(a.worth, b.worth) })
		a.files, a.bytes = slices.Insert(a.files, at, file), a.bytes+file.bytes
		for ; a.bytes > maxRecordBytes; a.files = a.files[1:] {
			a.bytes -= a.files[0].bytes
			if err := os.Remove(a.files[0].path); err != nil {
				return err
			}
		}
	}
	return nil
}

func programIn(archive, content string) string { return filepath.Join(archive, "programs", content) }

// keepPrograms stores those that are not saved elsewhere, so that they can play their games again.
func (a *Archive) keepPrograms(players []*games.Entrant) error {
	for _, player := range players {
		if bot := player.Bot; bot != nil && bot.Stage != nil && !bot.IsSaved {
			if err := bot.Stage.Program.Clone().Save(programIn(a.dir, bot.Program)); err != nil {
				return err
			}
		}
	}
	return nil
}

// StoredProgram returns the program that had a seat in a game of an archive.
func StoredProgram(folder *runner.Folder, archive string, seat games.SeatRecord) (*program.Program, error) {
	kept := programIn(filepath.Join(folder.Own().Games(), archive), seat.Bot.Program)
	if _, missing := os.Stat(kept); missing == nil && seat.Bot.Program != "" {
		return folder.Objects().Load(kept, nil)
	}
	name, _, _ := strings.Cut(seat.Name, ":")
	saved, err := games.SavedProgram(folder, name)
	if err != nil || saved != nil && (seat.Bot.Program == "" || saved.Content() == seat.Bot.Program) {
		return saved, err
	}
	return nil, usage.Mistake(fmt.Errorf("the program that played as %s is not stored any longer, or was not by the release that played the game", seat.Name))
}
