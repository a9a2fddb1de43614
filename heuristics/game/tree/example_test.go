package tree_test

import (
	"fmt"

	"github.com/yaki/yaki/heuristics/game/tree"
	"github.com/yaki/yaki/problems/tictactoe"
)

func ExampleBuild() {
	built, err := tree.Build[int](&tictactoe.Position{}, tree.Options{Merge: tree.MergeSymmetric})
	if err != nil {
		panic(err)
	}
	value, err := built.Score(tree.DepthFirst, nil)
	fmt.Println(built.Len(), value, err)
	// Output: 765 0 <nil>
}
