package trace

import "time"

// HasRules is set by a bot that can answer RulesRequests, as lines of JSON, in place of playing.
var HasRules bool

// RulesRequest leads to a position, and may ask one more thing of it.
type RulesRequest struct {
	// Seed, if given, starts a new game.
	Seed *uint64 `json:",omitempty"`
	// Moves are taken back until Keep are left. Then those with the indices in Play are made.
	Keep int
	Play []int `json:",omitempty"`
	// Leaves asks for the number of lines of that length, and Nodes for the size of the tree, up to that number.
	Leaves, Nodes int            `json:",omitempty"`
	Search        *SearchRequest `json:",omitempty"`
	// Message asks for what the player to move reads. First says that it has read nothing yet.
	Message, First bool `json:",omitempty"`
}

// SearchRequest is a search by name.
type SearchRequest struct {
	Algo        string
	Depth       int
	Plain       bool
	Exploration float64
	Seed        uint64
	Iters       int64
	Time        time.Duration
}

// RulesReply describes the position.
type RulesReply struct {
	Fault string `json:",omitempty"`
	Turn  int
	Over  bool
	// Value is the outcome or the evaluation.
	Value           int
	Names           []string
	Hash, Canonical uint64
	Board           string
	OpeningMoves    int        `json:",omitempty"`
	Count           int64      `json:",omitempty"`
	Message         string     `json:",omitempty"`
	Found           *FoundMove `json:",omitempty"`
}

// FoundMove is a search's result, with moves as their indices among the legal ones.
type FoundMove struct {
	Value, Depth  int
	Line          []int
	Nodes, Leaves int64
	Exact         bool
}
