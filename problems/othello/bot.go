package othello

import (
	"bufio"
	_ "embed" // for the weights
	"fmt"
	"sync"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is CodinGame's for each turn but the first, which has 2 s.
const TimeLimit = 150 * time.Millisecond

var (
	algo = solver.Choice("algo", "engine", "negascout", "mcts")
	// The referee's clock also runs while its message and the answer travel.
	turnShare = solver.Float("turn-share", 0.8, 0.1, 1)
)

var (
	//go:embed compact.txt
	compactFile string
	//go:embed compact_margins.txt
	compactMargins string
)

var (
	compactOnce    sync.Once
	compactWeights *Weights
)

// Compact returns the built-in weights that are small enough for a bot's source.
func Compact() *Weights {
	compactOnce.Do(func() { compactWeights = builtIn([]byte(compactFile), []byte(compactMargins)) })
	return compactWeights
}

func builtIn(file, margins []byte) *Weights {
	weights, err := ReadWeights(file)
	if err == nil {
		weights.margins, err = ReadMargins(margins)
	}
	if err != nil {
		panic("othello: the embedded file: " + err.Error())
	}
	return weights
}

// Solve is a bot for CodinGame's Othello. Its score is the lead that it last expected.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	engine, options := NewEngine(Compact(), 16<<10), game.Options{Memory: &game.Memory{}}
	engine.Forget() // touches the table's pages now, in the long first turn
	me := in.IntIn("the player number", 0, 1)
	in.IntIn("the size of the board", 8, 8)
	for err == nil && in.More() {
		turn, p := run.Turn(turnShare.Value()), readTurn(in, me)
		if in.Err() != nil {
			break
		}
		var result game.Result[int]
		if !solver.Submission && run.Checking() || algo.Value() == "negascout" {
			result, err = game.NegaScout(turn, p, options)
		} else if algo.Value() == "mcts" {
			result, err = game.MCTS(turn, p, options)
		} else {
			found := engine.Search(turn, p.Board, 0)
			result.Move, result.Value = found.Move, found.Value
		}
		score = float64(result.Value) / Disc
		if err == nil {
			fmt.Fprintln(out, SquareName(result.Move))
			err = out.Flush()
		}
	}
	return score, err
}

func readTurn(in *solver.Reader, me int) *Position {
	var discs [2]uint64
	for row := range 8 {
		cells := in.Word()
		if len(cells) != 8 {
			_ = in.Failf("expected a row of 8 cells, found %.20q", cells)
		}
		for column, cell := range cells {
			if cell == '0' || cell == '1' {
				discs[cell-'0'] |= 1 << (8*row + column)
			}
		}
	}
	for moves := in.IntIn("the number of legal moves", 1, 64); moves > 0; moves-- {
		in.Word()
	}
	return &Position{Board: Board{discs[me], discs[1-me]}, Evaluator: Compact(), turn: me}
}
