package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/profile"
)

func profileCommand() *cobra.Command {
	var options profile.Options
	var flags searchFlags
	var html string
	var speed, asJSON bool
	cmd := &cobra.Command{
		Use:   "profile [PROBLEM] [FILE]",
		Short: "Show where the time goes, and what the search does",
		Long: `Profile a built-in problem, or the Go solver in this contest folder. It runs twice:
once as it is, for the times, and once counting moves and allocations.`,
		Example:           "  yaki profile\n  yaki profile tsp --html profile.html\n  yaki profile --input in/0003.txt --time 500ms --speed",
		Args:              arguments(0, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 {
				options.Input = args[1]
			}
			if err := flags.validate(); err != nil {
				return err
			}
			options.Problem, options.Dir = problemOrFolder(args)
			noteTuned(cmd, options.Problem, options.Dir, flags.assignments())
			options.Set, options.Budget, options.Tape = flags.assignments(), flags.budget(), flags.tape
			report, err := profile.Run(cmd.Context(), options)
			if err != nil {
				return failed(err)
			}
			if !asJSON {
				printProfile(cmd.OutOrStdout(), report)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s, for `go tool %s`.\n", report.File, map[bool]string{false: "pprof", true: "trace"}[report.Mode == "trace"])
			if html != "" {
				page, err := report.Page()
				if err == nil {
					err = savePage(cmd, html, page)
				}
				if err != nil {
					return failed(err)
				}
			}
			var paces []bench.Pace
			if shown := newProgress(cmd); speed {
				paces, err = bench.Speed(cmd.Context(), bench.SpeedOptions{
					Problem: options.Problem, Dir: options.Dir, Input: options.Input, Budget: options.Budget, Set: options.Set, Observer: shown.observer(),
				})
				shown.clear()
				if err != nil {
					return failed(err)
				}
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), struct {
					*profile.Report
					Speed []bench.Pace `json:"speed,omitempty"`
				}{report, paces})
			}
			printPaces(cmd.OutOrStdout(), paces)
			return nil
		},
	}
	flags.register(cmd, "budget (default: the solver's own)")
	cmd.Flags().StringVar(&options.Input, "input", "", "input `file` or instance (default: that of --seed)")
	withCase(cmd, &flags, &options.Input, true)
	cmd.Flags().StringVar(&options.Mode, "mode", "cpu", "cpu, mem or trace")
	cmd.Flags().StringVarP(&options.Output, "output", "o", "", "`file` for go tool pprof or trace (default cpu.pprof, mem.pprof or trace.out)")
	cmd.Flags().StringVar(&html, "html", "", "also write the curves and a flame graph to this `file`")
	cmd.Flags().BoolVar(&speed, "speed", false, "would more speed help? Scores 8 cases at ½, 1, 2 and 4 times the budget")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func first[T any](rows []T, n int) []T { return rows[:min(n, len(rows))] }

// spread picks up to n rows evenly, the ends included.
func spread(rows, n int) (picked []int) {
	for i := range min(rows, n) {
		picked = append(picked, i*(rows-1)/max(1, min(rows, n)-1))
	}
	return picked
}

func clipped(text string, width int) string {
	if short := fmt.Sprintf("%.*s", width, text); short != text {
		return short + "…"
	}
	return text
}

func printProfile(out io.Writer, r *profile.Report) {
	section := func(rows layout.Table) {
		if len(rows) > 1 {
			fmt.Fprintln(out)
			rows.Print(out)
		}
	}
	fmt.Fprintf(out, "%s: score %s, %s in %.2f s, %s ns and %s allocations a move\n", r.Title, ownScore(r.Score), count(int(r.Iters), "move"), r.Seconds,
		layout.Rounded(1e9*r.Seconds/float64(max(1, r.Iters)), 3), layout.Rounded(float64(int(1000*r.AllocsPerMove+0.5))/1000, 3))
	fmt.Fprintf(out, "time: your code %s, yaki %s, allocator and garbage collector %s, other %s\n",
		layout.Percent(r.Split.User), layout.Percent(r.Split.Framework), layout.Percent(r.Split.GC), layout.Percent(r.Split.Other))
	unit := map[bool]string{false: "time", true: "bytes"}[r.Mode == "mem"]
	rows := layout.Table{{unit, "with calls", "<function"}}
	for _, f := range first(r.Functions, 7) {
		rows.Add(layout.Percent(f.Share), layout.Percent(f.Total), f.Name+map[bool]string{true: " (inlined)"}[f.Inlined])
	}
	section(rows)
	addLine := func(rows *layout.Table, figure string, line profile.Line) {
		rows.Add(figure, fmt.Sprint(line.File[strings.LastIndexByte(line.File, '/')+1:], ":", line.Line), clipped(line.Source, 72))
		if len(line.Notes) > 0 {
			rows.Add("", "", "  ↳ "+strings.Join(line.Notes, "; "))
		}
	}
	rows = layout.Table{{unit, "<line", "<source, and what the compiler left there"}}
	for _, line := range first(r.Lines, 6) {
		addLine(&rows, layout.Percent(line.Share), line)
	}
	section(rows)
	rows = layout.Table{{"allocs/move", "<line", "<source"}}
	for _, a := range first(r.Allocations, 3) {
		addLine(&rows, layout.Rounded(a.PerMove, 2), a.Line)
	}
	section(rows)
	fmt.Fprintf(out, "\nThe rest is from a second pass, which counting slows: score %s, %s.\n", ownScore(r.CountedScore), count(int(r.CountedIters), "move"))
	section(phaseTable(r.Phases))
	searches := r.Searches()
	for _, search := range searches {
		if len(searches) > 1 {
			fmt.Fprintf(out, "\n%s\n", search.Name)
		}
		for _, rows := range searchTables(search.Course) {
			section(rows)
		}
	}
	if len(r.Remarks) > 0 {
		fmt.Fprintf(out, "\n%s\n", strings.Join(r.Remarks, "\n"))
	}
}

func ownScore(score float64) string {
	if score == solver.NoScore {
		return "not stated"
	}
	return layout.Score(score)
}

func searchTables(r profile.Course) []layout.Table {
	ifAny := func(x float64) string {
		return strings.TrimPrefix(layout.Rounded(x, 3), map[bool]string{true: "0"}[x == 0])
	}
	// A builder's steps have no gains to split.
	hasGains := slices.ContainsFunc(r.Moves, func(m profile.Move) bool { return m.Nanos > 0 || m.Better+m.Worse > 0 })
	moves := layout.Table{{"<move", "proposed", "accepted", "rate"}}
	if hasGains {
		moves[0] = append(moves[0], "better", "equal", "worse", "gained", "lost", "ns", "net gain/ms")
	}
	for _, m := range first(r.Moves, 12) {
		row := []string{m.Name, layout.Rounded(float64(m.Proposed), 1), layout.Rounded(float64(m.Accepted), 1), layout.Rounded(100*float64(m.Accepted)/float64(max(1, m.Proposed)), 2) + "%"}
		if hasGains {
			row = append(row, layout.Rounded(float64(m.Better), 1), layout.Rounded(float64(m.Equal), 1), layout.Rounded(float64(m.Worse), 1), ifAny(m.Gained), ifAny(m.Lost), ifAny(m.Nanos), ifAny(m.GainPerMs))
		}
		moves.Add(row...)
	}
	beam := layout.Table{{"depth", "width", "duplicates", "diversity"}}
	for _, i := range spread(len(r.Depths), 6) {
		beam.Add(fmt.Sprint(i+1), layout.Rounded(float64(r.Depths[i].Width), 1), layout.Percent(r.Depths[i].Duplicates), layout.Percent(r.Depths[i].Diversity))
	}
	return []layout.Table{moves, coolingTable(r), broodTable(r.Broods), beam}
}

func coolingTable(r profile.Course) layout.Table {
	table := layout.Table{{"anneal", "temperature", "score", "accepted", "at a loss"}}
	for _, i := range spread(len(r.Cooling), 5) {
		m := r.Cooling[i]
		table.Add(fmt.Sprintf("%.0f%%", 100*m.Progress), layout.Rounded(m.Temp, 3), layout.Rounded(m.Score, 6), layout.Rounded(100*m.Accepted, 2)+"%", layout.Rounded(100*m.Worse, 2)+"%")
	}
	if r.Tabu != nil {
		table[0][0] = "search"
	}
	if r.Tabu != nil && r.Temperatures == nil {
		for i, row := range table {
			table[i] = slices.Delete(row, 1, 2)
		}
	}
	return table
}

func broodTable(broods []profile.Brood) layout.Table {
	table := layout.Table{{"breeding", "children", "survived", "parents' distance", "annealed", "from temperature"}}
	for _, i := range spread(len(broods), 5) {
		b, distance, temp := broods[i], "-", "-"
		if b.Distance != nil {
			distance = layout.Rounded(*b.Distance, 3)
		}
		if b.Annealed > 0 {
			temp = layout.Rounded(b.Temp, 3)
		}
		table.Add(fmt.Sprintf("%.0f%%", 100*b.Progress), whole(b.Children), layout.Percent(b.Survived), distance, layout.Percent(b.Annealed), temp)
	}
	return table
}

func phaseTable(all []profile.Phase) layout.Table {
	phases := layout.Table{{"<phase", "turns", "proposed", "accepted"}}
	for _, phase := range all {
		var proposed, accepted int64
		for _, m := range phase.Moves {
			proposed, accepted = proposed+m.Proposed, accepted+m.Accepted
		}
		if len(all) > 1 {
			phases.Add(phase.Name, whole(phase.Turns), whole(proposed), whole(accepted))
		}
	}
	return phases
}

func printPaces(out io.Writer, paces []bench.Pace) {
	if len(paces) == 0 {
		return
	}
	rows := layout.Table{{"budget", "mean score", "gain", "95% interval", "<verdict"}}
	for _, p := range paces {
		if p.Factor == 1 {
			rows.Add("1×", layout.Score(p.MeanB), "", "", "")
		} else {
			gain := p.GainOf(p.Estimate)
			rows.Add(fmt.Sprint(p.Factor, "×"), layout.Score(p.MeanB), layout.Difference(gain.Difference), gain.IntervalText(), p.Verdict)
		}
	}
	fmt.Fprintln(out, "\nWould more speed help?")
	rows.Print(out)
}
