// Package library knows a contest folder's copy of the library by its manifest.
package library

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/internal/yakidir"
)

const (
	// Folder is where a contest folder has the copy.
	Folder = "yakilib"
	// ManifestName is the manifest's file within the copy.
	ManifestName = "manifest.json"
	// Format is the version of the manifest that this build writes.
	Format = 1
)

// Manifest records what yaki wrote, so that its own files can be told from the user's.
type Manifest struct {
	Format int `json:"format"`
	// Commit is where the files came from, if that is known.
	Commit string            `json:"commit,omitempty"`
	SHA256 map[string]string `json:"sha256"`
}

// Digest ignores line ends, which git may have changed.
func Digest(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
}

// Changed lists the Go files of a copy that were edited, added or removed.
func (m Manifest) Changed(root string) (changed []string) {
	names := slices.Collect(maps.Keys(m.SHA256))
	// What cannot be listed cannot be compiled either.
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, _ error) error {
		names = append(names, name)
		return nil
	})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if filepath.Ext(name) != ".go" {
			continue
		}
		if content, err := os.ReadFile(filepath.Join(root, name)); err != nil || Digest(content) != m.SHA256[name] {
			changed = append(changed, name)
		}
	}
	return changed
}

// ReadManifest returns the zero value if the copy has no manifest.
func ReadManifest(root string) (record Manifest, err error) {
	path := filepath.Join(root, ManifestName)
	if record, _, err = yakidir.Read[Manifest](path, Format); err != nil {
		return record, err
	}
	for name := range record.SHA256 {
		if !filepath.IsLocal(name) {
			return record, fmt.Errorf("%s is damaged: it lists %q, which is outside its folder", path, name)
		}
	}
	return record, nil
}
