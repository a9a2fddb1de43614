package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/runner"
	"github.com/yaki/yaki/bench/internal/tuner"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/probe"
)

const (
	// An automatic parameter is searched within this factor of what the search chose.
	automaticReach = 20
	// A run of this many iterations shows which option a parameter is passed to.
	markerIters = 2000
)

func isAutomatic(p tuner.Param) bool {
	return p.Default == 0 && (p.Kind == "log" && !p.AllowsZero || p.Kind == "int" && p.Min == 0 && p.Log)
}

// centreAutomatic narrows the range of each parameter whose default leaves the choice to the
// search. The choices go on record, so that a tuning that is taken up again has the same ranges.
func (t *tuning) centreAutomatic(ctx context.Context, input runner.Input) error {
	var chosen map[string]float64
	for i, p := range t.params {
		if !isAutomatic(p) {
			continue
		}
		label := fmt.Sprint("automatic ", p.Name, t.base.Set)
		if _, known := t.known[label]; !known {
			if chosen == nil {
				chosen = t.measureAutomatic(ctx, input)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			value := chosen[p.Name]
			t.known[label] = Case{Label: label, Seed: uint64(len(t.known)), Verdict: history.Accepted, Score: &value}
			if err := t.journal.Append(t.known[label]); err != nil {
				return err
			}
		}
		value := *t.known[label].Score
		low, high := max(p.Min, value/automaticReach), min(p.Max, value*automaticReach)
		if p.Kind == "int" {
			low, high = math.Ceil(low), math.Floor(high)
		}
		if low < high {
			t.params[i].Min, t.params[i].Max = low, high
			t.notice("%s is automatic, and the search chose %.3g; tuning it from %.3g to %.3g", p.Name, value, low, high)
		}
	}
	return nil
}

// measureAutomatic returns what the search chose in place of each automatic parameter. To learn
// which of its options is which parameter, a second run gives each a value that marks it.
func (t *tuning) measureAutomatic(ctx context.Context, input runner.Input) map[string]float64 {
	marked, markers := t.base, map[float64]string{}
	marked.Time, marked.Iters = 0, markerIters
	for i, p := range t.params {
		if !isAutomatic(p) {
			continue
		}
		marker := math.Sqrt(p.Min) * math.Sqrt(p.Max) * (1 + 1/float64(100+i))
		if p.Kind == "int" {
			marker = float64(7 + i)
		}
		markers[marker] = p.Name
		marked = with(marked, p.Name+"="+contest.FormatValue(p.Param, marker))
	}
	chosen, usual := map[string]float64{}, t.subject.optionsUsed(ctx, input, t.base)
	for option, value := range t.subject.optionsUsed(ctx, input, marked) {
		if name, ok := markers[value]; ok {
			chosen[name] = usual[option]
		}
	}
	return chosen
}

func (b *builtIn) optionsUsed(ctx context.Context, input runner.Input, settings runner.Settings) map[string]float64 {
	probe.Begin(false)
	_, _, _ = b.solve(ctx, input, settings, 0) // the tuning's own runs report any failure
	return probe.End(0, 0).Used
}

// folderOptionsUsed returns nothing for a solver that is not in Go, or has an older library.
func folderOptionsUsed(ctx context.Context, config *contest.Config, input runner.Input, settings runner.Settings) map[string]float64 {
	scratch, err := os.MkdirTemp("", "yaki-tune")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(scratch)
	program, err := gotool.Build(ctx, config.Dir, scratch)
	if err != nil {
		return nil
	}
	env := []string{probe.Variable + "=" + probe.CPU + ":" + scratch, "YAKI_THREADS=1", "YAKI_CHECK="}
	if settings.Iters > 0 {
		env = append(env, fmt.Sprint("YAKI_ITERS=", settings.Iters))
	} else if settings.Time > 0 {
		env = append(env, "YAKI_ITERS=", fmt.Sprint("YAKI_TIME=", settings.Time))
	}
	_, _, _ = gotool.Solver{Config: config, Program: program}.Run(ctx, input.Path, config.InCode(settings.Set), env...) // as above
	var record probe.Record
	if text, err := os.ReadFile(filepath.Join(scratch, probe.RecordFile)); err != nil || json.Unmarshal(text, &record) != nil {
		return nil
	}
	return record.Used
}
