package scaffold

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/yaki/yaki/internal/bundler/library"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/version"
)

const libraryDir = "yakilib"

func libraryFiles() (files, error) {
	copied := files{"go.mod": []byte("module " + version.Module + "\n\ngo 1.18\n")}
	for _, name := range []string{"LICENSE", "solver", "heuristics"} {
		if err := copied.addSource(name, name); err != nil {
			return nil, err
		}
	}
	record := library.Manifest{Format: library.Format, Commit: version.Commit(), SHA256: map[string]string{}}
	for name, content := range copied {
		record.SHA256[name] = library.Digest(content)
	}
	var err error
	copied[library.ManifestName], err = json.MarshalIndent(record, "", "\t")
	return copied, err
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
	copied, err := libraryFiles()
	if err != nil {
		return err
	}
	root := filepath.Join(dir, libraryDir)
	old, err := library.ReadManifest(root)
	if err != nil {
		return err
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(copied)), maps.Keys(old.SHA256))
	slices.Sort(names)
	// The manifest goes last, so that an interrupted refresh can be repeated.
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == library.ManifestName })
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(root, name))
		if sum := library.Digest(content); err == nil && sum != old.SHA256[name] && sum != library.Digest(copied[name]) {
			return fmt.Errorf("%s has your own changes; move it away to refresh. Nothing was written", filepath.Join(root, name))
		}
	}
	for _, name := range append(names, library.ManifestName) {
		if content, wanted := copied[name]; wanted {
			err = safefile.Write(filepath.Join(root, name), content)
		} else if err = os.Remove(filepath.Join(root, name)); errors.Is(err, os.ErrNotExist) {
			err = nil
		}
		if err != nil {
			return err
		}
		removeEmptyFolders(root, path.Dir(name))
	}
	if err := mod.AddRequire(version.Module, version.String()); err != nil {
		return err
	}
	return safefile.Write(modPath, modfile.Format(mod.Syntax))
}

// removeEmptyFolders goes up from a folder within root, until one holds something.
func removeEmptyFolders(root, dir string) {
	for dir != "." && os.Remove(filepath.Join(root, dir)) == nil {
		dir = path.Dir(dir)
	}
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
