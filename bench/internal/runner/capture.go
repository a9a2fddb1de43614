package runner

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const (
	maxOutputBytes = 64 << 20
	// A log keeps this much of its start, and as much of its end.
	logEndBytes = 256 << 10
	maxFeatures = 32
)

var errFlood = fmt.Errorf("the output is longer than %d MiB", maxOutputBytes>>20)

// cappedFile refuses output past the limit.
type cappedFile struct {
	file    *os.File
	written int
}

func (c *cappedFile) Write(p []byte) (int, error) {
	if c.written += len(p); c.written > maxOutputBytes {
		return 0, errFlood
	} else if len(p) == 0 {
		return 0, nil
	}
	return c.file.Write(p)
}

// log keeps the start and the end of a stream of any length.
type log struct {
	lock       sync.Mutex
	head, tail []byte
	dropped    int
}

func (l *log) Write(p []byte) (int, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	room := min(len(p), logEndBytes-len(l.head))
	l.head, l.tail = append(l.head, p[:room]...), append(l.tail, p[room:]...)
	if excess := len(l.tail) - logEndBytes; excess > logEndBytes {
		l.tail, l.dropped = append(l.tail[:0], l.tail[excess:]...), l.dropped+excess
	}
	return len(p), nil
}

func (l *log) String() string {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.dropped == 0 {
		return string(l.head) + string(l.tail)
	}
	// Half a line could pass for a score.
	head, tail := l.head[:bytes.LastIndexByte(l.head, '\n')+1], l.tail[bytes.IndexByte(l.tail, '\n')+1:]
	return fmt.Sprintf("%s[%d bytes left out]\n%s", head, l.dropped+len(l.head)-len(head)+len(l.tail)-len(tail), tail)
}

const number = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

var (
	// DefaultScorePattern matches a whole line, so "Best Score = 3" is no score.
	DefaultScorePattern = regexp.MustCompile(`(?m)^[ \t]*Score[ \t]*=[ \t]*(?P<score>` + number + `)[ \t]*\r?$`)

	featureLine = regexp.MustCompile(`(?m)^\[DATA\][ \t]*([^=\s]{1,40})[ \t]*=[ \t]*(\S[^\r\n]{0,79})`)
	itersLine   = regexp.MustCompile(`(?m)^Iters = (\d+)\r?$`)
	figureLine  = regexp.MustCompile(`^[^=]+=\s*` + number + `$`)
	// What cargo prints before it starts a tool.
	cargoLine = regexp.MustCompile("^(Finished|Running|Compiling|Blocking) ")
)

var errNoScore = errors.New("no score")

// lastScore returns the last match of the pattern's group named score.
func lastScore(pattern *regexp.Regexp, text string) (float64, error) {
	matches := pattern.FindAllStringSubmatch(text, -1)
	if len(matches) == 0 {
		return 0, errNoScore
	}
	score, err := strconv.ParseFloat(matches[len(matches)-1][pattern.SubexpIndex("score")], 64)
	if err != nil || math.IsNaN(score) || math.IsInf(score, 0) {
		return 0, errNoScore
	}
	return score, nil
}

// complaint returns a tool's first line that is not a figure.
func complaint(pattern *regexp.Regexp, text string) string {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !pattern.MatchString(line) && !figureLine.MatchString(line) && !featureLine.MatchString(line) && !cargoLine.MatchString(line) {
			return Printable(line)
		}
	}
	return ""
}

func features(text string) (found map[string]string) {
	for _, match := range featureLine.FindAllStringSubmatch(text, -1) {
		if found == nil {
			found = map[string]string{}
		}
		if name := Printable(match[1]); len(found) < maxFeatures || found[name] != "" {
			found[name] = Printable(strings.TrimSpace(match[2]))
		}
	}
	return found
}

// Printable makes a program's text short and safe to show in a terminal.
func Printable(text string) string {
	return fmt.Sprintf("%.200s", strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text))
}

// gist picks the line of a crash that says most: a panic's first, else the last.
func gist(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for _, line := range lines {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") || strings.Contains(line, "panicked at") {
			return Printable(line)
		}
	}
	return Printable(lines[len(lines)-1])
}
