package referees

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/contest"
)

// ruling is a referee's result, by seat.
type ruling struct {
	ranks  []int
	failed []bool
}

var errNoRuling = errors.New("no ruling")

// readRuling understands the formats of psyleague, cgarena and cg-brutaltester. reading is yaki.toml's referee_output.
func readRuling(output, reading string, log refereeLog, seats int) (found ruling, err error) {
	if found, ok := readRanks(output, seats); ok {
		return found, nil
	}
	numbers := lastNumbers(output, seats)
	switch {
	case numbers == nil && len(log.Scores) == seats:
		for seat := range seats {
			numbers = append(numbers, log.Scores[strconv.Itoa(seat)])
		}
	case numbers == nil:
		return found, errNoRuling
	case reading == "ranks":
		for _, flag := range numbers[seats:min(len(numbers), 2*seats)] {
			found.failed = append(found.failed, flag != 0)
		}
		found.ranks = numbers[:seats]
		return found, nil
	case reading == "" && len(numbers) > seats:
		return found, fmt.Errorf(`the referee printed %d numbers for %d players, %v; in %s write referee_output = "scores" if the last are their scores, `+
			`or "ranks" if the first are their ranks, with flags for errors after them`, len(numbers), seats, numbers, contest.FileName)
	}
	scores := numbers[len(numbers)-seats:]
	for _, score := range scores {
		found.ranks = append(found.ranks, -score)
		// Where all are below zero, they may be penalty points.
		found.failed = append(found.failed, score == -1 || score < 0 && slices.Max(scores) >= 0)
	}
	return found, nil
}

// lastNumbers returns the last run of lines that hold only integers, and enough of them.
func lastNumbers(output string, seats int) (found []int) {
	var run []int
	for line := range strings.Lines(output) {
		numbers, ok := integers(line)
		if !ok {
			run = nil
		}
		run = append(run, numbers...)
		if len(run) >= seats {
			found = run
		}
	}
	return found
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
