package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
)

func comparing(s *sheet) {
	s.say(`"go test ./bench/stats -v" simulates 1,000 comparisons for each setting, with fixed seeds and as a race.`)
	said := run(".", "go", "test", "./bench/stats", "-v", "-count=1").out
	wrong, found := slices.Max(numbers(`\}: (\d+) in 1000`, said))/10, slices.Min(numbers(`racing \w+: (\d+) in 1000`, said))/10
	s.row("Equal solvers that get a verdict, at worst", fmt.Sprintf("%.1f%%", wrong), "6%", wrong <= 6)
	s.row("A gain of half a standard deviation found in 100 seeds, at worst", fmt.Sprintf("%.1f%%", found), "95%", found >= 95)
	dir := folder("trivial", "solver = \"sh -c 'echo Score = 1 >&2'\"\ninputs = 'yaki.toml'\n")
	took := run(dir, "yaki", "run", "--seeds", "1..10000", "--jobs", "1").seconds
	bare := run(dir, "sh", "-c", `for i in $(seq 10000); do sh -c 'echo Score = 1 >&2' < yaki.toml > out 2> log; done`).seconds
	s.row(`"yaki run --jobs 1", a trivial solver, for each of 10,000 cases`, fmt.Sprintf("%.1f ms", took/10), fmt.Sprintf("%.1f ms in a shell loop", bare/10), true)
	opening := benchmarks("./bench/internal/page", "Open", "5x", 1)("Open", "ns/op")[0] / 1e9
	s.row(`Opening a report on 10,000 cases, "go test ./bench/internal/page -bench Open"`, fmt.Sprintf("%.1f s", opening), "", true)

	s.say(`"go test ./cmd/yaki -run NONE -bench LongHistory": commands in a folder that has 300 runs of 2,000 cases.`)
	figure := benchmarks("./cmd/yaki", "LongHistory", "3x", 1)
	for _, command := range []string{"run", "compare", "runs", "completion"} {
		seconds, megabytes := figure("LongHistory/"+command, "ns/op")[0]/1e9, figure("LongHistory/"+command, "MB")[0]
		s.row(`"`+command+`"`, fmt.Sprintf("%.2f s, %.0f MB", seconds, megabytes), "0.5 s, 100 MB", seconds < 0.5 && megabytes < 100)
	}
}

func watching(s *sheet) {
	s.say(`"go test ./tools/watch -run NONE -bench Watch": "ahc001" for 5 s, with the page opened in Chromium. The worst of five runs.`)
	figure := benchmarks("./tools/watch", "Watch", "1x", 5)
	worst := func(unit string) float64 { return slices.Max(figure("Watch", unit)) }
	seconds, size, slowest := worst("ns/op")/1e9, worst("MiB"), worst("ms-slowest")
	s.row("The page is ready after", fmt.Sprintf("%.1f s", seconds), "10 s", seconds < 10)
	s.row("Its size", fmt.Sprintf("%.1f MiB", size), "24 MiB", size < 24)
	s.row("The slowest change of frame, until its picture is decoded", fmt.Sprintf("%.0f ms", slowest), "50 ms", slowest < 50)
}

func tuning(s *sheet) {
	s.say(`"go test ./bench/tuner -v": the true loss of the setting found on a noisy function, as a median of 20. Random
search runs 100 settings on all of 20 seeds; the tuner may use a third of those runs.`)
	said := run(".", "go", "test", "./bench/tuner", "-v", "-count=1").out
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
	link := benchmarks("./cmd/yaki", "BadLink", "1x", 1)
	s.row(`A 20 MB solver and a 5 MB output over a link of 0.5 MB/s that drops twice, by "-bench BadLink"`,
		fmt.Sprintf("whole after %.0f s, with %.1f MB sent", link("BadLink", "ns/op")[0]/1e9, link("BadLink", "MB")[0]), "whole", true)
}
