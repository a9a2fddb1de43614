package solver

// Candidate is a possible next step of a Builder.
type Candidate[M any] struct {
	Move M
	Eval float64
	Hash uint64
}

// Candidates collects the steps that one Expand lists.
type Candidates[M any] struct {
	// Floor is the evaluation that a step must exceed to be kept. Expand may
	// skip the work for steps that cannot.
	Floor float64
	// Record is the score that a finishing step must exceed to be kept.
	Record float64
	// Open and Finished hold what Add and Finish kept.
	Open, Finished []Candidate[M]
}

// Reset empties the lists and sets the two thresholds.
func (c *Candidates[M]) Reset(floor, record float64) {
	c.Floor, c.Record = floor, record
	c.Open, c.Finished = c.Open[:0], c.Finished[:0]
}

// Add lists a step after which the solution is still partial. eval rates the
// whole resulting state against others at the same depth. Of the states at one
// depth that share a hash only the best is kept; zero means no hash.
func (c *Candidates[M]) Add(move M, eval float64, hash uint64) {
	if !(eval <= c.Floor) { // lets NaN through, for the search to report
		// A candidate that is built and then copied would stall on reading its fields back as one.
		c.Open = append(c.Open, Candidate[M]{})
		added := &c.Open[len(c.Open)-1]
		added.Move, added.Eval, added.Hash = move, eval, hash
	}
}

// Finish lists a step that completes the solution with the given score.
func (c *Candidates[M]) Finish(move M, score float64) {
	if !(score <= c.Record) {
		c.Finished = append(c.Finished, Candidate[M]{move, score, 0})
	}
}
