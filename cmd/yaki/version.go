package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/version"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version and the commit", Example: "  yaki version", Args: arguments(0, 0),
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintf(cmd.OutOrStdout(), "yaki %s, commit %s\n", version.String(), cmp.Or(version.Commit(), "unknown"))
		},
	}
}
