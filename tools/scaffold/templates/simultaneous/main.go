// This example plays a game in which all players move at once. The rules are in race/, and a
// referee in referee/. Replace the parts marked EDIT with your own game.
package main

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"

	"github.com/yaki/yaki/tools/scaffold/templates/simultaneous/race"
)

var (
	// The first name is the algorithm that runs. A match's player "random" is the second.
	algo        = solver.Choice("algo", "duct", "random")
	exploration = solver.LogFloat("exploration", 1, 0.1, 5)
)

// EDIT: the exchange with the referee, and the time of one turn.

func read(in *solver.Reader, players int) *race.State {
	s := &race.State{Count: players, Round: in.IntIn("the round", 0, race.Rounds-1)}
	for player := range players {
		s.Place[player] = in.Int()
		s.Last[player] = in.IntIn("a last pick", 0, race.MostSteps)
	}
	return s
}

func choose(turn *solver.Run, s *race.State, me int) (int, error) {
	if algo.Value() == "random" {
		moves := s.Moves(me, nil)
		return moves[turn.Rand.Intn(len(moves))], nil
	}
	result, err := game.DecoupledUCT(turn, s, me, game.Options{Exploration: exploration.Value()})
	return result.Move, err
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	players := in.IntIn("the number of players", 2, race.MaxPlayers)
	me := in.IntIn("the player number", 0, players-1)
	for in.More() { // More waits for the next turn
		turn := run.Turn(1)
		move, err := choose(turn, read(in, players), me)
		if err != nil {
			return 0, err
		}
		fmt.Fprintln(out, move)
		if err := out.Flush(); err != nil { // the referee waits for the answer
			return 0, err
		}
	}
	return solver.NoScore, nil
}

func main() { solver.Main(20*time.Millisecond, solve) }
