package history

import (
	"cmp"
	"regexp"
	"slices"
)

// Warning is one that a solver gave in some cases.
type Warning struct {
	// Message is the first of its kind, which was given on the case with the name First.
	Message string `json:"message"`
	First   string `json:"first"`
	Cases   int    `json:"cases"`
}

var figures = regexp.MustCompile(`-?\d[\d.,]*(e[-+]?\d+)?`)

// KindOfWarning is the same for warnings that differ only in their figures.
func KindOfWarning(message string) string { return figures.ReplaceAllString(message, "0") }

// Warnings gathers those of some cases by their kind, the most frequent first.
func Warnings(cases []Case) (gathered []Warning) {
	places := map[string]int{}
	for _, c := range cases {
		counted := map[string]bool{}
		for _, message := range c.Warnings {
			kind := KindOfWarning(message)
			if _, known := places[kind]; !known {
				places[kind] = len(gathered)
				gathered = append(gathered, Warning{Message: message, First: c.Name()})
			}
			if !counted[kind] {
				counted[kind] = true
				gathered[places[kind]].Cases++
			}
		}
	}
	slices.SortStableFunc(gathered, func(a, b Warning) int { return cmp.Compare(b.Cases, a.Cases) })
	return gathered
}
