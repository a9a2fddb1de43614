package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func editing(s *sheet) {
	const rounds = 9
	s.say(`Each command follows an edit to a new folder's "main.go". The figures are medians of %d alternating rounds.`, rounds)
	dir := filepath.Join(scratch, "edited")
	yaki("new", dir)
	source := must(os.ReadFile(filepath.Join(dir, "main.go")))
	afterEdit := func(command string) float64 {
		edited := fmt.Appendf(source, "\nvar edit int64\n\nfunc init() { edit = %d }\n", time.Now().UnixNano())
		must(0, os.WriteFile(filepath.Join(dir, "main.go"), edited, 0o644))
		return run(dir, strings.Fields(command)...).seconds
	}
	for _, command := range []string{"yaki run --iters 1000", "yaki check --iters 1000", "yaki watch --iters 1000", "yaki profile --time 100ms"} {
		afterEdit(command) // which fills the compiler's cache
		var builds, ratios []float64
		for round := range rounds {
			builds = append(builds, afterEdit("go build -o solver ."))
			ratios = append(ratios, afterEdit(command)/builds[round])
		}
		s.row(`"`+command+`"`, fmt.Sprintf("%.2f times", median(ratios)), fmt.Sprintf(`"go build", %.2f s`, median(builds)), true)
	}
	turn := benchmarks("./internal/process", "Turn", "50000x", rounds)
	micros := func(name string) string { return fmt.Sprintf("%.1f µs", median(turn("Turn/"+name, "ns/op"))/1e3) }
	s.row(`A supervised turn, "go test ./internal/process -bench Turn"`, micros("supervised"), micros("bare")+" through bare pipes", true)
}
