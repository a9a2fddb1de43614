// Package output tells the files that yaki has written from the user's own.
package output

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/yaki/yaki/internal/gotool"
)

// Kind is what one of yaki's files holds. The zero value means that yaki did not write it.
type Kind string

// The kinds.
const (
	// Report is for people or for the judge, and can be made again: a page, a picture, a profile, a bundle or a list of solutions.
	Report Kind = "a report"
	// JoinFile holds the secret of a cluster.
	JoinFile Kind = "a join file"

	// These took time to make, and a solver may read them.

	Tree         Kind = "a saved tree"
	Player       Kind = "a trained player"
	Weights      Kind = "trained weights"
	TunedWeights Kind = "tuned weights"
	Margins      Kind = "fitted margins"
)

// BelongsToProgram reports whether a file of this kind can be part of a solver.
func (k Kind) BelongsToProgram() bool { return k != Report && k != JoinFile }

// pictureOpenings are those of the built-in problems' pictures, to the letter, as a user's own picture may begin much alike.
var pictureOpenings = []string{
	`"0 0 (620 545|604 604|722 722|1000 \d+)" font-family="sans-serif" font-size="\d+"( text-anchor="middle"[^>]*)?>\n`,
	`"-20 -20 610 610" font-family="sans-serif" font-size="13" `,
	`"(-10500 -10500 21000 21000|-5 -5 1010 1010|0 0 10000 10000|0.5 0.5 51 51|-1 -1 31 31)"><rect [^>]*fill="#fff"/>`,
	`"0 0 820 820"><rect width="820" height="820" fill="white"/><circle `,
}

// beginnings says how every release has begun each kind of file.
var beginnings = []struct {
	kind    Kind
	pattern *regexp.Regexp
}{
	{Report, regexp.MustCompile(`^` + gotool.BundleMark)},
	{Report, regexp.MustCompile(`^<!doctype html>(?s:.*) · yaki</title>`)},
	{Report, regexp.MustCompile(`^<svg xmlns="http://www.w3.org/2000/svg" viewBox=(` + strings.Join(pictureOpenings, "|") + `)`)},
	{Report, regexp.MustCompile(`^go 1\.\d+ trace\x00`)},
	{JoinFile, regexp.MustCompile(`^\x{feff}?\s*\{\s*"yaki_join_format"`)},
	{Tree, regexp.MustCompile(`^yaki tree\n`)},
	{Player, regexp.MustCompile(`^\{"format":\d+,"label":"[^"]*","symmetric":`)},
	{Weights, regexp.MustCompile(`^yaki othello (pattern|compact) \d`)},
	{TunedWeights, regexp.MustCompile(`^yaki othello (squares|ordering) \d`)},
	{Margins, regexp.MustCompile(`^yaki othello margins \d`)},
}

const (
	// A page's title, which may name many settings, lies within headBytes.
	headBytes       = 4 << 10
	maxProfileBytes = 4 << 20
	gzipMagic       = "\x1f\x8b"
)

// KindOf tells by a file's content. One that cannot be read has no kind.
func KindOf(path string) Kind {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, headBytes))
	for _, beginning := range beginnings {
		if beginning.pattern.Match(head) {
			return beginning.kind
		}
	}
	if bytes.HasPrefix(head, []byte(gzipMagic)) && isProfile(file) {
		return Report
	}
	return ""
}

func isProfile(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Size() > maxProfileBytes {
		return false
	}
	_, err = profile.Parse(io.NewSectionReader(file, 0, info.Size()))
	return err == nil
}
