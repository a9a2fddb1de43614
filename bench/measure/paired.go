package main

import (
	"math"

	"github.com/sourcegraph/conc/iter"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// sideBySide is how many one-thread runs go on at once in a comparison. All settings meet the same load.
const sideBySide = 2

// alternate takes the settings in turn on each seed, and returns a row of figures for each setting.
func alternate(seeds int, settings []string, measure func(setting string, seed int) float64) [][]float64 {
	rows := make([][]float64, len(settings))
	for i := range rows {
		rows[i] = make([]float64, seeds)
	}
	iter.Iterator[float64]{MaxGoroutines: sideBySide}.ForEachIdx(rows[0], func(seed int, _ *float64) {
		for i, setting := range settings {
			rows[i][seed] = measure(setting, seed)
		}
	})
	return rows
}

// pairedLead returns the mean of a less b, and the half-width of its 95% interval.
func pairedLead(a, b []float64) (lead, margin float64) {
	n := float64(len(a))
	lead, deviation := stat.MeanStdDev(floats.SubTo(make([]float64, len(a)), a, b), nil)
	return lead, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)
}
