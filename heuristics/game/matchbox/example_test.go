package matchbox_test

import (
	"fmt"

	"github.com/yaki/yaki/heuristics/game/matchbox"
	"github.com/yaki/yaki/problems/tictactoe"
	"github.com/yaki/yaki/solver"
)

// The player is rewarded for taking the centre, and soon does nothing else.
func Example() {
	player, r := &matchbox.Player{Symmetric: true}, solver.NewRand(1)
	var square int
	for range 100 {
		var bead matchbox.Bead
		square, bead, _ = matchbox.Draw[int](player, &tictactoe.Position{}, r)
		player.Learn([]matchbox.Bead{bead}, map[bool]int{true: 3, false: -5}[square == 4])
	}
	fmt.Println(square, player.Boxes())
	// Output: 4 1
}
