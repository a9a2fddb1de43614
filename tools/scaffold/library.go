package scaffold

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/version"
)

const (
	libraryDir     = "yakilib"
	manifestName   = "manifest.json"
	manifestFormat = 1
)

// manifest records what yaki wrote, so that a refresh can tell its own files
// from the user's.
type manifest struct {
	Format int               `json:"format"`
	SHA256 map[string]string `json:"sha256"`
}

// digest ignores line ends, which git may have changed.
func digest(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
}

func libraryFiles() (files, error) {
	library := files{"go.mod": []byte("module " + version.Module + "\n\ngo 1.18\n")}
	for _, name := range []string{"LICENSE", "solver", "heuristics", "internal/audit", "internal/probe"} {
		if err := library.addSource(name, name); err != nil {
			return nil, err
		}
	}
	record := manifest{manifestFormat, map[string]string{}}
	for name, content := range library {
		record.SHA256[name] = digest(content)
	}
	var err error
	library[manifestName], err = json.MarshalIndent(record, "", "\t")
	return library, err
}

// Refresh brings a contest folder's copy of the library up to this build's, or
// restores a missing one. If the user has changed a file that it would replace or
// remove, it fails before writing.
func Refresh(dir string) error {
	modPath := filepath.Join(dir, "go.mod")
	mod, err := readModule(modPath)
	if err != nil {
		return err
	}
	library, err := libraryFiles()
	if err != nil {
		return err
	}
	root := filepath.Join(dir, libraryDir)
	old, err := readManifest(filepath.Join(root, manifestName))
	if err != nil {
		return err
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(library)), maps.Keys(old.SHA256))
	slices.Sort(names)
	// The manifest goes last, so that an interrupted refresh can be repeated.
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == manifestName })
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(root, name))
		if sum := digest(content); err == nil && sum != old.SHA256[name] && sum != digest(library[name]) {
			return fmt.Errorf("%s has your own changes; move it away to refresh. Nothing was written", filepath.Join(root, name))
		}
	}
	for _, name := range append(names, manifestName) {
		if content, wanted := library[name]; wanted {
			err = safefile.Write(filepath.Join(root, name), content)
		} else if err = os.Remove(filepath.Join(root, name)); errors.Is(err, os.ErrNotExist) {
			err = nil
		}
		if err != nil {
			return err
		}
	}
	if err := mod.AddRequire(version.Module, version.String()); err != nil {
		return err
	}
	return safefile.Write(modPath, modfile.Format(mod.Syntax))
}

func readModule(path string) (*modfile.File, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("this is not a folder made by yaki new: %w", err)
	}
	mod, err := modfile.Parse(path, content, nil)
	if err != nil {
		return nil, err
	}
	for _, replace := range mod.Replace {
		if replace.Old.Path == version.Module && filepath.Clean(replace.New.Path) == libraryDir {
			return mod, nil
		}
	}
	return nil, fmt.Errorf("%s does not take yaki from ./%s, so there is no copy to refresh", path, libraryDir)
}

func readManifest(path string) (record manifest, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return record, nil
	} else if err != nil {
		return record, err
	}
	if err := json.Unmarshal(content, &record); err != nil {
		return record, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if record.Format > manifestFormat {
		return record, fmt.Errorf("%s was written by a newer yaki", path)
	}
	for name := range record.SHA256 {
		if !filepath.IsLocal(name) {
			return record, fmt.Errorf("%s is damaged: it lists %q, which is outside its folder", path, name)
		}
	}
	return record, nil
}
