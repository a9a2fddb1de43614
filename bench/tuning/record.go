package tuning

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/subject"
)

// line is one of a tuning's record: an attempt with its case, or what the search chose for an automatic parameter.
type line struct {
	Attempt   *attemptKey   `json:"attempt,omitempty"`
	Case      *history.Case `json:"case,omitempty"`
	Automatic *automaticKey `json:"automatic,omitempty"`
	Chosen    float64       `json:"chosen,omitempty"`
}

// attemptKey has all that tells one attempt of a record from another.
type attemptKey struct {
	// Set is the assignments, with spaces between them.
	Set    string `json:"set"`
	Seed   uint64 `json:"seed"`
	Input  string `json:"input"`
	Random uint64 `json:"random"`
	// Terms is what the input's table says, beside its best score.
	Terms string `json:"terms,omitempty"`
	// Full says that it had the solver's own budget in place of the tuning's.
	Full bool `json:"full,omitempty"`
}

type automaticKey struct {
	Param string `json:"param"`
	Class string `json:"class,omitempty"`
}

// record is what a tuning need not find out again.
type record struct {
	*history.Journal[line]
	cases  map[attemptKey]history.Case
	chosen map[automaticKey]float64
}

func (t *Tuner) openRecord(store history.Store, name string) (*record, error) {
	journal, err := history.OpenTyped(store, name, t.lineOfFormat1)
	if err != nil {
		return nil, err
	}
	r := &record{journal, map[attemptKey]history.Case{}, map[automaticKey]float64{}}
	for _, l := range journal.Lines {
		r.learn(l)
	}
	return r, nil
}

func (r *record) learn(l line) {
	if l.Attempt != nil && l.Case != nil {
		r.cases[*l.Attempt] = *l.Case
	}
	if l.Automatic != nil {
		r.chosen[*l.Automatic] = l.Chosen
	}
}

func (r *record) add(l line) error {
	r.learn(l)
	return r.Append(l)
}

func (t *Tuner) keyOf(a subject.Attempt) attemptKey {
	key := attemptKey{Set: strings.Join(a.Set, " "), Seed: a.Input.Seed, Input: a.Input.Hash, Random: *a.Random, Full: a.Budget != t.base.Budget}
	if facts := a.Input.Facts; facts.Line != "" {
		key.Terms = fmt.Sprint(facts.TimeLimit, facts.Set.List(), facts.Columns.List())
	}
	return key
}

// In format 1, each line was a case whose label said what it stood for.
var (
	attemptLabel   = regexp.MustCompile(`^\[(.*)\] (\d+) (\w+) (\d+)$`)
	automaticLabel = regexp.MustCompile(`^automatic ([^\[]+)\[.*\](.*)$`)
)

func (t *Tuner) lineOfFormat1(c history.Case) (line, error) {
	if match := automaticLabel.FindStringSubmatch(c.Label); match != nil && c.Score != nil {
		return line{Automatic: &automaticKey{Param: match[1], Class: match[2]}, Chosen: *c.Score}, nil
	}
	match := attemptLabel.FindStringSubmatch(c.Label)
	if match == nil {
		return line{}, fmt.Errorf("%.80q names no attempt", c.Label)
	}
	key := attemptKey{Set: match[1], Input: match[3]}
	key.Seed, _ = strconv.ParseUint(match[2], 10, 64) // they were printed from such numbers
	key.Random, _ = strconv.ParseUint(match[4], 10, 64)
	// Only a tuning at a short time was confirmed at the full budget.
	key.Full = key.Random >= confirmingSeeds && t.base.Iters == 0 && t.base.Time > 0 && t.Facts.Budget >= budgetMatters*t.base.Time
	c.Seed, c.Label = key.Seed, ""
	return line{Attempt: &key, Case: &c}, nil
}
