// Package net is a small network that evaluates a game's positions in whole numbers. `yaki game train` makes its weights.
//
// A position is a list of active features. Each adds its row of weights to a hidden layer, whose positive part is weighed into one value.
package net

import "fmt"

const (
	// Block is the number of hidden units that are summed at once. A layer is a multiple of it.
	Block = 32
	// maxInputs is above every feature that can be learned.
	maxInputs = 1 << 16
	// MaxActive is the most features of one position. With it no lane can overflow.
	MaxActive = 256
	// HiddenScale is how a weight of 1 is stored in the first layer.
	HiddenScale = 64
	// OutputScale is the same for the second layer, whose weights must fit 8 bits.
	OutputScale = 128
	// Scale is the value of a position whose expected result is tanh(1).
	Scale = 1000
	// MaxValue is the most that any position is worth.
	MaxValue = 8000

	// Four lanes of 16 bits share a word. A weight is stored with offset added, so that no lane borrows from the next.
	lanes, laneBits, offset = 4, 16, 128
	wordsPerBlock           = Block / lanes
)

// Verify says why a position cannot have these features, if it cannot.
func Verify(features []int32) error {
	if len(features) > MaxActive {
		return fmt.Errorf("a position has %d features, and may have %d", len(features), MaxActive)
	}
	for _, feature := range features {
		if feature < 0 || feature >= maxInputs {
			return fmt.Errorf("a feature is %d; number them from 0, and below %d", feature, maxInputs)
		}
	}
	return nil
}

// Weights is a network as it is stored.
type Weights struct {
	Inputs, Hidden int
	// Print is a hash of the features and the rules that it was trained on.
	Print uint64
	// First has a row of Hidden weights for each input, and then the biases. Second has one for each hidden unit, and then a bias.
	First, Second []int8
}

// Network is ready to evaluate. It does not change, so threads can share it.
type Network struct {
	fingerprint uint64
	inputs      int
	blocks      []block
	bias        int64
}

type block struct {
	// rows has one for each input, and an empty one for any feature beyond them.
	rows          [][wordsPerBlock]uint64
	biases, worth [Block]int32
}

// New packs weights.
func New(w Weights) *Network {
	n := &Network{fingerprint: w.Print, inputs: w.Inputs, blocks: make([]block, w.Hidden/Block), bias: HiddenScale * int64(w.Second[w.Hidden])}
	for unit := range w.Hidden {
		b, within := &n.blocks[unit/Block], unit%Block
		if b.rows == nil {
			b.rows = make([][wordsPerBlock]uint64, w.Inputs+1)
		}
		for input := range b.rows {
			weight := offset
			if input < w.Inputs {
				weight += int(w.First[input*w.Hidden+unit])
			}
			b.rows[input][within/lanes] |= uint64(weight) << (within % lanes * laneBits)
		}
		b.biases[within], b.worth[within] = int32(w.First[w.Inputs*w.Hidden+unit]), int32(w.Second[unit])
	}
	return n
}

// Fits reports whether the network was trained on features with this hash.
func (n *Network) Fits(fingerprint uint64) bool { return n.fingerprint == fingerprint }

// Evaluate returns the value of a position with at most MaxActive features. One that training never met counts for nothing.
func (n *Network) Evaluate(features []int32) int {
	total := n.bias
	for i := range n.blocks {
		b := &n.blocks[i]
		var sums [wordsPerBlock]uint64
		sumRows(&sums, b.rows, features)
		total += int64(b.weigh(&sums, offset*int32(len(features))))
	}
	return scaled(total)
}

func scaled(total int64) int {
	return int(max(-MaxValue, min(total*Scale/(HiddenScale*OutputScale), MaxValue)))
}

// sumRows is a function of its own, so that its sums stay in registers.
//
//go:noinline
func sumRows(sums *[wordsPerBlock]uint64, rows [][wordsPerBlock]uint64, features []int32) {
	var s0, s1, s2, s3, s4, s5, s6, s7 uint64
	for _, feature := range features {
		row := &rows[min(uint(feature), uint(len(rows)-1))]
		s0 += row[0]
		s1 += row[1]
		s2 += row[2]
		s3 += row[3]
		s4 += row[4]
		s5 += row[5]
		s6 += row[6]
		s7 += row[7]
	}
	sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = s0, s1, s2, s3, s4, s5, s6, s7
}

// weigh takes the offsets out of the sums, and weighs those that are then positive.
func (b *block) weigh(sums *[wordsPerBlock]uint64, offsets int32) (total int32) {
	for i, word := range sums {
		biases, worth := b.biases[i*lanes:i*lanes+lanes], b.worth[i*lanes:i*lanes+lanes]
		total += positive(int32(uint16(word))+biases[0]-offsets) * worth[0]
		total += positive(int32(uint16(word>>laneBits))+biases[1]-offsets) * worth[1]
		total += positive(int32(uint16(word>>(2*laneBits)))+biases[2]-offsets) * worth[2]
		total += positive(int32(word>>(3*laneBits))+biases[3]-offsets) * worth[3]
	}
	return total
}

func positive(x int32) int32 { return x &^ (x >> 31) }
