// Package savedas gives tests a text as editors and shells would save it.
package savedas

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Variants returns forms of a text that must all read the same, by name.
func Variants(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"clean":           text,
		"CRLF":            crlf,
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"BOM":             "\ufeff" + text,
		"tabs":            strings.ReplaceAll(text, " ", "\t"),
		"no-break spaces": strings.ReplaceAll(text, " ", "\u00a0"),
		"blank lines":     "\n" + strings.ReplaceAll(text, "\n", " \n\n  "),
		"no last newline": strings.TrimRight(text, "\n"),
		"UTF-16 LE":       encode("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16 BE":       encode("\ufeff"+crlf, binary.BigEndian),
	}
}

// InputVariants adds the form that only the reader of a contest's input knows.
func InputVariants(text string) map[string]string {
	variants := Variants(text)
	variants["UTF-16, no BOM"] = encode(variants["CRLF"], binary.LittleEndian)
	return variants
}

func encode(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}
