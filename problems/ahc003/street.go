package ahc003

import (
	"math"
	"math/bits"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/infer"
)

// street is a guess at one row or column. An edge's length is its part's base plus its own offset.
type street struct {
	// The first part has cut edges. That is all of them in a street of one part.
	cut     int
	bases   [2]float64
	offsets [streetEdges]float64

	visits []visit
	// overlap[i][j] adds up the weights of the routes that took both edges.
	overlap [streetEdges][streetEdges]float64
	// before[i] adds up overlap over the first i edges in both directions, and beforeAll over
	// those in one direction and all in the other.
	before, beforeAll [streetEdges + 1]float64
}

// visit is a run of a street's edges that one route took, from first up to end.
type visit struct {
	route      int32
	first, end uint8
}

type perEdge = [streetEdges]float64

func (s *street) base(edge int) float64 {
	if edge < s.cut {
		return s.bases[0]
	}
	return s.bases[1]
}

func (s *street) length(edge int) float64 { return s.base(edge) + s.offsets[edge] }

// addRoute takes in the edges that a route took here, as bits. A weight is one over a variance.
func (s *street) addRoute(route int, taken uint32, weight float64) {
	for rest := taken; rest != 0; {
		first := bits.TrailingZeros32(rest)
		end := first + bits.TrailingZeros32(^(rest >> first))
		s.visits = append(s.visits, visit{int32(route), uint8(first), uint8(end)})
		rest &^= 1<<end - 1
	}
	for i := range s.overlap {
		earlier, all := 0.0, 0.0
		for j := range s.overlap[i] {
			s.overlap[i][j] += weight * float64(taken>>i&(taken>>j)&1)
			if j == i {
				earlier = all
			}
			all += s.overlap[i][j]
		}
		s.before[i+1] = s.before[i] + 2*earlier + s.overlap[i][i]
		s.beforeAll[i+1] = s.beforeAll[i] + all
	}
}

// pulls returns how hard the routes' errors pull each edge's length up.
func (s *street) pulls(routes []measured) (pulls perEdge) {
	var steps [256]float64
	for _, v := range s.visits {
		pull := routes[v.route].weight * routes[v.route].unexplained
		steps[v.first] += pull
		steps[v.end] -= pull
	}
	pull := 0.0
	for edge := range pulls {
		pull += steps[edge]
		pulls[edge] = pull
	}
	return pulls
}

// explain tells the routes that the edges have grown.
func (s *street) explain(routes []measured, growth *perEdge) {
	var upTo [256]float64
	for edge, by := range growth {
		upTo[edge+1] = upTo[edge] + by
	}
	for _, v := range s.visits {
		routes[v.route].unexplained -= upTo[v.end] - upTo[v.first]
	}
}

// drawOffsets draws each edge's offset in turn, given all else, and keeps the pulls up to date.
func (s *street) drawOffsets(r *solver.Rand, variance float64, pulls *perEdge) {
	for edge, old := range s.offsets {
		row := &s.overlap[edge]
		doubt := 1 / (row[edge] + 1/variance)
		s.offsets[edge] = doubt*(pulls[edge]+row[edge]*old) + math.Sqrt(doubt)*r.Normal()
		growth := s.offsets[edge] - old
		for other, weight := range row {
			pulls[other] -= weight * growth
		}
	}
}

// drawParts draws the cut with the bases integrated out, and then the bases. cutOdds are the
// prior odds of two parts against one, and variance is a base's.
func (s *street) drawParts(r *solver.Rand, cutOdds, variance float64, pulls *perEdge) {
	// upTo adds up the pulls that there would be if both bases were at the prior's mean.
	var upTo [streetEdges + 1]float64
	for edge := range pulls {
		row, inFirst := &s.overlap[edge], 0.0
		for _, weight := range row[:s.cut] {
			inFirst += weight
		}
		inSecond := s.beforeAll[edge+1] - s.beforeAll[edge] - inFirst
		upTo[edge+1] = upTo[edge] + pulls[edge] + inFirst*(s.bases[0]-priorMean) + inSecond*(s.bases[1]-priorMean)
	}
	var chances, scales perEdge
	for i := range chances {
		fit := s.fitParts(i+1, variance, &upTo)
		chances[i] = (fit.means[0]*upTo[i+1] + fit.means[1]*(upTo[streetEdges]-upTo[i+1])) / 2
		scales[i] = cutOdds / (streetEdges - 1) / math.Sqrt(fit.determinant)
	}
	scales[streetEdges-1] *= (streetEdges - 1) / cutOdds
	infer.Normalize(chances[:])
	total := 0.0
	for i := range chances {
		chances[i] *= scales[i]
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	s.cut = infer.Pick(r, chances[:]) + 1
	fit := s.fitParts(s.cut, variance, &upTo)
	first := r.Normal() * math.Sqrt(fit.second/fit.determinant)
	second := r.Normal()/math.Sqrt(fit.second) - first*fit.shared/fit.second
	s.bases = [2]float64{priorMean + fit.means[0] + first, priorMean + fit.means[1] + second}
}

// partsFit is the normal posterior of the two bases: its means, and entries of its precision matrix.
type partsFit struct {
	means                       [2]float64
	shared, second, determinant float64
}

func (s *street) fitParts(cut int, variance float64, upTo *[streetEdges + 1]float64) (fit partsFit) {
	first := s.before[cut] + 1/variance
	fit.shared = s.beforeAll[cut] - s.before[cut]
	fit.second = s.before[streetEdges] - s.before[cut] - 2*fit.shared + 1/variance
	fit.determinant = first*fit.second - fit.shared*fit.shared
	pullFirst, pullSecond := upTo[cut]/fit.determinant, (upTo[streetEdges]-upTo[cut])/fit.determinant
	fit.means = [2]float64{fit.second*pullFirst - fit.shared*pullSecond, first*pullSecond - fit.shared*pullFirst}
	return fit
}
