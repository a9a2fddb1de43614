package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/tools/arena/training"
)

func gameTrainCommand() *cobra.Command {
	var options training.Options
	var limit timeFlag
	var positions countFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use: "train DIR", Short: "Train a network for the folder's bot, by self-play",
		Long: `Play the folder's rules against themselves, and learn an evaluation from the position's Features.
A network is written to ` + training.File + ` once it has won a match. Repeating the command goes on.`,
		Example: "  yaki game train . --limit 5m --jobs 2\n  yaki game match . current:eval=net current:eval=hand",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			shown := newProgress(cmd)
			options.Limit, options.Positions, options.Observer = limit.value(), int(positions), shown.observer()
			result, err := training.Run(cmd.Context(), args[0], options)
			shown.clear()
			if err != nil {
				return failed(err)
			} else if asJSON {
				return printJSON(cmd.OutOrStdout(), result)
			}
			printTrainedNetwork(cmd.OutOrStdout(), result)
			return nil
		},
	}
	cmd.Flags().Var(&limit, "limit", "time for the whole training (default 5m)")
	cmd.Flags().Var(&positions, "positions", "budget in positions instead of time; repeats exactly")
	cmd.Flags().IntVar(&options.Jobs, "jobs", 0, "games at once (default: all cores but one)")
	cmd.Flags().IntVar(&options.Hidden, "hidden", 0, "hidden units, a multiple of 32 (default: 64, or 32 if that would be too large for CodinGame)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printTrainedNetwork(out io.Writer, r training.Result) {
	fmt.Fprintln(out, r.Headline())
	fmt.Fprintf(out, "  lead       %s\n", r.FinalMatch())
	if r.Games > 0 {
		fmt.Fprintf(out, "  speed      %.2f times the nodes a second; `yaki game match` compares at equal time\n", r.Speed)
	}
	fmt.Fprintf(out, "  network    %d features, %d hidden units\n  positions  %s\n", r.Inputs, r.Hidden, whole(r.Positions))
}
