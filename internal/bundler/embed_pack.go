package bundler

import (
	"fmt"
	"strconv"
	"strings"
)

// packing writes embedded files densely, for a bundle that is too large otherwise.
type packing struct {
	embedsData bool
	// unpackName is that of the bundle's function that unpacks. It is empty while nothing is packed.
	unpackName string
}

// alphabet is two ranges of characters, each of which stands for a number of bits.
type alphabet struct {
	bits uint
	// The first range has firstSize characters.
	first, firstSize, second rune
}

var alphabets = map[string]alphabet{
	// CJK ideographs and Hangul syllables are one UTF-16 unit each, and survive normalisation.
	"characters": {15, 0x3400, 0x6c00, 0xac00},
	"bytes":      {6, '#', '\\' - '#', 'a'},
}

func (a alphabet) pack(data []byte) string {
	var text strings.Builder
	pending, count := uint(0), uint(0)
	write := func() {
		digit := rune(pending & (1<<a.bits - 1))
		if digit < a.firstSize {
			text.WriteRune(a.first + digit)
		} else {
			text.WriteRune(a.second + digit - a.firstSize)
		}
		pending >>= a.bits
		count -= min(count, a.bits)
	}
	for _, b := range data {
		pending |= uint(b) << count
		count += 8
		for count >= a.bits {
			write()
		}
	}
	if count > 0 {
		write()
	}
	return text.String()
}

// stringOf returns an expression for a file's content.
func (p *program) stringOf(content []byte) string {
	quoted := strconv.Quote(string(content))
	if p.unpackName == "" {
		return quoted
	}
	packed := fmt.Sprintf(`%s(%d, "%s")`, p.unpackName, len(content), alphabets[p.judge.Unit].pack(content))
	if p.judge.Size([]byte(packed)) < p.judge.Size([]byte(quoted)) {
		return packed
	}
	return quoted
}

// unpacker returns the source of the function that undoes pack, if the bundle needs it.
func (p *program) unpacker() string {
	if p.unpackName == "" {
		return ""
	}
	a := alphabets[p.judge.Unit]
	return fmt.Sprintf(`
func %s(size int, text string) string {
	var data []byte
	var pending, count uint
	for _, digit := range text {
		if digit >= %d {
			digit -= %d
		}
		pending |= uint(digit-%d) << count
		for count += %d; count >= 8; count -= 8 {
			data = append(data, byte(pending))
			pending >>= 8
		}
	}
	return string(data[:size])
}
`, p.unpackName, a.second, a.second-a.first-a.firstSize, a.first, a.bits)
}
