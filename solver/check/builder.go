package check

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// stepsPerExpansion is how many of a state's steps are taken and examined.
const stepsPerExpansion = 4

// BuilderWrapper verifies each expansion of a solver.Builder, on copies.
type BuilderWrapper[M any, S solver.Builder[M, S]] struct {
	run    *solver.Run
	search recorder.Search
	// rand picks steps. It is not the run's, whose stream must stay as it is.
	rand                *solver.Rand
	state, twin         S
	number              int64
	all, again, floored solver.Candidates[M]
}

// WrapBuilder returns a verifier for one search.
func WrapBuilder[M any, S solver.Builder[M, S]](run *solver.Run) *BuilderWrapper[M, S] {
	return &BuilderWrapper[M, S]{run: run, search: recorder.Begin(run.Name(), *new(S)), rand: solver.NewRand(0)}
}

// Verify examines a state whose Expand has just filled out.
func (b *BuilderWrapper[M, S]) Verify(state S, out *solver.Candidates[M]) {
	if b.run.Err() != nil {
		return
	}
	b.number++
	recorder.Verifying(b.number)
	if b.number == 1 {
		b.twin = solver.Clone(state)
		builderAbilities[M](b.search, state)
	}
	b.state = state
	b.all.Reset(out.Floor, out.Record)
	state.Expand(&b.all)
	if !b.compare("Expand alters the state, or draws random numbers: a second call lists other steps", out, &b.all) {
		return
	}
	b.twin.CopyFrom(state)
	if step := difference(out, b.list(b.twin, out.Floor, out.Record)); step != nil {
		b.fail("a copy made by CopyFrom lists other steps", step, uncopiedFigure(state))
		return
	}
	b.all.Reset(solver.Rejected, solver.Rejected)
	state.Expand(&b.all)
	b.verifyExits(out)
	// A narrow search rarely sets a floor, so try one of our own.
	b.floored.Reset(b.randomEval(b.all.Open), b.randomEval(b.all.Finished))
	state.Expand(&b.floored)
	b.verifyExits(&b.floored)
	// Steps that pass the floor are the ones that the search may take.
	for i := 0; i < stepsPerExpansion && b.run.Err() == nil; i++ {
		from := &b.all
		if i%2 == 0 {
			from = out
		}
		if n := len(from.Open) + len(from.Finished); n > 0 {
			if pick := b.rand.Intn(n); pick < len(from.Open) {
				b.take(from.Open[pick], out)
			} else {
				b.take(from.Finished[pick-len(from.Open)], out)
			}
		}
	}
	if _, undoes := any(state).(solver.Undoer[M]); undoes && b.number%detourEvery == 1 && b.run.Err() == nil {
		b.verifyDetours()
	}
}

// Every so many expansions, some paths of a few steps are walked and taken back.
const detourEvery, detours, detourSteps = 16, 3, 6

// walk takes random steps on a state, and the same on its twins, whose listings must agree with its own.
func (b *BuilderWrapper[M, S]) walk(state S, twins ...S) (path []M) {
	for len(path) < detourSteps {
		b.all.Reset(solver.Rejected, solver.Rejected)
		state.Expand(&b.all)
		for _, twin := range twins {
			if step := difference(&b.all, b.list(twin, solver.Rejected, solver.Rejected)); step != nil {
				changed := detail{"changed fields", differingFields(solver.Clone(twin), solver.Clone(state)).String()}
				b.fail("Undo is incomplete: after steps that were taken back, later steps differ", step, changed)
				return nil
			}
		}
		if len(b.all.Open) == 0 {
			break
		}
		move := b.all.Open[b.rand.Intn(len(b.all.Open))].Move
		path = append(path, move)
		for _, walker := range append(twins, state) {
			walker.Apply(move)
		}
	}
	return path
}

// verifyDetours finds what an Undo forgets that only a later listing reads.
func (b *BuilderWrapper[M, S]) verifyDetours() {
	worn := solver.Clone(b.state)
	for range detours {
		path := b.walk(worn)
		for last := len(path) - 1; last >= 0; last-- {
			any(worn).(solver.Undoer[M]).Undo(path[last])
		}
	}
	b.walk(solver.Clone(b.state), worn)
}

// verifyExits compares a listing under thresholds with the full one.
func (b *BuilderWrapper[M, S]) verifyExits(listed *solver.Candidates[M]) {
	b.again.Reset(listed.Floor, listed.Record)
	for _, c := range b.all.Open {
		b.again.Add(c.Move, c.Eval, c.Hash)
	}
	for _, c := range b.all.Finished {
		b.again.Finish(c.Move, c.Eval)
	}
	b.compare("Expand made an early exit that wrongly skips a step above Floor or Record", &b.again, listed)
}

func (b *BuilderWrapper[M, S]) randomEval(steps []solver.Candidate[M]) float64 {
	if len(steps) == 0 {
		return solver.Rejected
	}
	return steps[b.rand.Intn(len(steps))].Eval
}

func (b *BuilderWrapper[M, S]) list(state S, floor, record float64) *solver.Candidates[M] {
	recorder.Beat()
	b.again.Reset(floor, record)
	state.Expand(&b.again)
	return &b.again
}

// take applies a step to a copy, and undoes it if the state can.
func (b *BuilderWrapper[M, S]) take(step solver.Candidate[M], listed *solver.Candidates[M]) {
	b.twin.CopyFrom(b.state)
	b.twin.Apply(step.Move)
	if !sameSteps(listed, b.list(b.state, listed.Floor, listed.Record)) {
		b.fail("CopyFrom is a shallow copy: a step on a copy changed the original too", &step, sharingFigure(b.state))
		return
	}
	if evaluator, ok := any(b.twin).(solver.Evaluator); ok {
		if truth := evaluator.Evaluate(); !sameEval(step.Eval, truth) {
			b.fail("Expand listed a wrong evaluation", &step, figure("claimed", step.Eval), figure("true", truth))
		}
	}
	if _, ok := any(b.twin).(solver.Hasher); ok && step.Hash != 0 && step.Hash != hashOf(b.twin) {
		b.fail("Expand listed a wrong hash", &step, hashFigure("claimed", step.Hash), hashFigure("true", hashOf(b.twin)))
	}
	if rule := brokenRule(b.twin); rule != "" {
		b.fail("the step breaks a rule", &step, detail{"rule", rule})
	}
	if kinded, ok := any(b.state).(solver.Kinded[M]); ok {
		b.search.Passed(kinded.Kind(step.Move))
	} else {
		b.search.Passed()
	}
	undoer, ok := any(b.twin).(solver.Undoer[M])
	if !ok {
		return
	}
	undoer.Undo(step.Move)
	if hashOf(b.twin) != hashOf(b.state) || !sameSteps(listed, b.list(b.twin, listed.Floor, listed.Record)) {
		changed := detail{"changed fields", differingFields(solver.Clone(b.twin), solver.Clone(b.state)).String()}
		b.fail("Undo is incomplete: the state is not what it was before Apply", &step, changed)
	}
}

func sameEval(a, b float64) bool {
	return a == b || !(whole(a) && whole(b)) && math.Abs(a-b) <= 1e-6*max(math.Abs(a), 1e-3)
}

// firstMissing returns a step of want that got lacks, in any order. Evaluations
// within rounding of the threshold may fall on either side of it.
func firstMissing[M any](want, got []solver.Candidate[M], threshold float64) *solver.Candidate[M] {
	next := 0
	for i := range want {
		found := sameEval(want[i].Eval, threshold) || math.IsNaN(want[i].Eval)
		for tried := 0; !found && tried < len(got); tried++ {
			found = got[next].Hash == want[i].Hash && sameEval(got[next].Eval, want[i].Eval)
			next = (next + 1) % len(got)
		}
		if !found {
			return &want[i]
		}
	}
	return nil
}

func difference[M any](a, b *solver.Candidates[M]) *solver.Candidate[M] {
	for _, step := range []*solver.Candidate[M]{
		firstMissing(a.Open, b.Open, a.Floor), firstMissing(a.Finished, b.Finished, a.Record),
		firstMissing(b.Open, a.Open, a.Floor), firstMissing(b.Finished, a.Finished, a.Record),
	} {
		if step != nil {
			return step
		}
	}
	return nil
}

func sameSteps[M any](a, b *solver.Candidates[M]) bool { return difference(a, b) == nil }

func (b *BuilderWrapper[M, S]) compare(problem string, want, got *solver.Candidates[M]) bool {
	step := difference(want, got)
	if step != nil {
		b.fail(problem, step, figure("evaluation", step.Eval))
	}
	return step == nil
}

func (b *BuilderWrapper[M, S]) fail(problem string, step *solver.Candidate[M], figures ...detail) {
	fault := &Fault{Problem: problem, Number: b.number, Move: describe(step.Move), details: figures}
	if kinded, ok := any(b.state).(solver.Kinded[M]); ok {
		fault.Kind = kinded.Kind(step.Move)
	}
	report(b.run, b.search, fault)
}
