package training

// A step of learning is two passes, which have twins in assembly. Both versions add in one order and round each
// product, so that they give the same bits. first has a row as long as hidden for each feature, and then the biases.

// lanes is how many numbers the assembly takes at once.
const lanes = 8

// plainForward sets the hidden units, and returns their weighted sum.
func plainForward(hidden, first, second []float32, features []uint16) float32 {
	copy(hidden, first[len(first)-len(hidden):])
	for _, feature := range features {
		add(hidden, first[int(feature)*len(hidden):])
	}
	var sums [lanes]float32
	for unit := range hidden {
		hidden[unit] = max(hidden[unit], 0)
		sums[unit%lanes] += float32(hidden[unit] * second[unit])
	}
	for half := lanes / 2; half > 0; half /= 2 {
		add(sums[:half], sums[half:])
	}
	return sums[0]
}

// plainBackward moves the weights by a step times their gradient. It spoils hidden.
func plainBackward(hidden, first, second []float32, features []uint16, step float32) {
	for unit, value := range hidden {
		if value > 0 {
			hidden[unit] = step * second[unit]
			second[unit] += float32(step * value)
		}
	}
	add(first[len(first)-len(hidden):], hidden)
	for _, feature := range features {
		add(first[int(feature)*len(hidden):][:len(hidden)], hidden)
	}
}

func add(sum, row []float32) {
	row = row[:len(sum)]
	for i := range sum {
		sum[i] += row[i]
	}
}
