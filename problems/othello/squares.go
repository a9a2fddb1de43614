package othello

import (
	"errors"
	"fmt"
	"math/bits"
)

// Squares is an evaluation that gives each square a weight: the mover's less the other's.
// The ten weights are those of a1 b1 c1 d1, b2 c2 d2, c3 d3 and d4.
type Squares [10]int16

// Classic returns the traditional weights.
func Classic() Squares { return Squares{120, -20, 20, 5, -40, -5, -5, 15, 3, 3} }

var (
	classic = Classic()
	// squareClasses has the squares that share each weight.
	squareClasses = func() (classes [len(Squares{})]uint64) {
		for i, square := range [...]int{0, 1, 2, 3, 9, 10, 11, 18, 19, 27} {
			for symmetry := range 8 {
				classes[i] |= 1 << mirrored(square, symmetry)
			}
		}
		return classes
	}()
)

// Evaluate implements Evaluator.
func (s *Squares) Evaluate(b Board) (value int) {
	for i, class := range &squareClasses {
		value += int(s[i]) * (bits.OnesCount64(b.Own&class) - bits.OnesCount64(b.Other&class))
	}
	return clamp(value, 1-Won, Won-1)
}

// Weights returns the same evaluation in the engine's form. Squares have no unit, so the largest weight counts as eight discs.
func (s *Squares) Weights() *Weights {
	const largestWorth = 8 * Disc
	var weights [64]int
	largest := 1
	for i, class := range &squareClasses {
		for ; class != 0; class &= class - 1 {
			weights[bits.TrailingZeros64(class)] = int(s[i])
		}
		largest = max(largest, int(s[i]), -int(s[i]))
	}
	table := &stageTable{}
	for _, shape := range shapes {
		if shape.table != edgeTable && (shape.table < rowTables || shape.table >= diagonal8) {
			continue
		}
		for index := range pow3(len(shape.squares)) {
			sum := 0
			for place, square := range shape.squares[:8] { // an edge has two more squares, which are not in its row
				sum += (index/pow3(place)%3 - 1) * weights[square]
			}
			table[shape.table+index] = int16(sum * largestWorth / largest / 2) // each square is in a row and in a column
		}
	}
	w := &Weights{model: model{kind: squaresKind}, stored: s[:]}
	for stage := range w.tables {
		w.tables[stage] = table
	}
	return w
}

const squaresKind, orderingKind = "squares", "ordering"

// File returns what ReadEvaluator reads.
func (s *Squares) File() []byte { return pack(squaresKind, s[:]) }

// ReadEvaluator opens a file of square weights or of pattern weights.
func ReadEvaluator(file []byte) (Evaluator, error) {
	var s Squares
	if kind, numbers, err := unpack(file); err == nil && kind == squaresKind && len(numbers) == len(s) {
		copy(s[:], numbers)
		return &s, nil
	}
	weights, err := ReadWeights(file)
	if err != nil {
		return nil, err
	}
	return weights, nil
}

// File returns what ReadOrdering reads.
func (o Ordering) File() []byte {
	return pack(orderingKind, []int16{int16(o.Hash), int16(o.History), int16(o.Square), int16(o.Mobility), int16(o.Parity), int16(o.Shallow)})
}

// ReadOrdering opens a file of ordering weights.
func ReadOrdering(file []byte) (Ordering, error) {
	switch kind, n, err := unpack(file); {
	case err != nil:
		return Ordering{}, err
	case kind != orderingKind:
		return Ordering{}, fmt.Errorf("these are %s weights, not an ordering", kind)
	case len(n) != 6:
		return Ordering{}, errors.New("the weights are damaged: their number is wrong")
	default:
		return Ordering{int(n[0]), int(n[1]), int(n[2]), int(n[3]), int(n[4]), int(n[5])}, nil
	}
}
