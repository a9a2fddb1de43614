package main

import (
	"github.com/spf13/cobra"

	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
)

// openInput opens a file, or standard input for "-", and returns its name for
// messages.
func openInput(path string) (name string, file io.ReadCloser, err error) {
	if path == "-" {
		return "stdin", io.NopCloser(os.Stdin), nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", nil, fmt.Errorf("%s is a folder, not a file", path)
	}
	file, err = os.Open(path)
	return path, file, err
}

func savePicture(path string, c problems.Case, output []byte) error {
	var picture bytes.Buffer
	svg := bufio.NewWriter(&picture)
	if err := c.Draw(solver.NewReader("the solution", bytes.NewReader(output)), svg); err != nil {
		return failure{err}
	}
	if err := svg.Flush(); err != nil {
		return failure{err}
	}
	return failed(safefile.Write(path, picture.Bytes()))
}

// noteTuned says what a folder's tuned.toml changes. A built-in problem has none.
func noteTuned(cmd *cobra.Command, problem, dir string, set []string) {
	if config, err := contest.LoadOrDefault(dir); problem == "" && err == nil && config.Overrides(set) != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), config.Overrides(set))
	}
}
