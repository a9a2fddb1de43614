package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/bench/tables"
)

// tableFlag is the format of the table by instance.
type tableFlag struct{ tables.Format }

func (f *tableFlag) Type() string { return "format" }

func (f *tableFlag) String() string { return string(f.Format) }

func (f *tableFlag) Set(text string) (err error) {
	f.Format, err = tables.ParseFormat(text)
	return err
}

func (f *tableFlag) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "table", "print the table by instance, as text, markdown, csv or latex")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("table", cobra.FixedCompletions(tables.FormatNames(), cobra.ShellCompDirectiveNoFileComp)))
}

// writeTable prints it, unless it has a file.
func writeTable(cmd *cobra.Command, path string, format tables.Format, ranking bench.Ranking) error {
	if format == tables.CSV { // which has no place for them
		for _, caveat := range ranking.Caveats {
			fmt.Fprintln(cmd.ErrOrStderr(), "warning:", caveat)
		}
	}
	if path == "" {
		return failed(tables.Write(cmd.OutOrStdout(), format, ranking.Ranking))
	}
	var text bytes.Buffer
	_ = tables.Write(&text, format, ranking.Ranking) // a buffer takes all
	if err := output.WritePlain(path, text.Bytes()); err != nil {
		return failed(err)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s.\n", path)
	return nil
}
