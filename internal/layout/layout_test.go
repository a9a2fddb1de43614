package layout

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestColumnsAlignByTheirWidthOnAScreen(t *testing.T) {
	rows := Table{{"<name", "unused", "score"}}
	rows.Add("焼き鈍し", "", "5")
	rows.Add("a", "", "1234567")
	var text strings.Builder
	rows.Print(&text)
	assert.Equal(t, "name        score\n焼き鈍し        5\na         1234567\n", text.String())
}

func TestNumbersAreWrittenForPeopleOrExactly(t *testing.T) {
	assert.Equal(t,
		[]string{"0", "1234567.25", "1,234,567", "0.00123", "0", "1,234.50"},
		[]string{Exact(math.Copysign(0, -1)), Exact(1234567.25), Rounded(1234567.25, 3), Rounded(0.0012345, 3), Rounded(0, 3), Fixed(1234.5, 2)})
}
