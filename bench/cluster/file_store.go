package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
)

// A received file that has not been used for this long is deleted when a worker starts.
const keepFiles = 14 * 24 * time.Hour

// fileStore is a worker's folder: the files received, by hash, which workers on one machine
// share, and a place of its own to work in.
type fileStore struct {
	files, own string
	lock       *flock.Flock
}

func openFileStore(dir string) (*fileStore, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	d := &fileStore{files: filepath.Join(dir, "files")}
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
		d.lock = flock.New(d.own + ".lock")
		if held, err := d.lock.TryLock(); held || err != nil {
			return d, err
		}
	}
}

func (d *fileStore) close() { _ = errors.Join(os.RemoveAll(d.own), d.lock.Close()) }

// get returns the path of a file, which it fetches only if it lacks it.
func (d *fileStore) get(ctx context.Context, client *fileClient, hash string) (path string, err error) {
	if !hashName.MatchString(hash) {
		return "", localFault{fmt.Errorf("%.80q is not the hash of a file", hash)}
	}
	path = filepath.Join(d.files, hash)
	if content, err := os.ReadFile(path); err == nil && digest(content) == hash {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // it only delays the tidying
		return path, nil
	}
	return path, client.download(ctx, hash, path+"."+filepath.Base(d.own), path)
}

// install lays a payload out as a contest folder with its runs.
func (d *fileStore) install(ctx context.Context, client *fileClient, hash string) (*runner.Folder, []history.Header, error) {
	path, err := d.get(ctx, client, hash)
	if err != nil {
		return nil, nil, err
	}
	var k payload
	text, err := os.ReadFile(path)
	if err = errors.Join(err, json.Unmarshal(text, &k), os.RemoveAll(d.own)); err != nil {
		return nil, nil, localFault{err}
	}
	config := &contest.Config{Dir: filepath.Join(d.own, "folder"), Verdicts: k.Verdicts, MemoryLimit: contest.Memory{KiB: k.MemoryKiB}}
	store := history.Store{Dir: filepath.Join(d.own, "runs")}
	faults := []error{d.lay(ctx, client, config.Dir, k.Folder), nil, nil}
	config.Scorer, faults[1] = localised(k.Scorer, config.Dir)
	config.Tester, faults[2] = localised(k.Tester, config.Dir)
	runs := make([]history.Header, len(k.Runs))
	for i, run := range k.Runs {
		runs[i].Name = strconv.Itoa(i)
		runs[i].Solver, err = localised(run.Solver, config.Dir)
		faults = append(faults, err, d.lay(ctx, client, store.Source(runs[i].Name), run.Source))
	}
	return runner.At(config, store), runs, cmp.Or(faults...)
}

func (d *fileStore) lay(ctx context.Context, client *fileClient, dir string, files []file) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return localFault{err}
	}
	for _, f := range files {
		// No links are ever made here, so a local name cannot lead out.
		name, err := filepath.Localize(f.Name)
		if err != nil {
			return localFault{fmt.Errorf("the file name %.80q is not allowed here, as it could leave the worker's folder", f.Name)}
		}
		from, err := d.get(ctx, client, f.Hash)
		if err != nil {
			return err
		}
		to, mode := filepath.Join(dir, name), map[bool]fs.FileMode{false: 0o600, true: 0o700}[f.Executable]
		content, err := os.ReadFile(from)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, content, mode), os.Chmod(to, mode)); err != nil {
			return localFault{err}
		}
	}
	return nil
}

// localised points a payload's command at this machine's files.
func localised(command contest.Command, dir string) (contest.Command, error) {
	for i, word := range command {
		if name, ok := strings.CutPrefix(word, folderMark); ok {
			command[i] = filepath.Join(dir, filepath.FromSlash(name))
		} else if word == yakiMark {
			command[i], _ = os.Executable() // if that is unknown, starting it says so
		} else if i == 0 && !strings.HasPrefix(word, "{") {
			if _, err := exec.LookPath(word); err != nil {
				return nil, localFault{fmt.Errorf("the program %s is not on this worker's PATH", word)}
			}
		}
	}
	return command, nil
}
