package process

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
)

// A Log keeps this much of its start, and as much of its end.
const logEndBytes = 256 << 10

// gapNote stands between them. Its line number lets the end be told apart by turn.
const gapNote = "[%d bytes left out; line %d follows]\n"

// Log keeps the start and the end of a stream of any length.
type Log struct {
	lock       sync.Mutex
	head, tail []byte
	dropped    int
	// early, if not nil, gets the head as it comes.
	early io.Writer
	// lines counts the whole lines so far. catchUp, if not nil, fetches what the program has written and the log lacks.
	lines   int
	catchUp func()
}

func (l *Log) Write(p []byte) (int, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.add(p)
	return len(p), nil
}

// nextLine returns the number of the line that the program writes next, from 1.
func (l *Log) nextLine() int {
	l.lock.Lock()
	catchUp := l.catchUp
	l.lock.Unlock()
	if catchUp != nil {
		catchUp()
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.lines + 1
}

func (l *Log) add(p []byte) {
	room := min(len(p), logEndBytes-len(l.head))
	l.lines += bytes.Count(p, []byte("\n"))
	l.head = append(l.head, p[:room]...)
	l.tail = append(l.tail, p[room:]...)
	if l.early != nil && room > 0 {
		_, _ = l.early.Write(p[:room]) // a log accepts everything
	}
	if excess := len(l.tail) - logEndBytes; excess > logEndBytes {
		l.tail, l.dropped = append(l.tail[:0], l.tail[excess:]...), l.dropped+excess
	}
}

func (l *Log) String() string {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.dropped == 0 {
		return string(l.head) + string(l.tail)
	}
	// Half a line could pass for a score.
	head := l.head[:bytes.LastIndexByte(l.head, '\n')+1]
	return string(head) + l.gapAndTail(len(l.head)-len(head))
}

// gapAndTail returns the note of what is left out, which includes some bytes of the head, and the whole lines after it.
func (l *Log) gapAndTail(cutFromHead int) string {
	tail := l.tail[bytes.IndexByte(l.tail, '\n')+1:]
	leftOut := cutFromHead + l.dropped + len(l.tail) - len(tail)
	firstLine := l.lines - bytes.Count(tail, []byte("\n")) + 1
	return fmt.Sprintf(gapNote, leftOut, firstLine) + string(tail)
}

// lineAfterGap returns the number of the line that follows, if a line is a gapNote.
func lineAfterGap(line string) (number int, isGap bool) {
	var leftOut int
	if !strings.HasPrefix(line, "[") { // scanning is slow
		return 0, false
	}
	_, err := fmt.Sscanf(line, gapNote, &leftOut, &number)
	return number, err == nil
}

// rest returns what follows the head.
func (l *Log) rest() string {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.dropped == 0 {
		return string(l.tail)
	}
	// The first words spoil half a line, which could pass for a score.
	return "…\n" + l.gapAndTail(0)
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

// WithLastWords adds to a program's failure what it said last, if it said anything.
func WithLastWords(failure error, lastWords string) error {
	if lastWords == "" {
		return failure
	}
	return fmt.Errorf("%w: %s", failure, lastWords)
}

// Gist picks the line of a crash that says most: a panic's first, else the last.
func Gist(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for _, line := range lines {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") || strings.Contains(line, "panicked at") {
			return Printable(line)
		}
	}
	return Printable(lines[len(lines)-1])
}
