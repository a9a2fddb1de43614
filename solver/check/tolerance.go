package check

import "math"

// tolerance tells rounding from error. Whole numbers must agree exactly. Others
// may differ by what single precision loses, as long as the differences do not
// keep falling on the same side.
type tolerance struct {
	// typical is a running mean of the size of true gains.
	typical    float64
	fractional bool

	moves            int
	bias, size, ulps float64
}

func whole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1<<53 }

// sameScore compares two computations of one score, whose sums may have been
// taken in another order.
func sameScore(a, b float64) bool {
	return a == b || !(whole(a) && whole(b)) && math.Abs(a-b) <= 1e-12*math.Abs(a)
}

// slack is how far a claim may be from the change between two scores.
func (t *tolerance) slack(before, after float64) float64 {
	t.fractional = t.fractional || !whole(before) || !whole(after)
	if !t.fractional {
		return 1e-6
	}
	size := max(math.Abs(before), math.Abs(after))
	return 1e-5*max(math.Abs(after-before), t.typical) + 2e-7*size
}

// agrees reports whether a claimed gain matches two scores.
func (t *tolerance) agrees(claimed, before, after float64) bool {
	slack := t.slack(before, after)
	t.typical += (math.Abs(after-before) - t.typical) / 16
	return math.Abs(claimed-(after-before)) <= slack
}

// unchanged reports whether a score came back to where it was.
func (t *tolerance) unchanged(before, after float64) bool {
	return math.Abs(after-before) <= t.slack(before, after)
}

// drifts books a move that was kept, and reports whether the errors so far add
// up instead of cancelling.
func (t *tolerance) drifts(claimed, before, after float64) bool {
	wrong := claimed - (after - before)
	t.moves++
	t.bias += wrong
	t.size += math.Abs(wrong)
	t.ulps += 0x1p-46*math.Abs(after) + 0x1p-23*math.Abs(claimed)/8
	return t.moves >= 200 && math.Abs(t.bias) > 0.75*t.size && math.Abs(t.bias) > t.ulps
}
