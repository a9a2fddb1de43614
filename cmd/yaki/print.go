package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return failed(encoder.Encode(value))
}

// table aligns columns by their width on a screen. A heading that starts with
// "<" makes a column of text; the others hold numbers, and align right.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// print leaves out the columns that are empty below their heading.
func (t table) print(out io.Writer) {
	lines := make([]string, len(t))
	for column, heading := range t[0] {
		width, used := 0, false
		cells := []string{strings.TrimPrefix(heading, "<")}
		for _, row := range t[1:] {
			cells, used = append(cells, row[column]), used || row[column] != ""
		}
		for _, cell := range cells {
			width = max(width, uniseg.StringWidth(cell))
		}
		for i := 0; i < len(cells) && used; i++ {
			if padding := strings.Repeat(" ", width-uniseg.StringWidth(cells[i])); cells[0] == heading {
				lines[i] += padding + cells[i] + "  "
			} else {
				lines[i] += cells[i] + padding + "  "
			}
		}
	}
	for _, line := range lines {
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}

func formatNumber(x float64) string {
	if x == 0 {
		return "0" // never -0
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// rounded has about the given number of digits, with commas in the whole part.
func rounded(x float64, digits int) string {
	decimals := 0
	if x != 0 {
		decimals = min(12, max(0, digits-1-int(math.Floor(math.Log10(math.Abs(x))))))
	}
	return english.Sprint(number.Decimal(x+0, number.MaxFractionDigits(decimals)))
}

var english = message.NewPrinter(language.English)

func signed(x float64) string {
	if x > 0 {
		return "+" + rounded(x, 4)
	}
	return rounded(x, 4)
}

func scoreText(score *float64) string {
	if score == nil {
		return "-"
	}
	return rounded(*score, 7)
}

func optional(format string, x *float64) string {
	if x == nil {
		return ""
	}
	return fmt.Sprintf(format, *x)
}

func nonZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func printJSONIf[T any](wanted bool, out io.Writer, value T) error {
	if !wanted {
		return nil
	}
	return printJSON(out, value)
}
