package usage

import (
	"fmt"
	"strings"
)

// Unknown is the mistake of a name that is not among the known ones. The command line
// adds a suggestion to any message of this form.
func Unknown(what, name string, known []string) error {
	return Mistake(fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(known, ", ")))
}
