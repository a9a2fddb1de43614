package process

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// Supervised is a program that another one starts, as a tester starts a solver. The other is given a command
// that runs this program's own file as a supervisor. That starts the real one, so that its status, time, memory,
// variables and standard error stay its own, and passes on and records what the two say.
type Supervised struct {
	dir string
	// Words is the command for the other program to start.
	Words []string
}

// The files through which a supervisor gets its spec, and reports.
const specFile, stderrFile, dialogueFile, reportFile = "spec.json", "stderr", "dialogue.jsonl", "report.jsonl"

// order is the part of a Spec that a supervisor obeys.
type order struct {
	Words, Env []string
	Dir        string
	MemoryKiB  int64

	Timeout, ProcessorLimit time.Duration
}

// Report is what became of a supervised program. Its Elapsed leaves out the time that it waited for the other's answers.
type Report struct {
	Outcome
	// Started is false if the other program never started it, and Ended if that killed it or did not wait for it.
	Started, Ended bool
	// Abandoned says that the other had closed its input or its output before it ended.
	Abandoned bool
	// StartErr says why it could not be started.
	StartErr string
	Stderr   string `json:"-"`
}

// Supervise prepares to run a spec's Words, Dir, Env and limits under another program. It makes dir anew.
func Supervise(spec Spec, dir string) (Supervised, error) {
	self, err := os.Executable()
	if err = errors.Join(err, os.RemoveAll(dir), os.MkdirAll(dir, 0o700)); err != nil {
		return Supervised{}, err
	}
	text, _ := json.Marshal(order{spec.Words, spec.Env, spec.Dir, spec.MemoryKiB, spec.Timeout, spec.ProcessorLimit}) // strings and numbers always encode
	return Supervised{dir, []string{self, supervisorRole, dir}}, os.WriteFile(filepath.Join(dir, specFile), text, 0o600)
}

func (s Supervised) has(name string) bool {
	_, err := os.Stat(filepath.Join(s.dir, name))
	return err == nil
}

// Await gives a program that has been started a moment to end. It is for Spec.Linger.
func (s Supervised) Await() {
	for began := time.Now(); s.has(stderrFile) && !s.has(reportFile) && time.Since(began) < drainTime; {
		time.Sleep(time.Millisecond)
	}
}

// KeepDialogue moves the record, as lines of JSON, to a path on the same disk. It must come after Report and Dialogue.
func (s Supervised) KeepDialogue(path string) error {
	if !s.has(dialogueFile) {
		return nil
	}
	return os.Rename(filepath.Join(s.dir, dialogueFile), path)
}

// Report reads what the supervisor has left. Of several starts, the first that failed counts, or else the last.
func (s Supervised) Report() (r Report) {
	for _, one := range readLines[Report](filepath.Join(s.dir, reportFile)) {
		if r.Failure == "" {
			r = one
		}
	}
	stderr, err := os.ReadFile(filepath.Join(s.dir, stderrFile))
	r.Started, r.Stderr = err == nil, string(stderr)
	if !r.Ended {
		for _, message := range s.Dialogue() {
			r.Elapsed = message.Spent
		}
	}
	return r
}

// Dialogue reads what has passed, which takes time if there were many turns.
func (s Supervised) Dialogue() []Message { return ReadDialogue(filepath.Join(s.dir, dialogueFile)) }
