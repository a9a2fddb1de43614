package infer

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Cholesky is a symmetric, positive definite matrix as L Lᵀ, with L lower triangular.
// The zero value is ready for Factor.
type Cholesky struct{ lower [][]float64 }

// Factor takes a matrix, of which it reads the lower triangle, in O(n³). It reports false
// if that is not positive definite, and the other methods must then not be called.
func (c *Cholesky) Factor(matrix [][]float64) bool {
	c.lower = solver.CopyRows(c.lower, matrix)
	for i, row := range c.lower {
		for j, above := range c.lower[:i] {
			row[j] = (row[j] - dot(row[:j], above)) / above[j]
		}
		pivot := row[i] - dot(row[:i], row)
		if !(pivot > 0) {
			c.lower = c.lower[:0]
			return false
		}
		row[i] = math.Sqrt(pivot)
	}
	return true
}

func dot(short, long []float64) (sum float64) {
	long = long[:len(short)]
	for i, x := range short {
		sum += x * long[i]
	}
	return sum
}

func (c *Cholesky) requireSize(vector []float64) {
	misuse.Require(len(vector) == len(c.lower), "infer.Cholesky: the vector has %d numbers, and the factored matrix %d rows", len(vector), len(c.lower))
}

// Solve replaces b by the x for which matrix × x = b, in O(n²).
func (c *Cholesky) Solve(b []float64) {
	if misuse.Checked {
		c.requireSize(b)
	}
	for i, row := range c.lower {
		b[i] = (b[i] - dot(b[:i], row)) / row[i]
	}
	for i := len(b) - 1; i >= 0; i-- {
		b[i] /= c.lower[i][i]
		addMultiple(b, -b[i], c.lower[i][:i])
	}
}

// Draw fills out with normal numbers of mean 0 whose covariance is the matrix, in O(n²).
func (c *Cholesky) Draw(r *solver.Rand, out []float64) {
	if misuse.Checked {
		c.requireSize(out)
	}
	for i := range out {
		out[i] = r.Normal()
	}
	for i := len(out) - 1; i >= 0; i-- {
		out[i] = dot(out[:i+1], c.lower[i])
	}
}

// LogDeterminant returns the log of the matrix's determinant, in O(n).
func (c *Cholesky) LogDeterminant() (sum float64) {
	for i, row := range c.lower {
		sum += 2 * math.Log(row[i])
	}
	return sum
}
