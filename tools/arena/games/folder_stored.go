package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/process"
)

var errOtherGame = errors.New("the stored game cannot be followed by the folder's rules: they have changed, or its referee begins from another position")

// StoredMoves returns the moves of a game that was played on a seed, and how many of them were its opening.
// It makes that game's first position the folder's. seats is by seat.
func (f *Folder) StoredMoves(ctx context.Context, seed uint64, course *Course, seats []SeatRecord) (moves []int, opening int, err error) {
	if course != nil {
		f.Position = course.Position
		moves, err = f.follow(ctx, seed, course)
		return moves, course.Opening, err
	}
	// An outside referee keeps no course, so the moves come from the bots' answers. Before those there may have been an opening.
	moves, err = f.overhear(ctx, seed, nil, seats)
	if !errors.Is(err, errOtherGame) {
		return moves, 0, err
	}
	book, err := ownOpening(ctx, f, seed)
	if err == nil {
		moves, err = f.overhear(ctx, seed, book, seats)
	}
	return moves, len(book), err
}

func (f *Folder) follow(ctx context.Context, seed uint64, course *Course) (moves []int, err error) {
	p, err := f.Open(ctx, seed)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	for number, name := range course.Moves {
		move := slices.Index(p.(*lentPosition).now().Names, name)
		if move < 0 {
			return nil, errors.Join(p.Err(), fmt.Errorf("move %d of the stored game, %.20q, is not legal, so the rules have changed", number+1, name))
		}
		p.Play(move)
		moves = append(moves, move)
	}
	return moves, p.Err()
}

// overhear follows the bots' answers. Each must have been told what the rules would tell it.
func (f *Folder) overhear(ctx context.Context, seed uint64, opening []int, seats []SeatRecord) (moves []int, err error) {
	position, err := f.Open(ctx, seed)
	if err != nil {
		return nil, err
	}
	defer position.Close()
	p := position.(*lentPosition)
	for _, move := range opening {
		p.Play(move)
	}
	if len(seats) != 2 {
		return nil, errOtherGame
	}
	turns := [2][]process.Turn{process.Turns(seats[0].Dialogue), process.Turns(seats[1].Dialogue)}
	var made [2]int
	for mover := p.Turn(); !p.now().Over && made[mover] < len(turns[mover]); mover = p.Turn() {
		turn := turns[mover][made[mover]]
		if !slices.Equal(strings.Fields(turn.In), strings.Fields(p.message(made[mover] == 0))) {
			return nil, errors.Join(p.Err(), errOtherGame)
		}
		made[mover]++
		move, illegal := moveIn(p, turn.Out)
		if illegal != nil { // it forfeited
			break
		}
		p.Play(move)
	}
	if made[0] < len(turns[0])-1 || made[1] < len(turns[1])-1 || made == [2]int{} {
		return nil, errOtherGame
	}
	return slices.Clone(p.line), p.Err()
}
