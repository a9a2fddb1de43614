// Vis scores and draws outputs of the routing example.
package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/examples/internal/official"
)

func score(input []int, output string, svg io.Writer) (length int, err error) {
	places, served := slices.Collect(slices.Chunk(input[2:], 3)), map[int]bool{}
	for trip, line := range strings.Split(output, "\n") {
		load, from := 0, places[0]
		words := strings.Fields(line)
		for i, word := range append(words, "0") {
			stop, _ := strconv.Atoi(word)
			if i < len(words) && (stop < 1 || stop > input[0] || served[stop]) {
				return 0, fmt.Errorf("trip %d: %q is no customer, or was served before", trip+1, word)
			}
			to := places[stop]
			fmt.Fprintf(svg, `<path d="M%d %dL%d %d" stroke="hsl(%d 70%% 45%%)" stroke-width="4"/>`, from[0], from[1], to[0], to[1], 67*trip)
			length += int(math.Round(math.Hypot(float64(to[0]-from[0]), float64(to[1]-from[1]))))
			served[stop], load, from = true, load+to[2], to
		}
		if load > input[1] {
			return 0, fmt.Errorf("trip %d carries %d, but the capacity is %d", trip+1, load, input[1])
		}
	}
	if len(served) != len(places) {
		return 0, fmt.Errorf("%d customers are not served", len(places)-len(served))
	}
	return length, nil
}

func main() { official.Vis(score) }
