package solver

import (
	"fmt"
	"strings"
)

const nameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

// Named returns the run with a name for the search that is given it, as the option Name does. It is for
// a search that has no options, such as a loop on a Walker. An empty name changes nothing.
func (r *Run) Named(name string) *Run {
	if name == "" {
		return r
	}
	if !Submission && strings.Trim(name, nameLetters) != "" {
		r.Fail(fmt.Errorf("a search is named %q; a name may have only ASCII letters, digits, hyphens and underscores", name))
	}
	named := *r
	named.name = name
	return &named
}

// Name returns the name from Named, or "".
func (r *Run) Name() string { return r.name }
