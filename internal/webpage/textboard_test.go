package webpage

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/browsertest"
)

func TestAGamesOwnBoardHasColouredPiecesAndAMarkForTheLastMove(t *testing.T) {
	empty := fstest.MapFS{"assets/page.html": {Data: []byte("<main></main>")}, "assets/page.css": {}, "assets/page.js": {}}
	html, err := Render(Page{Assets: empty, Boards: true}, 0)
	require.NoError(t, err)
	page := browsertest.Show(t, html)
	for _, c := range []struct {
		before, after          string
		pieces, colours, marks int
	}{
		{"...\n0..\n", "...\n01.\n", 2, 2, 1},
		{"  a b c\n1 X . .\n2 . . .\nO to move\n", "  a b c\n1 X . .\n2 . O .\nX to move\n", 2, 2, 1},
		{"b.b\n...\nw.W\n", "..b\n.b.\nw.W\n", 4, 2, 2},
		{"4 4 4\n4 4 4\n", "0 5 5\n4 4 4\n", 0, 0, 3},
		{"", "♞.\n.♝\n", 2, 2, 0},
		{"", "rbk\n...\nRBK\n", 6, 2, 0},
		{"", "rk.\n...\nRK.\n", 4, 2, 0},
		{"", "3 . 0 1\n2 . . .\n1 1 . 0\n", 4, 2, 0},
		{"", "", 0, 0, 0},
	} {
		page.Eval(fmt.Sprintf(`window.drawn = board(%q, "text", %q), window.pieces = [...drawn.querySelectorAll(".piece")]`, c.after, c.before))
		found := page.Eval(`[pieces.length, new Set(pieces.map((piece) => piece.getAttribute("fill"))).size, drawn.querySelectorAll(".changed").length]`)
		assert.Equal(t, fmt.Sprintf("%d,%d,%d", c.pieces, c.colours, c.marks), found, c.after)
	}
}
