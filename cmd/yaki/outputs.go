package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/yaki/yaki/bench/output"
)

// outputFlags are the flags, of any command, that name a file to write.
var outputFlags = []string{"output", "html", "svg", "save", "solutions"}

// costlyOutputs says what the commands make that is more than a report. Only the same command may write over that.
var costlyOutputs = map[string]output.Kind{
	"yaki game tree":       output.Tree,
	"yaki game learn":      output.Player,
	"yaki othello train":   output.Weights,
	"yaki othello tune":    output.TunedWeights,
	"yaki othello margins": output.Margins,
}

// guardOutput is for a file whose default name no flag holds.
func guardOutput(cmd *cobra.Command, path string) error {
	return output.Guard(path, costlyOutputs[cmd.CommandPath()])
}

// guardOutputs refuses a command that would write over what the user has made, or over what the command reads.
func guardOutputs(cmd *cobra.Command, args []string) (err error) {
	var outputs, named []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			named = append(named, list.GetSlice()...)
		} else if slices.Contains(outputFlags, flag.Name) && flag.Value.String() != "" {
			outputs = append(outputs, flag.Value.String())
		} else if flag.Changed && flag.Name != "from" { // a training may go on in its own file
			named = append(named, flag.Value.String())
		}
	})
	for i, path := range outputs {
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
			return fmt.Errorf("%s is named for two outputs", path)
		}
		if err := cmp.Or(refuseOverwrite(path, slices.Concat(args, named)...), guardOutput(cmd, path)); err != nil {
			return err
		}
	}
	return nil
}

// refuseOverwrite guards the files that a command reads from its own output.
func refuseOverwrite(output string, inputs ...string) error {
	target, err := os.Stat(output)
	for _, input := range inputs {
		if source, missing := os.Stat(input); err == nil && missing == nil && os.SameFile(source, target) && target.Mode().IsRegular() {
			return fmt.Errorf("writing %s would overwrite the input %s", output, input)
		}
	}
	return nil
}
