package game

import (
	"encoding/binary"
	"math"
	"os"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// This file turns games of self-play into positions to learn from. A bundle has none of it.

const (
	// A move is random with this chance.
	slipChance = 0.07
	// A position's worth is its search's value, and this share of the next position's worth. That is TD(λ).
	lambda = 0.8
)

// teacher plays a network against itself, and writes lessons as trace.LessonsRequest describes them.
type teacher[M comparable] struct {
	*practiser[M]
	lessons  []byte
	count    int64
	seen     []seenPosition
	features []int32
}

// seenPosition has its search's value for the first seat, from -1 to 1.
type seenPosition struct {
	turn  int
	value float64
	// at is where its lesson begins, or noLesson.
	at int
	// slipped says that a random move followed, so that the rest of the game tells nothing of it.
	slipped bool
}

const noLesson = -1

// teach reuses the memory of its last lessons.
func (t *teacher[M]) teach(start func(seed uint64) Game[M], request trace.LessonsRequest) (count int64, err error) {
	t.practiser, t.lessons, t.count = newPractiser[M](request.Network, request.Nodes), t.lessons[:0], 0
	for number := range uint64(request.Count) {
		if err := t.playGame(start, request.First+number); err != nil {
			return 0, err
		}
	}
	return t.count, os.WriteFile(request.File, t.lessons, 0o600)
}

func (t *teacher[M]) playGame(start func(seed uint64) Game[M], seed uint64) error {
	g, r, err := openGame(start, seed)
	if err != nil || !g.goesOn() {
		return err
	}
	if err := t.join(g); err != nil {
		return err
	}
	for t.seen = t.seen[:0]; g.goesOn(); {
		move, value, err := t.choose()
		if err != nil {
			return err
		}
		seen := seenPosition{turn: g.state.Turn(), at: noLesson, slipped: r.Float64() < slipChance}
		seen.value = viewOf(seen.turn) * math.Tanh(float64(value)/net.Scale)
		if !t.mustBeLoud() { // no search evaluates such a position
			seen.at = len(t.lessons)
			if err := t.writeFeatures(r); err != nil {
				return err
			}
		}
		t.seen = append(t.seen, seen)
		if seen.slipped {
			g.playRandom(r)
		} else {
			g.play(move)
		}
	}
	t.writeWorths(g.result())
	return nil
}

func (t *teacher[M]) mustBeLoud() bool {
	return t.loud != nil && t.areAllMoves(len(t.loud.LoudMoves(t.moves[:0])))
}

// writeFeatures begins a lesson on the present position, in a random one of its symmetries.
func (t *teacher[M]) writeFeatures(r *solver.Rand) error {
	position := positionOf(t.state)
	t.features = position.(Featured).Features(t.features[:0])
	if mirrored, ok := position.(Mirrored); ok {
		symmetry := r.Intn(mirrored.Symmetries())
		for i, feature := range t.features {
			t.features[i] = mirrored.Mirror(feature, symmetry)
		}
	}
	if err := net.Verify(t.features); err != nil {
		return err
	}
	t.count++
	t.lessons = binary.LittleEndian.AppendUint16(t.lessons, 0) // the worth, once the game has shown it
	t.lessons = binary.LittleEndian.AppendUint16(t.lessons, uint16(len(t.features)))
	for _, feature := range t.features {
		t.lessons = binary.LittleEndian.AppendUint16(t.lessons, uint16(feature))
	}
	return nil
}

// writeWorths goes back through a game from its result for the first seat.
func (t *teacher[M]) writeWorths(worth float64) {
	for i := len(t.seen) - 1; i >= 0; i-- {
		seen := t.seen[i]
		if seen.slipped {
			worth = seen.value
		} else {
			worth = lambda*worth + (1-lambda)*seen.value
		}
		if seen.at != noLesson {
			binary.LittleEndian.PutUint16(t.lessons[seen.at:], uint16(int16(trace.WholeWorth*worth*viewOf(seen.turn))))
		}
	}
}
