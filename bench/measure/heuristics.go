package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"
)

func variety(s *sheet) {
	const cases = 200
	verdict := func(what string, with, without []float64) {
		lead, margin := pairedLead(with, without)
		s.row(what, fmt.Sprintf("%+.1f ± %.1f on %s", lead, margin, commas(stat.Mean(without, nil))), "a clear lead", lead > margin)
	}
	benchmarked := func(what, problem, name, rival string) {
		figure := benchmarks("./problems/"+problem, name, "1x", 1)
		var with, without []float64
		for seed := range cases {
			with = append(with, figure(fmt.Sprintf("%s/%d/with", name, seed), "score")...)
			without = append(without, figure(fmt.Sprintf("%s/%d/%s", name, seed, rival), "score")...)
		}
		verdict(what, with, without)
	}
	s.say(`Each figure is a paired lead in score on %d generated cases, with its 95%% interval. The first four come from
"go test ./problems/... -bench 'Steps|Quotas'", and the others from
"yaki solve PROBLEM --seed S --time T --set per-group=K" against "per-group=0".

A step of "ahc046" takes one or two turns as a rule. The benchmark on "ahc021" lifts a ball to its place in one step, of up to 29
turns; the built-in solver scores more with single swaps. The rival waits out each step's turns, and counts them against its evaluation.
Where the hash merges similar states already, as in "ahc021" and "ahc046", a quota only costs time, so those two have none by default.`, cases)
	benchmarked(`Long steps over waiting steps, "ahc021" in 2s`, "ahc021", "Steps/2s", "waiting")
	benchmarked(`Long steps over waiting steps, "ahc021" in 300ms`, "ahc021", "Steps/300ms", "waiting")
	benchmarked(`Long steps over waiting steps, "ahc046" in 300ms`, "ahc046", "Steps", "waiting")
	benchmarked(`A quota of 5 for each cell, a beam for "ahc002" in 300ms`, "ahc002", "Quotas", "without")
	for _, c := range []struct{ problem, limit, quota string }{{"ahc046", "300ms", "30"}, {"ahc021", "300ms", "10"}} {
		scores := alternate(cases, []string{c.quota, "0"}, func(quota string, seed int) float64 {
			return scoreOf(yaki(fmt.Sprint("solve ", c.problem, " --time ", c.limit, " --seed ", seed, " --set per-group=", quota)))
		})
		verdict(fmt.Sprintf(`A quota of %s for each group, "%s" in %s`, c.quota, c.problem, c.limit), scores[0], scores[1])
	}
}

func genetic(s *sheet) {
	const seeds, mostBehind = 6, 0.15
	s.say(`"yaki solve qap FILE --algo A --seed S" with default settings: the gap to the best known cost after 2 s, as a mean of %d seeds.`, seeds)
	var ofGenetic, ofAnneal []float64
	for _, name := range []string{"tai50a", "tai100a", "sko100a", "tho150", "tai60b"} {
		file := instance("qap", name)
		best := slices.Max(numbers(`\t(\d+)`, rowOf(filepath.Join(filepath.Dir(file), "optima.tsv"), name)))
		gaps := alternate(seeds, []string{"genetic", "anneal"}, func(algo string, seed int) float64 {
			return 100 * (scoreOf(yaki(fmt.Sprint("solve qap --algo ", algo, " --seed ", seed), file))/best - 1)
		})
		own, rival := stat.Mean(gaps[0], nil), stat.Mean(gaps[1], nil)
		if name == "tai60b" {
			s.row(name, fmt.Sprintf("genetic %.2f%%, annealing %.2f%%", own, rival), "0.1%", own < 0.1)
			continue
		}
		s.row(name, fmt.Sprintf("genetic %.2f%%, annealing %.2f%%", own, rival), "", true)
		ofGenetic, ofAnneal = append(ofGenetic, own), append(ofAnneal, rival)
	}
	own, rival := stat.Mean(ofGenetic, nil), stat.Mean(ofAnneal, nil)
	s.row("The mean of the first four", fmt.Sprintf("genetic %.2f%%, annealing %.2f%%", own, rival), "0.15 points behind", own-rival <= mostBehind)

	s.say(`"yaki solve partition --algo A --seed S": the remainder after 1 s, as a median of %d seeds.`, seeds)
	algos := []string{"combine", "genetic", "anneal", "climb"}
	for i, left := range alternate(seeds, algos, func(algo string, seed int) float64 {
		return scoreOf(yaki(fmt.Sprint("solve partition --algo ", algo, " --seed ", seed)))
	}) {
		s.row(`"`+algos[i]+`"`, commas(median(left)), "", true)
	}
}

func walker(s *sheet) {
	const seeds, coarse = 150, "refinements=0,coarse-share=0.9,coarse-side=40"
	s.say(`"yaki solve ahc039 --algo A --seed S --iters N --set %s,…" on %d generated cases: the first
phase of that solver, where the net's first shape decides which shoals it takes in. "Race" and "MultiStart" have 16 starts. Each
figure is the paired lead of "Race", with its 95%% interval.`, coarse, seeds)
	algos := []string{"race", "anneal", "multistart"}
	const byHand, automatic = "start-temp=10,end-temp=0.2", "start-temp=0,end-temp=0"
	for _, c := range []struct{ iters, temps string }{{"5e6", byHand}, {"1.5e7", byHand}, {"1.5e7", automatic}} {
		scores := alternate(seeds, algos, func(algo string, seed int) float64 {
			return scoreOf(yaki(fmt.Sprint("solve ahc039 --iters ", c.iters, " --algo ", algo, " --seed ", seed, " --set ", coarse, ",", c.temps)))
		})
		for rival := 1; rival < len(algos); rival++ {
			lead, margin := pairedLead(scores[0], scores[rival])
			s.row(fmt.Sprintf(`Over "%s", in %s iterations with "%s"`, algos[rival], c.iters, c.temps), fmt.Sprintf("%+.1f ± %.1f on %s", lead, margin, commas(stat.Mean(scores[rival], nil))), "a clear lead", lead > margin)
		}
	}

	s.say(`"go test ./solver/replay -bench .": a change to a plan of 500 steps, against simulating the whole plan. The best of nine alternating runs.`)
	figure := benchmarks("./solver/replay", ".", "100ms", 9)
	for _, kept := range []string{"1", "10", "50"} {
		gain := slices.Min(figure("Replay/whole", "ns/op")) / slices.Min(figure("Replay/kept"+kept, "ns/op"))
		s.row("Replay, with "+kept+"% of the changes kept", fmt.Sprintf("%.2f times faster", gain), "1.8", gain >= 1.8)
	}

	s.say(`"go test ./solver -bench .": each piece's time over that of the same work written by hand on fixed arrays. The best of 15 alternating runs.`)
	figure = benchmarks("./solver", ".", "40ms", 15)
	best := func(name string) float64 { return slices.Min(figure(name, "ns/op")) }
	for _, piece := range []string{"Bits", "Dijkstra", "Flood", "Heap", "IndexSet", "Journal", "Queue", "Ring", "Stamped", "TwoOpt", "UnionFind"} {
		ratio := best("Toolbox/"+piece+"/piece") / best("Toolbox/"+piece+"/hand")
		s.row(piece, fmt.Sprintf("%.2f", ratio), "1.15", ratio <= 1.15)
	}
	gain := best("Toolbox/Dijkstra/standard") / best("Toolbox/Dijkstra/piece")
	s.row(`Dijkstra on a 30×30 grid with lengths from 1,000 to 9,000, against "container/heap"`, fmt.Sprintf("%.1f times faster", gain), "3", gain >= 3)
	s.row(`"Rand.Normal"`, fmt.Sprintf("%.1f ns", best("Normal")), "", true)
}
