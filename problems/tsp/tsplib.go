package tsp

import (
	"math"
	"strings"

	"github.com/yaki/yaki/solver"
)

// keyword splits "KEY : value", where the colon is optional.
func keyword(line string) (key, value string) {
	end := strings.IndexAny(line+" ", ": \t")
	return strings.ToUpper(line[:end]), strings.TrimLeft(line[end:], ": \t")
}

func (p *Input) readTSPLIB(in *solver.Reader, line string) error {
	layout := ""
	for ; in.Err() == nil; line = in.Line() {
		key, value := keyword(line)
		word, _ := keyword(value) // a remark may follow
		if strings.HasSuffix(key, "_SECTION") && (p.n == 0 || p.weightType == "") {
			return in.Failf("%.24s must come after DIMENSION and EDGE_WEIGHT_TYPE", key)
		} else if strings.HasSuffix(key, "_SECTION") && value != "" {
			return in.Failf("the data of %.24s must start on the next line", key)
		}
		switch key {
		case "NAME":
			p.name = value
		case "COMMENT", "NODE_COORD_TYPE", "DISPLAY_DATA_TYPE", "EOF":
		case "TYPE":
			if word != "TSP" {
				return in.Failf("TYPE is %.24q; only symmetric TSP instances can be read", word)
			}
		case "DIMENSION":
			if p.n != 0 {
				return in.Failf("DIMENSION is given twice")
			}
			p.n = cityCount(in, word)
		case "EDGE_WEIGHT_TYPE":
			if _, ok := weightTypes[word]; !ok && word != "EXPLICIT" {
				return in.Failf("EDGE_WEIGHT_TYPE %.24q has no known distance function", word)
			} else if p.weightType != "" {
				return in.Failf("EDGE_WEIGHT_TYPE is given twice")
			}
			p.weightType, p.metric = word, weightTypes[word].metric
		case "EDGE_WEIGHT_FORMAT":
			layout = word
		case "NODE_COORD_SECTION":
			p.points = p.readPoints(in, weightTypes[p.weightType].axes)
		case "DISPLAY_DATA_SECTION":
			if points := p.readPoints(in, 2); p.weightType == "EXPLICIT" {
				p.points = points
			}
		case "EDGE_WEIGHT_SECTION":
			p.readMatrix(in, layout)
		case "FIXED_EDGES_SECTION", "EDGE_DATA_SECTION", "EDGE_DATA_FORMAT":
			return in.Failf("%s is not supported: every edge must be allowed and none required", key)
		default:
			return in.Failf("expected a TSPLIB keyword, found %.24q", key)
		}
		if key == "EOF" || !in.More() {
			break
		}
	}
	if p.weightType == "EXPLICIT" && p.matrix == nil {
		return in.Failf("the file ends without an EDGE_WEIGHT_SECTION")
	} else if p.matrix == nil && p.points == nil {
		return in.Failf("the file ends without a NODE_COORD_SECTION")
	}
	return in.Err()
}

// readPoints reads a line "id x y" or "id x y z" for each city. With axes zero
// it takes either.
func (p *Input) readPoints(in *solver.Reader, axes int) []point {
	points, seen := make([]point, p.n), make([]bool, p.n+1)
	for i := 0; i < p.n && in.Err() == nil; i++ {
		line := "EOF"
		if in.More() {
			line = in.Line()
		}
		words := strings.Fields(line)
		if key, _ := keyword(line); key == "EOF" {
			_ = in.Failf("the coordinates end after %d of %d cities", i, p.n)
		} else if axes == 0 && len(words) != 3 && len(words) != 4 || axes > 0 && len(words) != axes+1 {
			_ = in.Failf("expected a city's number and its coordinates, found %.40q", line)
		} else if id := cityNumber(in, words[0], seen); id >= 0 {
			for axis, word := range words[1:] {
				points[id][axis] = coordinate(in, word)
			}
		}
	}
	return points
}

func (p *Input) readMatrix(in *solver.Reader, layout string) {
	// By symmetry, one triangle by columns is the other by rows.
	var upper, lower, diagonal bool
	switch layout {
	case "FULL_MATRIX":
		upper, lower, diagonal = true, true, true
	case "UPPER_ROW", "LOWER_COL", "UPPER_DIAG_ROW", "LOWER_DIAG_COL":
		upper, diagonal = true, strings.Contains(layout, "DIAG")
	case "LOWER_ROW", "UPPER_COL", "LOWER_DIAG_ROW", "UPPER_DIAG_COL":
		lower, diagonal = true, strings.Contains(layout, "DIAG")
	default:
		_ = in.Failf("EDGE_WEIGHT_SECTION needs an EDGE_WEIGHT_FORMAT such as FULL_MATRIX or UPPER_ROW, not %.24q", layout)
	}
	if p.weightType != "EXPLICIT" {
		_ = in.Failf("EDGE_WEIGHT_SECTION needs EDGE_WEIGHT_TYPE EXPLICIT, not %s", p.weightType)
	} else if p.n > maxMatrixCities {
		_ = in.Failf("a matrix has %d cities; the limit is %d", p.n, maxMatrixCities)
	}
	if in.Err() != nil {
		return
	}
	p.matrix = make([]int32, p.n*p.n)
	for i := 0; i < p.n && in.Err() == nil; i++ {
		for j := 0; j < p.n; j++ {
			if stored := upper && j > i || lower && j < i || diagonal && j == i; !stored {
				continue
			}
			weight := int32(in.IntIn("an edge weight", math.MinInt32, math.MaxInt32))
			if upper && j < i && weight != p.matrix[j*p.n+i] {
				_ = in.Failf("the matrix is not symmetric: row %d, column %d differs from its mirror", i+1, j+1)
			}
			p.matrix[i*p.n+j] = weight
		}
		p.matrix[i*p.n+i] = 0
	}
	if upper != lower {
		p.mirror()
	}
}

// mirror fills in the triangle that was not stored, and so is zero. It goes by strips, which stay in the cache.
func (p *Input) mirror() {
	const strip = 64
	for left := 0; left < p.n; left += strip {
		for row := left + 1; row < p.n; row++ {
			for column := left; column < min(left+strip, row); column++ {
				weight := p.matrix[row*p.n+column] + p.matrix[column*p.n+row]
				p.matrix[row*p.n+column], p.matrix[column*p.n+row] = weight, weight
			}
		}
	}
}
