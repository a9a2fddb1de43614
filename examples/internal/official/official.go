// Package official gives the examples' tools the habits of AtCoder's.
package official

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

func must[T any](value T, err error) T {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	return value
}

func argument(i int, usage string) []byte {
	if len(os.Args) <= i {
		must(0, fmt.Errorf("usage: %s", usage))
	}
	return must(os.ReadFile(os.Args[i]))
}

// Gen reads a file of seeds, and writes in/0000.txt onward.
func Gen(generate func(r *rand.Rand, out io.Writer)) {
	seeds := strings.Fields(string(argument(1, "gen seeds.txt")))
	must(0, os.MkdirAll("in", 0o755))
	for line, seed := range seeds {
		var input bytes.Buffer
		generate(rand.New(rand.NewPCG(must(strconv.ParseUint(seed, 10, 64)), 0)), &input)
		must(0, os.WriteFile(fmt.Sprintf("in/%04d.txt", line), input.Bytes(), 0o644))
	}
}

// Vis scores an output and draws it into vis.html. A wrong output gets its fault, and a
// score of 0.
func Vis(score func(input []int, output string, svg io.Writer) (int, error)) {
	var input []int
	for _, word := range strings.Fields(string(argument(1, "vis INPUT OUTPUT"))) {
		input = append(input, must(strconv.Atoi(word)))
	}
	var svg bytes.Buffer
	points, err := score(input, string(argument(2, "vis INPUT OUTPUT")), &svg)
	if err != nil {
		fmt.Println(err)
		points = 0
	}
	fmt.Println("Score =", points)
	must(0, os.WriteFile("vis.html", fmt.Appendf(nil, `<html><body><svg viewBox="-20 -20 1040 1040" height="400">%s</svg></body></html>`, &svg), 0o644))
}
