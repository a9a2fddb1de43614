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
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
)

// Case is a stored case of a run, or one bot's side of a stored game.
type Case struct {
	// Request holds the solver's seed, budget and settings.
	trace.Request
	// About says which side of which game it is.
	About string
	// turns is empty unless there was a dialogue. input is empty for a game.
	turns []process.Turn
	input runner.Input
	// program is the stored one, and its Words are empty if it has not been kept.
	program process.Spec
	// isOwn says that the folder's present code takes its place.
	isOwn bool
}

// Find reads NAME:SEED. For a game, side counts the bots' sides from 1, and zero means the one that fared worst.
func Find(dir, reference string, side int) (Case, error) {
	colon := strings.LastIndexByte(reference, ':')
	seed, err := strconv.ParseUint(reference[colon+1:], 10, 64)
	if colon < 1 || err != nil {
		return Case{}, usage.Mistake(fmt.Errorf("a case is named as NAME:SEED, such as run1:3 or match2:17, not %q", reference))
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return Case{}, err
	}
	name := reference[:colon]
	records, err := games.Records(dir, name, seed)
	var c Case
	if err == nil && len(records) > 0 {
		c, err = sideOf(records, side)
	} else if err == nil {
		c, err = caseOf(dir, name, seed)
	}
	if err == nil {
		c.Request, err = trace.ParseRequest(c.program.Env)
	}
	return c, usage.Mistake(err)
}

func caseOf(dir, name string, seed uint64) (c Case, err error) {
	store := history.In(dir)
	if !store.Has(name) {
		return c, fmt.Errorf("there is no run %q, and no stored game of a match or league of that name has the seed %d", name, seed)
	}
	run, err := store.Load(name)
	if err != nil {
		return c, err
	}
	at := slices.IndexFunc(run.Cases, func(c history.Case) bool { return c.Seed == seed })
	if at < 0 {
		return c, fmt.Errorf("the run %q has no case with the seed %d", name, seed)
	}
	config, err := contest.Load(dir)
	if err != nil {
		return c, err
	}
	c.input = runner.Input{Seed: seed, Path: config.Input(seed), Hash: run.Cases[at].Input}
	c.turns, c.isOwn = process.Turns(process.ReadDialogue(store.Dialogue(name, seed))), true
	values := contest.SeedValues(seed)
	values["source"], values["input"] = store.Source(name), c.input.Path
	c.program = process.Spec{Words: contest.Command(run.Solver).Fill(values), Dir: store.Source(name), Env: run.Env}
	return c, nil
}

func sideOf(records []games.Record, wanted int) (Case, error) {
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
				turns: process.Turns(seat.Dialogue), program: seat.Bot.Spec(seat.Seed), isOwn: name == games.Current || name == "random",
			}, points})
		}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(a.points, b.points) })
	if wanted < 0 || max(wanted, 1) > len(sides) {
		return Case{}, fmt.Errorf("that seed has %d recorded sides", len(sides))
	}
	chosen := sides[max(wanted, 1)-1].Case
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
	for _, turn := range c.turns {
		heard = append(heard, turn.In...)
	}
	return heard, nil
}

// InputFile returns the file that the folder's tools take for the case. For a game it writes one.
func (c Case) InputFile(dir string) (string, error) {
	if c.input.Path != "" {
		return c.input.Path, c.requireSameInput()
	}
	heard, _ := c.Heard() // a game has turns
	path := yakidir.Of(dir).CaseInput()
	return path, os.WriteFile(path, heard, 0o644)
}

func (c Case) requireSameInput() error {
	now, err := runner.FileInput(c.input.Path, c.input.Seed)
	if err == nil && now.Hash != c.input.Hash {
		err = usage.Mistake(fmt.Errorf("%s has changed since the case was run", usage.ShortPath(c.input.Path)))
	}
	return err
}
