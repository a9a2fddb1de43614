package cluster

import (
	"context"
	"debug/buildinfo"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/gotool"
)

// In a payload's commands, these stand for the worker's copy of the folder, and its own yaki.
const folderMark, yakiMark = "{folder}/", "{yaki}"

const ownPlatform = runtime.GOOS + "/" + runtime.GOARCH

// payload is all that a worker needs but the inputs.
type payload struct {
	// Folder is the contest folder's files that the commands need.
	Folder         []file
	Runs           []payloadRun
	Scorer, Tester []string
	Verdicts       contest.Verdicts
	MemoryKiB      int64
}

type payloadRun struct {
	Solver []string
	Source []file
}

type file struct {
	Name, Hash string
	Executable bool
}

// packer makes the payload for a platform.
type packer struct {
	payload
	folder   *runner.Folder
	platform string
	scratch  string
	upload   func(content []byte) (hash string, err error)
}

func (p *packer) pack(ctx context.Context, runs []history.Header) (hash string, err error) {
	config := p.folder.Config
	p.Verdicts, p.MemoryKiB = config.Verdicts, config.MemoryLimit.KiB
	for _, run := range runs {
		packed, err := p.packRun(ctx, run)
		if err != nil {
			return "", err
		}
		p.Runs = append(p.Runs, packed)
		p.Folder = append(p.Folder, packed.Source...) // a later file replaces an earlier
	}
	var scorerErr, testerErr error
	p.Scorer, scorerErr = p.portable(config.Scorer)
	p.Tester, testerErr = p.portable(config.Tester)
	text, err := json.Marshal(p.payload)
	if err = errors.Join(scorerErr, testerErr, err); err != nil {
		return "", err
	}
	return p.upload(text)
}

func (p *packer) packRun(ctx context.Context, run history.Header) (packed payloadRun, err error) {
	source := p.folder.Store.Source(run.Name)
	if packed.Solver, err = p.portable(run.Solver); err != nil {
		return packed, err
	}
	err = fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		from, isSolver := filepath.Join(source, name), run.Solver[0] == "{source}/"+name
		if isSolver && p.platform != ownPlatform {
			if from, err = p.crossBuild(ctx, source, from); err != nil {
				return err
			}
		}
		if isSolver && strings.HasPrefix(p.platform, "windows/") && path.Ext(name) == "" {
			name, packed.Solver[0] = name+".exe", packed.Solver[0]+".exe"
		}
		f, err := p.add(from, name)
		packed.Source = append(packed.Source, f)
		return err
	})
	return packed, err
}

func (p *packer) add(from, name string) (file, error) {
	content, err := os.ReadFile(from)
	if err != nil {
		return file{}, err
	}
	info, err := os.Stat(from)
	if err != nil {
		return file{}, err
	}
	hash, err := p.upload(content)
	return file{name, hash, info.Mode()&0o100 != 0 || runner.IsNative(from)}, err
}

func (p *packer) mismatch(path string) error {
	return fmt.Errorf("%s is built for %s, and the worker is %s; only a Go solver can be built for another system", filepath.Base(path), ownPlatform, p.platform)
}

// crossBuild returns the program to send in place of the solver.
func (p *packer) crossBuild(ctx context.Context, source, program string) (string, error) {
	if !runner.IsNative(program) {
		return program, nil
	}
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", p.mismatch(program)
	}
	var flags []string
	for _, setting := range info.Settings {
		if slices.Contains([]string{"-tags", "-gcflags", "-ldflags"}, setting.Key) {
			flags = append(flags, setting.Key+"="+setting.Value)
		}
	}
	targets := []string{info.Path}
	if info.Path == "command-line-arguments" {
		targets, _ = filepath.Glob(filepath.Join(source, "*.go"))
		targets = slices.DeleteFunc(targets, gotool.IsBundle)
	}
	system, processor, _ := strings.Cut(p.platform, "/")
	built := filepath.Join(p.scratch, "solver-"+digest([]byte(source + p.platform))[:12])
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOWORK=off"}
	if wasSpecialised := slices.Contains(flags, "-tags=purego"); wasSpecialised && bundler.Specialise(ctx, source, built, env, nil) == nil {
		return built, nil
	}
	err = gotool.Build{Dir: source, Output: built, Args: slices.Concat(flags, targets), Env: env}.Run(ctx)
	if err != nil {
		return "", fmt.Errorf("the solver cannot be built for %s: %w", p.platform, err)
	}
	return built, nil
}

// portable adds the files that a command names to the payload, and points the command at the
// copies. A program from the PATH is left for the worker to have.
func (p *packer) portable(command contest.Command) (contest.Command, error) {
	command = slices.Clone(command)
	self, _ := os.Executable()
	for i, word := range command {
		from, base := p.folder.Config.Path(word), filepath.Base(word)
		onPath, _ := exec.LookPath(base)
		name, _ := filepath.Rel(p.folder.Config.Dir, from)
		// A program may follow another, as a referee or a solver follows its host.
		installed := word == onPath && !filepath.IsLocal(name) || history.IsInterpreter(from)
		switch info, err := os.Stat(from); {
		case i == 0 && (word == self || strings.TrimSuffix(base, ".exe") == "yaki" && !filepath.IsLocal(name)):
			command[i] = yakiMark
		case i == 0 && (word == base || installed), filepath.IsAbs(word) && installed:
			command[i] = base
		case err != nil || !info.Mode().IsRegular() || runner.IsPicture(word):
		case p.platform != ownPlatform && runner.IsNative(from):
			return nil, p.mismatch(from)
		default:
			if !filepath.IsLocal(name) {
				name = filepath.Join(".outside", digest([]byte(filepath.Dir(from)))[:8], base)
			}
			f, err := p.add(from, filepath.ToSlash(name))
			if err != nil {
				return nil, err
			}
			p.Folder, command[i] = append(p.Folder, f), folderMark+f.Name
		}
	}
	return command, nil
}
