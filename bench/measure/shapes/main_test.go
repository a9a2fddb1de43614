package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAutomaticTemperaturesKeepUpWithHandSetOnes(t *testing.T) {
	const seeds, leastMean, leastWorst = 16, 0.98, 0.94
	for _, s := range shapes() {
		mean, worst := s.against(seeds)
		assert.GreaterOrEqual(t, mean, leastMean, s.name)
		assert.GreaterOrEqual(t, worst, leastWorst, s.name)
	}
}
