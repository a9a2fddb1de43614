package game

import (
	"sync"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// This file hands games to the checker. A bundle has none of it.

// examinedGames is how many whole games the checker plays by the rules that Serve lends, and examinedMoves how many moves that may take.
const examinedGames, examinedMoves = 40, 30_000

// lentRules is what Serve has been given, whatever the type of its moves.
type lentRules struct {
	fingerprint, formerFingerprint func() uint64
	// examineOnce has the checker play whole games, the first time that it is called.
	examineOnce func(run *solver.Run)
	// serveWith is set while yaki waits for the bot's search.
	serveWith func(*ownSearch)
}

// lent is nil in a bundle, or without Serve.
var lent *lentRules

func newLentRules[M comparable](start func(seed uint64) Game[M]) *lentRules {
	var once sync.Once
	return &lentRules{
		fingerprint:       sync.OnceValue(func() uint64 { return fingerprintOf(start) }),
		formerFingerprint: sync.OnceValue(func() uint64 { return formerFingerprintOf(start) }),
		examineOnce:       func(run *solver.Run) { once.Do(func() { examineLent(run, start) }) },
	}
}

// examineLent returns the largest feature that it has met, plus one.
func examineLent[M comparable](run *solver.Run, start func(seed uint64) Game[M]) (inputs int) {
	features := check.NewFeatures(net.Verify)
	features.AreFromStart = true
	for seed, moves := uint64(0), int64(0); seed < examinedGames && moves < examinedMoves && run.Err() == nil; seed++ {
		state := start(seed)
		moves += check.WrapGame[M](run, state, positionOf(state)).PlayOut(features, solver.NewRand(seed), longestGame)
	}
	return features.Inputs()
}

// examine verifies more of a game than its search will meet: the methods that just miss an ability, and the rest of the game.
func examine[M comparable](run *solver.Run, state Game[M], options Options) {
	position := positionOf(state)
	checkAbilities[M](run, position)
	if lent != nil {
		lent.examineOnce(run)
	} else if options.Depth == 0 { // with a depth, the position may have no room for a longer line
		features := check.NewFeatures(net.Verify)
		check.WrapGame[M](run, state, position).PlayOut(features, solver.NewRand(uint64(run.Length())), MaxDepth)
	}
}

// survey refuses a game that the checker faults, as a training on it would be wasted.
func survey[M comparable](start func(seed uint64) Game[M]) (*trace.Survey, error) {
	if _, ok := positionOf(start(0)).(Featured); !ok {
		return nil, errNoFeatures
	}
	run := solver.NewRun(solver.Config{Iters: 1})
	inputs := examineLent(run, start)
	if run.Err() != nil {
		return nil, run.Err()
	}
	return &trace.Survey{Fingerprint: fingerprintOf(start), FormerFingerprint: formerFingerprintOf(start), Inputs: inputs, Warnings: run.Warnings()}, nil
}

// checkAbilities has the checker look for methods that just miss an optional ability.
func checkAbilities[M comparable](run *solver.Run, position any) {
	search := recorder.Begin(run.Name(), nil)
	check.Ability[solver.Hasher](search, position)
	check.Ability[solver.Validator](search, position)
	check.Ability[Ranker[M]](search, position)
	check.Ability[Quiescent[M]](search, position)
	check.Ability[Repeating](search, position)
	check.Ability[Decisive](search, position)
	check.Ability[Playouter](search, position)
	check.Ability[Guided[M]](search, position)
	check.Ability[Symmetric](search, position)
	check.Ability[Featured](search, position)
	check.Ability[Mirrored](search, position)
	check.Ability[Refereed[M]](search, position)
}
