package history

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/yaki/yaki/internal/yakidir"
)

func readHeader(path string) (header Header, err error) {
	file, err := os.Open(path)
	if err != nil {
		return header, err
	}
	defer file.Close()
	err = json.NewDecoder(file).Decode(&header)
	return header, err
}

// read also returns the length of the whole lines. A last line without its end
// was torn by a crash or a full disk, and is ignored.
func read[Line any](path string, check func(Line) error) (header Header, lines []Line, whole int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return header, nil, 0, err
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	for number := 1; ; number++ {
		text, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return header, nil, 0, err
		}
		whole += int64(len(text))
		switch {
		case len(bytes.TrimSpace(text)) == 0:
		case header.Format == 0:
			if header, err = yakidir.Decode[Header](path, text, Format); err != nil {
				return header, nil, 0, err
			}
		default:
			var line Line
			if err := json.Unmarshal(text, &line); err != nil || check(line) != nil {
				return header, nil, 0, fmt.Errorf("%s:%d is damaged: %w", path, number, cmp.Or(err, check(line)))
			}
			lines = append(lines, line)
		}
	}
	if header.Format == 0 {
		return header, nil, 0, fmt.Errorf("%s is damaged: it has no header", path)
	}
	return header, lines, whole, nil
}

func checkCase(c Case) error {
	if c.Verdict == "" || (c.Verdict == Accepted) != (c.Score != nil) {
		return errors.New("the verdict and the score do not agree")
	}
	return nil
}

// readRun leaves out the tries that are no longer in the run's plan. They stay in the file, and count again if they return to it.
func readRun(path string) (run Run, err error) {
	header, lines, _, err := read(path, checkCase)
	listings := header.Listings()
	isUnplanned := func(try Case) bool {
		_, isListed := listings[try.Instance]
		return try.Instance != "" && !isListed || header.Repeats > 0 && try.Repeat >= header.Repeats
	}
	return Run{header, Gather(slices.DeleteFunc(lines, isUnplanned))}, err
}
