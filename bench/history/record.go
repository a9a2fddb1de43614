// Package history stores runs. A run is a folder under .yaki/runs whose
// run.jsonl has a header line and then a line for each run of the solver.
package history

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/solver/trace"
)

const (
	// Format is the version of run.jsonl that this build writes.
	Format = 3
	// In formatOfCases, every kind of record had cases for its lines.
	formatOfCases = 1
)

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
	// Seeds are those asked for, as in 0..99, and Listed has the instances. They and Repeats may change later.
	Seeds  string    `json:"seeds"`
	Listed []Listing `json:"listed,omitempty"`
	// Table is the file of best scores, if one was named.
	Table string `json:"table,omitempty"`
	// Problem is the built-in problem that was solved, if it was not the folder's.
	Problem string `json:"problem,omitempty"`
	// Entrant is nil unless the run is part of a benchmark.
	Entrant *Entrant `json:"entrant,omitempty"`
	// Set holds the parameters given, as name=value.
	Set []string `json:"set,omitempty"`
	// Solver is the command, and Env what was added to its environment.
	Solver    []string `json:"solver"`
	Env       []string `json:"env,omitempty"`
	TimeLimit float64  `json:"time_limit"`
	// Asked is what the command was given, which wins over an input's table.
	Asked Conditions `json:"asked,omitzero"`
	// Repeats is how many solver seeds each input gets, if more than one.
	Repeats int `json:"repeats,omitempty"`
	// Fingerprint is the stored program's.
	Fingerprint string `json:"fingerprint"`
	// Parts names the scorer and the tester. Versions of them that give the same scores have the same name.
	Parts map[string]string `json:"parts,omitempty"`
	// Tools tells the very version. It is zero for a run of format 1.
	Tools Tools `json:"tools,omitzero"`
	// Mark is the score that these tools were seen to give to nonsense, if any.
	Mark   *float64 `json:"mark,omitempty"`
	Note   string   `json:"note,omitempty"`
	Commit string   `json:"commit,omitempty"`
	Dirty  bool     `json:"dirty,omitempty"`
}

// Tools has hashes of all that may bear on a run's scores.
type Tools struct {
	// Scorer and Tester cover their commands with the files that those name, and Rules what yaki.toml says of their verdicts.
	Scorer string `json:"scorer"`
	Tester string `json:"tester"`
	Rules  string `json:"rules"`
	// Solver covers the files that the solver's commands name, and Others the rest but for its Go source.
	Solver string `json:"solver"`
	Others string `json:"others"`
}

// The keys of Header.Parts, as messages name them.
const (
	ScorerPart = "the scorer"
	TesterPart = "the tester"
)

// OtherTools names those by which two runs were scored differently, as far as is known. It is empty if there are none.
func (h Header) OtherTools(other Header) string {
	var parts []string
	for _, part := range []string{ScorerPart, TesterPart} {
		if h.Parts != nil && other.Parts != nil && h.Parts[part] != other.Parts[part] {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " or ")
}

// ScoredLike reports whether two runs have their scores from the same tools, as far as is known.
func (h Header) ScoredLike(other Header) bool { return h.OtherTools(other) == "" }

// CountsIterations reports whether the solver's budget is in iterations, and not in time.
func (h Header) CountsIterations() bool { return h.Request().Iters > 0 }

// Case is the outcome on one input.
type Case struct {
	Seed uint64 `json:"seed"`
	// Instance is the name of an input that is no seed's, and File is as in a Listing.
	Instance string `json:"instance,omitempty"`
	File     string `json:"file,omitempty"`
	// Repeat counts the input's tries from 0.
	Repeat  int    `json:"repeat,omitempty"`
	Terms   Terms  `json:"terms,omitzero"`
	Verdict string `json:"verdict"`
	// Score is nil unless the verdict is AC.
	Score     *float64 `json:"score"`
	Seconds   float64  `json:"seconds"`
	MemoryKiB int64    `json:"memory_kib"`
	// Input is a hash of the input's content.
	Input string `json:"input"`
	// Label is Instance, as a ranking's JSON calls it too. In a record of format 1 that is no run, it says what a line stood for.
	Label string `json:"label,omitempty"`
	// Message says why a case failed.
	Message  string            `json:"message,omitempty"`
	Iters    int64             `json:"iters,omitempty"`
	Features map[string]string `json:"features,omitempty"`
	// OwnScore is what the solver said of an answer that a tool has scored, and SearchScore what its last search reached.
	OwnScore    *float64 `json:"own_score,omitempty"`
	SearchScore *float64 `json:"search_score,omitempty"`
	// Curve is empty unless the solver has shown how it came to its score.
	Curve Curve `json:"curve,omitempty"`
	// Untargeted says that it was run again without its target, as a search had ended on that with a worse answer.
	Untargeted bool `json:"untargeted,omitempty"`
	// Temperatures holds those of each anneal.
	Temperatures []trace.Temperatures `json:"temperatures,omitempty"`
	// Repeats has the score of each of the solver's seeds, or null, if it had several. Score is then their mean.
	Repeats []*float64 `json:"repeats,omitempty"`
	// Remark is what a tool said beside the score of a case that is AC.
	Remark string `json:"remark,omitempty"`
	// Marked says that the tools gave it the score that they give to nonsense, and that yaki.toml does not say what that means.
	Marked bool `json:"marked,omitempty"`
	// Warnings are the solver's own.
	Warnings []string `json:"warnings,omitempty"`
	// Unread names the parameters that the solver never looked at. Only tunings and benchmarks keep it.
	Unread []string `json:"unread,omitempty"`
	// Host is the worker that ran the case, in a run over several machines.
	Host string `json:"host,omitempty"`
	// Raced is set when a race asked for the case.
	Raced bool `json:"raced,omitempty"`

	tries      []Case
	hasNoFiles bool
}

// Curve is the best score against time.
type Curve []Point

// Point is a time in seconds, and the score that was the best from then on.
type Point [2]float64

// Seconds returns the time.
func (p Point) Seconds() float64 { return p[0] }

// Score returns the score.
func (p Point) Score() float64 { return p[1] }

// Name is the case's instance, or else its seed.
func (c Case) Name() string { return cmp.Or(c.Instance, strconv.FormatUint(c.Seed, 10)) }

// Key is the same for cases whose scores compare. Seeds go by content. Instances go by name too, as one file may be several with other settings.
func (c Case) Key() string {
	if c.Instance == "" {
		return c.Input
	}
	return c.Input + "/" + c.Instance
}

// Title is Name for a sentence.
func (c Case) Title() string { return cmp.Or(c.Instance, "seed "+c.Name()) }

// TitleOfTry is Title with the repeat, unless that is the first.
func (c Case) TitleOfTry() string {
	if c.Repeat == 0 {
		return c.Title()
	}
	return fmt.Sprint(c.Title(), " in repeat ", c.Repeat)
}

// Run is a header with its cases, in Order.
type Run struct {
	Header
	Cases []Case `json:"cases"`
}

// WasRaced reports whether a race added any of the cases.
func (r Run) WasRaced() bool {
	return slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Raced })
}

// hashBytes is the length of the hashes in records.
const hashBytes = 12

// Hash identifies content.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:hashBytes])
}
