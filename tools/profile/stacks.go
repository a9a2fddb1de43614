package profile

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"

	"github.com/yaki/yaki"
	"github.com/yaki/yaki/internal/version"
)

// Whose code a function is.
const (
	ownerUser      = "user"
	ownerFramework = "framework"
	ownerGC        = "gc"
	ownerOther     = "other"
)

const rowsKept = 30

// Split is the shares of the processor's time. GC includes allocating.
type Split struct {
	User      float64 `json:"user"`
	Framework float64 `json:"framework"`
	GC        float64 `json:"gc"`
	Other     float64 `json:"other"`
}

// Function is a function's own share, with what it calls in the standard library.
type Function struct {
	Name  string  `json:"name"`
	Share float64 `json:"share"`
	// Total adds all that it calls.
	Total float64 `json:"total"`
	// Owner is "user", "framework", "gc" or "other".
	Owner   string `json:"owner"`
	Inlined bool   `json:"inlined"`
}

// Line is a line of source, counted as a Function is.
type Line struct {
	File     string  `json:"file"`
	Line     int     `json:"line"`
	Function string  `json:"function"`
	Share    float64 `json:"share"`
	Source   string  `json:"source"`
	// Notes say what the compiler left there.
	Notes []string `json:"notes"`
}

type frame struct {
	function, file, owner string
	line                  int
	inlined               bool
}

// stack is a sample, innermost frame first.
type stack struct {
	frames []frame
	value  float64
}

var (
	typeArguments = regexp.MustCompile(`\[.*\]`)
	collector     = regexp.MustCompile(`^runtime\.(mallocgc|gcBgMarkWorker|gcAssist|gcDrain|bgsweep|bgscavenge|GC$|gcStart|wbBufFlush)`)
	libraryFile   = regexp.MustCompile(`(solver|heuristics|internal)(/[a-z]+)?/[a-z_0-9]+\.go$`)
)

func shortName(symbol string) string {
	return path.Base(strings.NewReplacer("(*", "", ")", "").Replace(typeArguments.ReplaceAllString(symbol, "")))
}

func stacks(p *pprof.Profile, unit string, t target) (all []stack) {
	column := slices.IndexFunc(p.SampleType, func(v *pprof.ValueType) bool { return v.Type == unit })
	for _, sample := range p.Sample {
		s := stack{value: float64(sample.Value[column])}
		for _, location := range sample.Location {
			for i, line := range location.Line {
				symbol, file := line.Function.Name, line.Function.Filename
				f := frame{shortName(symbol), t.code.Name(file), ownerUser, int(line.Line), i < len(location.Line)-1}
				switch inYaki, ok := strings.CutPrefix(symbol, version.Module+"/"); {
				case ok && libraryFile.MatchString(file) && !strings.HasPrefix(inYaki, "problems/"):
					f.owner, f.file = ownerFramework, libraryFile.FindString(file)
				case strings.HasPrefix(symbol, "main.") && t.inLibrary(file): // as in a specialised build
					f.owner, f.file = ownerFramework, libraryFile.FindString(file)
					f.function = path.Base(path.Dir(file)) + strings.TrimPrefix(f.function, "main")
				case collector.MatchString(symbol):
					f.owner = ownerGC
				case f.file == "":
					f.owner, f.file = ownerOther, path.Base(file)
				}
				s.frames = append(s.frames, f)
			}
		}
		// Writing the profile is no part of the solver.
		profiling := slices.ContainsFunc(s.frames, func(f frame) bool { return strings.HasPrefix(f.function, "pprof.") })
		if s.value > 0 && len(s.frames) > 0 && !profiling {
			all = append(all, s)
		}
	}
	return all
}

func (t target) inLibrary(file string) bool {
	within, ok := strings.CutPrefix(file, t.code.Library+"/")
	if copied := t.code.Name(t.code.Library); !ok && copied != "" {
		within, ok = strings.CutPrefix(t.code.Name(file), strings.TrimPrefix(copied+"/", "./"))
	}
	if versioned, trimmed := strings.CutPrefix(file, version.Module+"@"); trimmed { // as -trimpath makes it
		_, within, ok = strings.Cut(versioned, "/")
	}
	return ok && libraryFile.FindString(within) == within
}

func (s stack) collecting() bool {
	return slices.ContainsFunc(s.frames, func(f frame) bool { return f.owner == ownerGC })
}

// charged returns the frame that answers for a sample: the innermost that the user
// can change or that yaki owns.
func (s stack) charged() frame {
	for _, f := range s.frames {
		if f.owner == ownerUser || f.owner == ownerFramework {
			return f
		}
	}
	if s.collecting() {
		return frame{function: "(garbage collector)", owner: ownerGC}
	}
	return frame{function: "(Go runtime)", owner: ownerOther}
}

func total(all []stack) (sum float64) {
	for _, s := range all {
		sum += s.value
	}
	return sum
}

func split(all []stack) Split {
	shares, sum := map[string]float64{}, total(all)
	for _, s := range all {
		if s.collecting() {
			shares[ownerGC] += s.value / sum
		} else {
			shares[s.charged().owner] += s.value / sum
		}
	}
	return Split{shares[ownerUser], shares[ownerFramework], shares[ownerGC], shares[ownerOther]}
}

func (r *Report) rank(all []stack, t target) {
	functions, totals, sum := map[string]Function{}, map[string]float64{}, total(all)
	for _, s := range all {
		f := s.charged()
		functions[f.function] = Function{Name: f.function, Share: functions[f.function].Share + s.value/sum, Owner: f.owner, Inlined: f.inlined}
		passed := map[string]bool{f.function: true}
		for _, caller := range s.frames {
			passed[caller.function] = true
		}
		for name := range passed {
			totals[name] += s.value / sum
		}
	}
	r.Functions = []Function{}
	for name, f := range functions {
		f.Total = totals[name]
		r.Functions = append(r.Functions, f)
	}
	slices.SortFunc(r.Functions, func(a, b Function) int { return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Name, b.Name)) })
	r.Functions, r.Lines, r.flames = r.Functions[:min(len(r.Functions), rowsKept)], hottestLines(all, t), flames(all)
}

func hottestLines(all []stack, t target) []Line {
	shares, sum := map[frame]float64{}, total(all)
	for _, s := range all {
		if f := s.charged(); f.file != "" {
			f.inlined = false
			shares[f] += s.value / sum
		}
	}
	hottest := slices.SortedFunc(maps.Keys(shares), func(a, b frame) int {
		return cmp.Or(cmp.Compare(shares[b], shares[a]), cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line))
	})
	lines := []Line{}
	for _, f := range hottest[:min(len(hottest), rowsKept)] {
		line, source := Line{File: f.file, Line: f.line, Function: f.function, Share: shares[f], Notes: []string{}}, t.code.Files
		if f.owner == ownerFramework {
			source = yaki.Source
		}
		text, _ := fs.ReadFile(source, f.file) // a line without its text is still of use
		if rows := strings.Split(string(text), "\n"); 0 < f.line && f.line <= len(rows) {
			line.Source = strings.Join(strings.Fields(rows[f.line-1]), " ")
		}
		lines = append(lines, line)
	}
	return lines
}
