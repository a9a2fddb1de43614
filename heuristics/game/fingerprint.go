package game

import (
	"fmt"

	"github.com/yaki/yaki/solver"
)

// This file tells which game a network is for. Stored networks depend on every detail of it. A bundle has none of it.

// fingerprintOf hashes the features and the winners of some games, whose moves do not depend on the order of Moves.
func fingerprintOf[M comparable](start func(seed uint64) Game[M]) (fingerprint uint64) {
	// This takes its time out of a bot's first turn, so a wide or long game gets fewer games.
	const games, mostLooks = 24, 20_000
	for seed, looks := uint64(0), 0; seed < games && looks < mostLooks; seed++ {
		g, err := newReferee(start(seed))
		featured, isFeatured := positionOf(g.state).(Featured)
		if err != nil || !isFeatured {
			return 0
		}
		for g.goesOn() {
			moves := g.state.Moves(nil)
			looks += len(moves)
			move, features := drawByFeatures(g.state, featured, moves, seed*longestGame+uint64(len(g.played)))
			g.play(move)
			fingerprint = solver.Scramble(fingerprint) + features
		}
		fingerprint = solver.Scramble(fingerprint) + uint64(1+g.result())
	}
	return fingerprint
}

// drawByFeatures picks a move by a lot that the position after it decides, and returns the hash of that position's features.
// Only where two positions look alike to a network do the moves' names decide.
func drawByFeatures[M comparable](state Game[M], featured Featured, moves []M, salt uint64) (drawn M, features uint64) {
	var highest uint64
	for i, move := range moves {
		state.Play(move)
		hash := hashOfView(state, featured)
		state.Undo(move)
		lot := solver.Scramble(hash + solver.Scramble(salt))
		if i == 0 || lot > highest || lot == highest && nameOf(state, move) < nameOf(state, drawn) {
			drawn, features, highest = move, hash, lot
		}
	}
	return drawn, features
}

// hashOfView hashes all that training sees of a position. One that is over has a winner in place of features.
func hashOfView[M comparable](state Game[M], featured Featured) uint64 {
	if value, over := state.Outcome(); over {
		return uint64(1 + resultOf(state.Turn(), value))
	}
	return hashOfFeatures(featured)
}

// hashOfFeatures does not depend on their order.
func hashOfFeatures(featured Featured) (hash uint64) {
	for _, feature := range featured.Features(nil) {
		hash += solver.Scramble(uint64(feature) + 1)
	}
	return hash
}

func nameOf[M comparable](state Game[M], move M) string {
	if rules, ok := positionOf(state).(Refereed[M]); ok {
		return rules.Name(move)
	}
	return fmt.Sprint(move)
}

// formerFingerprintOf is the hash that the first networks carry. It knows no winners, and changes with the order of Moves.
func formerFingerprintOf[M comparable](start func(seed uint64) Game[M]) (fingerprint uint64) {
	const games = 4
	r := solver.NewRand(1)
	for seed := range uint64(games) {
		g := &referee[M]{state: start(seed)}
		featured, isFeatured := positionOf(g.state).(Featured)
		for isFeatured && g.goesOn() {
			g.playRandom(r)
			if _, over := g.outcome(); !over {
				fingerprint = solver.Scramble(fingerprint) + hashOfFeatures(featured)
			}
		}
	}
	return fingerprint
}
