package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/yakidir"
)

// A received file that has not been used for this long is deleted when a worker starts.
const keepFiles = 14 * 24 * time.Hour

// fileStore is a worker's folder: the files received, by hash, which workers on one machine
// share, and a place of its own to work in.
type fileStore struct {
	files, spares, own string
	hold               io.Closer
}

func openFileStore(dir string) (*fileStore, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	d := &fileStore{files: filepath.Join(dir, "files"), spares: filepath.Join(dir, "spare")}
	if err = os.MkdirAll(d.files, 0o700); err != nil {
		return nil, err
	}
	// Tidying is best effort. A place whose lock is free is that of a worker that was killed.
	old, _ := os.ReadDir(d.files)
	for _, entry := range old {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFiles && hashName.MatchString(strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))) {
			_ = os.Remove(filepath.Join(d.files, entry.Name()))
		}
	}
	for n := 0; ; n++ {
		d.own = filepath.Join(dir, fmt.Sprint("place", n))
		if err := os.MkdirAll(d.own, 0o700); err != nil {
			return nil, err
		}
		if d.hold, err = yakidir.Hold(d.own); !errors.Is(err, yakidir.ErrHeld) {
			return d, err
		}
	}
}

func (d *fileStore) close() { _ = errors.Join(os.RemoveAll(d.session()), d.hold.Close()) }

// session is the folder for all that one session needs.
func (d *fileStore) session() string { return filepath.Join(d.own, "session") }

// get returns the path of a file, which it fetches only if it lacks it.
func (d *fileStore) get(ctx context.Context, client *fileClient, hash string) (path string, err error) {
	if !hashName.MatchString(hash) {
		return "", localFault{fmt.Errorf("%.80q is not the hash of a file", hash)}
	}
	path = filepath.Join(d.files, hash)
	// A file was checked when it arrived, and programs get only copies. Touching it delays the tidying.
	if os.Chtimes(path, time.Time{}, time.Now()) == nil {
		return path, nil
	}
	return path, client.download(ctx, hash, path+"."+filepath.Base(d.own), path)
}

// install lays out the stages of a payload. With an error, it still returns those that must be closed.
func (d *fileStore) install(ctx context.Context, client *fileClient, hash string) (stages []*runner.Stage, err error) {
	path, err := d.get(ctx, client, hash)
	if err != nil {
		return nil, err
	}
	var packed []packedStage
	text, err := os.ReadFile(path)
	if err = errors.Join(err, json.Unmarshal(text, &packed)); err != nil {
		return nil, localFault{err}
	}
	for i, one := range packed {
		stage, err := d.lay(ctx, client, one, filepath.Join(d.session(), fmt.Sprint("stage", i)))
		if err != nil {
			return stages, err
		}
		stages = append(stages, stage)
	}
	for i, stage := range stages {
		if packed[i].HasPeers {
			stage.Peers = stages
		}
	}
	return stages, nil
}

func (d *fileStore) lay(ctx context.Context, client *fileClient, packed packedStage, scratch string) (_ *runner.Stage, err error) {
	for i, e := range packed.Program.Entries {
		if e.Kind == program.File {
			if packed.Program.Entries[i].Stored, err = d.get(ctx, client, e.Hash); err != nil {
				return nil, err
			}
		}
	}
	stage, err := runner.NewStage(packed.Program, program.Site{Home: packed.Home, Remote: true, Spares: d.spares}, scratch, packed.Rules)
	if err != nil {
		return nil, localFault{err}
	}
	return stage, requireInstalled(stage)
}

func requireInstalled(stage *runner.Stage) error {
	for _, command := range []contest.Command{stage.Solver, stage.Scorer, stage.Tester} {
		if len(command) == 0 || command[0] == "{solver}" {
			continue
		}
		name := stage.Spec(command).Words[0]
		if _, err := exec.LookPath(name); err != nil {
			return localFault{fmt.Errorf("the program %s is not on this worker's PATH", name)}
		}
	}
	return nil
}
