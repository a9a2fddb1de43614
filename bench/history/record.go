// Package history stores runs. A run is a folder under .yaki/runs whose
// run.jsonl has a header line and then a line for each finished case.
package history

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/yaki/yaki/solver/trace"
)

// Format is the version of run.jsonl that this build writes.
const Format = 1

// Verdicts, as judges name them.
const (
	Accepted     = "AC"
	WrongAnswer  = "WA"
	TimeExceeded = "TLE"
	MemExceeded  = "MLE"
	RuntimeError = "RE"
)

// Header describes a run.
type Header struct {
	Format   int       `json:"format"`
	Name     string    `json:"name"`
	Started  time.Time `json:"started"`
	Minimize bool      `json:"minimize"`
	// Seeds are those first asked for, as in 0..99.
	Seeds string `json:"seeds"`
	// Set holds the parameters given, as name=value.
	Set []string `json:"set,omitempty"`
	// Solver is the command, in which {source} stands for the run's snapshot, and
	// Env is what was added to its environment.
	Solver    []string `json:"solver"`
	Env       []string `json:"env,omitempty"`
	TimeLimit float64  `json:"time_limit"`
	// Repeats is how many solver seeds each input gets, if more than one.
	Repeats int `json:"repeats,omitempty"`
	// Fingerprint is a hash of the source and the settings.
	Fingerprint string `json:"fingerprint"`
	// Parts has a hash of each thing that results depend on, under the name that a message gives it.
	Parts  map[string]string `json:"parts,omitempty"`
	Note   string            `json:"note,omitempty"`
	Commit string            `json:"commit,omitempty"`
	Dirty  bool              `json:"dirty,omitempty"`
}

// The parts that decide what a solution scores, and not which solution is found.
const (
	ScorerPart = "the scorer"
	TesterPart = "the tester"
	// SettingsPart is the parameters and the budget.
	SettingsPart = "the settings"
	// CommandPart is the solver's words with the files that they name.
	CommandPart = "the solver's command"
)

// Changes names what differs between two runs' makings, of the parts given or else of all. Of a run
// that was stored without its parts, only the fingerprint is known.
func (h Header) Changes(other Header, only ...string) (changes []string) {
	if h.Parts != nil && other.Parts != nil {
		names := slices.AppendSeq(slices.Collect(maps.Keys(h.Parts)), maps.Keys(other.Parts))
		slices.Sort(names)
		changes = slices.DeleteFunc(slices.Compact(names), func(name string) bool {
			return h.Parts[name] == other.Parts[name] || len(only) > 0 && !slices.Contains(only, name)
		})
	}
	if len(changes)+len(only) == 0 && h.Fingerprint != other.Fingerprint {
		return []string{"the source or the settings"}
	}
	return changes
}

// ScoredLike reports whether two runs have their scores from the same tools, as far as is known.
func (h Header) ScoredLike(other Header) bool {
	return h.Parts == nil || other.Parts == nil || h.Parts[ScorerPart] == other.Parts[ScorerPart] && h.Parts[TesterPart] == other.Parts[TesterPart]
}

// CountsIterations reports whether the solver's budget is in iterations, and not in time.
func (h Header) CountsIterations() bool {
	request, _ := trace.ParseRequest(h.Env) // a solver refuses what cannot be read
	return request.Iters > 0
}

// Case is the outcome on one input.
type Case struct {
	Seed    uint64 `json:"seed"`
	Verdict string `json:"verdict"`
	// Score is nil unless the verdict is AC.
	Score     *float64 `json:"score"`
	Seconds   float64  `json:"seconds"`
	MemoryKiB int64    `json:"memory_kib"`
	// Input is a hash of the input's content, and Label its name if not a seed.
	Input string `json:"input"`
	Label string `json:"label,omitempty"`
	// Message says why a case failed.
	Message  string            `json:"message,omitempty"`
	Iters    int64             `json:"iters,omitempty"`
	Features map[string]string `json:"features,omitempty"`
	// OwnScore is what the solver said of an answer that a tool has scored, and SearchScore what its last search reached.
	OwnScore    *float64 `json:"own_score,omitempty"`
	SearchScore *float64 `json:"search_score,omitempty"`
	// Temperatures holds those of each anneal.
	Temperatures []trace.Temperatures `json:"temperatures,omitempty"`
	// Repeats has the score of each of the solver's seeds, or null, if it had several. Score is then their mean.
	Repeats []*float64 `json:"repeats,omitempty"`
	// Remark is what a tool said beside the score of a case that is AC.
	Remark string `json:"remark,omitempty"`
	// Unread names the parameters that the solver never looked at. Only tunings keep it.
	Unread []string `json:"unread,omitempty"`
	// Host is the worker that ran the case, in a run over several machines.
	Host string `json:"host,omitempty"`
	// Raced is set when a race asked for the case.
	Raced bool `json:"raced,omitempty"`
}

// Name is the case's label, or else its seed.
func (c Case) Name() string { return cmp.Or(c.Label, strconv.FormatUint(c.Seed, 10)) }

// Run is a header with its cases, in order of seed.
type Run struct {
	Header
	Cases []Case `json:"cases"`
}

// WasRaced reports whether a race added any of the cases.
func (r Run) WasRaced() bool {
	return slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Raced })
}
