package heuristics

// melting is how a state came apart as it was heated. Its measure is entropy: each fall of the score, divided by the
// temperature at which it came. So every part of the state that comes loose counts alike, be its losses large or small.
type melting struct {
	// temps is ascending, and entropies holds what had been released by each.
	temps, entropies []float64
	// dip is how far the score had sunk at the last of them.
	dip float64
}

func (m *melting) add(temp, dip float64) {
	m.entropies = append(m.entropies, m.entropy()+(dip-m.dip)/temp)
	m.temps, m.dip = append(m.temps, temp), dip
}

// entropy is all that was released.
func (m melting) entropy() float64 {
	if len(m.entropies) == 0 {
		return 0
	}
	return m.entropies[len(m.entropies)-1]
}

// tempAt returns the temperature from which on so much entropy had been released.
func (m melting) tempAt(entropy float64) float64 {
	i := len(m.temps) - 1
	for i > 0 && m.entropies[i-1] >= entropy {
		i--
	}
	if i == 0 {
		return m.temps[0]
	}
	return Geometric(m.temps[i-1], m.temps[i], (entropy-m.entropies[i-1])/(m.entropies[i]-m.entropies[i-1]))
}
