package scaffold

import (
	"context"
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
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/version"
)

const libraryDir = library.Folder

func libraryFiles() (files, error) {
	copied := files{"go.mod": []byte("module " + version.Module + "\n\ngo " + libraryGo + "\n")}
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

// Refresh brings a contest folder's copy of the library up to this build's, or restores a missing one, and raises
// an old go.mod. If the user has changed a file that it would replace or remove, it fails before writing.
func Refresh(ctx context.Context, dir string) (notes []string, err error) {
	modPath, root := filepath.Join(dir, "go.mod"), filepath.Join(dir, libraryDir)
	mod, err := readModule(modPath)
	if err != nil {
		return nil, err
	}
	copied, err := libraryFiles()
	if err != nil {
		return nil, err
	}
	names, err := replaceable(root, copied)
	if err != nil {
		return nil, err
	}
	kept, notes, err := raiseGo(ctx, dir, mod)
	if err = errors.Join(err, pointAtLibrary(mod)); err != nil {
		return nil, err
	}
	for path, source := range kept {
		if err := safefile.Write(path, source); err != nil {
			return nil, err
		}
	}
	if err := safefile.Write(modPath, modfile.Format(mod.Syntax)); err != nil {
		return nil, err
	}
	// The manifest goes last, so that an interrupted refresh can be repeated.
	for _, name := range append(names, library.ManifestName) {
		if content, wanted := copied[name]; wanted {
			err = safefile.Write(filepath.Join(root, name), content)
		} else {
			err = removeFile(root, name)
		}
		if err != nil {
			return nil, err
		}
	}
	if workspaceOf(ctx, dir) != "" {
		_, err = gotool.Run(ctx, dir, nil, "work", "use", ".") // which raises the workspace's Go too
	}
	return notes, err
}

// replaceable lists the files of the old copy and of the new, and fails if the user has changed one.
func replaceable(root string, copied files) ([]string, error) {
	old, err := library.ReadManifest(root)
	if err != nil {
		return nil, err
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(copied)), maps.Keys(old.SHA256))
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == library.ManifestName })
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(root, name))
		if sum := library.Digest(content); err == nil && sum != old.SHA256[name] && sum != library.Digest(copied[name]) {
			return nil, fmt.Errorf("%s has your own changes; move it away to refresh. Nothing was written", filepath.Join(root, name))
		}
	}
	return names, nil
}

// removeFile removes a file within root if it is there, and the folders that it leaves empty.
func removeFile(root, name string) error {
	if err := os.Remove(filepath.Join(root, name)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); dir != "." && os.Remove(filepath.Join(root, dir)) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}
