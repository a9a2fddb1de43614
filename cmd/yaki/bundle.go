package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/tools/bundle"
)

func bundleCommand() *cobra.Command {
	var options bundle.Options
	var output, algo string
	var noProof bool
	cmd := &cobra.Command{
		Use:   "bundle [DIR]",
		Short: "Turn a Go program into one verified file for the judge",
		Long: `Turn a Go main package and its imports into one file. Unused code is dropped, and
the algorithm and parameters are fixed. Nothing is written unless the file
compiles, suits the judge's Go and fits its size limit. In a contest folder it must
also print what its source does, and it is run once on the clock.`,
		Example: "  yaki bundle -o submit/main.go\n  yaki bundle --judge codingame --set start-temp=250 | pbcopy",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := folderOf(args)
			config, err := contest.LoadOrDefault(dir)
			if err != nil {
				return err
			}
			options.Judge = cmp.Or(options.Judge, config.Judge)
			options.Memory = config.OwnMemory()
			options.Set = (&searchFlags{algo: algo, set: options.Set}).assignments()
			options.Prove = !noProof
			noteTuned(cmd, "", dir, options.Set)
			result, err := bundle.Make(cmd.Context(), dir, options)
			if err != nil {
				return failed(err)
			}
			if result.Shrunk != "" {
				fmt.Fprintf(cmd.ErrOrStderr(), "Dropped %s to fit the judge's size limit.\n", result.Shrunk)
			}
			for _, line := range result.Proof {
				fmt.Fprintln(cmd.ErrOrStderr(), line)
			}
			for _, warning := range result.Warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
			}
			if output == "" || output == "-" {
				_, err := cmd.OutOrStdout().Write(result.Source)
				return failed(err)
			}
			return saveBundle(cmd, result, dir, output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file` instead of standard output")
	addJudgeFlag(cmd, &options.Judge, "the folder's, else atcoder")
	cmd.Flags().StringVar(&algo, "algo", "", "fix the algorithm (default: the solver's own choice)")
	cmd.Flags().StringSliceVar(&options.Set, "set", nil, "fix a parameter, as `name=value`; may be repeated")
	cmd.Flags().BoolVar(&noProof, "no-proof", false, "do not run the bundle")
	return cmd
}

func saveBundle(cmd *cobra.Command, result bundle.Result, dir, output string) error {
	if err := safefile.Write(output, result.Source); err != nil {
		return failure{err}
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s, %.1f KB.\n", output, float64(len(result.Source))/1000)
	source, _ := os.Stat(dir)
	if beside, err := os.Stat(filepath.Dir(output)); err == nil && os.SameFile(source, beside) && filepath.Ext(output) == ".go" {
		fmt.Fprintln(cmd.ErrOrStderr(), "Yaki ignores it there, but a plain `go build` will see everything twice; -o submit/main.go avoids that.")
	}
	return nil
}
