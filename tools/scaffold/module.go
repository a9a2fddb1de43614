package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/usage"
	yaki "github.com/yaki/yaki/internal/version"
)

const (
	// libraryGo is the oldest Go that builds the library, and the first in which each iteration has its own loop variables.
	libraryGo = "1.22"
	// everydayGo is the language of a folder, whatever its judge. The bundler lowers it.
	everydayGo = "go1.25"
	// sharedLoopsLine keeps a file's loop variables shared.
	sharedLoopsLine = "go1.21"
)

// folderGo returns the version for a folder's go.mod.
func folderGo(ctx context.Context) (string, error) {
	language := gotool.Capped(ctx, "", everydayGo)
	if version.Compare(language, "go"+libraryGo) < 0 {
		return "", fmt.Errorf("a contest folder needs Go %s or later, and the go command is %s; install a newer Go", libraryGo, language)
	}
	return strings.TrimPrefix(language, "go"), nil
}

var notPlain = regexp.MustCompile(`[^a-z0-9]+`)

// moduleName differs between the folders of a workspace. Its last part names the program that `go build` writes.
func moduleName(dir, workspace string) string {
	name := filepath.Base(dir)
	if relative, err := filepath.Rel(filepath.Dir(workspace), dir); err == nil && workspace != "" {
		name = relative
	}
	plain := strings.Trim(notPlain.ReplaceAllString(strings.ToLower(name), "-"), "-")
	if plain != name || module.CheckImportPath(plain) != nil {
		plain = fmt.Sprintf("%s-%08x", cmp.Or(plain, "contest"), crc32.ChecksumIEEE([]byte(name)))
	}
	return plain + "/solution"
}

// libraryVersion is the folder's own, since a workspace allows only one replacement for each version.
// The go command then takes the highest for all folders, which is the newest library.
func libraryVersion(moduleName string) string {
	return fmt.Sprintf("v0.0.0-t%s.f%08x", yaki.Time().Format("20060102150405"), crc32.ChecksumIEEE([]byte(moduleName)))
}

// workspaceOf returns the go.work that governs a folder, which need not exist yet, or "".
func workspaceOf(ctx context.Context, dir string) string {
	for !exists(dir) {
		dir = filepath.Dir(dir)
	}
	if path, _ := gotool.Run(ctx, dir, nil, "env", "GOWORK"); path != "off" { // without a go command there is none
		return path
	}
	return ""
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
		if replace.Old.Path == yaki.Module && filepath.Clean(replace.New.Path) == libraryDir && mod.Module != nil {
			return mod, nil
		}
	}
	return nil, fmt.Errorf("%s does not take yaki from ./%s, so there is no copy to refresh", path, libraryDir)
}

// pointAtLibrary makes a go.mod require this build's library, from the folder's copy.
func pointAtLibrary(mod *modfile.File) error {
	own := libraryVersion(mod.Module.Mod.Path)
	for _, replace := range mod.Replace {
		if replace.Old.Path == yaki.Module {
			line := replace.Syntax
			line.Token = []string{yaki.Module, own, "=>", "./" + libraryDir}
			if !line.InBlock {
				line.Token = slices.Insert(line.Token, 0, "replace")
			}
		}
	}
	return mod.AddRequire(yaki.Module, own)
}

// raiseGo brings a go.mod up to everyday Go, and returns the user's files as they must be for the program to mean what it did.
func raiseGo(ctx context.Context, dir string, mod *modfile.File) (kept files, notes []string, err error) {
	old := "go1.16" // what the go command assumes
	if mod.Go != nil {
		old = "go" + mod.Go.Version
	}
	language, err := folderGo(ctx)
	if err != nil || version.Compare(old, "go"+libraryGo) >= 0 {
		return nil, nil, err
	}
	// The go command lists nothing while the library is missing, or needs a newer Go than the folder.
	libraryMod, _ := filepath.Abs(filepath.Join(dir, libraryDir, "go.mod"))
	loops, err := bundler.SharedLoops(ctx, dir, map[string][]byte{libraryMod: []byte("module " + yaki.Module + "\n")})
	if err != nil {
		return nil, nil, err
	}
	kept = files{}
	for _, loop := range loops {
		source, err := os.ReadFile(loop.Filename)
		if err != nil {
			return nil, nil, err
		}
		kept[loop.Filename] = withSharedLoops(source)
		addedLines := bytes.Count(kept[loop.Filename], []byte("\n")) - bytes.Count(source, []byte("\n"))
		notes = append(notes, fmt.Sprintf("%s:%d: a variable of this loop may outlive its iteration, so the file now begins with //go:build %s, which keeps its meaning",
			usage.ShortPath(loop.Filename), loop.Line+addedLines, sharedLoopsLine))
	}
	if len(loops) > 0 {
		notes = append(notes, "Delete that line once each iteration may have its own variables; until then the file cannot range over a number.")
	}
	if seedsMathRand(dir) && version.Compare("go"+language, "go1.24") >= 0 {
		key, value, _ := strings.Cut(bundler.SeedsStillWork, "=")
		err = mod.AddGodebug(key, value)
	}
	return kept, notes, errors.Join(err, mod.AddGoStmt(language))
}

var constraintLine = regexp.MustCompile(`(?m)^//go:build (.*?)(\r?)$`)

func withSharedLoops(source []byte) []byte {
	if constraintLine.Match(source) {
		return constraintLine.ReplaceAll(source, []byte("//go:build ($1) && "+sharedLoopsLine+"$2"))
	}
	return slices.Concat([]byte("//go:build "+sharedLoopsLine+"\n\n"), bytes.TrimPrefix(source, []byte("\ufeff")))
}

// seedsMathRand reports whether a folder calls rand.Seed, which a newer Go ignores unless it is told.
func seedsMathRand(dir string) (seeds bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasPrefix(name, ".") {
			source, _ := os.ReadFile(filepath.Join(dir, name)) // what cannot be read is not built
			seeds = seeds || bytes.Contains(source, []byte("rand.Seed("))
		}
		return nil
	})
	return seeds
}
