// Package settings holds the values that a solver's parameters have in this process. Solvers need not call it.
package settings

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/yaki/yaki/solver/trace"
)

// Setting is a parameter with the one value that it has in this process.
type Setting struct {
	trace.Param
	// Changed, if not nil, is called after Assign has set the value.
	Changed func()

	pkg   string
	value float64
	read  atomic.Bool
}

// Value returns the value, and notes that it matters.
func (s *Setting) Value() float64 {
	if !s.read.Load() {
		s.read.Store(true)
	}
	return s.value
}

// Peek returns the value without that note.
func (s *Setting) Peek() float64 { return s.value }

// Unread names the parameters whose value nothing has asked for.
func Unread() (names []string) {
	for _, s := range settingsOf("") {
		if !s.read.Load() {
			names = append(names, s.Name)
		}
	}
	return names
}

var declared struct {
	sync.Mutex
	settings []*Setting
}

// Declare adds a parameter of the package with an import path. It has the value of the
// request at once, so that package variables can read it.
func Declare(pkg string, p trace.Param) *Setting {
	if p.Name == "" || strings.ContainsAny(p.Name, "=, \t") {
		panic(fmt.Sprintf("solver: parameter name %q is empty or has a space, comma or =", p.Name))
	}
	if !p.Allows(p.Default) || p.Kind == "log" && p.Min <= 0 {
		panic(fmt.Sprintf("solver: parameter %s has default %v and range %v to %v", p.Name, p.Default, p.Min, p.Max))
	}
	declared.Lock()
	defer declared.Unlock()
	for _, other := range declared.settings {
		if other.Name == p.Name && other.pkg == pkg {
			panic("solver: parameter " + p.Name + " is declared twice")
		}
	}
	request, _ := trace.ReadRequest() // solver.Main reports what is wrong with it
	s := &Setting{Param: p, pkg: pkg}
	s.value, _ = p.ValueIn(request.Set)
	declared.settings = append(declared.settings, s)
	return s
}

func settingsOf(pkg string) (found []*Setting) {
	declared.Lock()
	defer declared.Unlock()
	for _, s := range declared.settings {
		if pkg == "" || s.pkg == pkg {
			found = append(found, s)
		}
	}
	return found
}

// Params returns the parameters of a package, or of the whole program if pkg is empty.
func Params(pkg string) []trace.Param {
	params := []trace.Param{}
	for _, s := range settingsOf(pkg) {
		params = append(params, s.Param)
	}
	return params
}

// Assign gives values to those parameters. No search may be reading them.
func Assign(pkg string, assignments ...string) error {
	if err := trace.CheckSet(Params(pkg), assignments...); err != nil {
		return err
	}
	for _, s := range settingsOf(pkg) {
		value, assigned := s.ValueIn(assignments)
		if !assigned {
			continue
		}
		s.value = value
		if s.Changed != nil {
			s.Changed()
		}
	}
	return nil
}

// Restrict forgets the parameters of all other packages. It is for a program that holds several solvers, and runs one.
func Restrict(pkg string) {
	own := settingsOf(pkg)
	declared.Lock()
	defer declared.Unlock()
	declared.settings = own
}

// Chosen returns the present choice of the parameter with a name, or "" if there is no such choice.
func Chosen(name string) string {
	for _, s := range settingsOf("") {
		if s.Name == name && len(s.Choices) > 0 {
			return s.Format(s.Peek())
		}
	}
	return ""
}
