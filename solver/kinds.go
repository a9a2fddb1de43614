//go:build !submission

package solver

import (
	"fmt"
	"sync/atomic"

	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

// Kind is a kind of move. The kinds of one Kinds are numbered from 0.
type Kind uint8

// Kinds draws kinds of move by weight. Declare it, and its kinds, as package variables:
//
//	var (
//		kinds    solver.Kinds
//		swap     = kinds.Add("swap", 6)
//		relocate = kinds.Add("relocate", 1)
//	)
//
// The profiler and the checker name each move after the first kind picked for it.
type Kinds struct {
	names   []string
	weights []*settings.Setting
	// mix is nil while every kind is off.
	mix   *Mix
	drawn atomic.Bool
}

// Add declares one of up to 256 kinds. Its weight, which must be positive, becomes
// the parameter "NAME-weight", with hyphens for spaces. Setting that to 0 turns the kind off.
func (k *Kinds) Add(name string, weight float64) Kind {
	if !(weight > 0) {
		panic(fmt.Sprintf("solver: the kind %q has the weight %v; it must be positive", name, weight))
	}
	k.names = append(k.names, name)
	param := trace.Weight(name, weight)
	param.DrawnWith = trace.WeightName(k.names[0])
	setting := declare(param)
	setting.Changed = k.remix
	k.weights = append(k.weights, setting)
	k.remix()
	return Kind(len(k.names) - 1)
}

// Pick draws a kind by the weights.
func (k *Kinds) Pick(r *Rand) Kind {
	if k.mix == nil {
		panic("solver: Pick needs a kind of move with a positive weight")
	}
	if !k.drawn.Load() {
		k.noteDrawn()
	}
	kind := k.mix.Pick(r)
	if picks := recorder.Watching(&r.pickCarrier); picks != nil {
		picks.Note(k.names, kind)
	}
	return Kind(kind)
}

// noteDrawn tells the tools that the weights matter.
func (k *Kinds) noteDrawn() {
	k.drawn.Store(true)
	for _, weight := range k.weights {
		weight.Value()
	}
}

func (k *Kinds) remix() {
	var weights []float64
	total := 0.0
	for _, weight := range k.weights {
		weights = append(weights, weight.Peek())
		total += weight.Peek()
	}
	k.mix = nil
	if total > 0 {
		k.mix = NewMix(weights...)
	}
}

type pickCarrier = recorder.Carrier
