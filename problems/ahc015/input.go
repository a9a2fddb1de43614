package ahc015

import "github.com/yaki/yaki/solver"

func readFlavours(in *solver.Reader) (flavours [candies]int) {
	for turn := range flavours {
		flavours[turn] = in.IntIn("a flavour", 1, 3)
	}
	return flavours
}

// readPosition returns which empty cell a candy lands on, counted from 0.
func readPosition(in *solver.Reader, turn int) int {
	return in.IntIn("a position", 1, candies-turn) - 1
}

// finalScore scales the sum of the squared group sizes so that the best is a million.
func finalScore(flavours *[candies]int, squares int) float64 {
	var counts [4]int
	for _, flavour := range flavours {
		counts[flavour]++
	}
	best := counts[1]*counts[1] + counts[2]*counts[2] + counts[3]*counts[3]
	return float64((2_000_000*squares + best) / (2 * best))
}
