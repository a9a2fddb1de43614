package bundle_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/bundle"
)

// In a construct, INT is an integer type, FLOAT a floating-point one, and each # a small number. All are drawn by the seed.
var constructs = []string{
	// min and max
	`a, b := INT(#), INT(#); show(min(a, b), max(a, b, #), min(a), max(note(a), min(note(b), #), note(a+1),))`,
	`zero := FLOAT(0); all := []FLOAT{zero, -zero, zero / zero, 1 / zero, -1 / zero, #.5}
	for _, a := range all { for _, b := range all { show(min(a, b), max(a, b), extremes(a, b)) } }`,
	`type own string; a := own("b#"); show(min(a, "b#", "c"), max("", string(a)), extremes(a, ""), extremes(own(""), ""), extremes(INT(0), #))`,
	`const c, d = max(#, 2.5, 'a'), min(INT(#), #); var list [max(#, 1)]int; const e = min(#.0, 1<<70) / 4
	show(c, d, len(list), e, max(len(list), math.MaxInt8), min(1, 2.0)<<3, min(word("b"), "a"), max(1, 2.0)/4, min(-#, 3)*-1)`,
	`int, minInt, float64, n := #, #, time.Duration(#), uint(#); show(min(int, minInt), max(float64, time.Second), min(1<<n, int))`,
	// clear
	`s, m := make([]struct{ a INT; b string }, #+1), map[INT]bool{#: true}; s[0].a = #; clear(s[:1]); alias := m; clear(m); show(s, alias)`,
	`m := map[FLOAT]int{FLOAT(math.NaN()): 1, #: 2}; alias := m; clear(m); m[#] = 3; show(alias); var none map[any]int; clear(none)`,
	`type own []*int; s := own{new(int)}; func() { defer clear(s) }(); show(s, wiped([]word{"a"}, map[word]INT{"a": #}))`,
	// ranges over integers
	`n := INT(#); for i := range n { n++; show(i); i += 2; show(i) }; for range # { show() }; for range n - n { show() }`,
	`var later []func() INT; for i := range INT(#) { later = append(later, func() INT { return i }) }; for _, f := range later { show(f()) }`,
	`var i INT; for i = range # { i := i + 1; show(i) }; show(i); end, count := #, #; for end := range end { for range count { show(end) } }`,
	`outer: for i := range min(#, 5) { for j := range i { if j == 2 { continue outer }; if i == 4 { break outer }; show(i, j) } }; show(total(INT(#)))`,
	// loop variables
	`var later []*int; again: for i, j := 0, #; i < j; i++ { later = append(later, &i); if i == 1 { i++; continue again }; i := i; show(i) }
	for _, p := range later { show(*p) }`,
	// slices into arrays
	`s := []INT{#, #, #}; type pair [2]INT; a := [2]INT(s); s[0]++; show(a, pair(s[1:]), [1]INT(s)[0], [0]INT([]INT(nil)))`,
	// ranges over functions
	`for v := range upTo(#) { if v == 1 { continue }; switch v { case 2: break; case 3: continue }; if v > # { break }; show(v) }`,
	`find := func(n int) (FLOAT, error) { for a := range upTo(9) { for b := range upTo(a) { if a*b == n { return max(1, FLOAT(a)), nil } } }; return 0, io.EOF }
	show(find(#)); show(find(#+70)); func() (n int) { for n = range upTo(#) { if n == 2 { return } }; defer show(n); return }()`,
	`rows: for a := range upTo(#) { for range 3 { for b := range upTo(4) { if b > a { continue rows }; if a == 3 { break rows }; if a+b == # { goto done }; show(a, b) } } }
	show("ended"); done: show()`,
	`var later []func() word; for i, word := range slices.All([]word{"a", "b#"}) { later = append(later, func() word2 { return word + word2(rune('0'+i)) }) }
	for _, f := range later { show(f()) }; word := #; for _, w := range slices.Backward([]word2{"c"}) { show(w, word) }`,
	// the standard library
	`s := []INT{#, #, #, #, #}; show(slices.Max(s), slices.Index(s, #), slices.Contains(s, #)); slices.Sort(s); show(s); show(slices.BinarySearch(s, #))
	slices.Reverse(s); s = slices.Insert(slices.Compact(s), 1, #, #); show(slices.Delete(slices.Clone(s), 0, 1), slices.Concat(s, s), slices.Repeat(s, 2), slices.Equal(s, s))`,
	`type item struct{ a INT; b word }; s := []item{{#, "x"}, {#, "y"}, {#, "z"}}
	slices.SortStableFunc(s, func(p, q item) int { return cmp.Or(cmp.Compare(q.a, p.a), strings.Compare(string(p.b), string(q.b))) }); show(s)
	show(slices.MinFunc([]FLOAT{#, #}, cmp.Compare), slices.IndexFunc(s, func(p item) bool { return p.a > # })); for part := range slices.Chunk(s, 2) { show(part) }`,
	`m := map[INT]word{1: "a", #+2: "b"}; c := maps.Clone(m); maps.DeleteFunc(c, func(k INT, _ word) bool { return k == 1 })
	show(slices.Sorted(maps.Keys(m)), slices.Collect(maps.Values(c)), maps.Equal(m, c), maps.Collect(maps.All(m)))`,
	`next, stop := iter.Pull(upTo(#+1)); show(next()); show(next()); stop(); show(next()); pairs, end := iter.Pull2(slices.All([]INT{#})); show(pairs()); show(pairs()); end()`,
	`r := rand.New(rand.NewPCG(#, #)); show(r.IntN(99), r.Float64(), r.NormFloat64(), r.Perm(5), rand.N(INT(1)), rand.IntN(9) < 9, rand.Uint64() != rand.Uint64())
	show(rand.New(rand.NewChaCha8([32]byte{#})).Uint32())`,
	`show(strings.CutPrefix("ab#", "a")); for w := range strings.FieldsSeq("a # c") { show(w) }; for line := range strings.Lines("a\nb") { show(line) }
	show(string(fmt.Appendf(nil, "%d", #)), (-#*time.Second).Abs(), time.Unix(#, 0).Compare(time.Unix(#, 0)), time.DateOnly, reflect.TypeFor[[]INT]().Kind())
	err := errors.Join(nil, io.EOF, io.ErrNoProgress); show(err.Error(), errors.Is(err, io.ErrNoProgress))`,
	`var group sync.WaitGroup; var sum atomic.Int64; once := sync.OnceValue(func() int64 { return # }); for range # { group.Go(func() { sum.Add(once()) }) }
	group.Wait(); show(sum.Load())`,
	// methods that the judge lacks, by every route
	`type crew struct{ sync.WaitGroup }; type boss struct{ *crew }; b, n := boss{&crew{}}, 0; start := b.Go
	start(func() { n += # }); b.Wait(); (*crew).Go(b.crew, func() { n *= # }); b.Wait(); (*sync.WaitGroup).Go(&b.WaitGroup, func() { n++ }); b.Wait(); show(n)`,
	`times := []time.Time{time.Unix(#, 0), time.Unix(#, 0)}; first := &times[0]; versus := first.Compare; times[0] = time.Unix(#, 0)
	show(slices.MinFunc(times, time.Time.Compare).Unix(), versus(times[1]), (*time.Time).Compare(first, times[1]), (-#*time.Hour).Abs().Abs())`,
	`add := binary.BigEndian.AppendUint32; show(add(nil, 70000*#), binary.BigEndian.AppendUint64(nil, 1<<50+#<<20), binary.NativeEndian.AppendUint16(nil, 300*#))
	show(binary.LittleEndian.AppendUint64([]byte{1}, 1<<50+#<<20), binary.LittleEndian.String())`,
}

const loweringHead = `import ("cmp"; "encoding/binary"; "errors"; "fmt"; "io"; "iter"; "maps"; "math"; "math/rand/v2"; "reflect"; "slices"; "strings"; "sync"; "sync/atomic"; "time")

type (word string; word2 = word; small int16; real float32)

func show(values ...any) { for _, v := range values { fmt.Printf("%T:%[1]v ", v) }; fmt.Println() }
func note[T any](v T) T { show(v); return v }
func extremes[T cmp.Ordered](a, b T) [2]T { return [2]T{min(a, b), max(a, b)} }
func total[T ~int | ~int16 | ~uint8 | ~int64](n T) (sum T) { for i := range int(n) { sum = max(sum+T(i), 1) }; return sum }
func wiped[S ~[]E, M ~map[E]V, E comparable, V any](s S, m M) string { clear(s); clear(m); return fmt.Sprint(s, m) }
func upTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) { defer show("closed"); for i := range n { if !yield(i) { return } } }
}
`

func TestEveryLoweredConstructMeansWhatItDid(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, body := solver.NewRand(seed), ""
			pick := func(names ...string) string { return names[r.Intn(len(names))] }
			for _, i := range r.Perm(len(constructs)) {
				text := strings.NewReplacer("INT", pick("int", "uint8", "small", "int64"), "FLOAT", pick("float64", "real")).Replace(constructs[i])
				for strings.Contains(text, "#") {
					text = strings.Replace(text, "#", fmt.Sprint(r.Range(1, 7)), 1)
				}
				body += "func() {\n" + text + "\n}()\n"
			}
			dir := unpack(t, program("1.25", loweringHead+"func main() {\n"+body+"}"), "\n")
			source := sameOnJudge(t, dir, "codingame", "", buildAndRun(t, "go", dir, ".", ""))
			require.Contains(t, source, "The Go Authors")
		})
	}
}

func TestAMethodThatOnlyAnInterfaceNeedsIsRefused(t *testing.T) {
	t.Parallel()
	const body = `import ("encoding/binary"; "time")
func less[T interface{ Compare(T) int }](a, b T) bool { return a.Compare(b) < 0 }
var size interface{ Abs() time.Duration } = time.Second
var order binary.AppendByteOrder = binary.BigEndian
func main() { println(less(time.Now(), time.Now()), size.Abs(), order.AppendUint16(nil, 1)) }`
	_, err := bundle.Make(t.Context(), unpack(t, program("1.25", body), "\n"), bundle.Options{Judge: "codingame"})
	require.Regexp(t, `(?s)Abs requires go1.19.*AppendUint.*go1.19.*Compare requires go1.20`, err)

	const asking = `import "time"
func main() {
	var value any = time.Second
	_, has := value.(interface{ Abs() time.Duration })
	switch value.(type) { case nil, interface{ Hours() float64 }, interface{ Compare(time.Time) int }: println(has, time.Now().Unix()) }
}`
	_, err = bundle.Make(t.Context(), unpack(t, program("1.25", asking), "\n"), bundle.Options{Judge: "codingame"})
	require.Regexp(t, `(?s)Abs requires go1.19.*Compare requires go1.20`, err)
}

func TestAnIntegerMinInlinesOnTheOldestJudge(t *testing.T) {
	t.Parallel()
	dir := unpack(t, program("1.25", "import \"os\"\n\ntype n int8\n\nfunc main() { println(min(len(os.Args), 3), max(n(len(os.Args)), 2)) }"), "\n")
	alone := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(alone, "main.go"), []byte(sameOnJudge(t, dir, "codingame", "", "")), 0o644))
	said := command(t, alone, "", "sh", "-c", `"$0" build -gcflags=-m main.go 2>&1`, compiler(t, "codingame"))
	require.Regexp(t, `(?s)inlining call to minInt.*inlining call to maxOf`, said)
}
