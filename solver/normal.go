package solver

import "math"

// The ziggurat covers half of the normal density with layers of equal area. The lowest
// ends in the tail.
const (
	zigguratLayers = 256
	tailStart      = 3.6541528853610088
	layerArea      = 0.00492867323399
)

// layerWidths holds each layer's width, from the lowest up, and then 0.
var layerWidths = stackLayers()

func bell(x float64) float64 { return math.Exp(-x * x / 2) }

func stackLayers() (widths [zigguratLayers + 1]float64) {
	widths[0], widths[1] = layerArea/bell(tailStart), tailStart
	for i := 2; i < zigguratLayers; i++ {
		widths[i] = math.Sqrt(-2 * math.Log(bell(widths[i-1])+layerArea/widths[i-1]))
	}
	return widths
}

// Normal returns a normally distributed number with mean 0 and variance 1.
func (r *Rand) Normal() float64 {
	for {
		draw := r.Uint64()
		layer := int(uint8(draw))
		x := float64(int64(draw)>>11) * 0x1p-52 * layerWidths[layer]
		if math.Abs(x) < layerWidths[layer+1] {
			return x
		}
		if layer == 0 {
			return math.Copysign(r.normalTail(), x)
		}
		bottom, top := bell(layerWidths[layer]), bell(layerWidths[layer+1])
		if bottom+r.Float64()*(top-bottom) < bell(x) {
			return x
		}
	}
}

func (r *Rand) normalTail() float64 {
	for {
		beyond := -math.Log(1-r.Float64()) / tailStart
		if -2*math.Log(1-r.Float64()) > beyond*beyond {
			return tailStart + beyond
		}
	}
}
