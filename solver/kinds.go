//go:build !submission

package solver

import (
	"fmt"

	"github.com/yaki/yaki/internal/probe"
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
	weights []*Param
	// mix serves a generator that belongs to no run.
	mix *Mix
}

// Add declares one of up to 256 kinds. Its weight, which must be positive, becomes
// the parameter "NAME-weight", with hyphens for spaces. Setting that to 0 turns the kind off.
func (k *Kinds) Add(name string, weight float64) Kind {
	if !(weight > 0) {
		panic(fmt.Sprintf("solver: the kind %q has the weight %v; it must be positive", name, weight))
	}
	k.names = append(k.names, name)
	k.weights = append(k.weights, declare(Param{
		Name: probe.WeightName(name), Kind: "log",
		Default: weight, Min: weight / probe.WeightRange, Max: weight * probe.WeightRange, AllowsZero: true,
	}))
	k.mix = k.mixOf((*Param).current)
	return Kind(len(k.names) - 1)
}

// Pick draws a kind, by the weights of the run that r belongs to.
func (k *Kinds) Pick(r *Rand) Kind {
	mix := k.mix
	if r.mixes != nil {
		mix = r.mixes.of(k)
	}
	if mix == nil {
		panic("solver: Pick needs a kind of move with a positive weight")
	}
	kind := mix.Pick(r)
	if picks := probe.Watching(&r.pickCarrier); picks != nil {
		picks.Note(k.names, kind)
	}
	return Kind(kind)
}

// mixOf returns nil if every kind is off.
func (k *Kinds) mixOf(value func(*Param) float64) *Mix {
	var weights []float64
	total := 0.0
	for _, weight := range k.weights {
		weights = append(weights, value(weight))
		total += value(weight)
	}
	if total == 0 {
		return nil
	}
	return NewMix(weights...)
}

type pickCarrier = probe.Carrier

// randContext is what a generator knows of its run.
type randContext struct {
	pickCarrier
	mixes *runMixes
}

func newRandContext(settings Settings) randContext {
	return randContext{mixes: &runMixes{settings: settings}}
}

// runMixes holds a run's weights for each Kinds that it has met.
type runMixes struct {
	settings Settings
	kinds    []*Kinds
	mixes    []*Mix
}

func (m *runMixes) of(k *Kinds) *Mix {
	for i, known := range m.kinds {
		if known == k {
			return m.mixes[i]
		}
	}
	mix := k.mixOf(m.settings.valueOrPreset)
	m.kinds = append(m.kinds, k)
	m.mixes = append(m.mixes, mix)
	return mix
}
