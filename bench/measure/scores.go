package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func scoreOf(o output) float64 { return numbers(`Score = (\S+)`, o.err)[0] }

func scores(s *sheet) {
	s.say(`"yaki solve PROBLEM FILE": one thread, the default algorithm and time limit, one process at a time. Each mean is
over official inputs 0 to 9. No built-in solver sets a temperature or a width, but their other parameters were tuned on generated inputs.

The target is the score of the public C++ or Rust solution that is named by its GitHub repository. Each was run once on the same inputs, on
one thread of an AMD EPYC, and is not run again for this page. The aim is mostly the winner's mean on the contest's own cases, from
iilj/AtCoderMarathonReplay. For "ahc020" and "ahc026" it is the winner's margin over the peer, and for "ahc039" the winner's program,
terry-u16/ahc039. For "intro" it is thun-c/intro-heuristics-lagrangian-bound-beam, which takes 2.7 s. The aims of "ahc003" and "ahc021" are round figures.`)
	peers := map[string]string{
		"intro": "takumi152/atcoder", "ahc001": "kusano/ahc001", "ahc002": "kmyk/atcoder-heuristic-contest-002, 4th place",
		"ahc003": "Lgeu/ahc003, 11th place, in 2.3 to 4.7 s", "ahc020": "FakePsyho/cpcontests, 21st place", "ahc026": "takumi152/atcoder, 2nd place",
		"ahc021": "set above the 90,805 that thun-c/thunder_library makes in 2.9 to 5.4 s", "ahc032": "terry-u16/ahc032, 3rd place and improved since",
		"ahc039": "FakePsyho/cpcontests, 4th place", "ahc046": "hitonanode/ahc046, 7th place",
	}
	var times []float64
	for _, p := range []struct {
		command     string
		target, aim float64
		usesAllOf2s bool
	}{
		{"intro", 2_544_024, 2_651_989, true}, {"intro --algo anneal", 2_544_024, 2_651_989, true},
		{"ahc001", 989_261_970, 993_823_072, false}, {"ahc002", 61_295, 62_560, true}, {"ahc032", 79_105_051_510, 79_372_082_815, false},
		{"ahc003", 978_746_150, 980_000_000, false}, {"ahc020", 1_641_160, 1_688_000, true}, {"ahc026", 9482, 9498, true}, {"ahc039", 3862, 3942, true},
		{"ahc021", 90_950, 91_100, false}, {"ahc046", 1464, 1470, false},
	} {
		mean := 0.0
		for n := range 10 {
			o := yaki("solve "+p.command, filepath.Join(data, strings.Fields(p.command)[0], fmt.Sprintf("%04d.txt", n)))
			mean += scoreOf(o) / 10
			if p.usesAllOf2s {
				times = append(times, o.seconds)
			}
		}
		s.row(`"`+p.command+`"`, commas(mean), commas(p.target)+" ("+peers[strings.Fields(p.command)[0]]+")"+aim(commas(p.aim), mean >= p.aim), mean >= p.target)
	}
	mean := 0.0
	for seed := range 40 {
		mean += scoreOf(yaki(fmt.Sprint("solve ahc015 --seed ", seed))) / 40
	}
	s.row(`"ahc015", 40 generated cases`, commas(mean), "780,000 (set above the 766,876 of takumi152/atcoder)"+aim("805,057", mean >= 805_057), mean >= 780_000)
	times = append(times, gaps(s)...)
	s.say(`Time limits. "ahc032" may end early, as the cost of its last step is hard to foresee, and "ahc015" does once its choices are clear.`)
	s.row(fmt.Sprintf(`Whole process, the %d runs above that anneal for 2 s, and those of "intro"`, len(times)),
		fmt.Sprintf("%.3f to %.3f s", slices.Min(times), slices.Max(times)), "1.9 to 2 s", slices.Min(times) >= 1.9 && slices.Max(times) <= 2)
	manyCities(s)
}

func gaps(s *sheet) (times []float64) {
	s.say("The gap to the optimum or best known cost of TSPLIB and QAPLIB, as a mean of three seeds.")
	for _, p := range []struct {
		problem, name string
		target, aim   float64
	}{
		{"tsp", "rat783", 1.3, 0.3}, {"tsp", "pr1002", 1.3, 0.3}, {"tsp", "fnl4461", 2.5, 1}, {"tsp", "dsj1000", 2.5, 1},
		{"qap", "nug30", 0.3, 0}, {"qap", "bur26a", 0.3, 0}, {"qap", "sko100a", 0.3, 0}, {"qap", "tai50a", 1.8, 1},
	} {
		file := instance(p.problem, p.name)
		best, gap := slices.Max(numbers(`\t(\d+)`, rowOf(filepath.Join(filepath.Dir(file), "optima.tsv"), p.name))), 0.0
		for seed := range 3 {
			o := yaki(fmt.Sprint("solve ", p.problem, " --seed ", seed), file)
			gap, times = gap+100*(scoreOf(o)/best-1)/3, append(times, o.seconds)
		}
		s.row(fmt.Sprintf(`"%s" on %s`, p.problem, p.name), fmt.Sprintf("%.2f%%", gap), fmt.Sprint(p.target, "%")+aim(fmt.Sprint(p.aim, "%"), gap <= p.aim), gap <= p.target)
	}
	return times
}

func instance(problem, name string) string {
	return filepath.Join(data, map[string]string{"tsp": "tsplib/" + name + ".tsp", "qap": "qaplib/" + name + ".dat", "intro": "intro/" + name + ".txt"}[problem])
}

func rowOf(table, name string) string {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(table))), "\n"+name+"\t")
	row, _, _ := strings.Cut(rest, "\n")
	return "\t" + row
}

func manyCities(s *sheet) {
	const cities = 100_000
	input, r := fmt.Appendf(nil, "TYPE : TSP\nDIMENSION : %d\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n", cities), rand.New(rand.NewPCG(1, 1))
	for city := range cities {
		input = fmt.Appendln(input, city+1, r.IntN(1e6), r.IntN(1e6))
	}
	dir := folder("cities", `objective = "min"
time_limit = "20s"
inputs = "cities.tsp"
solver = "yaki solve tsp - --time 10s"
scorer = "yaki score tsp {input} {output}"`)
	must(0, os.WriteFile(filepath.Join(dir, "cities.tsp"), input, 0o644))
	c := decoded[struct {
		Cases []struct {
			Seconds float64
			KiB     float64 `json:"memory_kib"`
		}
	}](run(dir, "yaki", "run", "--seeds", "0", "--json")).Cases[0]
	megabytes := c.KiB * 1024 / 1e6
	s.row(`100,000 uniform cities with "--time 10s"`, fmt.Sprintf("%.2f s, %.0f MB", c.Seconds, megabytes), "10 s, 200 MB", c.Seconds <= 10 && megabytes < 200)
}
