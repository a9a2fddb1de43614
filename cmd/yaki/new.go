package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/tools/scaffold"
)

func newCommand() *cobra.Command {
	var options scaffold.Options
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Make a contest folder with a working solver",
		Long: `Make a contest folder with a working solver, a sample input, a test, yaki.toml and
a copy of the library, so that it builds offline. No file is overwritten.`,
		Example: "  yaki new abc\n  yaki new abc --template beam --judge codingame\n  yaki new abc --from ahc032",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Notes = cmd.ErrOrStderr()
			if err := scaffold.New(cmd.Context(), args[0], options); err != nil {
				return failedToWrite(err)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Made the contest folder. Next:\n  %s\n", strings.Join(nextSteps(args[0], options), "\n  "))
			return nil
		},
	}
	cmd.Flags().StringVar(&options.Template, "template", "", strings.Join(scaffold.Templates(), ", ")+" (default anneal)")
	cmd.Flags().StringVar(&options.From, "from", "", "start from the solver of a built-in `problem`")
	cmd.Flags().StringVar(&options.Objective, "objective", "", "max or min (default: that of the solver that it starts with)")
	addJudgeFlag(cmd, &options.Judge, judges.Default)
	cobra.CheckErr(errors.Join(
		cmd.RegisterFlagCompletionFunc("template", cobra.FixedCompletions(scaffold.Templates(), cobra.ShellCompDirectiveNoFileComp)),
		cmd.RegisterFlagCompletionFunc("from", func(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
			names, directive := completeProblem(cmd, nil, prefix)
			return append(names, "othello\ta bot for CodinGame"), directive
		})))
	return cmd
}

func nextSteps(dir string, options scaffold.Options) (steps []string) {
	if filepath.Clean(dir) != "." {
		steps = append(steps, fmt.Sprint("cd ", contest.Command{dir}))
	}
	if _, err := os.Stat(filepath.Join(dir, "in", "0000.txt")); err == nil && options.From == "" {
		steps = append(steps, "put an input of your contest in in/0000.txt")
	}
	const settings = ", and the objective and time_limit in yaki.toml"
	switch {
	case options.From == "othello":
		steps = append(steps, "edit bot.go", "yaki check")
	case options.From != "":
		steps = append(steps, "edit solve.go"+settings, "yaki check", "yaki run")
	case options.Template == "game" || options.Template == "simultaneous":
		steps = append(steps, "edit main.go", "yaki check", "yaki game save v1", "yaki game match . current random")
	default:
		steps = append(steps, "edit main.go"+settings, "yaki check", "yaki run")
	}
	return append(steps, "yaki bundle -o submit/main.go")
}

func addJudgeFlag(cmd *cobra.Command, judge *string, fallback string) {
	cmd.Flags().StringVar(judge, "judge", "", strings.Join(judges.Names(), ", ")+" (default: "+fallback+")")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("judge", cobra.FixedCompletions(judges.Names(), cobra.ShellCompDirectiveNoFileComp)))
}

// failedToWrite marks an error of the file system as a failure.
func failedToWrite(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, fs.ErrNotExist) {
		return failure{err}
	}
	return err
}

func refreshCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "refresh [DIR]",
		Short:   "Update a contest folder's copy of the library",
		Example: "  yaki refresh",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			notes, err := scaffold.Refresh(cmd.Context(), folderOf(args))
			if err != nil {
				return failedToWrite(err)
			}
			for _, note := range notes {
				fmt.Fprintln(cmd.ErrOrStderr(), note)
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "The library is at", version.String())
			return nil
		},
	}
}

func folderOf(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}
