package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/cluster"
)

// registerMachines adds the flags that let other machines take cases.
func (f *caseFlags) registerMachines(cmd *cobra.Command, machines *cluster.Machines) {
	f.machines = machines
	cmd.Flags().StringVar(&machines.Listen, "listen", "", "let workers join at this `address`: :4222 is loopback, 0.0.0.0:4222 every network")
	cmd.Flags().StringVar(&machines.Advertise, "advertise", "", "the `host` that workers are told, if not this machine's own addresses")
	cmd.Flags().StringVar(&machines.NATS, "nats", "", "let workers join through the NATS server at this `URL` instead")
	cmd.Flags().StringVar(&machines.JoinFile, "join-file", "", "`file` to write for the workers; it holds a secret (default .yaki/join.json)")
	cmd.Flag("jobs").Usage += "; 0 leaves all to workers"
}

func workerCommand() *cobra.Command {
	var options cluster.WorkerOptions
	var joinFile string
	var jobs countFlag
	var idle timeFlag
	cmd := &cobra.Command{
		Use:   "worker --join-file FILE",
		Short: "Run cases for a run or a tuning on another machine",
		Long: `Run cases for the machine that wrote the join file with --listen or --nats. The worker
receives all that it needs, executes what it is sent, and stays for later runs.`,
		Example: "  yaki worker --join-file join.json\n  yaki worker --join-file join.json --jobs 30 --idle 10m",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if joinFile == "" {
				return errors.New("give the --join-file that `yaki run --listen` wrote")
			}
			options.Jobs, options.Idle, options.Observer = int(jobs), idle.value(), newProgress(cmd).observer()
			return failed(bench.Work(cmd.Context(), joinFile, options))
		},
	}
	cmd.Flags().StringVar(&joinFile, "join-file", "", "the `file` that the coordinator wrote")
	cmd.Flags().StringVar(&options.URL, "nats", "", "connect to this `URL` instead of the file's, as through a tunnel")
	cmd.Flags().StringVar(&options.Name, "name", "", "the host that the history shows (default: this machine's name)")
	cmd.Flags().Var(&jobs, "jobs", "cases to run at once (default: one for each core)")
	cmd.Flags().StringVar(&options.Dir, "dir", "", "`folder` for the files received (default: in the user's cache)")
	cmd.Flags().Var(&idle, "idle", "end after this long without a run (default: never)")
	return cmd
}
