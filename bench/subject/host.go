package subject

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
)

// A program that is started as `PROGRAM built-in ROLE PROBLEM …` is that problem's solver or scorer.
const hostWord, solveRole, scoreRole = "built-in", "solve", "score"

const outputName = "the output"

// Host plays the part of a built-in problem's solver or scorer and exits, if this process was started for that.
// A program that opens built-in problems must call it first.
func Host() {
	const wordsBeforeFiles = 4
	if len(os.Args) < wordsBeforeFiles || os.Args[1] != hostWord {
		return
	}
	if err := play(os.Args[2], os.Args[3], os.Args[wordsBeforeFiles:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func play(role, name string, files []string) error {
	problem, err := problems.Find(name)
	switch {
	case err != nil:
		return err
	case role == solveRole:
		problem.Main()
		return nil
	case role == scoreRole && len(files) == 2:
		return score(problem, files[0], files[1])
	}
	return errors.New("this command is for yaki itself; `yaki solve` and `yaki score` are for people")
}

func score(problem problems.Problem, input, output string) error {
	judge, err := readCase(problem, input)
	if err != nil {
		return err
	}
	file, err := os.Open(output)
	if err != nil {
		return err
	}
	defer file.Close()
	value, err := judge.Score(solver.NewReader(outputName, file))
	if err == nil {
		fmt.Println("Score =", strconv.FormatFloat(value+0, 'f', -1, 64))
	}
	return err
}

func readCase(problem problems.Problem, path string) (problems.Case, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return problem.Read(solver.NewReader(usage.ShortPath(path), file))
}
