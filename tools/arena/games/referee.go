package games

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver"
)

// refereePatience is how long a whole game may take, unless the Clock has a Timeout.
const refereePatience = 10 * time.Minute

// ruling is a referee's result, by seat.
type ruling struct {
	ranks  []int
	failed []bool
}

// refereeLog is the file that CodinGame's referees write.
type refereeLog struct {
	Scores    map[string]int      `json:"scores"`
	Errors    map[string][]string `json:"errors"`
	FailCause string              `json:"failCause"`
}

func (f *Folder) askReferee(ctx context.Context, s Sitting) (played Played, err error) {
	scratch, err := os.MkdirTemp("", "yaki-referee")
	if err != nil {
		return played, err
	}
	defer os.RemoveAll(scratch)
	values, chance := contest.SeedValues(s.Seed), solver.NewRand(s.Chance)
	values["log"] = filepath.Join(scratch, "log.json")
	errorFile := func(seat int) string { return filepath.Join(scratch, fmt.Sprint("errors", seat)) }
	for seat, entrant := range s.Seats {
		name := fmt.Sprint("p", seat+1)
		if values[name], err = entrant.Bot.launcher(filepath.Join(scratch, name), errorFile(seat), chance.Uint64()); err != nil {
			return played, err
		}
	}
	var stdout, stderr process.Log
	limit := cmp.Or(s.Timeout, refereePatience)
	outcome, err := process.Run(ctx, process.Spec{Words: f.Referee.Fill(values), Dir: f.Dir, Stdout: &stdout, Stderr: &stderr, Timeout: limit})
	if err != nil {
		return played, fmt.Errorf("the referee: %w", err)
	}
	var log refereeLog
	if text, err := os.ReadFile(values["log"]); err == nil {
		_ = json.Unmarshal(text, &log) // a log of another kind still tells games apart
		played.Signature = history.Hash(fmt.Append(text, stdout.String(), uninformative(text, s.Seed)))
	}
	found, ok := readRuling(stdout.String(), log, len(s.Seats))
	if !ok {
		return played, refereeFailure(outcome, limit, s, strings.TrimSpace(stdout.String()+stderr.String()+log.FailCause))
	}
	played.Ranks = found.ranks
	for seat, failed := range found.failed {
		if failed {
			own, _ := os.ReadFile(errorFile(seat)) // an outside bot has none
			said := cmp.Or(string(own), strings.Join(log.Errors[strconv.Itoa(seat)], ""))
			reason := strings.TrimSuffix("the referee reports an error: "+cmp.Or(process.Printable(log.FailCause), process.Gist(stderr.String())), ": ")
			played.Faults = append(played.Faults, Fault{Player: seat, Reason: reason, LastWords: process.Gist(said)})
		}
	}
	return played, nil
}

// uninformative returns the seed if a log has no moves, so that equal scores are not taken for equal games.
func uninformative(log []byte, seed uint64) uint64 {
	var moves struct{ Outputs json.RawMessage }
	if json.Unmarshal(log, &moves) == nil && len(moves.Outputs) > 0 {
		return 0
	}
	return seed
}

func refereeFailure(outcome process.Outcome, limit time.Duration, s Sitting, said string) error {
	const shownBytes = 2000
	cause := fmt.Sprintf(`printed neither an integer a line for %d players, nor {"ranks":[…]}`, len(s.Seats))
	if outcome.TimedOut {
		cause = fmt.Sprint("did not end within ", limit)
	} else if outcome.Failure != "" {
		cause = "ended with " + outcome.Failure
	}
	return errors.New(strings.TrimSuffix(fmt.Sprintf("on seed %d the referee %s:\n%s", s.Seed, cause, said[max(0, len(said)-shownBytes):]), ":\n"))
}

// launcher returns what a referee starts: one word, since referees split commands in different ways.
func (b *Bot) launcher(path, errorFile string, seed uint64) (string, error) {
	if b.Verbatim != "" {
		return b.Verbatim, nil
	}
	spec := b.spec(withSeed(seed))
	if runtime.GOOS == "windows" {
		script := "@echo off\r\ncd /d \"" + spec.Dir + "\"\r\nset \"" + strings.Join(spec.Env, "\"\r\nset \"") + "\"\r\n"
		script += `"` + strings.Join(spec.Words, `" "`) + `" 2>>"` + errorFile + "\"\r\n"
		return path + ".cmd", os.WriteFile(path+".cmd", []byte(script), 0o700)
	}
	command := contest.Command(slices.Concat([]string{"env"}, spec.Env, spec.Words))
	script := fmt.Sprintf("#!/bin/sh\ncd %s && exec %s 2>>%s\n", contest.Command{spec.Dir}, command, contest.Command{errorFile})
	return path, os.WriteFile(path, []byte(script), 0o700)
}

// readRuling understands the formats of psyleague, cgarena and cg-brutaltester.
func readRuling(output string, log refereeLog, seats int) (ruling, bool) {
	if found, ok := readRanks(output, seats); ok {
		return found, true
	}
	var scores, run []int
	for line := range strings.Lines(output) {
		numbers, ok := integers(line)
		if !ok {
			run = nil
		}
		run = append(run, numbers...)
		if len(run) >= seats {
			scores = run[len(run)-seats:]
		}
	}
	if scores == nil && len(log.Scores) == seats {
		for seat := range seats {
			scores = append(scores, log.Scores[strconv.Itoa(seat)])
		}
	}
	var found ruling
	for _, score := range scores {
		found.ranks = append(found.ranks, -max(score, -1))
		found.failed = append(found.failed, score < 0)
	}
	return found, scores != nil
}

func integers(line string) (numbers []int, ok bool) {
	for word := range strings.FieldsSeq(line) {
		number, err := strconv.Atoi(word)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// readRanks takes the last JSON object with a rank for each seat.
func readRanks(output string, seats int) (found ruling, ok bool) {
	for at := strings.LastIndex(output, "{"); at >= 0; at = strings.LastIndex(output[:at], "{") {
		var result struct {
			Ranks  []int
			Errors []json.RawMessage
		}
		if json.NewDecoder(strings.NewReader(output[at:])).Decode(&result) != nil || len(result.Ranks) != seats {
			continue
		}
		for _, mark := range result.Errors[:min(seats, len(result.Errors))] {
			found.failed = append(found.failed, !slices.Contains([]string{"0", "false", "null", `""`}, string(mark)))
		}
		found.ranks = result.Ranks
		return found, true
	}
	return found, false
}
