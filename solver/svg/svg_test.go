package svg_test

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/svg"
)

func TestTextStaysText(t *testing.T) {
	const hostile = `"/><script>&`
	var text bytes.Buffer
	out := bufio.NewWriter(&text)
	picture := svg.Begin(out, 10, 10)
	picture.Rect(0, 0, 1, 1, hostile)
	picture.Circle(1, 1, 1, hostile)
	picture.Line(0, 0, 1, 1, hostile)
	picture.Text(5, 5, 1, hostile)
	picture.End()
	require.NoError(t, out.Flush())
	var parsed struct {
		Text   string   `xml:"text"`
		Script []string `xml:"script"`
	}
	require.NoError(t, xml.Unmarshal(text.Bytes(), &parsed))
	require.Equal(t, hostile, parsed.Text)
	require.Empty(t, parsed.Script)
}

func Example() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	picture := svg.Begin(out, 2, 1)
	picture.Rect(1, 0, 1, 1, svg.Heat(1))
	picture.End()
	// Output: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="white"/><rect x="1" y="0" width="1" height="1" fill="hsl(0,75%,55%)"/></svg>
}
