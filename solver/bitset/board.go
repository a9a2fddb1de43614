package bitset

import (
	"math/bits"

	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/undo"
)

// Board is a set of the cells of a grid with up to 64 columns, a word for each row. Methods
// on one cell take O(1), and the others O(rows). Two boards that meet must have the same shape.
type Board struct {
	// Rows has column c at bit c. As a Set it has Len, Or, And, Save and the rest.
	Rows Set
	full uint64
}

// NewBoard returns an empty board.
func NewBoard(rows, columns int) Board {
	if columns < 1 || columns > 64 {
		panic("bitset: a board has 1 to 64 columns")
	}
	return Board{make(Set, rows), ^uint64(0) >> (64 - columns)}
}

// CopyFrom makes b a copy of src.
func (b *Board) CopyFrom(src *Board) {
	b.Rows.CopyFrom(src.Rows)
	b.full = src.full
}

func (b *Board) cell(row, column int) int {
	if misuse.Checked {
		misuse.Index("bitset.Board, the row", row, len(b.Rows))
		misuse.Index("bitset.Board, the column", column, bits.Len64(b.full))
	}
	return row<<6 | column
}

// Has reports whether a cell is in the set.
func (b *Board) Has(row, column int) bool { return b.Rows.Has(b.cell(row, column)) }

// Add puts a cell into the set.
func (b *Board) Add(row, column int) { b.Rows.Add(b.cell(row, column)) }

// Remove takes a cell out of the set.
func (b *Board) Remove(row, column int) { b.Rows.Remove(b.cell(row, column)) }

// FlipWith adds or removes a cell, through a journal.
func (b *Board) FlipWith(j *undo.Journal, row, column int) { b.Rows.FlipWith(j, b.cell(row, column)) }

// Shift moves every cell down and right, or by negative amounts up and left. Cells that
// leave the board are lost.
func (b *Board) Shift(down, right int) {
	rows := b.Rows
	for i := range rows {
		to := i
		if down > 0 {
			to = len(rows) - 1 - i
		}
		switch from := to - down; {
		case from < 0 || from >= len(rows):
			rows[to] = 0
		case right >= 0:
			rows[to] = rows[from] << right & b.full
		default:
			rows[to] = rows[from] >> -right
		}
	}
}

// Spread adds the open cells that share a side with a cell of the set, which is one
// step of a breadth-first search. It reports whether there were any.
func (b *Board) Spread(open *Board) bool {
	var above, added uint64
	for i, room := range b.Rows.alike(open.Rows) {
		row := b.Rows[i]
		reach := above | row<<1 | row>>1
		if i+1 < len(b.Rows) {
			reach |= b.Rows[i+1]
		}
		added |= reach & room &^ row
		b.Rows[i] |= reach & room
		above = row
	}
	return added != 0
}

// Fill adds all the open cells that can be reached from the set, whose own cells must be
// open. It takes O(rows) for each time that a way must turn between up and down.
func (b *Board) Fill(open *Board) {
	rows, rooms := b.Rows, b.Rows.alike(open.Rows)
	for added := uint64(1); added != 0; {
		added = 0
		var neighbour uint64
		for i := range rows {
			neighbour = fillRow(rows[i]|neighbour&rooms[i], rooms[i])
			rows[i] = neighbour
		}
		for i := len(rows) - 2; i >= 0; i-- {
			neighbour = fillRow(rows[i]|neighbour&rooms[i], rooms[i])
			added |= neighbour &^ rows[i]
			rows[i] = neighbour
		}
	}
}

// fillRow grows seeds to the whole of their runs in room.
func fillRow(seeds, room uint64) uint64 {
	seeds |= room &^ (room + seeds) // the carry runs up to the end of each run
	for step := 1; step < 64 && seeds>>step&room != 0; step *= 2 {
		seeds |= seeds >> step & room
		room &= room >> step
	}
	return seeds
}
