package solver

import "bufio"

// The interfaces in this file are optional. A search looks them up once.

// Judged is a state whose search score is smoothed or penalised. The best
// state kept is then the feasible one that the judge likes best.
type Judged interface {
	// Judge returns the judge's score, higher being better. It is called after
	// every accepted move, so it should read running totals.
	Judge() (score float64, feasible bool)
}

// Steered is a Judged state that leaves the weight of its penalty to a local search. The search raises
// the weight while the state is infeasible, and lowers it while it is feasible.
type Steered interface {
	// SteeredWeight returns the field that Score and the moves multiply the penalty by. It must start
	// positive, and CopyFrom must copy it. A feasible state must have no penalty.
	SteeredWeight() *float64
}

// Adaptive is a state that changes its steps or penalties as time passes.
type Adaptive interface {
	// Adapt hears the share of the search's budget that is spent, from 0 to 1,
	// about a hundred times in a search. The state is rescored afterwards.
	Adapt(progress float64)
}

// Keeper is a Trial or Mixed state that hears when a tried move is kept, so that it can
// leave costly bookkeeping until then. Each Try that returns true is followed by
// either Kept or Undo, before the state is scored, judged or copied.
type Keeper interface {
	Kept()
}

// Randomizer is a state that can become a random solution. Restarts and first
// populations use it.
type Randomizer interface {
	Randomize(r *Rand)
}

// Hasher is a state with a hash that is equal for equivalent states.
type Hasher interface {
	Hash() uint64
}

// Kinded is a Local, Mixed or Builder that names the kinds of its moves, for reports.
// Moves that come from Kinds are named without it.
type Kinded[M any] interface {
	Kind(move M) string
}

// KindedTrial is a Trial that names the kind of its last move, for reports.
type KindedTrial interface {
	Kind() string
}

// Undoer is a Builder that can take back its last step. Beam and Chokudai
// search then walk one state over the tree and copy none.
type Undoer[M any] interface {
	Undo(move M)
}

// Lengthy is a Builder whose steps may take several turns. In beam search, states then compete
// with those that have reached the same turn, and a depth is a turn.
type Lengthy[M any] interface {
	// Turns returns how many turns a step that Expand has just listed takes, at least 1.
	Turns(move M) int
}

// Grouped is a Builder whose steps name a group, such as the cell that they lead to. Beam search
// can limit the survivors of each, for variety. Steps with one hash must have one group.
type Grouped[M any] interface {
	// Group returns the group of a step that Expand has just listed.
	Group(move M) uint64
}

// Evaluator is a Builder that can compute from scratch the evaluation that its
// last step was listed with. Only the checker calls it.
type Evaluator interface {
	Evaluate() float64
}

// Sampler is a Builder that can list one random next step for less than the
// cost of listing all.
type Sampler[M any] interface {
	Sample(r *Rand, out *Candidates[M])
}

// Completer is a Builder with its own way to finish a solution at random.
type Completer interface {
	// Complete returns the score of a random completion, or Rejected at a dead
	// end. It is called on a throwaway copy.
	Complete(r *Rand) float64
}

// Genome is a state that can be bred.
type Genome[S any] interface {
	Randomizer
	// Cross makes the receiver a child of two other states, which it leaves
	// unchanged. The second child comes from a call with the parents swapped.
	Cross(a, b S, r *Rand)
}

// Mutator is a Genome with its own mutation, in place of one random move.
type Mutator interface {
	Mutate(r *Rand)
}

// Distanced is a Genome that can tell how unlike another it is. Genetic search keeps its members apart by that.
type Distanced[S any] interface {
	// Distance is zero for equivalent states, and the same in both directions. It should count
	// what differs, as the variables with other values or the edges that are not shared.
	Distance(other S) float64
}

// Estimator is a Lister whose listed gains are only estimates.
type Estimator interface {
	// Gained returns the true change in score of the last Apply.
	Gained() float64
}

// Validator is a state that can say which rule of the problem it breaks. Only the checker calls it,
// after every move that is kept and every step that it takes, so it may be slow.
type Validator interface {
	// Validate returns nil for a legal solution, or a legal part of one.
	Validate() error
}

// Printer is a state that can write itself as the contest's output. `yaki watch` prints its frames so.
type Printer interface {
	Print(out *bufio.Writer)
}

// PathPrinter is Printer for a Builder that does not record its own steps.
type PathPrinter[M any] interface {
	// PrintPath writes the solution that the steps lead to. It is called on a throwaway copy of the start.
	PrintPath(out *bufio.Writer, moves []M)
}

// Drawer is a state that can draw itself, for `yaki watch` in a contest with no visualiser. Package svg helps.
type Drawer interface {
	Draw(svg *bufio.Writer)
}
