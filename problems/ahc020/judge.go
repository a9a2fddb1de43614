package ahc020

import (
	"bufio"
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	var stations, homes []point
	for len(homes) == 0 {
		stations = spaced(r, []point{{}}, maxStations, maxCoordinate, 1000)
		homes = settle(r, stations)
	}
	cables := delaunay(stations)
	fmt.Fprintln(out, len(stations), len(cables), len(homes))
	for _, s := range stations {
		fmt.Fprintln(out, s.x, s.y)
	}
	for _, c := range cables {
		length, factor := math.Round(math.Sqrt(float64(stations[c[0]].squaredTo(stations[c[1]])))), 10+40*r.Float64()
		fmt.Fprintln(out, c[0]+1, c[1]+1, int(math.Round(factor*factor*length)))
	}
	for _, h := range homes {
		fmt.Fprintln(out, h.x, h.y)
	}
}

// spaced fills a list up with points that keep a gap between them.
func spaced(r *solver.Rand, points []point, count, bound, gap int) []point {
	for len(points) < count {
		if p := (point{r.Range(-bound, bound), r.Range(-bound, bound)}); !anyWithin(points, p, gap*gap-1) {
			points = append(points, p)
		}
	}
	return points
}

// settle draws homes in clusters. It returns none if one is out of every station's reach.
func settle(r *solver.Rand, stations []point) (homes []point) {
	count, centres := r.Range(2000, maxHomes), spaced(r, nil, r.Range(20, 40), 8000, 2000)
	deviations, taken := make([]float64, len(centres)), map[point]bool{}
	for i := range deviations {
		deviations[i] = 200 + 800*r.Float64()
	}
	for _, s := range stations {
		taken[s] = true
	}
	for len(homes) < count {
		i := r.Intn(len(centres))
		x, y := math.Round(float64(centres[i].x)+deviations[i]*r.Normal()), math.Round(float64(centres[i].y)+deviations[i]*r.Normal())
		home := point{int(x), int(y)}
		if max(math.Abs(x), math.Abs(y)) > maxCoordinate || taken[home] {
			continue
		}
		if !anyWithin(stations, home, maxRadius*maxRadius) {
			return nil
		}
		taken[home] = true
		homes = append(homes, home)
	}
	return homes
}

// delaunay returns the pairs of points that some empty circle passes through.
func delaunay(points []point) (pairs [][2]int) {
	for i, a := range points {
		for j := i + 1; j < len(points); j++ {
			// The circle's centre slides along the bisector, and each other point bounds it on one side.
			b, low, high := points[j], math.Inf(-1), math.Inf(1)
			for _, c := range points {
				side, along := float64((b.x-a.x)*(c.y-a.y)-(b.y-a.y)*(c.x-a.x)), float64((c.x-a.x)*(c.x-b.x)+(c.y-a.y)*(c.y-b.y))
				switch {
				case side > 0:
					high = min(high, along/side)
				case side < 0:
					low = max(low, along/side)
				case along < 0:
					low = math.Inf(1)
				}
			}
			if low < high {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}

// answer is the last one of an output.
type answer struct {
	radii, switches []int
	wired           graph.UnionFind
}

func (p *Input) readOutput(output *solver.Reader) (*answer, error) {
	a := &answer{radii: make([]int, len(p.stations)), switches: make([]int, len(p.cables.Weights))}
	for first := true; first || output.More(); first = false {
		for i := range a.radii {
			a.radii[i] = output.IntIn("a radius", 0, maxRadius)
		}
		for i := range a.switches {
			a.switches[i] = output.IntIn("a cable's switch", 0, 1)
		}
	}
	a.wired.Reset(len(p.stations))
	for cable, on := range a.switches {
		if on == 1 {
			a.wired.Union(p.cables.Ends(cable))
		}
	}
	return a, output.Err()
}

func (p *Input) serves(a *answer, home point) bool {
	for i, station := range p.stations {
		if station.squaredTo(home) <= a.radii[i]*a.radii[i] && a.wired.Same(0, i) {
			return true
		}
	}
	return false
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	a, err := p.readOutput(output)
	served, cost := 0, 0
	for _, home := range p.homes {
		if p.serves(a, home) {
			served++
		}
	}
	if served < len(p.homes) {
		return math.Floor(1e6*float64(served+1)/float64(len(p.homes)) + 0.5), err
	}
	for _, radius := range a.radii {
		cost += radius * radius
	}
	for cable, on := range a.switches {
		cost += on * p.cables.Weights[cable]
	}
	return judgeScore(float64(cost)), err
}

// Draw pictures an output as SVG: each station's reach, the cables, and the homes, red if unserved.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	a, err := p.readOutput(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10500 -10500 21000 21000"><rect x="-10500" y="-10500" width="21000" height="21000" fill="#fff"/>`)
	for i, s := range p.stations {
		fmt.Fprintf(svg, `<circle cx="%d" cy="%d" r="%d" fill="#74c0fc" opacity="0.3"/><circle cx="%[1]d" cy="%[2]d" r="90" fill="#1c4fa1"/>`+"\n", s.x, s.y, a.radii[i])
	}
	for cable, on := range a.switches {
		from, to := p.cables.Ends(cable)
		fmt.Fprintf(svg, `<path d="M%d %dL%d %d" stroke="#1c4fa1" stroke-width="%d"/>`+"\n", p.stations[from].x, p.stations[from].y, p.stations[to].x, p.stations[to].y, 5+65*on)
	}
	for i, colour := range []string{"#495057", "#e03131"} {
		fmt.Fprintf(svg, `<path stroke="%s" stroke-width="60" stroke-linecap="round" d="`, colour)
		for _, home := range p.homes {
			if p.serves(a, home) == (i == 0) {
				fmt.Fprintf(svg, "M%d %dh0", home.x, home.y)
			}
		}
		fmt.Fprintln(svg, `"/>`)
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
