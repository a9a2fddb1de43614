package main

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/yaki/yaki/solver"
)

const (
	side = 8
	// letters are black's and white's men, and then their kings.
	letters = "bwBW"
)

// Name numbers the squares from 1, as in 11-15 or 22x15x8.
func (b *Board) Name(move Move) string {
	name := fmt.Sprint(squareOf(move.last()) + 1)
	for ; move.butLast() != 0; move = move.butLast() {
		before, link := move.butLast().last(), "-"
		if isJump(before, move.last()) {
			link = "x"
		}
		name = fmt.Sprint(squareOf(before)+1) + link + name
	}
	return name
}

// placeOf returns where a square stands in the drawing.
func placeOf(square int) (row, column int) {
	row = square / (side / 2)
	return row, 2*(square%(side/2)) + 1 - row%2
}

func (b *Board) String() string {
	text := []byte(strings.Repeat(strings.Repeat(".", side)+"\n", side))
	for square := range squares {
		row, column := placeOf(square)
		for player, set := range b.pieces {
			if bit := bitOf(square); set>>bit&1 == 1 {
				text[row*(side+1)+column] = letters[player+2*int(b.kings>>bit&1)]
			}
		}
	}
	return string(text)
}

func (b *Board) WriteTurn(out *bufio.Writer, _ bool) {
	fmt.Fprintln(out, b.turn, b.idle)
	fmt.Fprint(out, b.String())
}

func read(in *solver.Reader) *Board {
	b := &Board{turn: in.IntIn("the player to move", 0, 1), idle: in.IntIn("the idle moves", 0, mostIdle)}
	for row := range side {
		for column, letter := range in.Word() {
			if kind := strings.IndexRune(letters, letter); kind >= 0 {
				bit := bitOf(row*side/2 + column/2)
				b.pieces[kind%2] |= 1 << bit
				b.kings |= uint64(kind/2) << bit
			}
		}
	}
	return b
}
