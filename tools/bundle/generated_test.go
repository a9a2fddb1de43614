package bundle_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/bundle"
)

// A feature is declarations and an expression to print. In both, NAME is a name that may clash with
// anything, # is a number of its own, and SEARCH is a local search with its options.
type feature struct{ declarations, shown string }

const dial = `
type NAME struct{ at int }
func (d *NAME) CopyFrom(src *NAME) { *d = *src }
func (d *NAME) Score() float64 { return float64(d.at * # % 31) }
func (d *NAME) Propose(r *solver.Rand) (int, bool) { return r.Intn(50 + #), true }
func (d *NAME) Delta(to int, _ float64) float64 { return float64(to*#%31) - d.Score() }
func (d *NAME) Apply(to int) { d.at = to }
func budget#() *solver.Run { return solver.NewRun(solver.Config{Seed: #, Iters: 900}) }
`

var features = []feature{
	{dial, "fmt.Sprint(heuristics.SEARCH(budget#(), &NAME{}, OPTIONS))"},
	{dial + `func improve#[S solver.Local[int, S]](s S) string { return fmt.Sprint(heuristics.SEARCH(budget#(), s, OPTIONS)) }`, "improve#(&NAME{})"},
	{dial + `type holder#[S solver.Local[int, S]] struct{ *heuristics.Walker[S] }
func (h holder#[S]) walk() float64 { h.Walk(99, 2); return h.Score() }`, "holder#[*NAME]{heuristics.NewWalker[int](budget#(), &NAME{})}.walk()"},
	{dial + `type crew# struct{ *heuristics.Walker[*NAME] }
func walk#() float64 { c := crew#{Walker: heuristics.NewWalker[int](budget#(), &NAME{})}; c.Walker.Walk(99, 2); return c.Score() }`, "walk#()"},
	{dial + `func watch#() (heard int) {
	observer := heuristics.Observe(5, func(heuristics.Snapshot[*NAME]) { heard++ })
	_, _ = heuristics.Anneal[int](budget#(), &NAME{}, heuristics.AnnealOptions{Observer: observer})
	return heard
}`, "watch#()"},
	{`type NAME int
func (n NAME) MarshalText() ([]byte, error) { return []byte("text#"), nil }
func encode#() string { text, _ := json.Marshal([]NAME{1}); return string(text) }`, "encode#()"},
	{`type NAME struct{ io.Reader }
func (NAME) WriteTo(w io.Writer) (int64, error) { return #, nil }
func drain#() int64 { n, _ := io.Copy(io.Discard, NAME{}); return n }`, "drain#()"},
	{`type NAME struct{}
func (NAME) Format(f fmt.State, _ rune) { fmt.Fprint(f, "formatted#") }`, "NAME{}"},
	{`type NAME struct{ inner error }
func (NAME) Error() string { return "outer" }
func (n NAME) Unwrap() error { return n.inner }`, "errors.Is(NAME{io.EOF}, io.EOF)"},
	{`var NAME = late#() + 1
var early# = #
func late#() int { return early# * 2 }
func init() { NAME *= 3 }`, "NAME"},
	{`func NAME() (sum int) {
	var later []func() int
	for i := 0; i < 3; i++ { later = append(later, func() int { return i + # }) }
	for _, f := range later { sum = 10*sum + f() }
	return sum
}`, "NAME()"},
	{`type NAME[K comparable, V any] struct{ m map[K]V }
func (p NAME[K, V]) String() string { return fmt.Sprint(len(p.m) + #) }`, "NAME[int, string]{}"},
	{`//go:embed data.bin
var NAME []byte`, "len(NAME), NAME[#], NAME[len(NAME)-1]"},
}

// Many of these are names in the library too.
var clashingNames = strings.Fields("Walker Result Run Rand anneal cooling ledger Counts stateType moveType Meter finite step Config Clone tally math sync")

func generate(seed uint64) *txtar.Archive {
	r, archive := solver.NewRand(seed), &txtar.Archive{}
	const head = `import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"` + version.Module + `/heuristics"
	"` + version.Module + `/solver"
)
var _, _, _, _, _, _ = json.Valid, errors.New, io.EOF, heuristics.Linear, solver.NewRand, fmt.Sprint
`
	data := make([]byte, 30_000+r.Intn(30))
	for i := range data {
		data[i] = byte(r.Uint64())
	}
	var bodies, shown [2]string
	names := r.Perm(len(clashingNames))
	for i, chosen := range r.Perm(len(features))[:9] {
		search := []string{"Anneal", "Climb"}[r.Intn(2)]
		fill := strings.NewReplacer("NAME", clashingNames[names[i]], "#", fmt.Sprint(i+2), "SEARCH", search+"[int]", "OPTIONS", "heuristics."+search+"Options{}")
		home := r.Intn(2)
		bodies[home] += fill.Replace(features[chosen].declarations) + "\n"
		shown[home] += "\tfmt.Println(" + fill.Replace(features[chosen].shown) + ")\n"
	}
	archive.Files = []txtar.File{
		{Name: "go.mod", Data: []byte("module m\n\ngo 1.22\n\nrequire " + version.Module + " v0.0.0\n")},
		{Name: "main.go", Data: []byte("package main\n\nimport \"m/part\"\n" + head + bodies[0] + "func main() {\n" + shown[0] + "\tpart.Show()\n}\n")},
		{Name: "part/part.go", Data: []byte("package part\n\n" + head + bodies[1] + "func Show() {\n" + shown[1] + "}\n")},
		{Name: "data.bin", Data: data}, {Name: "part/data.bin", Data: data},
	}
	return archive
}

func TestGeneratedProgramsBundleToTheSameOutput(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dir := unpack(t, generate(seed), "\n")
			sameOnJudge(t, dir, []string{"atcoder", "codingame"}[seed%2], "", buildAndRun(t, "go", dir, ".", ""))
		})
	}
}

func TestEachStateGetsItsOwnSearch(t *testing.T) {
	t.Parallel()
	body := `import ("fmt"; "` + version.Module + `/heuristics"; "` + version.Module + `/solver")` + "\n"
	body += strings.NewReplacer("NAME", "Coarse", "#", "2").Replace(dial) + strings.NewReplacer("NAME", "Fine", "#", "3").Replace(dial)
	body += `func improve[S solver.Local[int, S]](s S) { fmt.Println(heuristics.Anneal[int](budget2(), s, heuristics.AnnealOptions{})) }
func main() { improve(&Coarse{}); improve(&Fine{}) }`
	dir := unpack(t, program("1.22\nrequire "+version.Module+" v0.0.0", body), "\n")
	source := sameOnJudge(t, dir, "codingame", "", buildAndRun(t, "go", dir, ".", ""))
	require.Contains(t, source, "func Anneal(run")
	require.Contains(t, source, "func Anneal2(run")
}

func TestRandomBytesArePackedDensely(t *testing.T) {
	t.Parallel()
	r, data := solver.NewRand(1), make([]byte, 120_001)
	for i := range data {
		data[i] = byte(r.Uint64())
	}
	body := "import (\n_ \"embed\"\n\"fmt\"\n\"hash/crc32\"\n)\n\n//go:embed w.bin\nvar w []byte\n\nfunc main() { fmt.Println(len(w), crc32.ChecksumIEEE(w)) }"
	for judge, copies := range map[string]int{"codingame": 1, "atcoder": 3} {
		dir := unpack(t, program("1.18", body, txtar.File{Name: "w.bin", Data: bytes.Repeat(data, copies)}), "\n")
		sameOnJudge(t, dir, judge, "", buildAndRun(t, "go", dir, ".", ""))
	}
}

func TestTheRuntimeKeepsItsDefaultsOrWarns(t *testing.T) {
	t.Parallel()
	const body = "import (\n\"fmt\"\n\"math/rand\"\n)\n\nfunc main() {\n\trand.Seed(42)\n\tfmt.Println(rand.Int63())\n}"
	for _, module := range []string{"1.18", "1.23", "1.25\ngodebug randseednop=0"} {
		dir := unpack(t, program(module, body), "\n")
		sameOnJudge(t, dir, "atcoder", "", buildAndRun(t, "go", dir, ".", ""))
	}
	result, err := bundle.Make(t.Context(), unpack(t, program("1.25", body), "\n"), bundle.Options{Judge: "codingame"})
	require.NoError(t, err)
	require.Regexp(t, `main.go:9: rand.Seed does nothing here`, strings.Join(result.Warnings, "\n"))
}
