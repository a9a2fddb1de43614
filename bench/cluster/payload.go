package cluster

import (
	"context"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/gotool"
)

const ownPlatform = runtime.GOOS + "/" + runtime.GOARCH

// packedStage is a stage as a worker gets it. A list of them, the payload, is all that it needs but the inputs.
type packedStage struct {
	Program  *program.Program
	Home     string
	Rules    runner.Rules
	HasPeers bool
}

// packer makes the payload for a platform.
type packer struct {
	platform, scratch string
	files             *fileServer
}

func (p packer) pack(ctx context.Context, stages []*runner.Stage) (hash string, err error) {
	var payload []packedStage
	for _, stage := range stages {
		sent := stage.Program.Clone()
		sent.Elsewhere = nil
		sent.Entries = slices.DeleteFunc(sent.Entries, func(e program.Entry) bool { return e.Kind == program.Excluded || e.Kind == program.Aside })
		if p.platform != ownPlatform {
			if err := p.port(ctx, sent, stage.Dir); err != nil {
				return "", err
			}
		}
		for _, e := range sent.Entries {
			if e.Kind == program.File {
				p.files.stored.Store(e.Hash, e.Stored)
			}
		}
		payload = append(payload, packedStage{sent, stage.Home, stage.Rules, stage.Peers != nil})
	}
	text, err := json.Marshal(payload)
	if err != nil {
		return "", err
	}
	return p.files.add(text)
}

// port builds anew the compiled programs that the commands start. dir is a copy of the program.
func (p packer) port(ctx context.Context, sent *program.Program, dir string) error {
	var started []*program.Entry
	for _, word := range slices.Concat(sent.Solver, sent.Scorer, sent.Tester, sent.Referee) {
		if e := sent.EntryOf(contest.Command{word}); e != nil && program.IsNative(e.Stored) && !slices.Contains(started, e) {
			started = append(started, e)
		}
	}
	for _, e := range started {
		built, err := p.crossBuild(ctx, dir, *e)
		if err != nil {
			return err
		}
		info, err := os.Stat(built)
		if err != nil {
			return err
		}
		if e.Hash, err = program.HashFile(built); err != nil {
			return err
		}
		e.Stored, e.Size, e.Mode = built, info.Size(), 0o755
		if strings.HasPrefix(p.platform, "windows/") && path.Ext(e.Name) == "" {
			e.Name += ".exe"
		}
	}
	return nil
}

// crossBuild returns the file to send in place of a program. Only one that the build has made is known to be of the source beside it.
func (p packer) crossBuild(ctx context.Context, dir string, e program.Entry) (string, error) {
	info, err := buildinfo.ReadFile(e.Stored)
	if err != nil || !e.Built {
		return "", fmt.Errorf("%s is built for %s, and the worker is %s; only a Go program that the build makes can be built for another system",
			path.Base(e.Name), ownPlatform, p.platform)
	}
	var flags []string
	for _, setting := range info.Settings {
		if slices.Contains([]string{"-tags", "-gcflags", "-ldflags"}, setting.Key) {
			flags = append(flags, setting.Key+"="+setting.Value)
		}
	}
	targets := []string{info.Path}
	if info.Path == "command-line-arguments" {
		targets, _ = filepath.Glob(filepath.Join(dir, "*.go"))
		targets = slices.DeleteFunc(targets, gotool.IsBundle)
	}
	system, processor, _ := strings.Cut(p.platform, "/")
	built := filepath.Join(p.scratch, "built-"+digest([]byte(e.Hash + p.platform))[:12])
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOWORK=off"}
	if tags, _ := gotool.TakeFlag(flags, "tags"); strings.Contains(tags, "purego") { // so it was specialised
		if listing, err := bundler.ListForSpecialising(ctx, dir, flags, targets, env); err == nil && bundler.Specialise(ctx, listing, built) == nil {
			return built, nil
		}
	}
	if err := (gotool.Build{Dir: dir, Output: built, Args: slices.Concat(flags, targets), Env: env}).Run(ctx); err != nil {
		return "", fmt.Errorf("%s cannot be built for %s: %w", path.Base(e.Name), p.platform, err)
	}
	return built, nil
}
