package usage

import (
	"os"
	"path/filepath"
)

// ShortPath shortens a path that lies under the working folder.
func ShortPath(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
