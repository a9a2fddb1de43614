package problems_test

import (
	"strings"
	"testing"
	"time"

	"github.com/yaki/yaki/solver"
)

const comparisonSeeds = 10

// The mean gap to the best known cost of tai60b, in percent, after 2 s.
func BenchmarkGeneticHybrid(b *testing.B) {
	const bestKnown = 608215054
	input := officialFile(b, "qaplib", "tai60b.dat")
	for _, settings := range []string{"algo=genetic", "algo=genetic,annealing=off", "algo=anneal"} {
		b.Run(settings, func(b *testing.B) {
			gap := 0.0
			for seed := range uint64(comparisonSeeds) {
				_, cost := solve(b, find(b, "qap"), input, solver.Config{Seed: seed, Time: 2 * time.Second}, strings.Split(settings, ",")...)
				gap += 100 * (cost/bestKnown - 1) / comparisonSeeds
			}
			b.ReportMetric(gap, "%gap")
		})
	}
}

// The mean remainder on generated cases, after 1 s.
func BenchmarkSplitAndCombine(b *testing.B) {
	p := find(b, "partition")
	for _, settings := range []string{"algo=combine", "algo=genetic,annealing=off", "algo=genetic"} {
		b.Run(settings, func(b *testing.B) {
			mean := 0.0
			for seed := range uint64(comparisonSeeds) {
				_, remainder := solve(b, p, generate(b, p, seed), solver.Config{Seed: seed, Time: time.Second}, strings.Split(settings, ",")...)
				mean += remainder / comparisonSeeds
			}
			b.ReportMetric(mean, "remainder")
		})
	}
}
