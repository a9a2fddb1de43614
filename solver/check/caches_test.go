package check_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// seating gives each guest a seat. Score reads only seat, and moves read taken too.
type seating struct {
	seat  [12]int
	taken [40]bool
	// The last move, a count of all, and a buffer.
	guest, from, tries int
	buffer             []int
	flaw               string
}

func newSeating(flaw string) *seating {
	s := &seating{flaw: flaw}
	for guest := range s.seat {
		s.seat[guest], s.taken[guest] = guest, true
	}
	return s
}

func (s *seating) CopyFrom(src *seating) {
	s.seat, s.guest, s.from, s.tries, s.flaw = src.seat, src.guest, src.from, src.tries, src.flaw
	if s.flaw != "copy" {
		s.taken = src.taken
	}
}

func (s *seating) Score() (sum float64) {
	for guest, seat := range s.seat {
		sum += float64(guest * seat % 17)
	}
	return sum
}

func (s *seating) Try(r *solver.Rand, _ float64) (float64, bool) {
	s.tries++
	guest, to := r.Two(len(s.seat), len(s.taken))
	s.buffer = append(s.buffer[:0], guest, to)
	if s.taken[to] && s.flaw != "rule" || to == s.seat[guest] {
		return 0, false
	}
	before := s.Score()
	s.guest, s.from = guest, s.seat[guest]
	s.taken[s.from], s.taken[to], s.seat[guest] = false, true, to
	if s.flaw == "gain" {
		before++
	}
	return s.Score() - before, true
}

func (s *seating) Undo() {
	if s.flaw != "undo" {
		s.taken[s.seat[s.guest]] = false
	}
	s.seat[s.guest], s.taken[s.from] = s.from, true
	for _, seat := range s.seat {
		s.taken[seat] = true
	}
}

func (s *seating) Validate() error {
	if seats := slices.Sorted(slices.Values(s.seat[:])); s.flaw == "rule" && len(slices.Compact(seats)) < len(s.seat) {
		return errors.New("two guests share a seat")
	}
	return nil
}

func TestForgottenCachesAndBrokenRules(t *testing.T) {
	for flaw, finding := range map[string]string{
		"undo": "Undo is incomplete: it leaves taken changed",
		"copy": "CopyFrom does not copy taken,",
		"rule": "two guests share a seat",
		"gain": "wrong change in score",
	} {
		err := check.Trial(newSeating(flaw), check.Options{})
		require.ErrorContains(t, err, finding)
		require.NotRegexp(t, "buffer|tries|from\\b", err.Error(), "scratch space is not to blame")
	}
	require.NoError(t, check.Trial(newSeating(""), check.Options{}))
}

// basket holds some items at the front of an array. An Undo puts one back in another place.
type basket struct {
	items       [30]int
	size, moved int
	tabu        [30]int `yaki:"lasting"`
}

func (b *basket) CopyFrom(src *basket) { *b = *src }

func (b *basket) Score() (sum float64) {
	for _, item := range b.items[:b.size] {
		sum += float64(item * item % 23)
	}
	return sum
}

func (b *basket) Try(r *solver.Rand, _ float64) (float64, bool) {
	at, before := r.Intn(len(b.items)), b.Score()
	b.tabu[at]++
	if b.tabu[at]%5 == 0 {
		return 0, false
	}
	b.moved = 1
	edge := b.size
	if at < b.size {
		b.moved, edge = -1, b.size-1
	}
	b.items[at], b.items[edge] = b.items[edge], b.items[at]
	b.size += b.moved
	return b.Score() - before, true
}

func (b *basket) Undo() { b.size -= b.moved }

func TestAnotherOrderIsNoFault(t *testing.T) {
	for seed := range uint64(10) {
		b := &basket{size: 10}
		copy(b.items[:], solver.NewRand(seed).Perm(len(b.items)))
		require.NoError(t, check.Trial(b, check.Options{Seed: seed}))
	}
}
