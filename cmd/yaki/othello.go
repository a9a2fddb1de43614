package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/tools/othellolab"
)

const maxPuzzleBytes = 64 << 20

func othelloCommand() *cobra.Command {
	return group("othello", "Solve positions, run the engine, and train and tune its weights",
		"  yaki othello solve fforum-40-59.obf\n  yaki othello train --games 50000 -o weights.txt\n  yaki game play othello",
		othelloSolveCommand(), othelloOrderingCommand(), othelloGTPCommand(), othelloNBoardCommand(), othelloTrainCommand(), othelloTuneCommand(), othelloMarginsCommand())
}

func engineFlags(cmd *cobra.Command, options *othellolab.EngineOptions) {
	cmd.Flags().IntVar(&options.Threads, "threads", 1, "threads for one search")
	cmd.Flags().IntVar(&options.TableMiB, "table", 0, "size of the hash table in `MiB` (default: by the position, up to 512)")
	cmd.Flags().StringVar(&options.Weights, "weights", "", "`file` of pattern or square weights, or compact or classic (default: the built-in ones)")
	cmd.Flags().StringVar(&options.Margins, "margins", "", "`file` of the selective search's margins (default: the built-in weights' own; others then get no ProbCut)")
	cmd.Flags().StringVar(&options.Ordering, "ordering", "", "`file` of ordering weights, or none (default: the built-in ones)")
}

var typedPosition = regexp.MustCompile(`^\s*([a-zA-Z]\d\s*)+$|^\s*([-XOxo*.]\s*){9}|^([a-hA-H][1-8]\s*){2}[^./\\]*$`)

// readPuzzles takes files, "-" for standard input, and positions that are typed out.
func readPuzzles(args []string) (puzzles []othellolab.Puzzle, err error) {
	for _, name := range args {
		text, err := contest.ReadText(name, maxPuzzleBytes)
		if name == "-" {
			if text, err = io.ReadAll(io.LimitReader(os.Stdin, maxPuzzleBytes)); err == nil {
				name = "stdin"
				text, err = contest.DecodeText(text)
			}
		} else if err != nil && typedPosition.MatchString(name) {
			name, text, err = "the position", []byte(name), nil
		}
		if err != nil {
			return nil, err
		}
		more, err := othellolab.ReadPuzzles(name, string(text))
		puzzles = append(puzzles, more...)
		if err != nil {
			return nil, err
		}
	}
	return puzzles, nil
}

func othelloSolveCommand() *cobra.Command {
	var options othellolab.EngineOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "solve FILE|BOARD|MOVES...",
		Short: "Solve positions exactly",
		Long: `Solve the positions of an OBF file ("-" is standard input), a board of 64 cells and the side
to move, or the position after a list of moves. Empty squares go to the winner, and a
forced pass is PS. If a result differs from the file's, the exit status is 1.`,
		Example: "  yaki othello solve fforum-1-19.obf\n  yaki othello solve 'O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X' --threads 2",
		Args:    arguments(1, 1000),
		RunE: func(cmd *cobra.Command, args []string) error {
			puzzles, err := readPuzzles(args)
			if err != nil {
				return err
			}
			const row = "%4v  %7v  %5v  %4v  %15v  %8v  %s"
			var total othellolab.Solution
			var faults []error
			out := cmd.OutOrStdout()
			err = othellolab.Solve(cmd.Context(), puzzles, options, func(s othellolab.Solution) {
				if asJSON {
					faults = append(faults, printJSON(out, s))
				} else {
					if total.Line == 0 {
						fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf(row, "line", "empties", "score", "move", "nodes", "seconds", ""), " "))
					}
					fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf(row, s.Line, s.Empties, layout.Difference(float64(s.Score)), s.Move, whole(s.Nodes), fmt.Sprintf("%.3f", s.Seconds), s.Mismatch), " "))
				}
				total.Line = s.Line
				total.Nodes += s.Nodes
				total.Seconds += s.Seconds
				if s.Mismatch != "" {
					faults = append(faults, fmt.Errorf("line %d: the score is %+d, but %s", s.Line, s.Score, s.Mismatch))
				}
			})
			if len(puzzles) > 1 && err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s, %s nodes, %.3f s\n", count(len(puzzles), "position"), whole(total.Nodes), total.Seconds)
			}
			return failed(errors.Join(append(faults, err)...))
		},
	}
	engineFlags(cmd, &options)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each position")
	return cmd
}

// shieldBoards keeps a board that starts with an empty square from being taken for a flag.
func shieldBoards(args []string) []string {
	board := regexp.MustCompile(`^-[-XOxo*. ]{40}`)
	for i, arg := range args {
		if board.MatchString(arg) {
			args[i] = " " + arg
		}
	}
	return args
}

func othelloOrderingCommand() *cobra.Command {
	var options othellolab.EngineOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "ordering [FILE...]",
		Short:   "Show what each term of move ordering buys",
		Long:    "Solve positions with no ordering, each term alone, all but each, and all. Without a file it\nmakes twenty endgames with 15 empty squares.",
		Example: "  yaki othello ordering\n  yaki othello ordering fforum-1-19.obf",
		RunE: func(cmd *cobra.Command, args []string) error {
			puzzles, err := readPuzzles(args)
			if err != nil {
				return err
			} else if len(args) == 0 {
				puzzles = othellolab.Endgames(20, 15, 0)
			}
			costs, err := othellolab.OrderingCosts(cmd.Context(), puzzles, options)
			if err != nil || asJSON {
				return failed(errors.Join(err, printJSONIf(err == nil, cmd.OutOrStdout(), map[string][]othellolab.Cost{"orderings": costs})))
			}
			rows := layout.Table{{"<terms", "nodes", "times fewer", "seconds", "first move cuts"}}
			for _, c := range costs {
				rows.Add(c.Ordering, whole(c.Nodes), fmt.Sprintf("%.1f", float64(costs[0].Nodes)/float64(max(1, c.Nodes))), fmt.Sprintf("%.3f", c.Seconds), layout.Percent(c.FirstCuts))
			}
			rows.Print(cmd.OutOrStdout())
			return nil
		},
	}
	engineFlags(cmd, &options)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func othelloNBoardCommand() *cobra.Command {
	var options othellolab.EngineOptions
	cmd := &cobra.Command{
		Use:     "nboard",
		Short:   "Run the engine on standard input and output, speaking NBoard's protocol",
		Example: "  printf 'nboard 2\\nset depth 12\\nmove F5\\nhint 3\\n' | yaki othello nboard",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			signal.Reset(os.Interrupt, syscall.SIGTERM) // it may be waiting for input, and has nothing to save
			return failed(othellolab.NBoard(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), options))
		},
	}
	engineFlags(cmd, &options)
	return cmd
}

func othelloGTPCommand() *cobra.Command {
	var options othellolab.GTPOptions
	var moveTime timeFlag
	cmd := &cobra.Command{
		Use:     "gtp",
		Short:   "Run the engine on standard input and output, speaking GTP",
		Example: "  printf 'play b f5\\ngenmove w\\n' | yaki othello gtp --move-time 1s",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.MoveTime = moveTime.value()
			signal.Reset(os.Interrupt, syscall.SIGTERM) // it may be waiting for input, and has nothing to save
			return failed(othellolab.GTP(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), options))
		},
	}
	engineFlags(cmd, &options.EngineOptions)
	cmd.Flags().Var(&moveTime, "move-time", "time for a move (default 100ms, or by the clock of time_left)")
	cmd.Flags().IntVar(&options.Depth, "depth", 0, "most moves to look ahead")
	return cmd
}
