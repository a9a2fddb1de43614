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
	Leaves, Nodes int              `json:",omitempty"`
	Search        *SearchRequest   `json:",omitempty"`
	Practice      *PracticeRequest `json:",omitempty"`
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
	OpeningMoves    int            `json:",omitempty"`
	Count           int64          `json:",omitempty"`
	Message         string         `json:",omitempty"`
	Found           *FoundMove     `json:",omitempty"`
	Practice        *PracticeReply `json:",omitempty"`
}

// FoundMove is a search's result, with moves as their indices among the legal ones.
type FoundMove struct {
	Value, Depth  int
	Line          []int
	Nodes, Leaves int64
	Exact         bool
}

// PracticeRequest asks a bot's process to play games with NegaScout, from random openings.
type PracticeRequest struct {
	Seed uint64
	// Players has the text of each side's network. An empty one stands for the game's own evaluation.
	Players [2]string
	// A move gets MoveTime, or else Nodes. Games are played for a Duration, and at least once from each side.
	MoveTime, Duration time.Duration
	Nodes              int64
	// Teaches asks for positions to learn from, and lets the players slip now and then.
	Teaches bool
}

// PracticeReply says how the games went.
type PracticeReply struct {
	// Print is a hash of the game's features, and Inputs the largest that was met, plus one.
	Print  uint64
	Inputs int
	// Points has the first player's share in each pair of games.
	Points []float64
	// Lessons is a row of varints. Each position has its worth in thousandths, its number of features, and those.
	Lessons []byte
}
