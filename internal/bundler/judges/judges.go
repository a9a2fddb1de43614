// Package judges describes the online judges that take Go.
package judges

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// Default is the judge when none is named.
const Default = "atcoder"

// Judge is what a submission must fit.
type Judge struct {
	Name string
	// Go is the language version, such as "go1.18".
	Go string
	// Limit is the largest source, in Unit: bytes or characters.
	Limit int
	Unit  string
	// Modules has the version of each library that a submission may import, or "" where that is not known.
	Modules map[string]string
	// Memory is the usual limit on a process, in bytes.
	Memory int64
}

var all = []Judge{
	{"atcoder", "go1.25", 512 << 10, "bytes", map[string]string{
		"github.com/benbjohnson/immutable":  "v0.4.3",
		"github.com/emirpasic/gods":         "v1.18.1",
		"github.com/liyue201/gostl":         "v1.2.0",
		"github.com/monkukui/ac-library-go": "2caa314",
		"golang.org/x/exp":                  "v0.0.0-20250711185948-6ae5c78190dc",
		"gonum.org/v1/gonum":                "v0.16.0",
	}, 1 << 30},
	{"atcoder-2023", "go1.20", 512 << 10, "bytes", map[string]string{
		"github.com/emirpasic/gods": "", "github.com/liyue201/gostl": "", "golang.org/x/exp": "", "gonum.org/v1/gonum": "",
	}, 1 << 30},
	{"codingame", "go1.18", 100_000, "characters", nil, 768 << 20},
}

// Has reports whether a submission may import a module.
func (j Judge) Has(module string) bool {
	_, has := j.Modules[module]
	return has
}

// Names lists the judges.
func Names() (names []string) {
	for _, j := range all {
		names = append(names, j.Name)
	}
	return names
}

// Find returns the judge with a name. An empty name means the default.
func Find(name string) (Judge, error) {
	for _, j := range all {
		if j.Name == name || name == "" && j.Name == Default {
			return j, nil
		}
	}
	return Judge{}, fmt.Errorf("unknown judge %q; choose from %s", name, strings.Join(Names(), ", "))
}

// Size measures a source in the judge's unit.
func (j Judge) Size(source []byte) int {
	if j.Unit == "bytes" {
		return len(source)
	}
	return len(utf16.Encode([]rune(string(source)))) // as a browser counts
}
