package profile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver/trace"
)

// Move sums up a kind of move, over the counting pass.
type Move struct {
	Name     string `json:"name"`
	Proposed int64  `json:"proposed"`
	Accepted int64  `json:"accepted"`
	// Better, Equal and Worse split the accepted moves.
	Better int64 `json:"better"`
	Equal  int64 `json:"equal"`
	Worse  int64 `json:"worse"`
	// Gained and Lost add up the accepted moves that helped and harmed.
	Gained float64 `json:"gained"`
	Lost   float64 `json:"lost"`
	// Nanos is the mean time of one, or 0 if it was not timed.
	Nanos float64 `json:"nanos"`
	// GainPerMs is Gained less Lost, for each millisecond spent on this kind.
	GainPerMs float64 `json:"gain_per_ms"`
}

func describeKind(k trace.Kind) Move {
	m := Move{Name: k.Name, Proposed: k.Proposed, Accepted: k.Accepted, Better: k.Better, Worse: k.Worse, Gained: k.Gained, Lost: k.Lost}
	m.Equal = k.Accepted - k.Better - k.Worse
	if k.Timed > 0 && k.Nanos > 0 {
		const nanosPerMs = 1e6
		m.Nanos = k.Nanos / float64(k.Timed)
		m.GainPerMs = (m.Gained - m.Lost) / (m.Nanos * float64(m.Proposed) / nanosPerMs)
	}
	return m
}

// Moment is one percent of an anneal.
type Moment struct {
	Progress float64 `json:"progress"`
	// Score is the state's own, where higher is better.
	Score float64 `json:"score"`
	Temp  float64 `json:"temp"`
	// Accepted and Worse are the shares of moves made, and made at a loss.
	Accepted float64 `json:"accepted"`
	Worse    float64 `json:"worse"`
}

// Depth describes one depth of a beam search.
type Depth struct {
	Width int `json:"width"`
	// Duplicates is the share of the steps offered that a hash ruled out.
	Duplicates float64 `json:"duplicates"`
	// Diversity is the share of the states before that have a child here.
	Diversity float64 `json:"diversity"`
}

// Course is what a search did in the counting pass.
type Course struct {
	Moves []Move `json:"moves"`
	// Illegal is the share of draws that gave no move.
	Illegal      float64             `json:"illegal"`
	Temperatures *trace.Temperatures `json:"temperatures,omitempty"`
	Cooling      []Moment            `json:"cooling"`
	Depths       []Depth             `json:"depths"`
	Broods       []Brood             `json:"broods"`
	Tabu         *Tabu               `json:"tabu,omitempty"`

	used trace.Options
}

func courseOf(record tracelog.Totals) Course {
	r := Course{Moves: []Move{}, Cooling: []Moment{}, Depths: []Depth{}, Broods: broodsOf(record.Breeding), Tabu: tabuOf(record.Steps), used: record.Options}
	draws := record.Moves.Illegal
	for _, k := range record.Moves.Kinds {
		r.Moves = append(r.Moves, describeKind(k))
		draws += k.Proposed
	}
	slices.SortStableFunc(r.Moves, func(a, b Move) int {
		return cmp.Or(cmp.Compare(b.Nanos*float64(b.Proposed), a.Nanos*float64(a.Proposed)), cmp.Compare(b.Proposed, a.Proposed))
	})
	r.Illegal = float64(record.Moves.Illegal) / float64(max(1, draws))
	for i, m := range record.Cooling {
		if batches, moves := float64(m.Batches), float64(m.Moves); m.Moves > 0 {
			r.Cooling = append(r.Cooling, Moment{float64(i) / float64(len(record.Cooling)), m.Score / batches, m.Temp / batches, float64(m.Accepted) / moves, float64(m.Worse) / moves})
		}
	}
	r.Temperatures = record.Options.Temperatures
	before := 1
	for _, d := range record.Depths {
		r.Depths = append(r.Depths, Depth{d.Width, float64(d.Duplicates) / float64(d.Offered), float64(d.Parents) / float64(before)})
		before = d.Width
	}
	return r
}

func (c Course) remarks() (remarks []string) {
	for _, m := range c.Moves {
		if m.Accepted == 0 && m.Proposed >= 100 {
			remarks = append(remarks, fmt.Sprintf("The move %q is never accepted. Drop it, or look at its delta.", m.Name))
		}
	}
	if c.Illegal > 0.5 {
		remarks = append(remarks, fmt.Sprintf("%.0f%% of the draws give no move. Draw from the legal ones.", 100*c.Illegal))
	}
	remarks = append(remarks, breedingRemarks(c.used)...)
	if c.Tabu != nil {
		// The course mixes tabu steps with annealing, so it gives no advice on the temperatures.
		return slices.Concat(remarks, coolingRemarks(c.Temperatures, nil), []string{c.Tabu.remark()})
	}
	return append(remarks, coolingRemarks(c.Temperatures, c.Cooling)...)
}

func (r *Report) remark() {
	say := func(format string, args ...any) { r.Remarks = append(r.Remarks, fmt.Sprintf(format, args...)) }
	if r.Remarks == nil {
		r.Remarks = []string{}
	}
	if len(r.Allocations) > 0 && r.Allocations[0].PerMove >= 0.05 {
		a := r.Allocations[0]
		say("%s allocates at %s:%d. Reuse a buffer that the state keeps.", a.Function, a.File, a.Line.Line)
	}
	searches := r.Searches()
	for _, search := range searches {
		for _, remark := range search.remarks() {
			if len(searches) > 1 {
				remark = search.Name + ": " + remark
			}
			say("%s", remark)
		}
	}
	if r.Samples < 50 {
		say("There are only %d samples, so the shares are rough. Give a larger budget.", r.Samples)
	}
}
