// Gen makes inputs for the routing example.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/yaki/yaki/examples/internal/official"
)

func main() {
	official.Gen(func(r *rand.Rand, out io.Writer) {
		customers := 60 + r.IntN(61)
		fmt.Fprintln(out, customers, 150+r.IntN(151))
		fmt.Fprintln(out, 500, 500, 0)
		for range customers {
			fmt.Fprintln(out, r.IntN(1001), r.IntN(1001), 1+r.IntN(30))
		}
	})
}
