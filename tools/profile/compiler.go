package profile

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/internal/process"
)

var (
	assemblyCall = regexp.MustCompile(`^\t0x\w+ \d+ \((.+\.go):(\d+)\)\tCALL\t(.+)$`)
	diagnostic   = regexp.MustCompile(`^(.+\.go):(\d+):\d+: (.*)$`)
	refusal      = regexp.MustCompile(`^cannot inline (.+?): (.*)$`)
	tooComplex   = regexp.MustCompile(`function too complex: cost (\d+) exceeds budget (\d+)`)
	boundsPanic  = regexp.MustCompile(`^runtime\.panic(Bounds|Index|Slice)`)
)

// runtimeCalls names the costly calls that the compiler adds by itself.
var runtimeCalls = []struct{ prefix, note string }{
	{"runtime.newobject", "allocates"}, {"runtime.mallocgc", "allocates"}, {"runtime.makeslice", "allocates"}, {"runtime.makemap", "allocates"},
	{"runtime.convT", "allocates for an interface"}, {"runtime.concatstring", "allocates"}, {"runtime.growslice", "may grow a slice"},
	{"runtime.map", "map access"}, {"runtime.panicdivide", "division by a variable"}, {"runtime.memmove", "copies memory"},
}

type place struct {
	file string
	line int
}

// annotate adds the compiler's notes to the lines. They come from the assembly, so
// a check that was optimised away is not reported.
func (r *Report) annotate(ctx context.Context, t target) {
	output, err := t.code.Compile(ctx)
	if err != nil {
		r.Remarks = append(r.Remarks, "There are no notes from the compiler, as go build failed: "+process.Gist(err.Error()))
		return
	}
	notes := compilerNotes(output, t)
	for i, line := range r.Lines {
		r.Lines[i].Notes = append(line.Notes, notes[place{line.File, line.Line}]...)
	}
	for i, a := range r.Allocations {
		r.Allocations[i].Notes = append(a.Notes, notes[place{a.File, a.Line.Line}]...)
	}
}

func compilerNotes(output string, t target) map[place][]string {
	at := func(match []string) place {
		line, _ := strconv.Atoi(match[2])
		return place{cmp.Or(t.code.Name(match[1]), filepath.ToSlash(filepath.Clean(match[1]))), line}
	}
	calls, notes, refused := map[place][]string{}, map[place][]string{}, map[string]string{}
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		if match := assemblyCall.FindStringSubmatch(line); match != nil {
			calls[at(match)] = append(calls[at(match)], match[3])
		} else if match := diagnostic.FindStringSubmatch(line); match != nil {
			message := match[3]
			if why := refusal.FindStringSubmatch(message); why != nil {
				refused[shortName(why[1])] = tooComplex.ReplaceAllString(why[2], "cost $1, limit $2")
			} else if message == "append escapes to heap" { // said of any append, though most never grow
				continue
			} else if strings.HasSuffix(message, " escapes to heap") || strings.HasPrefix(message, "moved to heap: ") {
				notes[at(match)] = adding(notes[at(match)], fmt.Sprintf("%.70s", message))
			}
		}
	}
	for where, callees := range calls {
		for _, callee := range callees {
			if note := describeCall(callee, refused); note != "" && (note != "allocates" || len(notes[where]) == 0) {
				notes[where] = adding(notes[where], note)
			}
		}
	}
	return notes
}

func describeCall(callee string, refused map[string]string) string {
	symbol, direct := strings.CutSuffix(callee, "(SB)")
	switch {
	case !direct:
		return "indirect call"
	case boundsPanic.MatchString(symbol):
		return "bounds check"
	case strings.HasPrefix(symbol, "runtime."):
		for _, known := range runtimeCalls {
			if strings.HasPrefix(symbol, known.prefix) {
				return known.note
			}
		}
		return ""
	}
	name := shortName(symbol)
	if _, local, _ := strings.Cut(name, "."); refused[local] != "" {
		return fmt.Sprintf("%s not inlined (%s)", local, refused[local])
	}
	return name + " not inlined"
}

func adding(notes []string, note string) []string {
	if slices.Contains(notes, note) {
		return notes
	}
	return append(notes, note)
}
