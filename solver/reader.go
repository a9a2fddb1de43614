package solver

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
)

// maxToken bounds the memory that a file without white space can take.
const maxToken = 1 << 24

// InputError is a fault in a file's contents.
type InputError struct {
	Name  string
	Line  int
	Cause string
}

func (e *InputError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Cause) }

// Reader reads tokens separated by white space. It never waits for more than
// the token that it is asked for, so it works with an interactive judge.
//
// The first fault is kept for Err. From then on reads return zero, or the low
// end of their range, so a whole input can be read before one check.
type Reader struct {
	src      io.Reader
	name     string
	buf      []byte
	pos, end int
	// line is where the last token was; breaks counts the line ends after it.
	line, breaks int
	err          error
	// output, if set, is flushed before a wait for input.
	output *bufio.Writer
}

// NewReader reads from src; name is for messages. Outside a bundle it also
// accepts a byte order mark and UTF-16.
func NewReader(name string, src io.Reader) *Reader {
	if !Submission {
		src = newTextDecoder(src)
	}
	return &Reader{src: src, name: name, buf: make([]byte, 1<<16), line: 1}
}

// Err returns the first fault, an *InputError, or nil.
func (r *Reader) Err() error { return r.err }

// LineNumber returns the line of the last token, from 1.
func (r *Reader) LineNumber() int { return r.line }

// Failf records a fault at the line of the last token, unless there is one
// already, and returns Err.
func (r *Reader) Failf(format string, args ...any) error {
	if r.err == nil {
		r.err = &InputError{r.name, r.line, fmt.Sprintf(format, args...)}
	}
	return r.err
}

// fill reads more, keeping the bytes from pos on.
func (r *Reader) fill() bool {
	if r.pos > 0 {
		r.pos, r.end = 0, copy(r.buf, r.buf[r.pos:r.end])
	}
	if r.end >= maxToken {
		_ = r.Failf("a token is longer than %d bytes", maxToken)
		return false
	}
	if r.end > len(r.buf)/2 {
		r.buf = append(r.buf, r.buf...)
	}
	if r.src == nil {
		return false
	}
	if r.output != nil {
		_ = r.output.Flush() // the writer keeps its error
	}
	n, err := io.ReadAtLeast(r.src, r.buf[r.end:], 1)
	if err != nil {
		r.src = nil
		if err != io.EOF {
			_ = r.Failf("%v", err)
		}
	}
	r.end += n
	return n > 0
}

// More reports whether another token follows, waiting for it if need be.
func (r *Reader) More() bool { return r.findToken(math.MaxInt) }

// MoreOnLine is More for the line of the last token. It does not wait for the next line.
func (r *Reader) MoreOnLine() bool { return r.findToken(0) }

// findToken skips white space, but gives up once it is past mostBreaks line breaks.
func (r *Reader) findToken(mostBreaks int) bool {
	for ; r.err == nil && r.breaks <= mostBreaks && (r.pos < r.end || r.fill()); r.pos++ {
		if c := r.buf[r.pos]; c > ' ' || c == 0 {
			return true
		} else if c == '\n' {
			r.breaks++
		}
	}
	return false
}

// Peek returns the first byte of the next token without taking it, or zero at the end.
func (r *Reader) Peek() byte {
	if !r.More() {
		return 0
	}
	return r.buf[r.pos]
}

func (r *Reader) token(want string) []byte {
	if !r.More() {
		_ = r.Failf("the input ends where %s should be", want)
		return nil
	}
	r.line, r.breaks = r.line+r.breaks, 0
	n := 1
	for (r.pos+n < r.end || r.fill()) && (r.buf[r.pos+n] > ' ' || r.buf[r.pos+n] == 0) {
		n++
	}
	r.pos += n
	return r.buf[r.pos-n : r.pos]
}

// Word returns the next token.
func (r *Reader) Word() string { return string(r.token("a word")) }

// plainInt takes the usual integer in one pass: after one space, with no sign, and wholly in the buffer.
func (r *Reader) plainInt() (value int, ok bool) {
	const mostDigits = 18
	ahead := r.buf[r.pos:min(r.end, r.pos+mostDigits+2)]
	if r.err != nil || r.breaks > 0 || len(ahead) == 0 || ahead[0] != ' ' {
		return 0, false
	}
	n := 1
	for ; n < len(ahead) && ahead[n]-'0' <= 9; n++ {
		value = value*10 + int(ahead[n]-'0')
	}
	if n == 1 || n == len(ahead) || ahead[n] != ' ' && ahead[n] != '\n' {
		return 0, false
	}
	r.pos += n
	return value, true
}

// Int returns the next token as an integer.
func (r *Reader) Int() int { return r.integer("an integer") }

func (r *Reader) integer(want string) int {
	if value, ok := r.plainInt(); ok {
		return value
	}
	token := r.token(want)
	value, err := strconv.Atoi(string(token))
	if err != nil {
		_ = r.Failf("expected an integer, found %.24q", token)
		return 0
	}
	return value
}

// IntIn returns the next integer, which must be in [lo, hi]. what names it in
// the message, as in "the number of days".
func (r *Reader) IntIn(what string, lo, hi int) int {
	value := r.integer(what)
	if r.err != nil || value < lo || value > hi {
		_ = r.Failf("%s is %d; it must be from %d to %d", what, value, lo, hi)
		return lo
	}
	return value
}

// Ints returns the next n integers.
func (r *Reader) Ints(n int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = r.Int()
	}
	return values
}

// Float returns the next token as a finite number.
func (r *Reader) Float() float64 {
	token := r.token("a number")
	value, err := strconv.ParseFloat(string(token), 64)
	if err != nil || !(math.Abs(value) <= math.MaxFloat64) {
		_ = r.Failf("expected a number, found %.24q", token)
		return 0
	}
	return value
}

// Line returns the text from the next token to the end of its line, without
// the white space around it.
func (r *Reader) Line() string {
	n := len(r.token("a line"))
	r.pos -= n
	for i := n; n > 0 && (r.pos+i < r.end || r.fill()) && r.buf[r.pos+i] != '\n'; i++ {
		if r.buf[r.pos+i] > ' ' {
			n = i + 1
		}
	}
	r.pos += n
	return string(r.buf[r.pos-n : r.pos])
}

// End records a fault if another token follows, and returns Err. It waits for
// the end of the input, so an interactive solver must not call it.
func (r *Reader) End() error {
	if r.More() {
		return r.Failf("expected the end of the input, found %.24q", r.Word())
	}
	return r.err
}
