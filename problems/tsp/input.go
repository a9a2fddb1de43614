// Package tsp solves symmetric travelling salesman problems from TSPLIB.
package tsp

import "math"

const (
	maxCities       = 200_000
	maxMatrixCities = 5000
	maxCoordinate   = 1e9
)

type point [3]float64

// Input is one instance. Cities count from 0.
type Input struct {
	name string
	n    int
	// weightType is TSPLIB's name for how distances are found.
	weightType string
	// points holds coordinates; with a matrix they are only for pictures, and
	// may be missing.
	points []point
	// unit is how many steps of distance make one of the reported length.
	unit float64

	// Distances come from matrix if there is one, else from metric, and with
	// neither they are EUC_2D.
	matrix []int32
	metric func(a, b *point) float64
}

func (p *Input) distance(a, b int32) int {
	if p.matrix != nil {
		return int(p.matrix[int(a)*p.n+int(b)])
	}
	u, v := &p.points[a], &p.points[b]
	if p.metric != nil {
		return int(p.metric(u, v))
	}
	return int(math.Sqrt(squared2(u, v)) + 0.5)
}

func (p *Input) length(order []int32) int {
	sum, from := 0, order[len(order)-1]
	for _, to := range order {
		sum += p.distance(from, to)
		from = to
	}
	return sum
}

// The conversions keep compilers from fusing operations, which would change
// the rounding from one processor to another.
func squared2(a, b *point) float64 {
	x, y := a[0]-b[0], a[1]-b[1]
	return float64(x*x) + float64(y*y)
}

func gap(a, b *point, axis int) float64 { return math.Abs(a[axis] - b[axis]) }

func manhattan(a, b *point) float64 { return gap(a, b, 0) + gap(a, b, 1) + gap(a, b, 2) + 0.5 }

func maximum(a, b *point) float64 { return max(gap(a, b, 0), gap(a, b, 1), gap(a, b, 2)) + 0.5 }

// crystal is the time that a diffractometer's three motors take, at the given
// speeds. The first turns full circle.
func crystal(x, y, z float64) func(a, b *point) float64 {
	return func(a, b *point) float64 {
		turn := min(gap(a, b, 0), math.Abs(gap(a, b, 0)-360))
		return float64(100*max(turn/x, gap(a, b, 1)/y, gap(a, b, 2)/z)) + 0.5
	}
}

// radians converts DDD.MM. TSPLIB's optima need this short value of pi.
func radians(v float64) float64 {
	degrees := math.Trunc(v)
	return 3.141592 * (degrees + 5*(v-degrees)/3) / 180
}

func geographic(a, b *point) float64 {
	latA, latB := radians(a[0]), radians(b[0])
	q1, q2, q3 := math.Cos(radians(a[1])-radians(b[1])), math.Cos(latA-latB), math.Cos(latA+latB)
	return 6378.388*math.Acos(max(-1, min(1, ((1+q1)*q2-(1-q1)*q3)/2))) + 1
}

// weightType is a way to find distances from coordinates. Its metric returns a
// value that truncates to the distance.
type weightType struct {
	axes   int
	metric func(a, b *point) float64
}

var weightTypes = map[string]weightType{
	"EUC_2D":  {2, nil},
	"EUC_3D":  {3, func(a, b *point) float64 { return math.Sqrt(squared2(a, b)+float64(gap(a, b, 2)*gap(a, b, 2))) + 0.5 }},
	"CEIL_2D": {2, func(a, b *point) float64 { return math.Ceil(math.Sqrt(squared2(a, b))) }},
	"ATT":     {2, func(a, b *point) float64 { return math.Ceil(math.Sqrt(squared2(a, b) / 10)) }},
	"MAN_2D":  {2, manhattan},
	"MAN_3D":  {3, manhattan},
	"MAX_2D":  {2, maximum},
	"MAX_3D":  {3, maximum},
	"GEO":     {2, geographic},
	"XRAY1":   {3, crystal(1, 1, 1)},
	"XRAY2":   {3, crystal(1.25, 1.5, 1.15)},
}
