package bundler

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTemperaturesAreSetAsideWhenTheirPeersChange(t *testing.T) {
	tuned := []string{
		"width=3", "temperatures-Anneal-Tour-start=9", "temperatures-Anneal-Tour-peers=2",
		"temperatures-Anneal-Tour-2-start=1", "temperatures-Anneal-Tour-2-peers=2", "temperatures-Race-Tour-start=4",
	}
	places := func(count int) (all Anneals) {
		for i := range count {
			all = append(all, anneal{site: "main.go:7", search: "Anneal", state: "Tour", number: i + 1, peers: slices.Repeat([]string{"solve"}, count)})
		}
		return all
	}
	kept, outdated := places(2).Sift(tuned)
	assert.Equal(t, tuned, kept)
	assert.Empty(t, outdated)
	assert.Equal(t, []string{"main.go:7=Anneal-Tour-2"}, places(2).Numbered())

	kept, outdated = places(3).Sift(tuned)
	assert.Equal(t, []string{"width=3", "temperatures-Race-Tour-start=4"}, kept, "values with no count of peers are from an earlier release")
	assert.Equal(t, []string{"Anneal-Tour", "Anneal-Tour-2"}, outdated)
	assert.NotEqual(t, peersCode([]string{"polish", "solve"}), peersCode([]string{"solve", "polish"}))
	for _, alone := range []Anneals{nil, places(1)} {
		_, outdated = alone.Sift(tuned)
		assert.Equal(t, []string{"Anneal-Tour"}, outdated)
	}
}
