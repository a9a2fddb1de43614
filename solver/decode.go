package solver

import (
	"bufio"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// textDecoder turns text as editors and shells save it into plain UTF-8: it
// drops byte order marks, decodes UTF-16, and mends lone carriage returns and
// no-break spaces. It blocks only while it has nothing to return.
type textDecoder struct {
	src      *bufio.Reader
	started  bool
	wide     bool
	highByte int // which byte of a UTF-16 unit is the high one
	afterCR  bool
}

func newTextDecoder(src io.Reader) *textDecoder {
	return &textDecoder{src: bufio.NewReaderSize(src, 1<<16)}
}

func (d *textDecoder) sniff() {
	d.started = true
	first, _ := d.src.Peek(1)
	if len(first) == 0 {
		return
	}
	if first[0] < utf8.RuneSelf && d.src.Buffered() < 2 {
		return
	}
	head, _ := d.src.Peek(2)
	switch {
	case len(head) < 2:
	case head[0] == 0xff && head[1] == 0xfe, head[0] != 0 && head[1] == 0:
		d.wide, d.highByte = true, 1
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && head[1] != 0:
		d.wide = true
	}
}

func (d *textDecoder) unit() (rune, error) {
	pair, err := d.src.Peek(2)
	if err != nil {
		return 0, err
	}
	c := rune(pair[d.highByte])<<8 | rune(pair[1-d.highByte])
	_, err = d.src.Discard(2)
	return c, err
}

func (d *textDecoder) next() (rune, error) {
	if !d.wide {
		c, _, err := d.src.ReadRune()
		return c, err
	}
	c, err := d.unit()
	if err == nil && utf16.IsSurrogate(c) {
		low, err := d.unit()
		return utf16.DecodeRune(c, low), err
	}
	return c, err
}

// copyPlain copies the bytes at hand up to the first that might need decoding, and returns their number.
func (d *textDecoder) copyPlain(p []byte) (n int) {
	if d.wide || d.afterCR {
		return 0
	}
	ahead, _ := d.src.Peek(min(d.src.Buffered(), len(p)))
	for n < len(ahead) && ahead[n] < utf8.RuneSelf && ahead[n] != '\r' {
		n++
	}
	copy(p, ahead[:n])
	_, _ = d.src.Discard(n) // they are in its buffer
	return n
}

func (d *textDecoder) Read(p []byte) (int, error) {
	if !d.started {
		d.sniff()
	}
	if len(p) < utf8.UTFMax {
		return 0, io.ErrShortBuffer
	}
	n := 0
	for n+utf8.UTFMax <= len(p) && (n == 0 || d.src.Buffered() > 0) {
		if plain := d.copyPlain(p[n:]); plain > 0 {
			n += plain
			continue
		}
		c, err := d.next()
		if err != nil {
			return n, err
		}
		afterCR := d.afterCR
		d.afterCR = c == '\r'
		switch {
		case c == '\ufeff', c == '\n' && afterCR:
			continue
		case c == '\r':
			c = '\n'
		case c == '\u00a0', c == '\u3000':
			c = ' '
		}
		n += utf8.EncodeRune(p[n:], c)
	}
	return n, nil
}
