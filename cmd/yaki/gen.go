package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/problems"
)

func genCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "gen PROBLEM SEED",
		Short:             "Print a generated input",
		Example:           "  yaki gen intro 7 > in.txt",
		Args:              arguments(2, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			problem, err := problems.Find(args[0])
			if err != nil {
				return err
			}
			seed, err := strconv.ParseUint(args[1], 10, 64)
			if err != nil {
				return fmt.Errorf("the seed must be a whole number, not %q", args[1])
			}
			return failed(problem.Generate(seed, cmd.OutOrStdout()))
		},
	}
}
