package tsp

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/yaki/yaki/solver"
)

// Read reads a TSPLIB file, or a plain list of x y pairs, one a line, with the
// number of cities on an optional first line.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{name: "tour", unit: 1}
	if !in.More() {
		return nil, in.Failf("the file is empty; expected a TSPLIB file or x y pairs")
	}
	if line := in.Line(); strings.ContainsRune("+-.0123456789#", rune(line[0])) || isColumnHeader(line) {
		return p, p.readPairs(in, line)
	} else if cells := fields(line); len(cells) > 2 && !strings.Contains(line, ":") {
		return nil, in.Failf("the header has %d columns; a list of cities has only the two columns x and y", len(cells))
	} else if err := p.readTSPLIB(in, line); err != nil {
		return nil, err
	}
	return p, nil
}

func fields(line string) []string {
	return strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == ';' || c == '"' })
}

// isComment tells a comment from a row whose first cell is a spreadsheet's error, such as #DIV/0! or #N/A.
func isComment(line string) bool {
	cells := fields(line)
	if line[0] != '#' || len(cells) != 2 || cells[0] == "#" {
		return line[0] == '#'
	}
	_, notNumber := strconv.ParseFloat(cells[1], 64)
	isError := cells[0] == strings.ToUpper(cells[0]) && (notNumber == nil || cells[1][0] == '#')
	return !isError
}

func isColumnHeader(line string) bool {
	return strings.EqualFold(strings.Join(fields(line), " "), "x y")
}

func coordinate(in *solver.Reader, word string) float64 {
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || !(math.Abs(value) <= maxCoordinate) {
		_ = in.Failf("expected a coordinate from %g to %g, found %.24q", -maxCoordinate, maxCoordinate, word)
	}
	return value
}

func cityCount(in *solver.Reader, word string) int {
	n, err := strconv.Atoi(word)
	if err != nil || n < 1 || n > maxCities {
		_ = in.Failf("the number of cities is %.24q; it must be from 1 to %d", word, maxCities)
		return 0
	}
	return n
}

// cityNumber turns a city's number into its index, or -1 if it is out of range
// or seen already.
func cityNumber(in *solver.Reader, word string, seen []bool) int {
	id, err := strconv.Atoi(word)
	if err != nil || id < 1 || id >= len(seen) {
		_ = in.Failf("expected a city's number from 1 to %d, found %.24q", len(seen)-1, word)
		return -1
	} else if seen[id] {
		_ = in.Failf("city %d is listed twice", id)
		return -1
	}
	seen[id] = true
	return id - 1
}

func (p *Input) readPairs(in *solver.Reader, line string) error {
	stated := 0
	for ; in.Err() == nil; line = in.Line() {
		switch words := fields(line); {
		case len(words) == 0 || isComment(line) || len(p.points) == 0 && isColumnHeader(line):
		case len(words) == 1 && len(p.points) == 0 && stated == 0:
			stated = cityCount(in, words[0])
		case len(words) != 2:
			return in.Failf("expected a line with x and y, found %d values", len(words))
		case len(p.points) == maxCities:
			return in.Failf("there are more than %d cities", maxCities)
		default:
			p.points = append(p.points, point{coordinate(in, words[0]), coordinate(in, words[1])})
		}
		if !in.More() {
			break
		}
	}
	p.n, p.weightType = len(p.points), "EUC_2D"
	if stated > 0 && stated != p.n {
		return in.Failf("the first line states %d cities, but %d follow", stated, p.n)
	} else if p.n == 0 {
		return in.Failf("there are no cities")
	}
	p.refineUnit()
	return in.Err()
}

// refineUnit measures in millionths when rounding to whole numbers would blur
// the cities: they have fractional coordinates and lie within 100 of each other.
func (p *Input) refineUnit() {
	origin, fractional := p.points[0], false
	lo, hi := bounds(p.points)
	for _, c := range p.points {
		fractional = fractional || c[0] != math.Trunc(c[0]) || c[1] != math.Trunc(c[1])
	}
	if fractional && hi[0]-lo[0] <= 100 && hi[1]-lo[1] <= 100 {
		p.unit = 1e6
		for i, c := range p.points {
			p.points[i] = point{(c[0] - origin[0]) * p.unit, (c[1] - origin[1]) * p.unit}
		}
	}
}

func bounds(points []point) (lo, hi point) {
	lo, hi = points[0], points[0]
	for i := range points {
		for axis, v := range points[i] {
			if v < lo[axis] {
				lo[axis] = v
			} else if v > hi[axis] {
				hi[axis] = v
			}
		}
	}
	return lo, hi
}
