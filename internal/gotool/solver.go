package gotool

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
)

// CrashLine starts the report of a Go program's crash.
var CrashLine = regexp.MustCompile(`(?m)^(panic|fatal error): `)

// Solver is a contest folder's Go solver, built apart from the folder's own build.
type Solver struct {
	Config  *contest.Config
	Program string
}

// Run solves one input, under the folder's tester if it has one, with the tuned
// values and then those in set. It returns standard error. A solver that refuses
// its input or settings is an error.
func (s Solver) Run(ctx context.Context, inputPath string, set []string, env ...string) (log string, status *os.ProcessState, err error) {
	input, err := os.Open(inputPath)
	if err != nil {
		return "", nil, usage.Mistake(err)
	}
	defer input.Close()
	words := contest.Command{s.Program}
	if len(s.Config.Tester) > 0 {
		values := contest.SeedValues(0)
		values["input"], _ = filepath.Abs(inputPath)
		words = s.Config.Tester.Around(words, values)
	}
	var said bytes.Buffer
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = s.Config.Dir, input, &said, time.Second
	tuned := s.Config.TunedInCode()
	cmd.Env = append(append(cmd.Environ(), "YAKI_ALGO=", "YAKI_SET="+strings.Join(append(tuned, set...), ",")), env...)
	err = cmd.Run()
	switch log = strings.TrimSpace(said.String()); {
	case ctx.Err() != nil:
		return log, nil, errors.New("interrupted")
	case cmd.ProcessState == nil:
		return log, nil, usage.Mistake(err)
	case cmd.ProcessState.ExitCode() == 2 && !CrashLine.MatchString(log):
		cause := strings.Replace(log[strings.LastIndexByte(log, '\n')+1:], "stdin:", inputPath+":", 1)
		if len(tuned) > 0 && !strings.HasPrefix(cause, inputPath) {
			cause += " (" + contest.TunedFile + " sets " + strings.Join(tuned, " ") + ")"
		}
		return log, nil, usage.Mistake(errors.New(cause))
	}
	return log, cmd.ProcessState, nil
}
