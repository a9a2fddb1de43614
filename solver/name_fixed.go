//go:build submission

package solver

// namedByDefault is what the bundler calls for an anneal that has tuned temperatures. A name from the program wins.
func (r *Run) namedByDefault(name string) *Run {
	if r.name != "" {
		return r
	}
	return r.Named(name)
}
