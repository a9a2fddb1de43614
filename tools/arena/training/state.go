package training

import "github.com/yaki/yaki/tools/arena/rating"

const stateFormat = 1

// state is what a training needs to go on.
type state struct {
	Format    int
	Model     model
	Positions int
	Curve     []Checkpoint
	// Verdict is that of the last training that has ended, unless a network was kept since.
	Verdict *Verdict `json:",omitempty"`
}

// Checkpoint is a match of the latest network against the folder's, or against the hand-written evaluation if there is none.
type Checkpoint struct {
	Positions int `json:"positions"`
	// Error is the root of the mean squared error, for results from -1 to 1.
	Error float64 `json:"error"`
	// Games is zero where only the points were stored. Rival is in words.
	Games int    `json:"games"`
	Rival string `json:"rival"`
	rating.Lead
	// Kept says that it won, and became the folder's.
	Kept bool `json:"kept"`
	// Undecided says that the match was an early one, which neither kept the network nor showed it to be no better.
	Undecided bool `json:"undecided,omitempty"`
}

// Verdict is a match of the folder's network against the hand-written evaluation, at equal numbers of nodes.
type Verdict struct {
	// Games is zero if the folder has no network.
	Games int `json:"games"`
	rating.Lead
	// Gains says that the whole interval is above zero.
	Gains bool `json:"gains"`
	// Speed is the nodes that a search visits in a second with the network, as a share of those without it.
	Speed float64 `json:"speed"`
}

// Headline says what a training has come to.
func (v Verdict) Headline() string {
	switch {
	case v.Games == 0:
		return "No gain: no network has beaten the hand-written evaluation, so none is written. Train longer, or give it better features."
	case v.Gains:
		return "The network in " + File + " beats the hand-written evaluation at equal numbers of nodes."
	}
	return "The network in " + File + " stays, but the closing match does not show that it beats the hand-written evaluation."
}
