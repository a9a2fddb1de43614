// Measure takes the figures behind docs/results.md, and prints each beside the level that it is held to.
// Its arguments name the sections to take.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

type section struct {
	name, title string
	measure     func(*sheet)
}

var sections = []section{
	{"scores", "Scores", scores}, {"temperatures", "Automatic temperatures", temperatures},
	{"short", "Automatic temperatures at short budgets", shortBudgets},
	{"loop", "The annealing loop", loop}, {"walker", "Racing, replay and the toolbox", walker}, {"genetic", "Genetic search", genetic},
	{"beam", "Beam search", beam}, {"variety", "Long steps and quotas", variety}, {"budgets", "Limits on time and memory", budgets},
	{"comparing", "Comparing", comparing}, {"benchmarks", "Benchmarks", benchmarkSets}, {"editing", "After an edit", editing},
	{"tuning", "Tuning", tuning}, {"watch", "Watching", watching}, {"games", "Game trees", games}, {"bots", "Bots", bots},
	{"othello", "Othello", othello}, {"matches", "Othello matches", matches}, {"machines", "Several machines", machines},
}

// sheet is a section being written. In its text, a double quote stands for a backtick.
type sheet struct {
	strings.Builder
	inTable bool
}

func (s *sheet) say(format string, args ...any) {
	if s.inTable {
		s.WriteString("\n")
	}
	s.inTable = false
	fmt.Fprintf(s, format+"\n\n", args...)
}

func (s *sheet) row(what, measured, against string, met bool) {
	if !s.inTable {
		s.WriteString("| Figure | Measured | Against |\n|---|---|---|\n")
	}
	s.inTable = true
	row := fmt.Sprintf("| %s | %s | %s%s |\n", what, measured, against, map[bool]string{false: "; **short**"}[met])
	s.WriteString(row)
	log.Print(row)
}

func aim(figure string, reached bool) string {
	return "; aim " + figure + map[bool]string{false: ", not reached"}[reached]
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // other systems go unnamed
	// A virtual machine gives processors of different generations one name.
	if match := regexp.MustCompile(`cpu family\s*: (\d+)\n.*\nmodel name\s*: (.*)`).FindSubmatch(info); match != nil {
		return fmt.Sprintf("%s (family %s)", match[2], match[1])
	}
	return runtime.GOARCH
}

func main() {
	if data == "" {
		log.Fatal("set YAKI_DATA to the folder of official data")
	}
	for _, name := range os.Args[1:] {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.name == name }) {
			log.Fatalf("there is no section %q", name)
		}
	}
	scratch = must(os.MkdirTemp("", "yaki-measure"))
	defer os.RemoveAll(scratch)
	run(".", "go", "build", "-o", filepath.Join(scratch, "yaki"), "./cmd/yaki")
	must(0, os.Setenv("PATH", scratch+string(filepath.ListSeparator)+os.Getenv("PATH")))
	for _, chosen := range sections {
		if len(os.Args) == 1 || slices.Contains(os.Args, chosen.name) {
			var s sheet
			s.say("Section \"%s\", on %s with %d cores, %s and %s.", chosen.name, processor(), runtime.NumCPU(), runtime.GOOS, runtime.Version())
			chosen.measure(&s)
			fmt.Printf("## %s\n\n%s\n\n", chosen.title, strings.ReplaceAll(strings.TrimSpace(s.String()), `"`, "`"))
		}
	}
}
