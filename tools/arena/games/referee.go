package games

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

// refereePatience is how long a whole game may take, unless the Clock has a Timeout.
const refereePatience = 10 * time.Minute

// refereeLog is the file that CodinGame's referees write.
type refereeLog struct {
	Scores    map[string]int      `json:"scores"`
	Errors    map[string][]string `json:"errors"`
	FailCause string              `json:"failCause"`
	Outputs   json.RawMessage     `json:"outputs"`
	Input     []string            `json:"uinput"`
	Tooltips  []struct {
		Text string
		Seat int `json:"event"`
	} `json:"tooltips"`
	Summaries []string `json:"summaries"`
}

// reasonFor returns why a seat has failed, as far as the log says.
func (l refereeLog) reasonFor(seat int) (reason string) {
	for _, summary := range l.Summaries {
		reason = cmp.Or(strings.TrimSpace(summary), reason)
	}
	for _, tooltip := range l.Tooltips {
		if tooltip.Seat == seat {
			reason = tooltip.Text
		}
	}
	return process.Printable(cmp.Or(l.FailCause, reason))
}

// crashedReferee is the error of a referee that ended badly, as one may on a single map.
type crashedReferee struct{ error }

var statedSeed = regexp.MustCompile(`(?m)^seed=(-?\d+)\s*$`)

func (f *Folder) askReferee(ctx context.Context, s Sitting) (played Played, err error) {
	if f.Referee.Seats() == 0 {
		return f.serveReferee(ctx, s)
	}
	scratch, named, err := f.refereeScratch()
	if err != nil {
		return played, err
	}
	defer os.RemoveAll(scratch)
	values, chance := contest.SeedValues(s.Seed), solver.NewRand(s.Chance)
	values["log"] = filepath.Join(named, "log.json")
	supervised := make([]process.Supervised, len(s.Seats))
	for seat, entrant := range s.Seats {
		name, seed := fmt.Sprint("p", seat+1), chance.Uint64()
		played.Seats = append(played.Seats, entrant.recordFor(seed))
		if supervised[seat], err = process.Supervise(entrant.Bot.Spec(seed), filepath.Join(scratch, name+"-files")); err != nil {
			return played, err
		}
		launcher, err := writeLauncher(scratch, name, supervised[seat].Words)
		if err != nil {
			return played, err
		}
		values[name] = filepath.Join(named, launcher)
	}
	var stdout, stderr process.Log
	limit := cmp.Or(s.Timeout, refereePatience)
	spec := f.place.Spec(f.Referee.Fill(values))
	spec.Stdout, spec.Stderr, spec.Timeout = &stdout, &stderr, limit
	outcome, err := process.Run(ctx, spec)
	if err != nil {
		return played, fmt.Errorf("the referee: %w", err)
	}
	for seat, bot := range supervised {
		played.Seats[seat].take(bot)
	}
	var log refereeLog
	text, _ := os.ReadFile(filepath.Join(scratch, "log.json")) // most write none
	_ = json.Unmarshal(text, &log)                             // what fits is of use
	found, err := readRuling(stdout.String(), f.RefereeOutput, log, len(s.Seats))
	if errors.Is(err, errNoRuling) {
		return played, refereeFailure(outcome, limit, s, strings.TrimSpace(stdout.String()+stderr.String()+log.FailCause))
	} else if err != nil {
		return played, usage.Mistake(err)
	}
	played.rule(found, log, process.Gist(stderr.String()))
	if stated := statedSeed.FindStringSubmatch(strings.Join(log.Input, "\n") + "\n" + stdout.String()); stated != nil {
		played.IgnoresSeed = stated[1] != fmt.Sprint(s.Seed)
	}
	return played, nil
}

// refereeScratch makes a folder, and returns it with a name that has no space, at which a referee would split a command.
func (f *Folder) refereeScratch() (dir, named string, err error) {
	if !strings.ContainsAny(os.TempDir(), " \t") {
		dir, err = os.MkdirTemp("", "yaki-referee")
		return dir, dir, err
	}
	dir, err = os.MkdirTemp(f.place.Dir, safefile.PartialPrefix)
	return dir, filepath.Base(dir), err
}

func (g *Played) rule(found ruling, log refereeLog, said string) {
	g.Ranks = found.ranks
	if len(log.Outputs) > 0 {
		g.Signature = history.Hash(fmt.Append(log.Outputs, found.ranks))
	}
	for seat, failed := range found.failed {
		if failed {
			reason := strings.TrimSuffix("the referee reports an error: "+cmp.Or(log.reasonFor(seat), said), ": ")
			lastWords := process.Gist(cmp.Or(g.Seats[seat].Log, strings.Join(log.Errors[strconv.Itoa(seat)], "")))
			g.Faults = append(g.Faults, Fault{Player: seat, Reason: reason, LastWords: lastWords})
		}
	}
}

func refereeFailure(outcome process.Outcome, limit time.Duration, s Sitting, said string) error {
	const shownBytes = 2000
	cause := fmt.Sprintf(`printed neither an integer a line for %d players, nor {"ranks":[…]}`, len(s.Seats))
	if outcome.TimedOut {
		cause = fmt.Sprint("did not end within ", limit)
	} else if outcome.Failure != "" {
		cause = "ended with " + outcome.Failure
	}
	err := errors.New(strings.TrimSuffix(fmt.Sprintf("on seed %d the referee %s:\n%s", s.Seed, cause, said[max(0, len(said)-shownBytes):]), ":\n"))
	if outcome.Failure != "" && !outcome.TimedOut {
		return crashedReferee{err}
	}
	return err
}

// writeLauncher writes what a referee starts, and returns its name. It is one word, since referees split commands in different ways.
func writeLauncher(dir, name string, words []string) (string, error) {
	script := fmt.Sprintf("#!/bin/sh\nexec %s\n", contest.Command(words))
	if runtime.GOOS == "windows" {
		name, script = name+".cmd", "@\""+strings.Join(words, `" "`)+"\"\r\n"
	}
	// No child may be forked while the file is open, or it could not be executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return name, os.WriteFile(filepath.Join(dir, name), []byte(script), 0o700)
}
