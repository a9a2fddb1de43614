package undo_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/undo"
)

// Load is a knapsack whose Undo and Kept come from the journal.
type Load struct {
	undo.Journal
	packed        container.IndexSet
	weight, value int
}

var weights, values = []int{5, 4, 6, 3}, []int{10, 40, 30, 50}

const capacity = 10

func (l *Load) CopyFrom(src *Load) {
	l.Clear()
	l.packed.CopyFrom(&src.packed)
	l.weight, l.value = src.weight, src.value
}

func (l *Load) Score() (value float64) {
	for _, item := range l.packed.Items() {
		value += float64(values[item])
	}
	return value
}

// Try packs an item, and throws out others until it fits.
func (l *Load) Try(r *solver.Rand, _ float64) (float64, bool) {
	item, before := r.Intn(len(weights)), l.value
	if l.packed.Has(item) {
		return 0, false
	}
	for l.weight+weights[item] > capacity {
		out := l.packed.Random(r)
		l.packed.RemoveWith(&l.Journal, out)
		l.count(out, -1)
	}
	l.packed.AddWith(&l.Journal, item)
	l.count(item, 1)
	return float64(l.value - before), true
}

func (l *Load) count(item, sign int) {
	undo.Set(&l.Journal, &l.weight, l.weight+sign*weights[item])
	undo.Set(&l.Journal, &l.value, l.value+sign*values[item])
}

func checkedRun() *solver.Run { return solver.NewRun(solver.Config{Iters: 2000, Check: true}) }

func ExampleJournal() {
	load := &Load{packed: container.NewIndexSet(len(weights))}
	result, err := heuristics.AnnealTrial(checkedRun(), load, heuristics.AnnealOptions{})
	fmt.Println(result.Score, err)
	// Output: 90 <nil>
}

// Packing decides on each item in turn. With Steps, beam search walks it and copies nothing.
type Packing struct {
	undo.Steps[bool]
	next, weight, value int
}

func (p *Packing) CopyFrom(src *Packing) {
	p.Clear()
	p.next, p.weight, p.value = src.next, src.weight, src.value
}

func (p *Packing) Expand(out *solver.Candidates[bool]) {
	if p.next == len(weights) {
		out.Finish(false, float64(p.value))
		return
	}
	out.Add(false, float64(p.value), 0)
	if p.weight+weights[p.next] <= capacity {
		out.Add(true, float64(p.value+values[p.next]), 0)
	}
}

func (p *Packing) Apply(take bool) {
	p.Mark()
	if take {
		undo.Set(&p.Journal, &p.weight, p.weight+weights[p.next])
		undo.Set(&p.Journal, &p.value, p.value+values[p.next])
	}
	undo.Set(&p.Journal, &p.next, p.next+1)
}

func ExampleSteps() {
	path, err := heuristics.Beam(checkedRun(), &Packing{}, heuristics.BeamOptions{})
	fmt.Println(path.Score, path.Moves[:len(weights)], err)
	// Output: 90 [false true false true] <nil>
}

func TestUndoMatchesCopies(t *testing.T) {
	type mixed struct {
		flags [3]bool
		short int16
		ratio float32
		wide  [2]uint64
	}
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		var j undo.Journal
		var now mixed
		copies := []mixed{now}
		for range 200 {
			switch r.Intn(7) {
			case 0:
				undo.Set(&j, &now.flags[r.Intn(3)], r.Bool())
			case 1:
				undo.Set(&j, &now.short, int16(r.Uint64()))
			case 2:
				undo.Set(&j, &now.ratio, float32(r.Normal()))
			case 3:
				undo.Set(&j, &now.wide[r.Intn(2)], r.Uint64())
			case 4:
				j.Mark()
				copies = append(copies, now)
			case 5:
				j.Undo()
				require.Equal(t, copies[len(copies)-1], now)
				copies = copies[:max(1, len(copies)-1)]
			case 6:
				if r.Intn(5) == 0 {
					j.Kept()
					copies = []mixed{now}
				}
			}
		}
	})
}
