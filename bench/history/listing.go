package history

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/solver/trace"
)

// Listing is an input that a run has to do, with what is known of it. A seed has one only if a table speaks of it.
type Listing struct {
	// Name is as Case.Name gives it.
	Name string `json:"name"`
	// File is an instance's, relative to the contest folder if it lies near. Input is the hash of its content.
	File  string `json:"file,omitempty"`
	Input string `json:"input,omitempty"`
	// Best is the best known score.
	Best  *rounding.Number `json:"best,omitempty"`
	Terms Terms            `json:"terms,omitzero"`
}

// Terms are the settings that one input has, beyond those of its run.
type Terms struct {
	// Set holds parameters, as name=value.
	Set []string `json:"set,omitempty"`
	// Seconds is its budget, and Target the score at which its search ends.
	Seconds float64  `json:"seconds,omitempty"`
	Target  *float64 `json:"target,omitempty"`
}

// IsZero reports whether there are none.
func (t Terms) IsZero() bool { return len(t.Set) == 0 && t.Seconds == 0 && t.Target == nil }

// Equal reports whether a solver cannot tell the two apart.
func (t Terms) Equal(other Terms) bool {
	return slices.Equal(t.Assignments(), other.Assignments()) && reflect.DeepEqual(t.Target, other.Target)
}

// Assignments returns the parameters and the budget, as a table writes them.
func (t Terms) Assignments() []string {
	if t.Seconds == 0 {
		return t.Set
	}
	return append(slices.Clone(t.Set), fmt.Sprint(instances.TimeLimitName, "=", t.Seconds, "s"))
}

// Entrant says which algorithm of which benchmark a run is.
type Entrant struct {
	Benchmark string `json:"benchmark"`
	Algorithm string `json:"algorithm"`
	// Shared is what was asked of all the benchmark's algorithms.
	Shared Conditions `json:"shared"`
	// These say that the command named no algorithms, or no inputs, and so takes in new ones when it is repeated.
	TakesAllAlgorithms bool `json:"takes_all_algorithms,omitempty"`
	TakesFoldersInputs bool `json:"takes_folders_inputs,omitempty"`
	// Rival is the command of a program that is not the folder's solver.
	Rival string `json:"rival,omitempty"`
	// Params names all that the stored program has.
	Params []string `json:"params,omitempty"`
}

// Conditions are the settings of a command that runs many cases, as they were given.
type Conditions struct {
	// Set holds parameters, as name=value.
	Set []string `json:"set,omitempty"`
	// Time or Iters replaces the budget of a solver that is built on yaki.
	trace.Budget
	Clock trace.Clock `json:"clock,omitempty"`
	// Target ends each search at a score, and AimsAtBest at the best known one of its input.
	Target     *float64 `json:"target,omitempty"`
	AimsAtBest bool     `json:"aims_at_best,omitempty"`
}

// CountsProcessor reports whether budgets are in processor time.
func (c Conditions) CountsProcessor() bool { return c.Clock == trace.ProcessorClock }

// PlannedSeeds returns those that the run has to do.
func (h Header) PlannedSeeds() (seeds contest.Seeds) {
	_ = seeds.UnmarshalText([]byte(h.Seeds)) // if damaged, no seeds are owed
	return seeds
}

// Instances returns the listings that are no seed's.
func (h Header) Instances() []Listing {
	return slices.DeleteFunc(slices.Clone(h.Listed), func(listing Listing) bool { return listing.File == "" })
}

// PlannedCases counts the run's inputs.
func (h Header) PlannedCases() int { return len(h.PlannedSeeds()) + len(h.Instances()) }

// TriesEach is how many tries each input gets. Repeats may be zero for one.
func (h Header) TriesEach() int { return max(h.Repeats, 1) }

// Listings returns them by name.
func (h Header) Listings() map[string]Listing {
	byName := make(map[string]Listing, len(h.Listed))
	for _, listing := range h.Listed {
		byName[listing.Name] = listing
	}
	return byName
}

// Request returns what the run asks of a solver that is built on yaki.
func (h Header) Request() trace.Request {
	request, _ := trace.ParseRequest(h.Env) // a solver refuses what cannot be read
	return request
}

// Title is what tables call the run: a benchmark's algorithm, or else its name.
func (h Header) Title() string {
	if h.Entrant != nil {
		return h.Entrant.Algorithm
	}
	return h.Name
}

// IsOf reports whether the run is part of a benchmark.
func (h Header) IsOf(benchmark string) bool {
	return h.Entrant != nil && h.Entrant.Benchmark == benchmark
}
