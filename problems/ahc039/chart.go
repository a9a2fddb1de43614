package ahc039

import "github.com/yaki/yaki/solver/grid"

// chart cuts the middle of the sea into square cells. Rows go with y, and columns with x.
type chart struct {
	grid.Grid
	*Input
	// width is a cell's, and margin the sea that is left out on each side.
	width, margin int
	worth         []int16
	inner         []bool
}

func newChart(p *Input, side, width int) *chart {
	c := &chart{Grid: grid.New(side, side), Input: p, width: width, margin: (seaSide - side*width) / 2}
	c.worth, c.inner = grid.Fill[int16](&c.Grid, 0, 0), grid.Fill(&c.Grid, true, false)
	for _, f := range p.fish {
		c.worth[c.cellAt(f.x, f.y)] += int16(f.worth)
	}
	return c
}

// cellAt gives a point on a line to the cell after it, and one off the chart to the border.
func (c *chart) cellAt(x, y int) int { return c.Cell(c.lane(y), c.lane(x)) }

func (c *chart) lane(coordinate int) int {
	switch {
	case coordinate < c.margin:
		return -1
	case coordinate >= c.margin+c.Rows*c.width:
		return c.Rows
	}
	return (coordinate - c.margin) / c.width
}

// topLeft returns a cell's corner with the least x and y.
func (c *chart) topLeft(cell int) point {
	row, column := c.Place(cell)
	return point{c.margin + column*c.width, c.margin + row*c.width}
}
