package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

func loop(s *sheet) {
	figure := benchmarks("./heuristics", "Anneal", "200ms", 61)
	best := func(name string) float64 { return slices.Min(figure("Anneal/"+name, "ns/op")) }
	own, hand, textbook := best("framework"), best("hand"), best("textbook")
	s.say(`"go test ./heuristics -bench Anneal": a 2-opt move on 200 cities, the best of 61 alternating runs. The framework's cost is
two calls, whatever the move, so it weighs more on a leaner state. A bundle turns them into plain calls.`)
	s.row(`"Anneal"`, fmt.Sprintf("%.1f ns", own), "", true)
	s.row("The same, written out by hand", fmt.Sprintf("%.1f ns; yaki takes %.2f times that", hand, own/hand), "1.35 times"+aim("1.1", own/hand <= 1.1), own/hand <= 1.35)
	s.row(`Textbook: clock, "Pow", "Exp" and "math/rand" on every move`, fmt.Sprintf("%.0f ns; yaki is %.0f times faster", textbook, textbook/own), "15 times"+aim("30", textbook/own >= 30), textbook/own >= 15)
	yaki("new anneal")
	made := yaki("bundle anneal -o anneal.go")
	size := len(must(os.ReadFile(filepath.Join(scratch, "anneal.go"))))
	s.row(`"yaki bundle" of the "anneal" template`, fmt.Sprintf("%.1f KB in %.1f s", float64(size)/1000, made.seconds), "32 KB", size < 32_000)
}

func beam(s *sheet) {
	s.say(`"go test ./heuristics -bench Beam": 200 steps on a state of 10 KB, the best of three. The copying form is itself quick,
since a parent's last child takes over its state.`)
	figure := benchmarks("./heuristics", "Beam///0000?$", "1x", 3)
	for _, state := range []string{"harvester", "mixer"} {
		best := func(form string, width float64) float64 {
			return slices.Min(figure(fmt.Sprintf("Beam/%s/%s/%.0f", state, form, width), "ns/op")) / 1e6
		}
		for _, width := range []float64{1000, 10_000} {
			walking, copying := best("walk", width), best("copy", width)
			s.row(state+", width "+commas(width), fmt.Sprintf("walking %.0f ms, copying %.0f ms: %.1f times", walking, copying, copying/walking), "5 times", copying/walking >= 5)
		}
		growth := best("walk", 10_000) / best("walk", 1000)
		s.row(state+", walking at ten times the width", fmt.Sprintf("%.1f times as long", growth), "15 times", growth <= 15)
	}
	s.say(`"go test ./problems -bench . -benchtime 1x": means of ten seeds.`)
	figure = benchmarks("./problems", ".", "1x", 1)
	gap := func(set string) float64 { return figure("GeneticHybrid/algo="+set, "%gap")[0] }
	s.row("Gap on tai60b in 2 s, genetic with annealing", fmt.Sprintf("%.2f%%", gap("genetic")),
		fmt.Sprintf("annealing alone %.2f%%, genetic alone %.2f%%", gap("anneal"), gap("genetic,annealing=off")), gap("genetic") < min(gap("anneal"), gap("genetic,annealing=off")))
	left := func(set string) float64 { return figure("SplitAndCombine/algo="+set, "remainder")[0] }
	s.row(`Remainder on "partition" in 1 s, split and combine`, fmt.Sprintf("%.1f", left("combine")), "genetic alone "+commas(left("genetic,annealing=off")), left("combine") < left("genetic,annealing=off"))
}
