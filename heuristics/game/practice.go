package game

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// This file plays the games of `yaki game train`. A bundle has none of it.

const (
	// An opening has from two to this many random moves.
	longestOpening = 10
	// In a lesson, a move is random with this chance.
	slipChance = 0.05
	// A position's worth is its search's value, and this share of the next position's worth. That is TD(λ).
	lambda = 0.7
	// A game that lasts longer is a draw.
	longestPractice = 1000
	printedGames    = 4
	// Small tables are cleared quickly.
	lessonEntries, matchEntries = 1 << 10, 1 << 16
)

// printOfFeatures hashes the features along a few random games. Their order within a position does not count.
func printOfFeatures[M comparable](start func(seed uint64) Game[M]) (fingerprint uint64) {
	r := solver.NewRand(1)
	for seed := range uint64(printedGames) {
		state := start(seed)
		featured, ok := positionOf(state).(Featured)
		for ply := 0; ok && ply < longestPractice && playRandom(state, r); ply++ {
			fingerprint = solver.Scramble(fingerprint)
			for _, feature := range featured.Features(nil) {
				fingerprint += solver.Scramble(uint64(feature) + 1)
			}
		}
	}
	return fingerprint
}

// playRandom reports whether the game goes on after a random move.
func playRandom[M comparable](state Game[M], r *solver.Rand) bool {
	moves := state.Moves(nil)
	state.Play(moves[r.Intn(len(moves))])
	_, over := state.Outcome()
	return !over
}

type practice[M comparable] struct {
	trace.PracticeRequest
	trace.PracticeReply
	start       func(seed uint64) Game[M]
	rand        *solver.Rand
	evaluations [2]Evaluation
	seen        []seenPosition
}

// seenPosition has its search's value for the first seat, from -1 to 1.
type seenPosition struct {
	features []int32
	turn     int
	value    float64
	// slipped says that a random move followed, so that the rest of the game tells nothing of it.
	slipped bool
}

func practise[M comparable](start func(seed uint64) Game[M], request trace.PracticeRequest) (*trace.PracticeReply, error) {
	if _, ok := positionOf(start(0)).(Featured); !ok {
		return nil, errNoFeatures
	}
	p := &practice[M]{PracticeRequest: request, start: start, rand: solver.NewRand(request.Seed)}
	p.Print = featuresPrint()
	for side, text := range request.Players {
		if text != "" {
			p.evaluations[side] = Network(text)
		}
	}
	for began := time.Now(); len(p.Points) == 0 || time.Since(began) < request.Duration; {
		seed, points := p.rand.Uint64(), 0.0
		for seat := range 2 {
			result, err := p.play(seed, seat)
			if err != nil {
				return nil, err
			}
			points += (1 + result*viewOf(seat)) / 4
			if request.Teaches {
				seed = p.rand.Uint64()
			}
		}
		p.Points = append(p.Points, points)
	}
	return &p.PracticeReply, nil
}

// viewOf turns a value for the first seat into one for a seat, and back.
func viewOf(seat int) float64 { return float64(1 - 2*seat) }

// play plays a game with the first player in a seat, and returns its result for the first seat.
func (p *practice[M]) play(seed uint64, seat int) (result float64, err error) {
	state, opening := p.start(seed%math.MaxInt32), solver.NewRand(seed)
	for left := opening.Range(2, longestOpening); left > 0 && playRandom(state, opening); {
		left--
	}
	entries := matchEntries
	if p.Teaches {
		entries = lessonEntries
	}
	memories := [2]Memory{{Entries: entries}, {Entries: entries}}
	p.seen = p.seen[:0]
	for range longestPractice {
		turn := state.Turn()
		if value, over := state.Outcome(); over {
			result = viewOf(turn) * sign(value)
			break
		}
		run := solver.NewRun(solver.Config{Seed: seed, Time: p.MoveTime, Iters: p.Nodes})
		found, err := NegaScout(run, state, Options{Memory: &memories[turn], Evaluation: p.evaluations[turn^seat]})
		if err != nil {
			return 0, err
		}
		if p.Teaches && p.note(state, found.Value) {
			playRandom(state, p.rand)
		} else {
			state.Play(found.Move)
		}
	}
	return result, p.teach(result)
}

// note remembers a position, and reports whether the player is to slip.
func (p *practice[M]) note(state Game[M], value int) (slips bool) {
	position := positionOf(state)
	features := position.(Featured).Features(nil)
	if mirrored, ok := position.(Mirrored); ok {
		symmetry := p.rand.Intn(mirrored.Symmetries())
		for i, feature := range features {
			features[i] = mirrored.Mirror(feature, symmetry)
		}
	}
	slips = p.rand.Float64() < slipChance
	p.seen = append(p.seen, seenPosition{features, state.Turn(), viewOf(state.Turn()) * math.Tanh(float64(value)/net.Scale), slips})
	return slips
}

// teach goes back through a game, and writes each position's worth.
func (p *practice[M]) teach(worth float64) error {
	const thousandths = 1000
	for i := len(p.seen) - 1; i >= 0; i-- {
		seen := p.seen[i]
		if worth = lambda*worth + (1-lambda)*seen.value; seen.slipped {
			worth = seen.value
		}
		if len(seen.features) > net.MaxActive {
			return tooManyFeatures(len(seen.features))
		}
		lessons := binary.AppendVarint(p.Lessons, int64(thousandths*worth*viewOf(seen.turn)))
		lessons = binary.AppendVarint(lessons, int64(len(seen.features)))
		for _, feature := range seen.features {
			if feature < 0 {
				return fmt.Errorf("a feature is %d; none may be negative", feature)
			}
			lessons, p.Inputs = binary.AppendVarint(lessons, int64(feature)), max(p.Inputs, int(feature)+1)
		}
		p.Lessons = lessons
	}
	return nil
}
