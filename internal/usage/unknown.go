package usage

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown is the mistake of a name that is not among the known ones. It suggests the
// nearest, if one is near.
func Unknown(what, name string, known []string) error {
	advice := "choose from " + strings.Join(known, ", ")
	if nearest := Nearest(name, known); nearest != "" {
		advice = "did you mean " + nearest + "? Or " + advice
	}
	return Mistake(fmt.Errorf("unknown %s %q; %s", what, name, advice))
}

// Nearest returns the known name that is a likely misspelling away, or "".
func Nearest(name string, known []string) (nearest string) {
	least := max(3, 1+len(name)/3)
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(fmt.Sprintf("%.60s", strings.ToLower(name)), strings.ToLower(candidate))
		if len(name) > 1 && strings.HasPrefix(candidate, name) {
			distance = 1
		}
		if distance < least && distance < len(candidate) {
			nearest, least = candidate, distance
		}
	}
	return nearest
}
