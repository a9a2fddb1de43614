package page

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
)

// A page must open quickly, so what it carries for single cases is rationed. Sizes are those of the encoded text.
const (
	attachmentBytes = 24 << 20
	// copiedBytes is the part of that for inputs and outputs.
	copiedBytes   = 6 << 20
	attachedCases = 2000
	logTailBytes  = 4000
	// Once so many pictures have had no room, no more are read or drawn.
	mostThinned = 20
)

// Attachments are what a case has beside its figures.
type Attachments struct {
	Log    string `json:"log,omitempty"`
	SVG    string `json:"svg,omitempty"`
	HTML   string `json:"html,omitempty"`
	Input  string `json:"input,omitempty"`
	Output string `json:"output,omitempty"`
	// Repeat is the one that they are from, if the case has several.
	Repeat *int `json:"repeat,omitempty"`
	// Thinned says that only the log had room.
	Thinned bool `json:"thinned,omitempty"`
}

// Room says what is still worth reading for a case.
type Room struct {
	// ForPicture is false if only the log is wanted. ForCopies is in bytes.
	ForPicture bool
	ForCopies  int
}

func encodedSize(texts ...string) int {
	encoded, _ := json.Marshal(texts) // strings always encode
	return len(encoded)
}

// attach deals out the room: to each run's worst case, newest run first, then to their second worst, and so on.
func attach(content Content, runs []runData) {
	type slot struct{ run, index, rank int }
	var slots []slot
	for i, run := range slices.Backward(runs) {
		for rank, index := range worstFirst(run, content.Field.Minimize) {
			slots = append(slots, slot{i, index, rank})
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.rank, b.rank) })
	room, copyRoom, thinned := attachmentBytes, copiedBytes, 0
	for _, s := range slots[:min(len(slots), attachedCases)] {
		left := Room{ForPicture: thinned < mostThinned, ForCopies: copyRoom}
		a := content.Attachments(s.run, content.Runs[s.run].Cases[s.index], left)
		if len(a.Log) > logTailBytes {
			a.Log = "…" + a.Log[len(a.Log)-logTailBytes:]
		}
		if size := encodedSize(a.Input, a.Output); size <= copyRoom {
			copyRoom -= size
		} else {
			a.Input, a.Output = "", ""
		}
		size := encodedSize(a.Log, a.SVG, a.HTML, a.Input, a.Output)
		if size > room || !left.ForPicture {
			a, size = Attachments{Log: a.Log, Repeat: a.Repeat, Thinned: true}, encodedSize(a.Log)
			thinned++
		}
		if room -= size; room < 0 {
			return
		}
		runs[s.run].Attached[s.index] = a
	}
}

// worstFirst orders a run's cases by their relative scores, and by the scores where those are equal.
func worstFirst(run runData, minimize bool) (indices []int) {
	merit := func(index int) float64 {
		if score := run.Scores[index]; score == nil {
			return math.Inf(-1)
		} else if minimize {
			return -*score
		}
		return *run.Scores[index]
	}
	for index := range run.Scores {
		indices = append(indices, index)
	}
	slices.SortStableFunc(indices, func(a, b int) int {
		return cmp.Or(cmp.Compare(run.Shares[a], run.Shares[b]), cmp.Compare(merit(a), merit(b)))
	})
	return indices
}
