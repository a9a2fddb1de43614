package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
)

// runScorer turns a bad exit into a complaint.
func (f *Folder) runScorer(ctx context.Context, workDir string, values map[string]string, log io.Writer) (statement, error) {
	var stdout, stderr process.Log
	outcome, err := process.Run(ctx, process.Spec{
		Words: f.anchor(f.Config.Scorer).Fill(values), Dir: workDir, Stdout: &stdout, Stderr: &stderr, Timeout: scorerTimeout,
	})
	if err != nil {
		return statement{}, err
	}
	text := strings.TrimSpace(stderr.String()+"\n"+stdout.String()) + "\n"
	fmt.Fprint(log, text)
	said := readStatement(text, f.Config.Verdicts, true)
	switch {
	case strings.Contains(strings.ToLower(text), "no space left on device"):
		return said, errors.New("the scorer found no space left on the device")
	case outcome.TimedOut && outcome.Delayed > scorerTimeout/busyShare:
		return said, ErrDisturbed
	case outcome.TimedOut:
		said.complaint = fmt.Sprint("the scorer did not end within ", scorerTimeout)
	case outcome.Failure != "":
		said.complaint = cmp.Or(said.complaint, said.remark, "the scorer ended with "+outcome.Failure)
	}
	return said, nil
}

// Drawing is what a scorer makes of an output.
type Drawing struct {
	SVG, HTML string
	// Score is nil if it gave none, and then Complaint may say why.
	Score     *float64
	Complaint string
}

// Draw gives an output to the scorer, in a folder that MakeWorkDir made.
func (f *Folder) Draw(ctx context.Context, input Input, output []byte, workDir string) (d Drawing, err error) {
	values := contest.SeedValues(input.Seed)
	values["input"], values["output"] = input.Path, InWorkDir(workDir, "out", ".txt")
	if err := os.WriteFile(values["output"], output, 0o644); err != nil {
		return d, err
	}
	said, err := f.runScorer(ctx, workDir, values, io.Discard)
	d.Complaint = said.objection(f.Config.Verdicts)
	if said.scored && d.Complaint == "" {
		d.Score = &said.score
	}
	for _, name := range pictureNames {
		content, _ := os.ReadFile(filepath.Join(workDir, name)) // it draws into one at most
		if filepath.Ext(name) == ".svg" {
			d.SVG += string(content)
		} else {
			d.HTML += string(content)
		}
		_ = os.Remove(filepath.Join(workDir, name))
	}
	return d, err
}

// pictureNames are the files that a scorer may draw into its working folder.
var pictureNames = []string{"vis.html", "vis.svg", "out.svg"}

// IsPicture reports whether a name is one that scorers draw into.
func IsPicture(name string) bool { return slices.Contains(pictureNames, name) }

func (t *judging) keepPicture() error {
	for i := 0; i < len(pictureNames) && len(t.Config.Scorer) > 0; i++ {
		name := pictureNames[i]
		if err := os.Rename(filepath.Join(t.workDir, name), t.artifact("vis", filepath.Ext(name))); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}
