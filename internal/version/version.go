// Package version names this build of yaki.
package version

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"

	"github.com/yaki/yaki"
)

// Module is yaki's module path.
const Module = "github.com/yaki/yaki"

// String returns a valid module version: the one that was installed, or for a
// build from a working tree, one made from the library's source.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == Module {
		if v := info.Main.Version; strings.HasPrefix(v, "v") && !strings.Contains(v, "+") {
			return v
		}
	}
	sum := sha256.New()
	// Reading embedded files cannot fail, except for folders.
	_ = fs.WalkDir(yaki.Source, ".", func(path string, _ fs.DirEntry, _ error) error {
		content, _ := yaki.Source.ReadFile(path)
		sum.Write(content)
		return nil
	})
	return fmt.Sprintf("v0.0.0-source%x", sum.Sum(nil)[:6])
}
