package main

import (
	"bytes"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
)

func scoreCommand() *cobra.Command {
	var svg string
	cmd := &cobra.Command{
		Use:               "score PROBLEM INPUT OUTPUT",
		Short:             "Validate a solution and print its score",
		Long:              "Validate a solution and print its score. A broken rule is named, with exit status 1.",
		Example:           "  yaki score intro in.txt out.txt\n  yaki solve tsp a280.tsp | yaki score tsp a280.tsp -",
		Args:              arguments(3, 3),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			return score(cmd.OutOrStdout(), args[0], args[1], args[2], svg)
		},
	}
	cmd.Flags().StringVar(&svg, "svg", "", "also draw the solution into this `file`")
	return cmd
}

func score(stdout io.Writer, problemName, inputPath, outputPath, svg string) error {
	problem, err := problems.Find(problemName)
	if err != nil {
		return err
	}
	name, input, err := openInput(inputPath)
	if err != nil {
		return err
	}
	defer input.Close()
	c, err := problem.Read(solver.NewReader(name, input))
	if err != nil {
		return err
	}
	name, output, err := openInput(outputPath)
	if err != nil {
		return err
	}
	defer output.Close()
	var solution bytes.Buffer
	value, err := c.Score(solver.NewReader(name, io.TeeReader(output, &solution)))
	if err != nil {
		return failure{err}
	}
	fmt.Fprintln(stdout, "Score =", layout.Exact(value))
	if svg == "" {
		return nil
	}
	return savePicture(svg, c, solution.Bytes())
}
