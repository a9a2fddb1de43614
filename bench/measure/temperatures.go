package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// annealer is a solver of the suite, on one input or on those numbered by the seed.
type annealer struct {
	name string
	// program is a built-in problem or a package.
	program, input string
	// sign is -1 if it reports a cost.
	sign float64
	// start and end are the best of a grid with steps of 2.5, searched beforehand on other runs.
	start, end float64
}

func suite() []annealer {
	contest := func(name string, start, end float64) annealer {
		return annealer{`"` + name + `"`, name, filepath.Join(data, name, "000#.txt"), 1, start, end}
	}
	library := func(problem, name string, start, end float64) annealer {
		return annealer{`"` + problem + `" on ` + name, problem, instance(problem, name), -1, start, end}
	}
	template := func(name string, sign, start, end float64) annealer {
		folder := "./tools/scaffold/templates/" + name
		return annealer{`The "` + name + `" template`, folder, absolute(folder + "/sample.txt"), sign, start, end}
	}
	must(0, os.WriteFile(filepath.Join(scratch, "seeds.txt"), []byte("0"), 0o644))
	run(scratch, built("./examples/routing/gen"), "seeds.txt")
	return []annealer{
		contest("ahc001", 0.1, 3e-4), contest("ahc002", 400, 7), contest("ahc020", 8e5, 5e4), contest("ahc026", 0.8, 0.4),
		contest("ahc039", 20, 0.4), contest("intro", 1200, 400),
		library("tsp", "pr1002", 100, 1.6), library("qap", "tai50a", 4000, 3750), library("qap", "sko100a", 80, 3.2),
		library("qap", "tai60b", 3e6, 1.2e4),
		{`"partition"`, "partition", "", -1, 1e12, 1e11},
		template("anneal", -1, 20, 2), template("genetic", 1, 62.5, 1),
		{"The routing example", "./examples/routing", filepath.Join(scratch, "in", "0000.txt"), -1, 125, 5},
	}
}

func built(pkg string) string {
	program := filepath.Join(scratch, strings.ReplaceAll(pkg[2:], "/", "-")+".exe")
	if _, err := os.Stat(program); err != nil {
		run(".", "go", "build", "-o", program, pkg)
	}
	return program
}

// scores takes the settings in turn on each seed. Higher is better.
func (a annealer) scores(limit string, seeds int, settings ...string) [][]float64 {
	program := a.program
	if strings.HasPrefix(program, "./") {
		program = built(program)
	}
	return alternate(seeds, settings, func(setting string, seed int) float64 {
		input := strings.Replace(a.input, "#", fmt.Sprint(seed%10), 1)
		if program == a.program {
			return a.sign * scoreOf(yaki(fmt.Sprint("solve ", program, " --time ", limit, " --seed ", seed, " --set ", setting), strings.Fields(input)...))
		}
		return a.sign * scoreOf(run(scratch, "sh", "-c", `exec env "$@" < "$0"`, input, "YAKI_TIME="+limit, fmt.Sprint("YAKI_SEED=", seed), "YAKI_SET="+setting, program))
	})
}

// mostBehind is the loss in percent that the page marks.
const mostBehind = 2

const automatic, climbing = "algo=anneal,start-temp=0,end-temp=0", "algo=climb"

func temperatures(s *sheet) {
	s.say(`Automatic temperatures against the best that were found by hand, on a grid with steps of 2.5, and against the solver's "climb".
Runs alternate, two at a time. "ahc001" has 5 s and the others 2 s. The means are over official inputs 0 to 9 for "ahc001" and "ahc002", and
four runs otherwise.`)
	for _, a := range suite() {
		limit, seeds := "2s", 4
		switch a.program {
		case "ahc001":
			limit, seeds = "5s", 10
		case "ahc002":
			seeds = 10
		}
		scores := a.scores(limit, seeds, automatic, fmt.Sprintf("algo=anneal,start-temp=%g,end-temp=%g", a.start, a.end), climbing)
		own, hand, climbed := stat.Mean(scores[0], nil), stat.Mean(scores[1], nil), stat.Mean(scores[2], nil)
		lead := 100 * (own - hand) / math.Abs(hand)
		s.row(a.name, fmt.Sprintf("%s; %+.2f%% on the hand-set score", commas(math.Abs(own)), lead),
			fmt.Sprintf("%s from %g to %g; climbing %s", commas(math.Abs(hand)), a.start, a.end, commas(math.Abs(climbed))), lead >= -mostBehind)
	}
}

func shortBudgets(s *sheet) {
	s.say(`The same solvers: the paired lead of automatic annealing over "climb", with its 95%% interval, in 20 runs of 50 ms and 8 of 300 ms.
Several of the climbs restart when they stall. The limit is for the whole process, so some solvers have no time left to search in 50 ms.`)
	for _, a := range suite() {
		var leads []string
		clearlyWorse := false
		for _, budget := range []struct {
			limit string
			seeds int
		}{{"50ms", 20}, {"300ms", 8}} {
			scores := a.scores(budget.limit, budget.seeds, automatic, climbing)
			lead, margin := pairedLead(scores[0], scores[1])
			percent := 100 / math.Abs(stat.Mean(scores[1], nil))
			leads = append(leads, fmt.Sprintf("%+.2f%% ± %.2f at %s", lead*percent, margin*percent, budget.limit))
			clearlyWorse = clearlyWorse || lead < -margin
		}
		s.row(a.name, strings.Join(leads, "; "), "not clearly worse", !clearlyWorse)
	}
}
