package rounds

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryPlayerGetsEverySeat(t *testing.T) {
	players, seen := []string{"a", "b", "c"}, map[string]map[int]bool{"a": {}, "b": {}, "c": {}}
	for shift := range players {
		for seat, player := range seated(players, shift) {
			seen[player][seat] = true
		}
	}
	for _, seats := range seen {
		assert.Len(t, seats, len(players))
	}
}
