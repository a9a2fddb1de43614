package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/safefile"
)

func importCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "import [FILE]",
		Short:   "Write a yaki.toml from a " + contest.PahcerFile,
		Example: "  yaki import",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source := append(args, contest.PahcerFile)[0]
			text, differences, err := contest.FromPahcer(source)
			if err != nil {
				return err
			}
			target := filepath.Join(filepath.Dir(source), contest.FileName)
			if _, err := os.Lstat(target); err == nil {
				return fmt.Errorf("%s exists already; nothing was written", target)
			}
			if err := safefile.Write(target, text); err != nil {
				return failure{err}
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. What differs from pahcer:\n  %s\n", target, strings.Join(differences, "\n  "))
			return nil
		},
	}
}
