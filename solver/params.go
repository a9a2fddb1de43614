package solver

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// Param describes a declared parameter.
type Param struct {
	Name string `json:"name"`
	// Kind is "float", "log", "int" or "choice".
	Kind string `json:"kind"`
	// Default, Min and Max are indices into Choices for a choice.
	Default float64  `json:"default"`
	Min     float64  `json:"min"`
	Max     float64  `json:"max"`
	Choices []string `json:"choices,omitempty"`
	// AllowsZero admits 0 beside the range, as for the weight of a kind of move.
	AllowsZero bool `json:"allows_zero,omitempty"`

	id  int
	pkg string
	// preset is the default, or what YAKI_SET makes of it.
	preset float64
	// published holds the bits of the value that moves read.
	published *uint64
}

var (
	declared     []*Param
	declaredLock sync.Mutex
)

func declare(p Param) *Param {
	if p.Name == "" || strings.ContainsAny(p.Name, "=, \t") {
		panic(fmt.Sprintf("solver: parameter name %q is empty or has a space, comma or =", p.Name))
	}
	if !p.allows(p.Default) || p.Kind == "log" && p.Min <= 0 {
		panic(fmt.Sprintf("solver: parameter %s has default %v and range %v to %v", p.Name, p.Default, p.Min, p.Max))
	}
	p.pkg = callerPackage(3)
	declaredLock.Lock()
	defer declaredLock.Unlock()
	for _, other := range declared {
		if other.Name == p.Name && other.pkg == p.pkg {
			panic("solver: parameter " + p.Name + " is declared twice")
		}
	}
	p.id, p.preset = len(declared), p.fromEnvironment()
	p.published = new(uint64)
	p.publish(p.preset)
	declared = append(declared, &p)
	return &p
}

func (p *Param) allows(value float64) bool {
	return p.Min <= value && value <= p.Max || value == 0 && (p.AllowsZero || p.Kind == "log" && p.Default == 0)
}

// fromEnvironment lets package variables see the settings before Main has read them.
// Main reports those that are wrong.
func (p *Param) fromEnvironment() float64 {
	value := p.Default
	for _, assignment := range environmentSettings() {
		name, text, _ := strings.Cut(assignment, "=")
		if set, err := p.parse(strings.TrimSpace(text)); strings.TrimSpace(name) == p.Name && err == nil {
			value = set
		}
	}
	return value
}

func (p *Param) current() float64 { return math.Float64frombits(atomic.LoadUint64(p.published)) }

func (p *Param) publish(value float64) { atomic.StoreUint64(p.published, math.Float64bits(value)) }

func callerPackage(skip int) string {
	var callers [1]uintptr
	runtime.Callers(skip+1, callers[:])
	frame, _ := runtime.CallersFrames(callers[:]).Next()
	slash := strings.LastIndexByte(frame.Function, '/') + 1
	base, _, _ := strings.Cut(frame.Function[slash:], ".")
	return frame.Function[:slash] + base
}

// Params returns the parameters declared by the package with the given import
// path, or by the whole program when the path is empty.
func Params(pkg string) []Param {
	declaredLock.Lock()
	defer declaredLock.Unlock()
	params := []Param{}
	for _, p := range declared {
		if pkg == "" || p.pkg == pkg {
			params = append(params, *p)
		}
	}
	return params
}
