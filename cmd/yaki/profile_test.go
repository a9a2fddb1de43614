package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/profile"
)

func TestTheCourseShowsTemperaturesUnlessItWasAllTabuSearch(t *testing.T) {
	moments := []profile.Moment{{Progress: 0.5, Temp: 7, Score: 9}}
	temperatures, tabu := &trace.Temperatures{}, &profile.Tabu{}
	for _, c := range []struct {
		course        profile.Course
		heads, values []string
	}{
		{profile.Course{Cooling: moments, Temperatures: temperatures}, []string{"anneal", "temperature"}, []string{"50%", "7"}},
		{profile.Course{Cooling: moments, Temperatures: temperatures, Tabu: tabu}, []string{"search", "temperature"}, []string{"50%", "7"}},
		{profile.Course{Cooling: moments, Tabu: tabu}, []string{"search", "score"}, []string{"50%", "9"}},
	} {
		table := coolingTable(c.course)
		assert.Equal(t, c.heads, table[0][:2])
		assert.Equal(t, c.values, table[1][:2])
	}
}
