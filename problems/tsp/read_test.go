package tsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
)

func parse(text string) (*Input, error) {
	return Read(solver.NewReader("a.tsp", strings.NewReader(text)))
}

func TestWeightTypes(t *testing.T) {
	for kind, want := range map[string]int{
		"EUC_2D": 350, "CEIL_2D": 351, "ATT": 111, "MAN_2D": 362, "MAX_2D": 350,
		"EUC_3D": 351, "MAN_3D": 385, "MAX_3D": 350, "XRAY1": 2300, "XRAY2": 2000,
	} {
		first, second := "0 0", "3.5e2 -12.4"
		if weightTypes[kind].axes == 3 {
			first, second = first+" 0", second+" 23"
		}
		p, err := parse(fmt.Sprintf("type: tsp (a remark)\ndimension 2\nedge_weight_type:%s\nnode_coord_section\n002 %s\n1 %s", strings.ToLower(kind), first, second))
		require.NoError(t, err, kind)
		require.Equal(t, want, p.distance(0, 1), kind)
	}
	// A degree and a half along the equator is 166.99 km.
	p, err := parse("DIMENSION:2\nEDGE_WEIGHT_TYPE:GEO\nNODE_COORD_SECTION\n1 0 0\n2 0 -1.30\n")
	require.NoError(t, err)
	require.Equal(t, 167, p.distance(0, 1))
}

func TestMatrixLayouts(t *testing.T) {
	want := []int32{0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0}
	for layout, weights := range map[string]string{
		"FULL_MATRIX":    "0 1 2 3 1 0 4 5 2 4 0 6 3 5 6 0",
		"UPPER_ROW":      "1 2 3 4 5 6",
		"LOWER_COL":      "1 2 3 4 5 6",
		"LOWER_ROW":      "1 2 4 3 5 6",
		"UPPER_COL":      "1 2 4 3 5 6",
		"UPPER_DIAG_ROW": "0 1 2 3 0 4 5 0 6 0",
		"LOWER_DIAG_COL": "0 1 2 3 0 4 5 0 6 0",
		"LOWER_DIAG_ROW": "0 1 0 2 4 0 3 5 6 9999",
		"UPPER_DIAG_COL": "0 1 0 2 4 0 3 5 6 0",
	} {
		p, err := parse("DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: " + layout + "\nEDGE_WEIGHT_SECTION\n" + weights +
			"\nDISPLAY_DATA_SECTION\n1 0 0\n2 0 1\n3 1 1\n4 1 0\nEOF\n")
		require.NoError(t, err, layout)
		require.Equal(t, want, p.matrix, layout)
	}
}

func TestPlainPairs(t *testing.T) {
	for text, want := range map[string]float64{
		"0 0\n3 4\n":              10,
		"2\n0 0\n3 4":             10,
		"# cities\nX,Y\n0,0\n3,4": 10,
		"0 0\n300.2 400\n":        1000,
		"0.1 0.1\n0.13 0.14\n":    0.1,
	} {
		p, err := parse(text)
		require.NoError(t, err, text)
		require.InDelta(t, want, float64(p.length([]int32{0, 1}))/p.unit, 1e-12, text)
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	const head = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
	const matrixHead = "EDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n"
	for text, want := range map[string]string{
		"NAME: x\nDIMENSION: 1000000000\n":       `a.tsp:2: the number of cities is "1000000000"; it must be from 1 to 200000`,
		"DIMENSION: 9000\n" + matrixHead:         "a.tsp:4: a matrix has 9000 cities; the limit is 5000",
		"DIMENSION: 2\n" + matrixHead + "0 1\n2": "a.tsp:6: the matrix is not symmetric",
		"TYPE: ATSP\n":                           `a.tsp:1: TYPE is "ATSP"`,
		"EDGE_WEIGHT_TYPE: SPECIAL\n":            "has no known distance function",
		"NODE_COORD_SECTION\n":                   "must come after DIMENSION",
		head + "1 0 0\nEOF\n":                    "a.tsp:5: the coordinates end after 1 of 2 cities",
		head + "1 0 0\n1 5 5\n":                  "a.tsp:5: city 1 is listed twice",
		head + "1 0 0\n2 5 nan\n":                "a.tsp:5: expected a coordinate",
		head + "1 0 0\n2 5 5\n3 1 1\n":           `a.tsp:6: expected a TSPLIB keyword, found "3"`,
		"3\n0 0\n1 1\n":                          "the first line states 3 cities, but 2 follow",
		"0 0\n1 2 3\n":                           "a.tsp:2: expected a line with x and y, found 3 values",
	} {
		_, err := parse(text)
		require.ErrorContains(t, err, want)
	}
}

func TestNeighboursMatchAFullScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, n := solver.NewRand(rapid.Uint64().Draw(t, "seed")), rapid.IntRange(1, 150).Draw(t, "n")
		p, spread := &Input{n: n}, rapid.IntRange(1, 1e6).Draw(t, "spread")
		for range n {
			p.points = append(p.points, point{float64(r.Intn(spread)), float64(r.Intn(spread))})
		}
		a := newAtlas(p)
		for i, near := range a.near {
			require.Len(t, near, min(n-1, maxNeighbours))
			var all []int
			nearestIn, listedIn := map[int]int{}, map[int]int{}
			note := func(in map[int]int, j int32) {
				slot, distance := quadrant(&a.points[i], a.points[j][0], a.points[j][1]), a.distance(int32(i), j)
				if old, ok := in[slot]; !ok || distance < old {
					in[slot] = distance
				}
			}
			for j := range int32(n) {
				if int(j) != i {
					all = append(all, a.distance(int32(i), j))
					note(nearestIn, j)
				}
			}
			slices.Sort(all)
			for k, next := range near {
				note(listedIn, next.city)
				require.True(t, k >= 4 || all[k] == next.distance)
			}
			require.Equal(t, nearestIn, listedIn)
		}
	})
}
