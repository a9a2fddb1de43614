package output

import (
	"fmt"
	"os"

	"github.com/yaki/yaki/internal/usage"
)

// Guard refuses to let a command write over a file, unless that is a report or of the kind that the command makes.
func Guard(path string, making Kind) error {
	info, missing := os.Stat(path)
	if missing != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // there is nothing to lose
	}
	if _, _, inContest := locate(path); info.Size() == 0 && !inContest {
		return nil // as mktemp leaves it
	}
	switch found := KindOf(path); {
	case found == Report, found == making && found != "", IsListed(path):
		return nil
	case found != "":
		return usage.Mistake(fmt.Errorf("writing %s would overwrite %s; choose another name, or delete the file first", path, found))
	}
	return usage.Mistake(fmt.Errorf("writing %s would overwrite a file that is no output of yaki; choose another name, or delete the file first", path))
}
