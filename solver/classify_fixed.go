//go:build submission

package solver

// applyClasses is set by the bundler, if tuned.toml has values for classes of input.
var applyClasses func(feature string, value float64)

// Classify gives the parameters the values of this input's class.
func (r *Run) Classify(feature string, value float64) {
	if applyClasses != nil {
		applyClasses(feature, value)
	}
}
