package referees

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
)

var statedSeed = regexp.MustCompile(`(?m)^seed=(-?\d+)\s*$`)

// start runs a referee that starts the bots itself.
func (r *Referee) start(ctx context.Context, g Game) (result Result, err error) {
	scratch, named, err := r.makeScratch()
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(scratch)
	values := contest.SeedValues(g.Seed)
	values["log"] = filepath.Join(named, logFile)
	bots := make([]process.Supervised, len(g.Bots))
	for seat, spec := range g.Bots {
		name := fmt.Sprint("p", seat+1)
		if bots[seat], err = process.Supervise(spec, filepath.Join(scratch, name+"-files")); err != nil {
			return result, err
		}
		launcher, err := writeLauncher(scratch, name, bots[seat].Words)
		if err != nil {
			return result, err
		}
		values[name] = filepath.Join(named, launcher)
	}
	var stdout, stderr process.Log
	spec := r.Place.Spec(r.Command.Fill(values))
	spec.Stdout, spec.Stderr, spec.Timeout = &stdout, &stderr, g.GameLimit
	spec.Linger = func() {
		if _, err := readRuling(stdout.String(), r.Output, readLog(scratch), len(bots)); err != nil {
			for _, bot := range bots {
				bot.Await() // one that does not end now has hung
			}
		}
	}
	outcome, err := process.Run(ctx, spec)
	if err != nil {
		return result, fmt.Errorf("the referee: %w", err)
	}
	for _, bot := range bots {
		result.Bots = append(result.Bots, Transcript{bot.Report(), bot.Dialogue()})
	}
	log := readLog(scratch)
	found, err := readRuling(stdout.String(), r.Output, log, len(bots))
	switch {
	case err == nil:
		result.take(found, log, process.Gist(stderr.String()))
	case !errors.Is(err, errNoRuling):
		return result, usage.Mistake(err)
	default:
		result.blameFailedBots()
		if len(result.Faults) == 0 {
			return result, failureOf(outcome, g, strings.TrimSpace(stdout.String()+stderr.String()+log.FailCause))
		}
		result.demote(len(bots))
	}
	result.addLastWords()
	if stated := statedSeed.FindStringSubmatch(strings.Join(log.Input, "\n") + "\n" + stdout.String()); stated != nil {
		result.IgnoresSeed = stated[1] != fmt.Sprint(g.Seed)
	}
	return result, nil
}

// makeScratch makes a folder, and returns it with a name that has no space, at which a referee would split a command.
func (r *Referee) makeScratch() (dir, named string, err error) {
	if !strings.ContainsAny(os.TempDir(), " \t") {
		dir, err = os.MkdirTemp("", "yaki-referee")
		return dir, dir, err
	}
	dir, err = os.MkdirTemp(r.Place.Dir, safefile.PartialPrefix)
	return dir, filepath.Base(dir), err
}

func (r *Result) take(found ruling, log refereeLog, said string) {
	r.Ranks = found.ranks
	if len(log.Outputs) > 0 {
		r.Signature = history.Hash(fmt.Append(log.Outputs, found.ranks))
	}
	for seat, failed := range found.failed {
		if failed {
			reason := strings.TrimSuffix("the referee reports an error: "+cmp.Or(log.reasonFor(seat), said), ": ")
			r.Faults = append(r.Faults, Fault{seat, reason, process.Gist(strings.Join(log.Errors[strconv.Itoa(seat)], ""))})
		}
	}
}

// blameFailedBots looks for a bot that has brought the referee down: one that crashed while it was still
// listened to, or the one that owed an answer and gave none.
func (r *Result) blameFailedBots() {
	var silent, fallenSilent []int
	for seat, bot := range r.Bots {
		turns := process.Turns(bot.Dialogue)
		owesAnswer := len(turns) > 0 && turns[len(turns)-1].Out == ""
		switch {
		case bot.Ended && bot.Abandoned: // the referee went first
		case bot.Ended && bot.Failure != "":
			r.blame(seat, "crash: the program ended with "+bot.Failure)
		case owesAnswer && (len(turns) > 1 || bot.Ended):
			fallenSilent = append(fallenSilent, seat)
		case owesAnswer: // it may have had only the lines that open a game
			silent = append(silent, seat)
		}
	}
	if len(fallenSilent) > 0 {
		silent = fallenSilent
	}
	r.IsSurmised = len(r.Faults) == 0 && len(silent) == 1
	if r.IsSurmised && r.Bots[silent[0]].Ended {
		r.blame(silent[0], "crash: the program ended without an answer")
	} else if r.IsSurmised {
		r.blame(silent[0], "time-out: it did not answer, and the referee ended with no result")
	}
}

func failureOf(outcome process.Outcome, g Game, said string) Failure {
	const shownBytes = 2000
	cause := fmt.Sprintf(`printed neither an integer a line for %d players, nor {"ranks":[…]}`, len(g.Bots))
	if outcome.TimedOut {
		cause = fmt.Sprint("did not end within ", g.GameLimit)
	} else if outcome.Failure != "" {
		cause = "ended with " + outcome.Failure
	}
	message := fmt.Sprintf("on seed %d the referee %s:\n%s", g.Seed, cause, said[max(0, len(said)-shownBytes):])
	return Failure{errors.New(strings.TrimSuffix(message, ":\n")), outcome.TimedOut}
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
