// Package replay runs a stored case or game again, with no tester.
package replay

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rounds"
)

// Case is a stored case of a run, or one bot's side of a stored game.
type Case struct {
	// Request holds the solver's seed, budget and settings.
	trace.Request
	// Problem is the built-in problem that it is of, if it is not the folder's.
	Problem string
	// About says which side of which game it is.
	About string
	// turns is empty unless there was a dialogue. input is empty for a game.
	turns []process.Turn
	input runner.Input
	// shelf has the files of a run's case.
	shelf history.Shelf
	// inputIsLost says that the file has changed, and that the run has no copy of it.
	inputIsLost bool
	// env is what the program had in its environment, and isOwn says that the folder's present code takes its place.
	env   []string
	isOwn bool
	// stored lays out the program that played.
	stored func() (*runner.Stage, error)
	folder *runner.Folder
}

// Find reads NAME:CASE, where the case is a seed or an instance, and may go on with #REPEAT. For a game, side counts the
// bots' sides from 1, and zero means the one that fared worst.
func Find(dir, reference string, side int) (Case, error) {
	name, caseName := cutReference(history.In(dir), reference)
	if name == "" || caseName == "" {
		return Case{}, usage.Mistake(fmt.Errorf("a case is named as NAME:SEED or NAME:INSTANCE, such as run1:3 or match2:17, not %q", reference))
	}
	c, err := find(dir, name, caseName, side)
	if err == nil {
		c.Request, err = trace.ParseRequest(c.env)
	}
	return c, usage.Mistake(err)
}

// cutReference cuts at the last colon, unless a run's name ends at an earlier one.
func cutReference(store history.Store, reference string) (name, caseName string) {
	for at := len(reference) - 1; at > 0; at-- {
		if reference[at] == ':' && (name == "" || !store.Has(name) && store.Has(reference[:at])) {
			name, caseName = reference[:at], reference[at+1:]
		}
	}
	return name, caseName
}

func find(dir, name, caseName string, side int) (Case, error) {
	store := history.In(dir)
	if seed, err := strconv.ParseUint(caseName, 10, 64); err == nil {
		records, err := rounds.Records(dir, name, seed)
		if err != nil {
			return Case{}, err
		} else if len(records) > 0 {
			return sideOf(dir, name, records, side)
		}
	}
	if !store.Has(name) {
		return Case{}, fmt.Errorf("there is no run %q, and no stored game of a match or league of that name has the seed %s", name, caseName)
	}
	run, err := store.Load(name)
	if err != nil {
		return Case{}, err
	}
	return caseOf(dir, run, caseName)
}

// tryOf returns the try that is written as CASE or CASE#REPEAT.
func tryOf(run history.Run, written string) (history.Case, error) {
	missing := fmt.Errorf("the run %q has no case with the seed or the name %s", run.Name, written)
	for _, c := range run.Cases {
		for _, try := range c.Tries() {
			isNamed := func(name string) bool {
				return written == fmt.Sprint(name, "#", try.Repeat) || written == name && try.Repeat == 0
			}
			if isNamed(try.Name()) || try.Instance == "" && isNamed(fmt.Sprintf("%04d", try.Seed)) {
				return try, nil
			}
		}
		if strings.HasPrefix(written, c.Name()+"#") {
			missing = fmt.Errorf("%s has the repeats 0 to %d in the run %q", c.Title(), len(c.Tries())-1, run.Name)
		}
	}
	return history.Case{}, missing
}

// folderOf needs no yaki.toml for a run of a built-in problem.
func folderOf(dir string, run history.Header) (*runner.Folder, error) {
	if run.Problem == "" {
		return runner.Open(dir)
	}
	dir, err := filepath.Abs(dir)
	config := contest.Default(dir)
	if run.Minimize {
		config.Objective = "min"
	}
	return runner.At(config), err
}

func caseOf(dir string, run history.Run, caseName string) (c Case, err error) {
	try, err := tryOf(run, caseName)
	if err != nil {
		return c, err
	}
	folder, err := folderOf(dir, run.Header)
	if err != nil {
		return c, err
	}
	store, name := history.In(folder.Config.Dir), run.Name
	for _, listing := range run.Listed { // which a build must not take for parts of the program
		folder.Config.GivenInputs = append(folder.Config.GivenInputs, folder.PathOf(history.Case{File: listing.File}))
	}
	var found bool
	if c.input, found = folder.StoredInput(store.Folder(name), try); !found {
		c.input, c.inputIsLost = runner.Input{Seed: try.Seed, Instance: try.Instance, Path: folder.PathOf(try)}, true
	}
	c.folder, c.shelf, c.Problem = folder, store.Shelf(name, try), run.Problem
	c.turns = process.Turns(process.ReadDialogue(c.shelf.Path(history.Dialogue)))
	c.env, c.isOwn = runner.EnvOf(run.Header, try), run.Problem == "" && (run.Entrant == nil || run.Entrant.Rival == "")
	c.stored = func() (*runner.Stage, error) {
		_, stage, err := folder.StageOf(store, name)
		return stage, err
	}
	return c, nil
}

func sideOf(dir, archive string, records []rounds.Record, wanted int) (Case, error) {
	folder, err := runner.Open(dir)
	if err != nil {
		return Case{}, err
	}
	type side struct {
		Case
		points float64
	}
	var sides []side
	for _, record := range records {
		for player, seat := range record.Seats {
			if seat.Bot == nil || len(seat.Dialogue) == 0 {
				continue
			}
			points, ending := record.Points(player), fmt.Sprintf("took %g of the points", record.Points(player))
			for _, fault := range record.Faults {
				if fault.Player == player {
					points, ending = -1, "forfeited: "+fault.Reason
				}
			}
			name, _, _ := strings.Cut(seat.Name, ":")
			sides = append(sides, side{Case{
				About: fmt.Sprintf("%s had seat %d, and %s", seat.Name, (player+record.Shift)%len(record.Seats)+1, ending),
				turns: process.Turns(seat.Dialogue), env: seat.Bot.Spec(seat.Seed).Env, isOwn: name == games.Current || name == "random",
				stored: func() (*runner.Stage, error) {
					stored, err := rounds.StoredProgram(folder, archive, seat)
					if err != nil {
						return nil, err
					}
					return folder.Stage(stored)
				},
			}, points})
		}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(a.points, b.points) })
	if wanted < 0 || max(wanted, 1) > len(sides) {
		return Case{}, fmt.Errorf("that seed has %d recorded sides", len(sides))
	}
	chosen := sides[max(wanted, 1)-1].Case
	chosen.folder = folder
	chosen.About = fmt.Sprintf("Side %d of %d: %s.", max(wanted, 1), len(sides), chosen.About)
	return chosen, nil
}

// Heard returns all that the solver was sent in its dialogue, or else its input.
func (c Case) Heard() ([]byte, error) {
	if len(c.turns) == 0 {
		if err := c.requireSameInput(); err != nil {
			return nil, err
		}
		return os.ReadFile(c.input.Path)
	}
	var heard []byte
	for _, turn := range c.wholeTurns() {
		heard = append(heard, turn.In...)
	}
	return heard, nil
}

// wholeTurns returns those that are recorded word for word.
func (c Case) wholeTurns() []process.Turn {
	if cut := slices.IndexFunc(c.turns, func(turn process.Turn) bool { return turn.Cut }); cut >= 0 {
		return c.turns[:cut]
	}
	return c.turns
}

// InputFile returns the file that the folder's tools take for the case. For a game it writes one.
func (c Case) InputFile() (string, error) {
	if c.input.Path != "" {
		return c.input.Path, c.requireSameInput()
	}
	heard, _ := c.Heard() // a game has turns
	path := c.folder.Own().CaseInput()
	return path, os.WriteFile(path, heard, 0o644)
}

// Replaying returns what makes a solver read the clock as it did in the case. It has no file if the case has no tape.
func (c Case) Replaying() (trace.Tape, error) {
	if c.shelf.Folder == "" {
		return trace.Tape{}, nil
	}
	path := c.folder.Own().CaseTape()
	if found, err := c.shelf.UnpackTape(path); !found || err != nil {
		return trace.Tape{}, err
	}
	return trace.Tape{File: path, Replays: true}, nil
}

func (c Case) requireSameInput() error {
	if c.inputIsLost {
		return usage.Mistake(fmt.Errorf("%s has changed since the case was run", usage.ShortPath(c.input.Path)))
	}
	return nil
}
