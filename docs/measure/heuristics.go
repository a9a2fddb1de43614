package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
)

func scoreOf(o output) float64 { return numbers(`Score = (\S+)`, o.err)[0] }

func scores(s *sheet) {
	var times []float64
	s.say(`"yaki solve PROBLEM FILE --seed S": one thread, the default algorithm and time limit, one process at a time. Each mean is
over official inputs 0 to 9 and two seeds. A winner's mean is on the contest's own cases, so it is only a guide.`)
	for _, p := range []struct {
		command, against string
		level            float64
	}{
		{"intro", "aim: the best known program, in 2.7 s", 2_651_989}, {"intro --algo anneal", "a strong public annealer", 2_544_024},
		{"ahc001", "aim: the winner", 993_823_072}, {"ahc002", "the winner", 62_560}, {"ahc032", "the winner", 79_372_082_815},
	} {
		mean := 0.0
		for n := range 20 {
			o := yaki(fmt.Sprint("solve ", p.command, " --seed ", n/10), filepath.Join(data, strings.Fields(p.command)[0], fmt.Sprintf("%04d.txt", n%10)))
			if mean += scoreOf(o) / 20; p.command != "ahc001" {
				times = append(times, o.seconds)
			}
		}
		s.row(`"`+p.command+`"`, commas(mean), commas(p.level)+", "+p.against, mean >= p.level)
	}
	mean := 0.0
	for seed := range 40 {
		mean += scoreOf(yaki(fmt.Sprint("solve ahc015 --seed ", seed))) / 40
	}
	s.row(`"ahc015", 40 generated cases`, commas(mean), "805,057, the winner", mean >= 805_057)
	for _, name := range strings.Fields("rat783 pr1002 fnl4461 dsj1000 nug30 bur26a sko100a tai50a") {
		problem, file := "tsp", filepath.Join(data, "tsplib", name+".tsp")
		if _, err := os.Stat(file); err != nil {
			problem, file = "qap", filepath.Join(data, "qaplib", name+".dat")
		}
		best, gap := slices.Max(numbers(`\t(\d+)`, rowOf(filepath.Join(filepath.Dir(file), "optima.tsv"), name))), 0.0
		for seed := range 3 {
			o := yaki(fmt.Sprint("solve ", problem, " --seed ", seed), file)
			gap, times = gap+100*(scoreOf(o)/best-1)/3, append(times, o.seconds)
		}
		s.row(fmt.Sprintf(`"%s" on %s, three seeds`, problem, name), fmt.Sprintf("%.2f%% above", gap), commas(best)+", the best known", true)
	}
	s.row(fmt.Sprintf("Whole process, the %d runs with a 2 s limit", len(times)), fmt.Sprintf("%.3f to %.3f s", slices.Min(times), slices.Max(times)), "2 s", slices.Max(times) <= 2)
	s.say(`"ahc032" may end early, as the cost of its last step is hard to foresee, and "ahc015" does once its choices are clear.`)
}

func rowOf(table, name string) string {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(table))), "\n"+name+"\t")
	row, _, _ := strings.Cut(rest, "\n")
	return "\t" + row
}

func loop(s *sheet) {
	figure := benchmarks("./heuristics", "Anneal", "200ms", 21)
	best := func(name string) float64 { return slices.Min(figure("Anneal/"+name, "ns/op")) }
	own, hand, textbook := best("framework"), best("hand"), best("textbook")
	s.say(`"go test ./heuristics -bench Anneal": a 2-opt move on 200 cities, the best of 21 alternating runs. The framework's cost is
two calls, whatever the move, so it weighs more on a leaner state. A bundle turns them into plain calls.`)
	s.row(`"Anneal"`, fmt.Sprintf("%.1f ns", own), "", true)
	s.row("The same, written out by hand", fmt.Sprintf("%.1f ns; yaki takes %.2f times that", hand, own/hand), "1.35 times; aim 1.1", own/hand <= 1.35)
	s.row(`Textbook: clock, "Pow", "Exp" and "math/rand" on every move`, fmt.Sprintf("%.0f ns; yaki is %.0f times faster", textbook, textbook/own), "aim 30 times", textbook/own >= 30)
	yaki("new anneal")
	made := yaki("bundle anneal -o anneal.go")
	size := len(must(os.ReadFile(filepath.Join(scratch, "anneal.go"))))
	s.row(`"yaki bundle" of the "anneal" template`, fmt.Sprintf("%.1f KB in %.1f s", float64(size)/1000, made.seconds), "20 KB", size < 20_000)
}

func beam(s *sheet) {
	s.say(`"go test ./heuristics -bench Beam": 200 steps on a state of 10 KB, the best of three. The copying form is itself quick,
since a parent's last child takes over its state.`)
	figure := benchmarks("./heuristics", "Beam///0000?$", "1x", 3)
	for _, state := range []string{"harvester", "mixer"} {
		for _, width := range []int{1000, 10_000} {
			best := func(form string) float64 {
				return slices.Min(figure(fmt.Sprintf("Beam/%s/%s/%d", state, form, width), "ns/op")) / 1e6
			}
			ratio := best("copy") / best("walk")
			s.row(fmt.Sprintf("%s, width %s", state, commas(float64(width))), fmt.Sprintf("walking %.0f ms, copying %.0f ms: %.1f times", best("walk"), best("copy"), ratio), "5 times", ratio >= 5)
		}
	}
	s.say(`"go test ./problems -bench . -benchtime 1x": means of ten seeds.`)
	figure = benchmarks("./problems", ".", "1x", 1)
	gap := func(set string) float64 { return figure("GeneticHybrid/algo="+set, "%gap")[0] }
	s.row("Gap on tai60b in 2 s, genetic with annealing", fmt.Sprintf("%.2f%%", gap("genetic")),
		fmt.Sprintf("annealing alone %.2f%%, genetic alone %.2f%%", gap("anneal"), gap("genetic,annealing=off")), gap("genetic") < min(gap("anneal"), gap("genetic,annealing=off")))
	left := func(set string) float64 { return figure("SplitAndCombine/algo="+set, "remainder")[0] }
	s.row(`Remainder on "partition" in 1 s, split and combine`, fmt.Sprintf("%.1f", left("combine")), "genetic alone "+commas(left("genetic,annealing=off")), left("combine") < left("genetic,annealing=off"))
}

func comparing(s *sheet) {
	s.say(`"go test ./bench/internal/stats -v" simulates 1,000 comparisons for each setting, with fixed seeds and as a race.`)
	said := run(".", "go", "test", "./bench/internal/stats", "-v", "-count=1").out
	wrong, found := slices.Max(numbers(`\}: (\d+) in 1000`, said))/10, slices.Min(numbers(`racing \w+: (\d+) in 1000`, said))/10
	s.row("Equal solvers that get a verdict, at worst", fmt.Sprintf("%.1f%%", wrong), "6%", wrong <= 6)
	s.row("A gain of half a standard deviation found in 100 seeds, at worst", fmt.Sprintf("%.1f%%", found), "95%", found >= 95)
	dir := filepath.Join(scratch, "trivial")
	must(0, os.MkdirAll(dir, 0o755))
	must(0, os.WriteFile(filepath.Join(dir, "yaki.toml"), []byte("solver = \"sh -c 'echo Score = 1 >&2'\"\ninputs = 'yaki.toml'\n"), 0o644))
	took := run(dir, "yaki", "run", "--seeds", "1..10000", "--jobs", "1").seconds
	bare := run(dir, "sh", "-c", `for i in $(seq 10000); do sh -c 'echo Score = 1 >&2' < yaki.toml > out 2> log; done`).seconds
	s.row(`"yaki run --jobs 1", a trivial solver, for each of 10,000 cases`, fmt.Sprintf("%.1f ms", took/10), fmt.Sprintf("%.1f ms in a shell loop", bare/10), true)
	opening := benchmarks("./bench/internal/page", "Open", "5x", 1)("Open", "ns/op")[0] / 1e9
	s.row(`Opening a report on 10,000 cases, "go test ./bench/internal/page -bench Open"`, fmt.Sprintf("%.1f s", opening), "", true)
}

func tuning(s *sheet) {
	s.say(`"go test ./bench/internal/tuner -v": the true loss of the setting found on a noisy function, as a median of 20. Random
search runs 100 settings on all of 20 seeds; the tuner may use a third of those runs.`)
	said := run(".", "go", "test", "./bench/internal/tuner", "-v", "-count=1").out
	for _, size := range []int{2, 5, 10} {
		var own, random []string
		met := true
		for _, name := range []string{"bowl", "ridge", "ripples"} {
			prefix := fmt.Sprintf(`%s, %d parameters: median loss `, name, size)
			a, b := numbers(prefix+`([\d.]+)`, said)[0], numbers(prefix+`\S+ random search ([\d.]+)`, said)[0]
			own, random, met = append(own, fmt.Sprint(a)), append(random, fmt.Sprint(b)), met && a <= b
		}
		s.row(fmt.Sprint(size, " parameters: bowl, ridge, ripples"), strings.Join(own, ", "), strings.Join(random, ", "), met)
	}
	const options = " intro --time 200ms --json "
	s.say(`"yaki tune intro --algo anneal --params start-temp,end-temp --time 200ms --set …", from 100 times off the automatic
temperatures. "yaki bench" then runs the winner and the automatic setting in turn on 40 other seeds.`)
	for _, start := range []string{"start-temp=600000,end-temp=75000", "start-temp=60,end-temp=7.5"} {
		winner := decoded[struct{ Set []string }](yaki("tune" + options + "--fresh --algo anneal --params start-temp,end-temp --set " + start)).Set
		var ratios []float64
		for seed := 100; seed < 140; seed++ {
			score := func(more string) float64 {
				return decoded[struct{ Algos []struct{ Mean float64 } }](yaki(fmt.Sprint("bench", options, "--algos anneal --seeds ", seed, more))).Algos[0].Mean
			}
			ratios = append(ratios, 100*(score(" --set "+strings.Join(winner, ","))/score("")-1))
		}
		lead, deviation := stat.MeanStdDev(ratios, nil)
		s.row(`From "`+start+`"`, fmt.Sprintf("%+.2f%% ± %.2f on the automatic score", lead, 2*deviation/math.Sqrt(40)), "-0.3%", lead >= -0.3)
	}
}

func machines(s *sheet) {
	s.say(`"go test ./cmd/yaki -run NONE -bench Cluster -benchtime 1x": a coordinator and workers as processes on loopback.`)
	figure := benchmarks("./cmd/yaki", "Cluster", "1x", 1)
	share, memory := figure("Cluster/throughput", "%ideal")[0], figure("Cluster/memory", "MiB")[0]*1.048576
	s.row("16 workers on 480 cases that sleep 1 s, with their start", fmt.Sprintf("%.1f%% of the ideal", share), "90%", share >= 90)
	s.row("The coordinator's memory for 10,000 cases", fmt.Sprintf("%.0f MB", memory), "200 MB", memory < 200)
	s.row("Empty cases a second, all on this machine", commas(figure("Cluster/memory", "cases/s")[0]), "", true)
	for _, fate := range []string{"kill", "freeze"} {
		delay := figure("Cluster/"+fate, "s-delay")[0]
		s.row("Delay from a worker's "+fate+" in mid-case", fmt.Sprintf("%.1f s", delay), "20 s", delay <= 20)
	}
}
