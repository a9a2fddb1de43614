// Yaki runs, checks, compares and bundles solvers for heuristic contests.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/solver"
)

func main() {
	subject.Host()
	os.Exit(execute())
}

func execute() int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	defer process.EndAll()
	// The first Ctrl-C winds the work up, and a second one kills the process.
	context.AfterFunc(ctx, stop)

	err := rootCommand().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "yaki:", withSuggestion(err.Error()))
	if _, failed := errors.AsType[failure](err); failed {
		return 1
	}
	return 2
}

// failure marks an error for exit status 1: the thing examined is wrong, or the
// work failed. Any other error is bad usage or unreadable input, status 2.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// failed marks an error as a failure, unless bad input caused it.
func failed(err error) error {
	if _, badInput := errors.AsType[*solver.InputError](err); badInput || usage.IsMistake(err) || err == nil {
		return err
	}
	return failure{err}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:               "yaki",
		Short:             "Search algorithms and tools for heuristic contests",
		Example:           "  yaki bench tsp\n  yaki new abc\n  yaki solve tsp berlin52.tsp --svg tour.svg",
		Version:           version.String(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: guardOutputs,
	}
	root.AddCommand(listCommand(), solveCommand(), genCommand(), scoreCommand(), newCommand(), refreshCommand(), checkCommand(), bundleCommand())
	root.AddCommand(benchCommand(), runCommand(), runsCommand(), compareCommand(), reportCommand(), profileCommand(), watchCommand(), tuneCommand(), importCommand())
	root.AddCommand(replayCommand(), workerCommand(), gameCommand(), othelloCommand(), versionCommand())
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "help" {
			cmd.Example = "  yaki help game match"
		} else if cmd.Name() == "completion" {
			cmd.Example = "  source <(yaki completion bash)"
			for _, shell := range cmd.Commands() {
				shell.Example = "  yaki completion " + shell.Name()
			}
		}
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.SetArgs(shieldBoards(os.Args[1:]))
	return root
}

// arguments checks their number, and answers a mistake with the command's usage.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}
