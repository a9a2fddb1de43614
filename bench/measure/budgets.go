package main

import (
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"time"
)

// searchRun is how one run of the ballast program went.
type searchRun struct {
	settings  string
	used      float64 // the share of its time limit
	filling   float64 // the share of its budget that was gone before the search began
	megabytes float64
	explained bool
}

func runBallast(limit time.Duration, settings string) searchRun {
	o := run(scratch, "env", fmt.Sprint("YAKI_TIME=", limit), "YAKI_SET="+settings, "./ballast")
	p := searchRun{
		settings:  settings,
		used:      o.seconds / limit.Seconds(),
		filling:   numbers(`filling: ([\d.]+)`, o.out)[0],
		megabytes: numbers(`VmHWM:\s*(\d+)`, o.out)[0] / 1024,
		explained: strings.Contains(strings.ToLower(o.err), "warning"),
	}
	log.Printf("%v %+v", limit, p)
	return p
}

func (s *sheet) limitsRow(what string, processes []searchRun) {
	const wellUsed, mostMegabytes = 0.9, 1024
	var unstarted, late, early, silent int
	var slowest, largest float64
	for _, p := range processes {
		slowest, largest = max(slowest, p.used), max(largest, p.megabytes)
		switch {
		case p.used > 1:
			late++
			if p.filling >= 1 {
				unstarted++
			}
		case p.used < wellUsed && p.explained:
			early++
		case p.used < wellUsed:
			silent++
		}
	}
	s.row(fmt.Sprintf("%s, %d processes", what, len(processes)),
		fmt.Sprintf("%d late; the slowest took %.1f%% of its limit, the largest %.0f MiB; under 90%%: %d with a warning, %d without", late, 100*slowest, largest, early, silent),
		"none late, over 1 GiB or early without a warning", late+silent == 0 && largest < mostMegabytes)
	if unstarted > 0 {
		s.row("Of the late ones, those whose time was up before the search began", fmt.Sprint(unstarted), "", true)
	}
}

func budgets(s *sheet) {
	run(".", "go", "build", "-o", filepath.Join(scratch, "ballast"), "./bench/measure/ballast")
	s.say(`"bench/measure/ballast" runs a search with default options on a state that has no "Undo". Processes run one at a time, and
are timed from outside. Each fills its heap first, and on a virtual machine that alone can outlast the limit.`)
	for _, limit := range []time.Duration{2 * time.Second, 10 * time.Second} {
		sizes, depths := []int{100, 3000, 100_000}, []int{25, 250, 2500}
		if limit > 2*time.Second {
			sizes, depths = []int{100, 100_000}, []int{25, 2500}
		}
		var processes []searchRun
		for _, algo := range []string{"beam", "chokudai"} {
			for _, size := range sizes {
				for _, depth := range depths {
					processes = append(processes, runBallast(limit, fmt.Sprintf("algo=%s,state-bytes=%d,steps=%d", algo, size, depth)))
				}
			}
		}
		s.limitsRow(fmt.Sprint("Beam and Chokudai search, 100 B to 100 KB, 25 to 2,500 steps, ", limit), processes)
	}
	const rounds = 30
	var processes []searchRun
	for round := range rounds {
		// Filling the largest heap takes a good part of a second.
		heap := []int{0, 50, 0, 200, 0, 800}[round%6]
		limit := 300*time.Millisecond + time.Duration(heap)*time.Millisecond
		for _, algo := range []string{"beam", "chokudai", "greedy", "anneal", "climb", "race", "genetic", "rollout", "mcts", "alphabeta"} {
			processes = append(processes, runBallast(limit, fmt.Sprintf("algo=%s,heap-megabytes=%d,state-bytes=%d", algo, heap, 100<<(2*(round%5)))))
		}
	}
	s.limitsRow("Ten searches, states of 100 B to 25 KB, heaps of up to 800 MB, limits of 0.3 s plus 1 ms a megabyte", processes)
}
