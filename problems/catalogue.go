package problems

import (
	"fmt"
	"strings"

	"github.com/yaki/yaki/problems/ahc001"
	"github.com/yaki/yaki/problems/ahc002"
	"github.com/yaki/yaki/problems/ahc003"
	"github.com/yaki/yaki/problems/ahc015"
	"github.com/yaki/yaki/problems/ahc020"
	"github.com/yaki/yaki/problems/ahc021"
	"github.com/yaki/yaki/problems/ahc026"
	"github.com/yaki/yaki/problems/ahc032"
	"github.com/yaki/yaki/problems/ahc039"
	"github.com/yaki/yaki/problems/ahc046"
	"github.com/yaki/yaki/problems/colour"
	"github.com/yaki/yaki/problems/cvrp"
	"github.com/yaki/yaki/problems/intro"
	"github.com/yaki/yaki/problems/jobshop"
	"github.com/yaki/yaki/problems/partition"
	"github.com/yaki/yaki/problems/qap"
	"github.com/yaki/yaki/problems/tsp"
)

// All returns the built-in problems.
func All() []Problem {
	return []Problem{
		{
			Name: "intro", Summary: "schedule 365 contests (Introduction to Heuristics Contest)",
			TimeLimit: intro.TimeLimit, Solve: intro.Solve, Read: reader(intro.Read), generate: intro.Generate,
		},
		{
			Name: "tsp", Summary: "shortest tour (TSPLIB, or x y pairs)", Minimize: true,
			TimeLimit: tsp.TimeLimit, Solve: tsp.Solve, Read: reader(tsp.Read), generate: tsp.Generate,
		},
		{
			Name: "qap", Summary: "quadratic assignment (QAPLIB)", Minimize: true,
			TimeLimit: qap.TimeLimit, Solve: qap.Solve, Read: reader(qap.Read), generate: qap.Generate,
		},
		{
			Name: "cvrp", Summary: "capacitated vehicle routing (CVRPLIB)", Minimize: true,
			TimeLimit: cvrp.TimeLimit, Solve: cvrp.Solve, Read: reader(cvrp.Read), generate: cvrp.Generate,
		},
		{
			Name: "jobshop", Summary: "job shop scheduling (JSPLIB)", Minimize: true,
			TimeLimit: jobshop.TimeLimit, Solve: jobshop.Solve, Read: reader(jobshop.Read), generate: jobshop.Generate,
		},
		{
			Name: "colour", Summary: "graph colouring (DIMACS)", Minimize: true,
			TimeLimit: colour.TimeLimit, Solve: colour.Solve, Read: reader(colour.Read), generate: colour.Generate,
		},
		{
			Name: "ahc001", Summary: "place rectangles of given areas (AtCoder Ad)",
			TimeLimit: ahc001.TimeLimit, Solve: ahc001.Solve, Read: reader(ahc001.Read), generate: ahc001.Generate,
		},
		{
			Name: "ahc002", Summary: "collect points on a walk (Walking on Tiles)",
			TimeLimit: ahc002.TimeLimit, Solve: ahc002.Solve, Read: reader(ahc002.Read), generate: ahc002.Generate,
		},
		{
			Name: "ahc003", Summary: "find short routes from noisy lengths, interactively (Shortest Path Queries)", Interactive: true,
			TimeLimit: ahc003.TimeLimit, Solve: ahc003.Solve, Read: reader(ahc003.Read), generate: ahc003.Generate,
		},
		{
			Name: "ahc015", Summary: "tilt a box of candies, interactively (Halloween Candy)", Interactive: true,
			TimeLimit: ahc015.TimeLimit, Solve: ahc015.Solve, Read: reader(ahc015.Read), generate: ahc015.Generate,
		},
		{
			Name: "ahc020", Summary: "serve homes from wired stations (Broadcasting)",
			TimeLimit: ahc020.TimeLimit, Solve: ahc020.Solve, Read: reader(ahc020.Read), generate: ahc020.Generate,
		},
		{
			Name: "ahc021", Summary: "sort a triangle of balls by swaps (Pyramid Sorting)",
			TimeLimit: ahc021.TimeLimit, Solve: ahc021.Solve, Read: reader(ahc021.Read), generate: ahc021.Generate,
		},
		{
			Name: "ahc026", Summary: "carry out stacked boxes in order (Stack of Boxes)",
			TimeLimit: ahc026.TimeLimit, Solve: ahc026.Solve, Read: reader(ahc026.Read), generate: ahc026.Generate,
		},
		{
			Name: "ahc032", Summary: "press stamps for large remainders (Mod Stamp)",
			TimeLimit: ahc032.TimeLimit, Solve: ahc032.Solve, Read: reader(ahc032.Read), generate: ahc032.Generate,
		},
		{
			Name: "ahc039", Summary: "draw a net round mackerel (Purse Seine Fishing)",
			TimeLimit: ahc039.TimeLimit, Solve: ahc039.Solve, Read: reader(ahc039.Read), generate: ahc039.Generate,
		},
		{
			Name: "ahc046", Summary: "skate to targets, with blocks to stop against (Skating with Blocks)",
			TimeLimit: ahc046.TimeLimit, Solve: ahc046.Solve, Read: reader(ahc046.Read), generate: ahc046.Generate,
		},
		{
			Name: "partition", Summary: "split numbers into two equal sums", Minimize: true,
			TimeLimit: partition.TimeLimit, Solve: partition.Solve, Read: reader(partition.Read), generate: partition.Generate,
		},
	}
}

// Find returns the problem with a name.
func Find(name string) (Problem, error) {
	var names []string
	for _, p := range All() {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Problem{}, fmt.Errorf("unknown problem %q; choose from %s", name, strings.Join(names, ", "))
}
