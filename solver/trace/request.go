// Package trace is the one channel between a solver and yaki's tools. A tool asks with a Request,
// which travels in the environment. The solver answers with a Description, or with a file of Records.
//
// Solvers need not call it.
package trace

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"
)

// Version is that of the records. The tools look into a solver only if it has theirs.
const Version = 1

// MaxThreads is the most threads that a solver can be asked to use.
const MaxThreads = 256

const (
	seedVariable     = "YAKI_SEED"
	timeVariable     = "YAKI_TIME"
	itersVariable    = "YAKI_ITERS"
	algoVariable     = "YAKI_ALGO"
	setVariable      = "YAKI_SET"
	classesVariable  = "YAKI_CLASSES"
	threadsVariable  = "YAKI_THREADS"
	memoryVariable   = "YAKI_MEMORY"
	checkVariable    = "YAKI_CHECK"
	statsVariable    = "YAKI_STATS"
	describeVariable = "YAKI_DESCRIBE"
	rulesVariable    = "YAKI_RULES"
	searchVariable   = "YAKI_SEARCH"
	traceVariable    = "YAKI_TRACE"
	openingVariable  = "YAKI_OPENING"
	annealsVariable  = "YAKI_ANNEALS"
	tapeVariable     = "YAKI_TAPE"

	clockVariable     = "YAKI_CLOCK"
	targetVariable    = "YAKI_TARGET"
	objectiveVariable = "YAKI_OBJECTIVE"
)

// Mode says what a solver records beyond its options and its end.
type Mode string

// Only Count and Verify slow a search down.
const (
	Plain Mode = ""
	// CPU, Heap and Execution write the runtime's profile of that kind.
	CPU       Mode = "cpu"
	Heap      Mode = "mem"
	Execution Mode = "trace"
	// Count counts moves, and samples the heap.
	Count Mode = "count"
	// Film takes frames.
	Film Mode = "film"
	// Verify counts the moves that the checker verifies, and ends a solver that hangs.
	Verify Mode = "verify"
)

// Budget is the part of a request that a bundle obeys too. Zero leaves the solver's own.
type Budget struct {
	Seed  uint64        `json:"seed,omitempty"`
	Time  time.Duration `json:"nanoseconds,omitempty"`
	Iters int64         `json:"iters,omitempty"`
}

// Request is all that a tool can ask of a solver.
type Request struct {
	Budget
	Clock Clock
	Aim
	// Set holds parameters, as name=value. A later one wins.
	Set     []string
	Classes []Class
	// Anneals has file:line=name for each anneal whose name depends on others in the source.
	Anneals []string
	Threads int
	// Memory is in bytes.
	Memory int
	// Check turns the checker on, and Stats prints the count of iterations.
	Check, Stats bool
	// Describe asks for a Description, and Rules for RulesReplies, in place of a solution.
	Describe, Rules bool
	// Search has a bot play until its first search, and from then on give RulesReplies with that search.
	Search bool
	// A bot makes its first OpeningMoves at random, by OpeningSeed.
	OpeningMoves int
	OpeningSeed  uint64
	// File takes the records of the Mode. Empty means that none are made.
	File string
	Mode Mode
	Tape Tape
}

// ProfileOf returns where a mode's profile goes, beside a file of records.
func ProfileOf(file string) string { return file + ".profile" }

// IsVariable reports whether NAME=value is part of a request.
func IsVariable(variable string) bool {
	switch name, _, _ := strings.Cut(variable, "="); name {
	case seedVariable, timeVariable, itersVariable, algoVariable, setVariable, classesVariable, threadsVariable,
		memoryVariable, checkVariable, statsVariable, describeVariable, rulesVariable, traceVariable, openingVariable, annealsVariable, tapeVariable,
		clockVariable, targetVariable, objectiveVariable, searchVariable:
		return true
	}
	return false
}

// Environ returns the variables, as NAME=value, for the fields that are not zero.
func (r Request) Environ() (env []string) {
	add := func(wanted bool, name, value string) {
		if wanted {
			env = append(env, name+"="+value)
		}
	}
	add(r.Seed > 0, seedVariable, fmt.Sprint(r.Seed))
	add(len(r.Set) > 0, setVariable, strings.Join(r.Set, ","))
	add(len(r.Classes) > 0, classesVariable, formatClasses(r.Classes))
	add(len(r.Anneals) > 0, annealsVariable, strings.Join(r.Anneals, ","))
	add(r.Time > 0, timeVariable, r.Time.String())
	add(r.Iters > 0, itersVariable, fmt.Sprint(r.Iters))
	add(r.Threads > 0, threadsVariable, fmt.Sprint(r.Threads))
	add(r.Memory > 0, memoryVariable, fmt.Sprint(r.Memory))
	add(r.Check, checkVariable, "1")
	add(r.Stats, statsVariable, "1")
	add(r.Describe, describeVariable, "1")
	add(r.Rules, rulesVariable, "1")
	add(r.Search, searchVariable, "1")
	add(r.OpeningMoves > 0, openingVariable, fmt.Sprint(r.OpeningMoves, r.OpeningSeed))
	add(r.File != "", traceVariable, string(r.Mode)+":"+r.File)
	add(r.Tape.File != "", tapeVariable, r.Tape.String())
	add(r.Clock == ProcessorClock, clockVariable, string(r.Clock))
	add(r.Minimize, objectiveVariable, "min")
	if r.Target != nil {
		add(true, targetVariable, strconv.FormatFloat(*r.Target, 'f', -1, 64))
	}
	return env
}

// ReadBudget reads the variables that a bundle obeys.
func ReadBudget(getenv func(name string) string) (budget Budget, err error) {
	if text := getenv(seedVariable); text != "" {
		if budget.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return budget, fmt.Errorf("%s must be a whole number, not %q", seedVariable, text)
		}
	}
	if text := getenv(itersVariable); text != "" {
		iters, _ := strconv.ParseFloat(text, 64)
		if !(iters >= 1 && iters < math.MaxInt64) {
			return budget, fmt.Errorf("%s must be a positive number, not %q", itersVariable, text)
		}
		budget.Iters = int64(iters)
	}
	if text := getenv(timeVariable); text != "" {
		budget.Time, _ = time.ParseDuration(text)
		if budget.Time <= 0 {
			return budget, fmt.Errorf("%s must be a positive time such as 2s, not %q", timeVariable, text)
		}
	}
	return budget, nil
}

// ReadRequest returns what this process is asked. With an error, the fields that could be read are still set.
func ReadRequest() (Request, error) { return readRequest(os.Getenv) }

// ParseRequest is the inverse of Environ. Of two variables with one name, the later counts.
func ParseRequest(env []string) (Request, error) {
	values := map[string]string{}
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		values[name] = value
	}
	return readRequest(func(name string) string { return values[name] })
}

func readRequest(getenv func(name string) string) (r Request, err error) {
	isOn := func(name string) bool { return getenv(name) != "" && getenv(name) != "0" }
	r.Check, r.Stats = isOn(checkVariable), isOn(statsVariable)
	r.Describe, r.Rules, r.Search = isOn(describeVariable), isOn(rulesVariable), isOn(searchVariable)
	mode, file, _ := strings.Cut(getenv(traceVariable), ":")
	r.Mode, r.File, r.Tape = Mode(mode), file, parseTape(getenv(tapeVariable))
	_, _ = fmt.Sscan(getenv(openingVariable), &r.OpeningMoves, &r.OpeningSeed) // only yaki sets it
	r.Set, r.Anneals = splitSet(getenv(setVariable)), splitSet(getenv(annealsVariable))
	if algo := getenv(algoVariable); algo != "" {
		r.Set = append(r.Set, "algo="+algo)
	}
	if text := getenv(threadsVariable); text != "" {
		r.Threads, _ = strconv.Atoi(text)
		if r.Threads < 1 || r.Threads > MaxThreads {
			return r, fmt.Errorf("%s must be from 1 to %d, not %q", threadsVariable, MaxThreads, text)
		}
	}
	if text := getenv(memoryVariable); text != "" {
		r.Memory, _ = strconv.Atoi(text)
		if r.Memory <= 0 {
			return r, fmt.Errorf("%s must be a positive number of bytes, not %q", memoryVariable, text)
		}
	}
	r.Minimize = getenv(objectiveVariable) == "min"
	if r.Target, err = parseTarget(getenv(targetVariable)); err != nil {
		return r, err
	}
	if r.Clock, err = ParseClock(getenv(clockVariable)); err != nil {
		return r, fmt.Errorf("%s: %w", clockVariable, err)
	}
	if r.Classes, err = parseClasses(getenv(classesVariable)); err != nil {
		return r, err
	}
	r.Budget, err = ReadBudget(getenv)
	return r, err
}

func splitSet(text string) (set []string) {
	for _, assignment := range strings.Split(text, ",") {
		if assignment != "" {
			set = append(set, assignment)
		}
	}
	return set
}
