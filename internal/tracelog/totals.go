package tracelog

import "github.com/yaki/yaki/solver/trace"

// Totals is some records, taken together.
type Totals struct {
	// Options are those of the first search that has each.
	Options  trace.Options
	Moves    trace.Moves
	Cooling  trace.Cooling
	Depths   []trace.Depth
	Steps    trace.Steps
	Breeding trace.Breeding
}

// Totals adds the records up.
func (l Log) Totals() (t Totals) {
	for _, record := range l {
		if record.Options != nil {
			t.Options.Fill(*record.Options)
		}
		if record.Moves != nil {
			t.Moves.Add(record.Moves)
		}
		if record.Cooling != nil {
			for i, moment := range record.Cooling {
				t.Cooling[i].Add(moment)
			}
		}
		if record.Steps != nil {
			t.Steps.Add(*record.Steps)
		}
		if record.Breeding != nil {
			for i, brood := range record.Breeding {
				t.Breeding[i].Add(brood)
			}
		}
		t.Depths = trace.Wider(t.Depths, record.Depths)
	}
	return t
}
