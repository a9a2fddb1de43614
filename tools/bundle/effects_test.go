package bundle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yaki/yaki/solver"
)

// Every function here changes what the others read, so any change in the order of evaluation shows.
const effectsHead = `import ("encoding/binary"; "fmt"; "iter"; "slices"; "time")

type timed struct{ time.Duration }
type held struct{ *timed }
type count int

var (
	x, y, z, ticks int
	s    = make([]int, 3)
	m    = map[int]int{}
	span = held{&timed{}}
	when time.Time
)

func stir(v int) int {
	ticks++
	x, y, z = (7*y+v+ticks)%101, (x+3*z)%89-40, (v*5+x)%97
	s[ticks%3], m[ticks%2] = x-y, z
	span.Duration, when = time.Duration(y), time.Unix(int64(z), 0)
	return (v + x) % 53
}

//go:noinline
func stirApart(v int) int { return stir(v) }
func two(v int) (int, int) { return stir(v), y }
func three() (a, b, c int) { return z, stir(1), x }
func least[T ~int](a, b T) T { return min(a, T(x), b, T(stir(2))) }
func upTo(n int) iter.Seq[int] { return func(yield func(int) bool) { for i := range n & 3 { if !yield(stir(i)) { return } } } }
func show() { fmt.Println(x, y, z, ticks, s, m) }
`

// In these forms each E is an integer expression, PICK is min or max, and # is a small number.
var (
	plainValues = []string{"x", "y", "z", "s[0]", "s[2]", "m[1]", "#", "stir(#)", "PICK(three())", "int(span.Abs())"}
	expressions = []string{
		"stir(E)", "stirApart(E)", "(E + E)", "(E - E)", "s[(E)&1]",
		"PICK(x)", "PICK(stir(E))", "PICK(y, E)", "PICK(E, z, E)", "PICK(x, E, E, E, E)", "PICK(two(E))",
		"int(PICK(count(x), count(E), count(E)))", "int(PICK(float64(y), float64(E), float64(E)))", "least(E, E)",
		"[2]int(s)[1]", "([2]int(s)[0] + E)", "slices.Max([]int{E, E})",
		"int(time.Duration(E).Abs())", "when.Compare(time.Unix(int64(E), 0))", "time.Time.Compare(when, time.Unix(int64(E), 0))",
		"func(f func() time.Duration, v int) int { return int(f()) + v }(span.Abs, E)",
		"int(binary.BigEndian.AppendUint16([]byte{byte(x)}, uint16(1000+E))[2])",
	}
	statements = []string{
		"x = E", "y += E", "s[1] = E", "x, z = E, E", "m[(E)&1] = E",
		"for i := range (E) & 3 { z += i + E }", "for s[(E)&1] = range (E) & 3 { y = E }",
		"for v := range upTo(E) { if v > E { break }; x = E }", "clear(s[:1+(E)&1])",
		"if E < E { z = E }", "func() { defer func(v int) { y = v }(E); x = E }()",
	}
)

// expand fills a form in, with expressions up to a depth.
func expand(r *solver.Rand, form string, depth int) string {
	var text strings.Builder
	for rest := form; rest != ""; rest = rest[1:] {
		switch {
		case strings.HasPrefix(rest, "PICK"):
			text.WriteString([]string{"min", "max"}[r.Intn(2)])
			rest = rest[len("PICK")-1:]
		case rest[0] == '#':
			fmt.Fprint(&text, r.Range(1, 9))
		case rest[0] != 'E' || strings.HasPrefix(rest, "Endian"):
			text.WriteByte(rest[0])
		case depth == 0 || r.Intn(4) == 0:
			text.WriteString(expand(r, plainValues[r.Intn(len(plainValues))], 0))
		default:
			text.WriteString(expand(r, expressions[r.Intn(len(expressions))], depth-1))
		}
	}
	return text.String()
}

func TestExpressionsWithEffectsKeepTheirOrder(t *testing.T) {
	const statementsEach = 250
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, functions, calls := solver.NewRand(seed), "", ""
			for i := range statementsEach {
				statement := expand(r, statements[r.Intn(len(statements))], r.Range(1, 3))
				functions += fmt.Sprintf("func case%d() { ticks, x, y, z = %[1]d, 5, 9, 2; clear(s); clear(m); stir(0); %s; show() }\n", i, statement)
				calls += fmt.Sprintf("case%d()\n", i)
			}
			dir := unpack(t, program("1.25", effectsHead+functions+"func main() {\n"+calls+"}"), "\n")
			sameOnJudge(t, dir, "codingame", "", buildAndRun(t, "go", dir, ".", ""))
		})
	}
}
