package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// solverFolder makes a contest folder and puts these sources in it.
func solverFolder(name string, sources map[string]string) string {
	dir := filepath.Join(scratch, name)
	run(scratch, "yaki", "new", name)
	for file, text := range sources {
		must(0, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o644))
	}
	return dir
}

// bundled returns the program that a folder's bundle compiles to.
func bundled(dir, name string, flags ...string) string {
	run(dir, append([]string{"yaki", "bundle", "-o", "submit/main.go"}, flags...)...)
	run(dir, "go", "build", "-o", name+".exe", "submit/main.go")
	return filepath.Join(dir, name+".exe")
}

func text(path string) string { return string(must(os.ReadFile(path))) }

// leastOf takes the measurements in turn, and returns the least of each.
func leastOf(rounds int, measurements ...func() float64) []float64 {
	all := make([][]float64, len(measurements))
	for range rounds {
		for i, measure := range measurements {
			all[i] = append(all[i], measure())
		}
	}
	var least []float64
	for _, figures := range all {
		least = append(least, slices.Min(figures))
	}
	return least
}

func loop(s *sheet) {
	againstCpp(s)
	s.say(`"go test ./heuristics -bench Anneal": the same move in a plain build, against loops written out in Go. The best of 21 alternating runs.
Such a build pays two calls for each move, which weigh more on a leaner state. Bundles and yaki's commands do not pay them.`)
	figure := benchmarks("./heuristics", "Anneal", "150ms", 21)
	best := func(name string) float64 { return slices.Min(figure("Anneal/"+name, "ns/op")) }
	for _, state := range [][2]string{{"arrays/", "fixed arrays"}, {"", "slices"}} {
		own, hand := best(state[0]+"framework"), best(state[0]+"hand")
		s.row("A state in "+state[1], fmt.Sprintf("%.1f ns, or %.2f times the hand-written loop", own, own/hand), fmt.Sprintf("%.1f ns with the same tricks by hand", hand), true)
	}
	for _, rival := range [][2]string{{"usual", `The usual loop: the clock every 1,024 moves, and "Exp" for each loss`}, {"textbook", `The textbook's: the clock, "Pow", "Exp" and "math/rand" on every move`}} {
		s.row(rival[1], fmt.Sprintf("yaki on slices is %.1f times faster", best(rival[0])/best("framework")), fmt.Sprintf("%.0f ns", best(rival[0])), true)
	}
	yaki("new anneal")
	made := yaki("bundle anneal -o anneal.go")
	size := len(text(filepath.Join(scratch, "anneal.go")))
	s.row(`"yaki bundle" of the "anneal" template, with its proof`, fmt.Sprintf("%.1f KB in %.1f s", float64(size)/1000, made.seconds), "32 KB", size < 32_000)
}

func againstCpp(s *sheet) {
	const moves, cities, rounds = 60e6, 200, 31
	var input []byte
	r := rand.New(rand.NewPCG(1, 1))
	for range cities {
		input = fmt.Appendln(input, r.IntN(1000), r.IntN(1000))
	}
	sources := map[string]string{"main.go": text("bench/measure/lean/main.go"), "in/0000.txt": string(input)}
	dir := solverFolder("lean", sources)
	run(".", "g++", "-O2", "-march=native", "-x", "c++", "-o", filepath.Join(scratch, "cpp.exe"), "bench/measure/lean.cpp.txt")
	timed := func(program string) func() float64 {
		return func() float64 {
			return run(dir, "sh", "-c", fmt.Sprintf("YAKI_ITERS=%.0f exec %q < in/0000.txt", moves, program)).seconds
		}
	}
	underRun := func() float64 {
		return decoded[struct{ Cases []struct{ Seconds float64 } }](run(dir, "yaki", "run", "--seeds", "0", "--iters", fmt.Sprint(moves), "--json")).Cases[0].Seconds
	}
	least := leastOf(rounds, timed(filepath.Join(scratch, "cpp.exe")), timed(bundled(dir, "bundle")), underRun)
	cpp, bundle, tools := least[0], least[1], least[2]
	s.say(`"bench/measure/lean" against "lean.cpp.txt" under "g++ -O2 -march=native": 60 million 2-opt moves on 200 cities in fixed arrays.
Whole processes are timed, and the best of %d alternating runs counts. The C++ uses all of yaki's tricks. The ratio
depends on the processor and on the move: expect up to 1.2 for this program on other processors, and up to 1.35 for other lean moves.`, rounds)
	s.row("C++", fmt.Sprintf("%.2f ns a move", cpp/moves*1e9), "", true)
	s.row("The bundle", fmt.Sprintf("%.2f times C++", bundle/cpp), "1.10"+aim("1.0", bundle <= cpp), bundle/cpp <= 1.10)
	s.row(`The solver under "yaki run", whose build "bench" and "tune" use too`, fmt.Sprintf("%.2f times its bundle", tools/bundle), "1.05", tools/bundle <= 1.05)
}

func beam(s *sheet) {
	s.say(`"go test ./heuristics -bench Beam/mixer": 200 steps on a state of 10 KB, in a plain build. The rival is written by hand for that state,
with an Euler tour, a heap and a hash table. The best of five alternating runs.`)
	figure := benchmarks("./heuristics", "Beam/mixer", "1x", 5)
	for _, width := range []float64{100, 1000, 10_000} {
		best := func(form string) float64 {
			return slices.Min(figure(fmt.Sprintf("Beam/mixer/%s/%.0f", form, width), "ns/op")) / 1e6
		}
		s.row("Width "+commas(width), fmt.Sprintf("%.1f ms, or %.2f times the hand-written; %.1f ms when copying", best("walk"), best("walk")/best("hand"), best("copy")),
			fmt.Sprintf("%.1f ms by hand", best("hand")), true)
	}
}
