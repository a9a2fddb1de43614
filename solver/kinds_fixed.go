//go:build submission

package solver

// Kind is a kind of move.
type Kind uint8

// Kinds draws kinds of move by weight. In a submission it is just a Mix.
type Kinds struct {
	mix     Mix
	weights []float64
}

// Add declares a kind.
func (k *Kinds) Add(_ string, weight float64) Kind {
	k.weights = append(k.weights, weight)
	if weight > 0 {
		k.mix = *NewMix(k.weights...)
	}
	return Kind(len(k.weights) - 1)
}

// reweigh is called by the code that the bundler writes for classes of input.
//
//nolint:unused // as it says
func (k *Kinds) reweigh(kind Kind, weight float64) {
	k.weights[kind] = weight
	k.mix = *NewMix(k.weights...)
}

// Pick draws a kind.
func (k *Kinds) Pick(r *Rand) Kind { return Kind(k.mix.Pick(r)) }

type pickCarrier struct{}
