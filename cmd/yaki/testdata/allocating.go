// This solver allocates at every move, so a profile of it always lists an allocation.
package main

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

type point struct{ at int }

var kept []byte

func (p *point) Score() float64                     { return float64(p.at) }
func (p *point) CopyFrom(src *point)                { *p = *src }
func (p *point) Propose(r *solver.Rand) (int, bool) { return r.Intn(3) - 1, true }
func (p *point) Apply(step int)                     { p.at += step }

func (p *point) Delta(step int, _ float64) float64 {
	kept = make([]byte, 256)
	return float64(step)
}

func main() {
	solver.Main(time.Second, func(run *solver.Run, _ *solver.Reader, _ *bufio.Writer) (float64, error) {
		result, err := heuristics.Anneal(run, &point{}, heuristics.AnnealOptions{StartTemp: 10, EndTemp: 0.1})
		return result.Score, err
	})
}
