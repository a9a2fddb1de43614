package net

import (
	"errors"
	"fmt"
	"strings"
)

const (
	format = 1
	header = "yaki network %d inputs %d hidden %d features %x"
	// CodinGame counts characters, so each one holds 14 bits, as a Chinese character.
	bitsPerRune, firstRune = 14, 0x4e00
	mostInputs, mostHidden = 1 << 20, 1 << 10
)

// Characters returns about the length of a network's text.
func Characters(inputs, hidden int) int { return (inputs + 2) * hidden * 8 / bitsPerRune }

// String returns the text of a network's file.
func (w Weights) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, header+"\n", format, w.Inputs, w.Hidden, w.Print)
	pending, bits := 0, 0
	for _, layer := range [][]int8{w.First, w.Second} {
		for _, weight := range layer {
			pending, bits = pending|int(uint8(weight))<<bits, bits+8
			if bits >= bitsPerRune {
				text.WriteRune(rune(firstRune + pending%(1<<bitsPerRune)))
				pending, bits = pending>>bitsPerRune, bits-bitsPerRune
			}
		}
	}
	text.WriteRune(rune(firstRune + pending))
	return text.String() + "\n"
}

// ErrEmpty is Parse's error for a file with nothing in it.
var ErrEmpty = errors.New("the network's file is empty")

// decoded undoes the UTF-16 in which Windows may save a file. A solver.Reader would too, but not in a bundle.
func decoded(text string) string {
	low, high := 0, 1
	if strings.HasPrefix(text, "\xfe\xff") {
		low, high = high, low
	} else if !strings.HasPrefix(text, "\xff\xfe") {
		return text
	}
	runes := make([]rune, len(text)/2)
	for i := range runes {
		runes[i] = rune(text[2*i+low]) | rune(text[2*i+high])<<8
	}
	return string(runes)
}

// Parse reads that text.
func Parse(text string) (w Weights, err error) {
	text = strings.TrimLeft(decoded(text), "\ufeff \t\r\n")
	if text == "" {
		return w, ErrEmpty
	}
	body := text[strings.IndexAny(text, "\r\n")+1:]
	var written int
	if _, err := fmt.Sscanf(text, header, &written, &w.Inputs, &w.Hidden, &w.Print); written > format {
		return w, fmt.Errorf("the network has format %d, from a newer yaki", written)
	} else if err != nil || w.Inputs < 1 || w.Inputs > mostInputs || w.Hidden < 1 || w.Hidden > mostHidden || w.Hidden%Block != 0 {
		return w, errors.New("this is not a network from `yaki game train`")
	}
	weights := make([]int8, 0, len(body))
	pending, bits := 0, 0
	for _, r := range body {
		if r < firstRune || r >= firstRune+1<<bitsPerRune {
			continue // such as a line's end
		}
		for pending, bits = pending|int(r-firstRune)<<bits, bits+bitsPerRune; bits >= 8; bits -= 8 {
			weights, pending = append(weights, int8(pending)), pending>>8
		}
	}
	first := (w.Inputs + 1) * w.Hidden
	if spare := len(weights) - (first + w.Hidden + 1); spare < 0 || spare > 1 {
		return w, errors.New("the network's file is damaged, as it has the wrong number of weights")
	}
	w.First, w.Second = weights[:first], weights[first:first+w.Hidden+1]
	return w, nil
}
