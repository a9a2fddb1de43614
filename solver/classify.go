//go:build !submission

package solver

import (
	"fmt"
	"os"

	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

// Classify states a feature of the input, such as its size. `yaki compare` breaks its results down
// by it, and `yaki tune --by` finds values for each class of input. From here on the parameters have
// the values of this input's class, so call it before any search.
func (r *Run) Classify(feature string, value float64) {
	fmt.Fprintln(os.Stderr, "[DATA]", feature, "=", value)
	request, _ := trace.ReadRequest() // Main has reported what is wrong with it
	for _, class := range request.Classes {
		if !class.Holds(feature, value) {
			continue
		}
		if err := settings.Assign("", class.Set...); err != nil {
			r.Fail(fmt.Errorf("the values for %v: %w", class, err))
		}
	}
}
