package check

import (
	"math"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// A cache that Score does not read can be wrong without any score showing it. What shows is
// that two states which should be the same answer the same random numbers with other moves.

// sampler prices one random move, and leaves the state as it was. It returns Rejected for no move.
type sampler[S any] func(state S, r *solver.Rand) (gain float64)

const (
	// Two states are compared on this many random streams.
	streams = 16
	// This many moves are tried and undone before a state is compared with what it was.
	undos = 24
	// Where order may differ, the gains of this many moves are compared as two samples.
	sampleSize = 400
	// Two samples of one distribution are this far apart less than once in a million times.
	sampleDistance = 0.2
)

// answer is what a state does with one random stream.
type answer struct {
	gain    float64
	crashed bool
}

func (sample sampler[S]) answer(state S, stream int) (a answer) {
	recorder.Beat() // a review makes hundreds of moves, which must not pass for one that hangs
	defer func() { a.crashed = recover() != nil }()
	a.gain = sample(state, solver.NewRand(uint64(stream)))
	return a
}

func (a answer) equals(b answer) bool { return a.crashed == b.crashed && sameEval(a.gain, b.gain) }

// answers asks a state that is made anew for each stream.
func (sample sampler[S]) answers(count int, state func() S) (list []answer) {
	for stream := range count {
		list = append(list, sample.answer(state(), stream))
	}
	return list
}

func sameAnswers(a, b []answer) bool {
	for i := range a {
		if !a[i].equals(b[i]) {
			return false
		}
	}
	return true
}

// forgottenByCopy returns the fields that CopyFrom leaves blank although moves depend on them.
func forgottenByCopy[S solver.Copier[S]](state S, sample sampler[S]) fields {
	_, adapts := any(state).(solver.Adaptive) // a search calls Adapt on each copy
	blank := func(clone S) fields {
		return differingFields(state, clone).where(func(f field) bool { return f.blankInB() })
	}
	suspects := blank(solver.Clone(state))
	if len(suspects) == 0 {
		return nil
	}
	// repaired gives a fresh copy the state's own value of some fields.
	repaired := func(repairs func(field) bool) func() S {
		return func() S {
			clone := solver.Clone(state)
			for _, f := range blank(clone) {
				if repairs(f) || adapts && f.isScalar() {
					assign(f.b, f.a)
				}
			}
			return clone
		}
	}
	// A state that does not repeat itself, as with a cursor, cannot be compared.
	want := sample.answers(streams, func() S { return state })
	for stream := streams - 1; stream >= 0; stream-- {
		if !want[stream].equals(sample.answer(state, stream)) {
			return nil
		}
	}
	if sameAnswers(want, sample.answers(streams, repaired(func(field) bool { return false }))) {
		return nil
	}
	// To blame are the fields without which a copy that has all the others still differs.
	var culprits fields
	for _, suspect := range suspects {
		name := suspect.name
		if !sameAnswers(want, sample.answers(streams, repaired(func(f field) bool { return f.name != name }))) {
			culprits = append(culprits, suspect)
		}
	}
	if !sameAnswers(want, sample.answers(streams, repaired(func(field) bool { return true }))) {
		return nil // the difference lies elsewhere, as in the order of a list that is rebuilt
	}
	return culprits
}

// forgottenByUndo returns the fields that trying and undoing moves leaves changed, although later moves
// depend on them. thorough also examines a state whose order changes.
func forgottenByUndo[S solver.Copier[S]](state S, sample sampler[S], thorough bool) fields {
	worn, reordered := solver.Clone(state), map[string]bool{}
	for stream := range undos {
		before := solver.Clone(worn)
		if sample.answer(worn, streams+stream).crashed {
			return nil
		}
		for _, f := range differingFields(before, solver.Clone(worn)) {
			reordered[f.name] = reordered[f.name] || f.isReordered()
		}
	}
	if len(reordered) == 0 {
		return nil
	}
	cursors := cursorsOf(state, sample)
	// restored gives a copy of the worn state the earlier value of some fields.
	restored := func(restores func(field) bool) func() S {
		return func() S {
			clone := solver.Clone(worn)
			for _, f := range differingFields(solver.Clone(state), clone) {
				if restores(f) && !cursors[f.name] && !f.lasting {
					assign(f.b, f.a)
				}
			}
			return clone
		}
	}
	fresh, asWorn := restored(func(field) bool { return true }), func() S { return solver.Clone(worn) }
	want := sample.answers(streams, fresh)
	if !sameAnswers(want, sample.answers(streams, fresh)) || sameAnswers(want, sample.answers(streams, asWorn)) {
		return nil
	}
	suspects := differingFields(solver.Clone(state), asWorn()).where(func(f field) bool { return !cursors[f.name] && !f.lasting })
	if len(suspects.where(func(f field) bool { return reordered[f.name] })) > 0 {
		if !thorough || len(suspects) < len(differingFields(solver.Clone(state), asWorn())) || !driftsApart(state, worn, sample) {
			return nil
		}
	}
	return suspects.where(func(suspect field) bool {
		return !sameAnswers(want, sample.answers(streams, restored(func(f field) bool { return f.name != suspect.name })))
	})
}

// disturbedByCopies reports whether moves on a copy change what the state answers. It may spoil the state.
func disturbedByCopies[S solver.Copier[S]](state S, sample sampler[S], advance func(S, *solver.Rand)) bool {
	if advance == nil || len(sharedFields(state, solver.Clone(state))) == 0 {
		return false
	}
	fresh := func() S { return solver.Clone(state) }
	want := sample.answers(streams, fresh)
	if !sameAnswers(want, sample.answers(streams, fresh)) {
		return false
	}
	walk := sampler[S](func(clone S, r *solver.Rand) float64 {
		advance(clone, r)
		return 0
	})
	walk.answers(undos, fresh)
	return !sameAnswers(want, sample.answers(streams, fresh))
}

// cursorsOf finds the numbers that a Try is meant to move on, which come out the same whatever is drawn.
func cursorsOf[S solver.Copier[S]](state S, sample sampler[S]) map[string]bool {
	values, cursors := map[string]map[uint64]int{}, map[string]bool{}
	for stream := range streams {
		clone := solver.Clone(state)
		sample.answer(clone, stream)
		for _, f := range differingFields(solver.Clone(state), solver.Clone(clone)).where(field.isScalar) {
			if values[f.name] == nil {
				values[f.name] = map[uint64]int{}
			}
			values[f.name][f.wordsB[0]]++
			cursors[f.name] = values[f.name][f.wordsB[0]] == streams
		}
	}
	return cursors
}

// driftsApart reports whether a state's gains are distributed otherwise after many moves that were
// all undone. A change of order alone would leave them as they were.
func driftsApart[S solver.Copier[S]](state, worn S, sample sampler[S]) bool {
	var before, after []float64
	for stream := range sampleSize {
		before = append(before, sample.answer(solver.Clone(state), stream).gain)
		after = append(after, sample.answer(worn, sampleSize+stream).gain)
	}
	return kolmogorovDistance(before, after) > sampleDistance
}

// kolmogorovDistance is the widest gap between the distribution functions of two samples of one size.
func kolmogorovDistance(a, b []float64) (widest float64) {
	sort.Float64s(a)
	sort.Float64s(b)
	for _, x := range append(append([]float64{}, a...), b...) {
		x += 1e-6 * (1 + math.Abs(x)) // beyond rounding
		gap := sort.SearchFloat64s(a, x) - sort.SearchFloat64s(b, x)
		widest = max(widest, math.Abs(float64(gap))/float64(len(a)))
	}
	return widest
}
