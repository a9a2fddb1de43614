package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
)

const scorerTimeout = time.Minute

func (s *Stage) runScorer(ctx context.Context, taken *seat, scorer contest.Command, values map[string]string, log io.Writer) (statement, error) {
	desk, err := s.deskOf(taken)
	if err != nil {
		return statement{}, err
	}
	var stdout, stderr process.Log
	spec := desk.Spec(scorer.Fill(values))
	spec.Stdout, spec.Stderr, spec.Timeout = &stdout, &stderr, scorerTimeout
	outcome, err := process.Run(ctx, spec)
	if err != nil {
		return statement{}, err
	}
	text := strings.TrimSpace(stderr.String()+"\n"+stdout.String()) + "\n"
	fmt.Fprint(log, text)
	if outcome.Failure != "" {
		// A scorer that found the disk full has said nothing of the answer.
		if err := os.WriteFile(filepath.Join(taken.dir, "probe"), make([]byte, 64<<10), 0o600); err != nil {
			return statement{}, err
		}
	}
	return scorersStatement(text, outcome, s.Verdicts)
}

// scorersStatement turns a bad exit into a complaint.
func scorersStatement(text string, outcome process.Outcome, verdicts contest.Verdicts) (statement, error) {
	said := readStatement(text, verdicts, true)
	switch {
	case outcome.TimedOut && outcome.Delayed > scorerTimeout/busyShare:
		return said, ErrDisturbed
	case outcome.TimedOut:
		said.complaint = fmt.Sprint("the scorer did not end within ", scorerTimeout)
	case outcome.Failure != "":
		said.complaint = cmp.Or(said.complaint, said.remark, "the scorer ended with "+outcome.Failure)
	}
	return said, nil
}

func keepPictures(desk *program.Desk, shelf history.Shelf) error {
	for _, name := range program.PictureNames {
		artifact := history.Page
		if filepath.Ext(name) == ".svg" {
			artifact = history.SVG
		}
		if err := os.Rename(filepath.Join(desk.Dir, name), shelf.Path(artifact)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// scoreAnswer gives any text to a scorer. The result has the seat's own shelf, which holds the picture until the seat is left.
func (s *Stage) scoreAnswer(ctx context.Context, taken *seat, scorer contest.Command, input Input, answer []byte) (statement, history.Shelf, error) {
	shelf := history.Shelf{Folder: taken.dir}
	if err := errors.Join(shelf.Prepare(), os.WriteFile(shelf.Path(history.Output), answer, 0o666)); err != nil {
		return statement{}, shelf, err
	}
	said, err := s.runScorer(ctx, taken, scorer, Placeholders(input, 0, shelf), io.Discard)
	if err == nil {
		err = keepPictures(taken.desk, shelf)
	}
	return said, shelf, err
}

// Drawing is what a scorer makes of an output.
type Drawing struct {
	SVG, HTML string
	// Score is nil if it gave none, and then Complaint may say why.
	Score     *float64
	Complaint string
}

// Draw gives an output to the scorer. With no scorer, the drawing is empty.
func (s *Stage) Draw(ctx context.Context, input Input, output []byte) (d Drawing, err error) {
	if len(s.Scorer) == 0 {
		return d, nil
	}
	taken, err := s.takeSeat()
	if err != nil {
		return d, err
	}
	defer s.leaveSeat(taken)
	said, shelf, err := s.scoreAnswer(ctx, taken, s.Scorer, input, output)
	d = Drawing{SVG: shelf.Text(history.SVG), HTML: shelf.Text(history.Page), Complaint: said.objection(s.Rules)}
	if said.scored && d.Complaint == "" {
		d.Score = &said.score
	}
	return d, err
}
