package trace

import (
	"errors"
	"math"
)

// Record is one line of JSON in a request's File. Beside its Origin, it has only the fields that it speaks of.
type Record struct {
	Version int
	Origin

	Options *Options `json:",omitempty"`
	Moves   *Moves   `json:",omitempty"`
	// Pilots has the moves that were made to find temperatures, which Moves leaves out.
	Pilots *Moves `json:",omitempty"`
	// Cooling has a Moment for each percent of an anneal.
	Cooling *Cooling `json:",omitempty"`
	// Steps describes those of tabu search, and Breeding the children of genetic search.
	Steps    *Steps    `json:",omitempty"`
	Breeding *Breeding `json:",omitempty"`
	// Depths describes the widest pass of a beam search.
	Depths   []Depth   `json:",omitempty"`
	Verified *Verified `json:",omitempty"`
	Frame    *Frame    `json:",omitempty"`
	// Curve goes on from that of the search's earlier records.
	Curve []Step `json:",omitempty"`
	// Fault is a finding of the checker, and Slip a method that misses an optional ability. Both are for people to read.
	Fault string `json:",omitempty"`
	Slip  string `json:",omitempty"`
	End   *End   `json:",omitempty"`
}

// Search is the number of a place in the program that starts a search.
type Search int32

// Origin says where in the program's work a record comes from.
type Origin struct {
	// Search numbers the places in the program that start a search, from 1 in order of first use. Zero means the program itself.
	Search Search `json:",omitempty"`
	// Name is the function that is called there, such as Anneal, and Site the file and line.
	Name string `json:",omitempty"`
	Site string `json:",omitempty"`
	// Given is the name that the program gave the search, and State the type that it works on.
	Given string `json:",omitempty"`
	State string `json:",omitempty"`
	// Turn counts the turns that have passed: the answers flushed, or the calls of Run.Turn after the first.
	Turn int `json:",omitempty"`
}

// String returns the search's name and place.
func (o Origin) String() string {
	if o.Given != "" {
		return o.Given + " at " + o.Site
	}
	return o.Name + " at " + o.Site
}

// Options is what a search was given or chose. A field that it does not have is zero.
type Options struct {
	Temperatures *Temperatures `json:",omitempty"`
	Population   int           `json:",omitempty"`
	Children     int           `json:",omitempty"`
	Width        int           `json:",omitempty"`
	// StoppedBreeding is the share of its budget at which a genetic search went on with one member.
	StoppedBreeding *float64   `json:",omitempty"`
	Network         NetworkUse `json:",omitempty"`
}

// NetworkUse says how a game's search stands with a network. Empty means that none was asked for.
type NetworkUse string

// A network that is unused was asked for by eval=net, and handed to no search.
const (
	NetworkInUse  NetworkUse = "in use"
	NetworkEmpty  NetworkUse = "empty"
	NetworkStale  NetworkUse = "stale"
	NetworkUnused NetworkUse = "unused"
)

// Trouble says what is wrong, in words for the user, or nothing.
func (u NetworkUse) Trouble() string {
	switch u {
	case NetworkEmpty:
		return "there is no network yet, so Evaluate is used; `yaki game train .` makes one"
	case NetworkStale:
		return "the network was trained on other features or rules; repeat `yaki game train .`"
	case NetworkUnused:
		return "eval=net is set, but the search is given no network; embed network.txt, and set Options.Evaluation to game.Network of it"
	}
	return ""
}

// Temperatures says between what an anneal cooled.
type Temperatures struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	// Automatic says that the search chose the start.
	Automatic bool `json:"automatic"`
	// Anneal names an anneal that was given no temperatures, and Stride is its yardstick if it has tuned ones.
	Anneal string  `json:"anneal,omitempty"`
	Stride float64 `json:"stride,omitempty"`
	// Stale says that its tuned temperatures did not suit that stride.
	Stale bool `json:"stale,omitempty"`
	// Search is what the tools call the search.
	Search string `json:"search,omitempty"`
}

// Fill takes from another what is still zero.
func (o *Options) Fill(from Options) {
	if o.Temperatures == nil {
		o.Temperatures = from.Temperatures
	}
	if o.Population == 0 {
		o.Population, o.Children = from.Population, from.Children
	}
	if o.StoppedBreeding == nil {
		o.StoppedBreeding = from.StoppedBreeding
	}
	if o.Width == 0 {
		o.Width = from.Width
	}
	if o.Network == "" {
		o.Network = from.Network
	}
}

// Moves sums up moves by their kind.
type Moves struct {
	Kinds []Kind
	// Illegal counts the draws that gave no move.
	Illegal int64
}

// Kind sums up one kind of move.
type Kind struct {
	Name               string
	Proposed, Accepted int64
	// Better and Worse count the accepted moves that raised and lowered the score, and
	// Gained and Lost add them up.
	Better, Worse int64
	Gained, Lost  float64
	// Nanos is the time of the moves that were Timed.
	Timed int64
	Nanos float64
}

// MaxKinds bounds the rows, since a Kind method that prints the whole move would make one for each.
const MaxKinds = 64

// Kind returns the counts of a kind, which stay valid until another is added.
func (m *Moves) Kind(name string) *Kind {
	for i := range m.Kinds {
		if m.Kinds[i].Name == name {
			return &m.Kinds[i]
		}
	}
	if len(m.Kinds) < MaxKinds {
		m.Kinds = append(m.Kinds, Kind{Name: name})
	} else if len(m.Kinds) == MaxKinds {
		m.Kinds = append(m.Kinds, Kind{Name: "further kinds"})
	}
	return &m.Kinds[len(m.Kinds)-1]
}

// Add adds other counts to these.
func (m *Moves) Add(more *Moves) {
	m.Illegal += more.Illegal
	for _, k := range more.Kinds {
		sum := m.Kind(k.Name)
		sum.Proposed += k.Proposed
		sum.Accepted += k.Accepted
		sum.Better += k.Better
		sum.Worse += k.Worse
		sum.Gained = Bounded(sum.Gained + k.Gained)
		sum.Lost = Bounded(sum.Lost + k.Lost)
		sum.Timed += k.Timed
		sum.Nanos += k.Nanos
	}
}

// Cooling is the course of an anneal.
type Cooling [100]Moment

// Moment sums up batches of moves. Scores and temperatures are sums over the batches too.
type Moment struct {
	Batches, Moves, Accepted, Worse int64
	Score, Temp                     float64
}

// Add adds further batches.
func (m *Moment) Add(more Moment) {
	m.Batches += more.Batches
	m.Moves += more.Moves
	m.Accepted += more.Accepted
	m.Worse += more.Worse
	m.Score = Bounded(m.Score + more.Score)
	m.Temp = Bounded(m.Temp + more.Temp)
}

// Steps sums up steps of tabu search.
type Steps struct {
	// Escapes counts the times that the search left a circle by random moves.
	Steps, Escapes int64
	// Tenure is a sum over the steps.
	Tenure float64
}

// Add adds further steps.
func (s *Steps) Add(more Steps) {
	s.Steps += more.Steps
	s.Escapes += more.Escapes
	s.Tenure += more.Tenure
}

// Breeding is the course of a genetic search, in tenths of its budget.
type Breeding [10]Brood

// Brood sums up children. Distances and temperatures are sums too.
type Brood struct {
	// Survivors counts the children that entered the population, and Annealed those that were improved so.
	Children, Survivors, Annealed int64
	// Measured counts the children whose parents had a Distance.
	Measured       int64
	Distance, Temp float64
}

// Add adds further children.
func (b *Brood) Add(more Brood) {
	b.Children += more.Children
	b.Survivors += more.Survivors
	b.Annealed += more.Annealed
	b.Measured += more.Measured
	b.Distance = Bounded(b.Distance + more.Distance)
	b.Temp = Bounded(b.Temp + more.Temp)
}

// Depth describes the states that a beam kept at one depth.
type Depth struct {
	Width int
	// Offered counts the steps above the floor, and Duplicates those dropped by hash.
	Offered, Duplicates int
	// Parents counts the states that have a surviving child.
	Parents int
}

// Wider returns the pass that has kept more states.
func Wider(a, b []Depth) []Depth {
	lead := 0
	for _, depth := range a {
		lead += depth.Width
	}
	for _, depth := range b {
		lead -= depth.Width
	}
	if lead < 0 {
		return b
	}
	return a
}

// Frame is a moment of a search.
type Frame struct {
	// Cause says why it was taken, and Name is what the solver calls one that it has Added.
	Cause    Cause  `json:",omitempty"`
	Name     string `json:",omitempty"`
	Progress float64
	// Score is the search's own, in which higher is better. In the last frame it is the solver's.
	Score float64
	// Temp is that of a local search. Depth and Width are a beam's.
	Temp         float64
	Depth, Width int
	// Output is the solution as it is printed, and Picture as it draws itself.
	Output, Picture string
	// Partial says that the output is only what the solver has written so far.
	Partial bool
	// Unscored marks a frame for which neither a search nor the solver states a score.
	Unscored bool
	// Infeasible marks a state that its Judge refuses, and Calibrating one of the pilots. Phase names the search.
	Infeasible, Calibrating bool
	Phase                   string `json:"-"`
	// Turn is that of its record.
	Turn int `json:"-"`
	// Fault says why printing or drawing failed.
	Fault string
}

// Cause is a reason to take a frame.
type Cause string

// The causes. A library that knows none of them gives each frame the first.
const (
	Searching Cause = ""
	Answered  Cause = "answered"
	Added     Cause = "added"
	Ended     Cause = "ended"
)

// Verified counts the moves that the checker found right, in all and of each kind.
type Verified struct {
	Moves int64
	Kinds map[string]int64
}

// End is the last record of a solver that has neither crashed nor been killed.
type End struct {
	Iters int64
	// Seconds is the time that solving took, and Waited the part of it that was spent waiting for input.
	Seconds, Waited float64
	// Score is nil if the solver states none.
	Score *float64
	// Reached is the score of the search that ended last, in which higher is better.
	Reached *float64 `json:",omitempty"`
	// OnTarget says that the run ended early, as a search had reached the request's Target.
	OnTarget bool `json:",omitempty"`
	// Unread names the parameters that the solver never looked at.
	Unread []string `json:",omitempty"`
	// Allocs counts the objects put on the heap, in the mode Count.
	Allocs uint64
	// Failure is empty if all went well. Otherwise Message tells people of it.
	Failure Failure `json:",omitempty"`
	Message string  `json:",omitempty"`
	// File and Line are where a BadInput is at fault. An empty File means standard input.
	File string `json:",omitempty"`
	Line int    `json:",omitempty"`
}

// Failure is why a solver gave no answer.
type Failure string

// The kinds of failure.
const (
	BadRequest Failure = "request"
	BadInput   Failure = "input"
	Unsolved   Failure = "unsolved"
	Other      Failure = "other"
)

// ErrNoSolution is the error that is told as Unsolved.
var ErrNoSolution = errors.New("the search found no complete, feasible solution")

// Bounded keeps a number within what JSON can hold.
func Bounded(x float64) float64 {
	const largest = 1e300
	if math.IsNaN(x) {
		return 0
	}
	return max(-largest, min(x, largest))
}
