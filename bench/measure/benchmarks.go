package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/yaki/yaki/internal/process"
)

func benchmarkSets(s *sheet) {
	busyMachine(s)
	largeBenchmark(s)
}

func busyMachine(s *sheet) {
	const rounds, loopsPerCore = 9, 2
	s.say(`"yaki run --time 500ms" of "examples/maxcut" on Gset's G22, on an idle machine and beside %d busy loops for each core. The median of %d alternating rounds.`, loopsPerCore, rounds)
	dir := filepath.Join(scratch, "maxcut")
	run(scratch, "yaki", "new", "maxcut", "--objective", "max")
	must(0, os.WriteFile(filepath.Join(dir, "main.go"), []byte(text("examples/maxcut/main.go")), 0o644))
	moves := func(clock string) float64 {
		said := run(dir, "yaki", "run", "--inputs", filepath.Join(data, "gset/G22.txt"), "--time", "500ms", "--clock", clock, "--json")
		return decoded[struct{ Cases []struct{ Iters float64 } }](said).Cases[0].Iters
	}
	var onProcessor, onWall, clockCost []float64
	for range rounds {
		idleProcessor, idleWall := moves("cpu"), moves("wall")
		clockCost = append(clockCost, 100*idleProcessor/idleWall)
		whileBusy(loopsPerCore*runtime.NumCPU(), func() {
			onProcessor, onWall = append(onProcessor, 100*moves("cpu")/idleProcessor), append(onWall, 100*moves("wall")/idleWall)
		})
	}
	s.row(`Its moves on the busy machine, under "--clock cpu"`, fmt.Sprintf("%.0f%%", median(onProcessor)), fmt.Sprintf("%.0f%% by the wall clock", median(onWall)), true)
	s.row(`Its moves on the idle machine, under "--clock cpu"`, fmt.Sprintf("%.0f%% of those by the wall clock", median(clockCost)), "", true)
}

func whileBusy(loops int, work func()) {
	ctx, stop := context.WithCancel(context.Background())
	for range loops {
		loop := exec.CommandContext(ctx, "sh", "-c", "while :; do :; done")
		must(0, loop.Start())
		defer func() { _ = loop.Wait() }() // it ends by being killed
	}
	work()
	stop()
}

// curvingSolver prints a curve of 200 steps, and an answer of 1,000 lines.
const curvingSolver = `BEGIN {
	srand(ENVIRON["YAKI_SEED"] * 100 + ENVIRON["algo"]); score = 1000 - ENVIRON["algo"] - 200
	for (i = 1; i <= 200; i++) { score += int(2.1 * rand()); printf "[BEST] %g %d\n", i / 1e5, score > "/dev/stderr" }
	for (i = 0; i < 1000; i++) print i
	print "Score =", score > "/dev/stderr"
}`

func largeBenchmark(s *sheet) {
	const instances, inputLines = 100, 10_000
	s.say(`A stored benchmark of 100 instances of 120 KB, 10 algorithms and 10 repeats, each with a curve of 200 steps. The slowest of three runs.`)
	dir := folder("large", "solver = 'awk -f solver.awk'\ninputs = 'set'\nparams.algo.choices = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9']\n")
	must(0, os.WriteFile(filepath.Join(dir, "solver.awk"), []byte(curvingSolver), 0o644))
	must(0, os.Mkdir(filepath.Join(dir, "set"), 0o755))
	var best strings.Builder
	for i := range instances {
		fmt.Fprintf(&best, "i%d 1010\n", i)
		must(0, os.WriteFile(filepath.Join(dir, "set", fmt.Sprint("i", i)), []byte(strings.Repeat(fmt.Sprintf("%11d\n", i), inputLines)), 0o644))
	}
	must(0, os.WriteFile(filepath.Join(dir, "set/best.txt"), []byte(best.String()), 0o644))
	run(dir, "yaki", "bench", "--name", "large", "--repeats", "10", "--jobs", "2")
	for _, command := range []string{"report large", "report large --table latex", "bench --name large --json --html large.html"} {
		var seconds, megabytes float64
		for range 3 {
			outcome := must(process.Run(context.Background(), process.Spec{Words: strings.Fields("yaki " + command), Dir: dir}))
			if outcome.Failure != "" {
				log.Fatalf("yaki %s: %s", command, outcome.Failure)
			}
			seconds, megabytes = max(seconds, outcome.Elapsed.Seconds()), max(megabytes, float64(outcome.MemoryKiB)*1024/1e6)
		}
		s.row(`"yaki `+command+`"`, fmt.Sprintf("%.1f s, %.0f MB", seconds, megabytes), "5 s, 300 MB", seconds < 5 && megabytes < 300)
	}
}
