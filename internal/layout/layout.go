// Package layout sets out numbers and columns as text.
package layout

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Table aligns columns by their width on a screen. A heading that starts with
// "<" makes a column of text; the others hold numbers, and align right.
type Table [][]string

// Add appends a row.
func (t *Table) Add(cells ...string) { *t = append(*t, cells) }

// Heading returns a column's without its mark, and says whether the column holds text.
func (t Table) Heading(column int) (heading string, isText bool) {
	return strings.CutPrefix(t[0][column], "<")
}

// WithoutEmptyColumns leaves out those that are empty below their heading.
func (t Table) WithoutEmptyColumns() Table {
	kept := make(Table, len(t))
	for column := range t[0] {
		isUsed := false
		for _, row := range t[1:] {
			isUsed = isUsed || row[column] != ""
		}
		for i := 0; i < len(t) && isUsed; i++ {
			kept[i] = append(kept[i], t[i][column])
		}
	}
	return kept
}

// Aligned returns the cells, each padded to the width of its column.
func (t Table) Aligned() [][]string {
	aligned := make([][]string, len(t))
	for column := range t[0] {
		heading, isText := t.Heading(column)
		cells, width := []string{heading}, 0
		for _, row := range t[1:] {
			cells = append(cells, row[column])
		}
		for _, cell := range cells {
			width = max(width, uniseg.StringWidth(cell))
		}
		for i, cell := range cells {
			if padding := strings.Repeat(" ", width-uniseg.StringWidth(cell)); isText {
				aligned[i] = append(aligned[i], cell+padding)
			} else {
				aligned[i] = append(aligned[i], padding+cell)
			}
		}
	}
	return aligned
}

// Print writes the columns that are not empty.
func (t Table) Print(out io.Writer) {
	for _, cells := range t.WithoutEmptyColumns().Aligned() {
		fmt.Fprintln(out, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

// Exact has all of a number's digits, and nothing between them.
func Exact(x float64) string {
	if x == 0 {
		return "0" // never -0
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

var english = message.NewPrinter(language.English)

// DecimalsFor returns how many give a number about so many digits.
func DecimalsFor(x float64, digits int) int {
	const mostDecimals = 12
	if x == 0 {
		return 0
	}
	return min(mostDecimals, max(0, digits-1-int(math.Floor(math.Log10(math.Abs(x))))))
}

// Rounded has about the given number of digits, with commas in the whole part.
func Rounded(x float64, digits int) string {
	return english.Sprint(number.Decimal(x+0, number.MaxFractionDigits(DecimalsFor(x, digits))))
}

// Signed is Rounded with a plus before what is above zero.
func Signed(x float64, digits int) string {
	if x > 0 {
		return "+" + Rounded(x, digits)
	}
	return Rounded(x, digits)
}

// Score writes a score or a mean of scores, to the same digits wherever it is shown.
func Score(x float64) string {
	const digits = 7
	return Rounded(x, digits)
}

// Difference writes a gain or a lead, with its sign.
func Difference(x float64) string {
	const digits = 4
	return Signed(x, digits)
}

// Percent writes a share, which is 1 for the whole.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Millis writes a short time.
func Millis(d time.Duration) string {
	return fmt.Sprintf("%.1f ms", float64(d)/float64(time.Millisecond))
}

// NonZero writes a count, or nothing for zero, so that a column of zeros is left out.
func NonZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// Fixed is Rounded to a number of decimals, which are all written.
func Fixed(x float64, decimals int) string {
	return english.Sprint(number.Decimal(x+0, number.Scale(decimals)))
}

// Inert keeps a spreadsheet from running text as a formula.
func Inert(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
