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
	// The next three are for training. Survey asks for a Survey.
	Survey   bool             `json:",omitempty"`
	Lessons  *LessonsRequest  `json:",omitempty"`
	Sparring *SparringRequest `json:",omitempty"`
	// Message asks for what the player to move reads. First says that it has read nothing yet.
	Message, First bool `json:",omitempty"`
	// Readers asks for a later Message if one of these players is to move, which saves a request.
	Readers []int `json:",omitempty"`
}

// SearchRequest is a search by name. A bot that lends its own takes only the depth, the moves to skip and the budget from it.
type SearchRequest struct {
	Algo        string
	Depth       int
	Skip        []int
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
	Survey          *Survey    `json:",omitempty"`
	Sparred         *Sparred   `json:",omitempty"`
	// Repeats says that the game can be drawn by repetition, so that an outcome may depend on the line.
	Repeats bool `json:",omitempty"`
	// QuickWins says that a search's values count the moves to a win.
	QuickWins bool `json:",omitempty"`
	// Algo is all of the first reply of a bot that lends its search.
	Algo string `json:",omitempty"`
}

// FoundMove is a search's result, with moves as their indices among the legal ones.
type FoundMove struct {
	Value, Depth  int
	Line          []int
	Nodes, Leaves int64
	Exact         bool
	// Skipped is how many first moves were left out. An older library knows nothing of that.
	Skipped int
	// Warnings are the search's, as of a network that is empty.
	Warnings []string `json:",omitempty"`
}

// Survey says what a network for the game must fit.
type Survey struct {
	// Fingerprint is a hash of the game's features and winners. FormerFingerprint is the one that networks had at first, which depends on the order of the moves.
	Fingerprint, FormerFingerprint uint64
	// Inputs is the largest feature that some random games have met, plus one.
	Inputs int
	// Warnings are the checker's doubts.
	Warnings []string
}

// Practice is a row of games that a bot's process plays by itself, from random openings. Each game depends only on its seed.
type Practice struct {
	// The seeds are Count numbers from First.
	First uint64
	Count int
	// A search goes on deepening until it has visited so many Nodes.
	Nodes int64
}

// LessonsRequest asks for games of a network against itself. The reply's Count is that of the lessons.
type LessonsRequest struct {
	Practice
	Network string
	// File takes the lessons, as little-endian words of 16 bits. Each has its worth, its number of features, and those.
	File string
}

// WholeWorth is a lesson's word for a sure win of the player to move. The word has a sign.
const WholeWorth = 10_000

// SparringRequest asks for a pair of games for each seed, one from each side.
type SparringRequest struct {
	Practice
	// Networks has the text of each player's. An empty one stands for the game's own evaluation.
	Networks [2]string
}

// Sparred says how they went.
type Sparred struct {
	Pairs []SparredPair
	// Each player has visited Nodes in its Time.
	Nodes [2]int64
	Time  [2]time.Duration
}

// SparredPair has the first player's share of the points. Signature is equal for pairs that went alike.
type SparredPair struct {
	Share     float64
	Signature uint64
}
