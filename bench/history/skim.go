package history

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"slices"
)

// Brief is what a standing needs of a case.
type Brief struct {
	// Score is NaN for a failure.
	Score   float64
	Seconds float32
	// Input indexes Skimmed.Inputs.
	Input int32
}

// SkimmedRun is a header with its cases in brief.
type SkimmedRun struct {
	Header
	Briefs []Brief
	// Tries counts those of all its cases.
	Tries int
}

// Skimmed is a whole history in brief.
type Skimmed struct {
	// Runs are oldest first.
	Runs []SkimmedRun
	// Inputs holds the Key of each input that any run has.
	Inputs []string
}

// Cases appends a run's cases to a list, with only their input, score and time.
func (s Skimmed) Cases(run SkimmedRun, list []Case) []Case {
	for i := range run.Briefs {
		brief := &run.Briefs[i]
		c := Case{Input: s.Inputs[brief.Input], Seconds: float64(brief.Seconds)}
		if !math.IsNaN(brief.Score) {
			c.Score = &brief.Score
		}
		list = append(list, c)
	}
	return list
}

// Skim reads all runs in brief. One that cannot be read is passed to skip.
func (s Store) Skim(skip func(error)) (all Skimmed) {
	numbers := map[string]int32{}
	for _, path := range s.records() {
		var header Header
		run, err := summaryOf(path)
		if err == nil {
			err = json.Unmarshal(run.Header, &header)
		}
		if errors.Is(err, fs.ErrNotExist) { // it has just been removed
			continue
		} else if err != nil {
			skip(err)
			continue
		}
		briefs := make([]Brief, len(run.Inputs))
		for i, input := range run.Inputs {
			number, known := numbers[input]
			if !known {
				number = int32(len(all.Inputs))
				numbers[input] = number
				all.Inputs = append(all.Inputs, input)
			}
			briefs[i] = Brief{run.Scores[i], run.Seconds[i], number}
		}
		all.Runs = append(all.Runs, SkimmedRun{header, briefs, run.Tries})
	}
	slices.SortStableFunc(all.Runs, func(a, b SkimmedRun) int { return a.Started.Compare(b.Started) })
	return all
}
