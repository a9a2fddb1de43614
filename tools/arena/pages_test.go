package arena

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/tree"
	"github.com/yaki/yaki/internal/browsertest"
)

func TestTreePage(t *testing.T) {
	drawing, err := DrawTree(noughts, TreeOptions{})
	require.NoError(t, err)
	assert.Less(t, len(drawing.Page), 2_000_000)
	page := browsertest.Show(t, drawing.Page)
	set := func(id, value string) {
		page.Eval(fmt.Sprintf(`(byId(%q).value = %q, byId(%[1]q).dispatchEvent(new Event("change")))`, id, value))
	}
	const disabled = `[byId("back").disabled, byId("forward").disabled]`
	assert.Equal(t, "true,false", page.Eval(disabled))
	assert.Equal(t, "9", page.Eval(`document.querySelectorAll(".node.unreached").length`))
	set("frame", "99999999")
	assert.Equal(t, "false,true,1649836", page.Eval(disabled+`+","+byId("slider").value`))
	assert.Equal(t, "rgb(255, 0, 0)", page.Eval(`getComputedStyle(document.querySelector(".current .outline")).stroke`))
	page.Eval(`dispatchEvent(new KeyboardEvent("keydown", {key: "Home"})) && byId("play").click()`)
	page.Await(`frame > 0`)

	// The page's frames are the library's.
	var built tree.Tree
	require.NoError(t, built.UnmarshalBinary(drawing.File))
	for order, mode := range []string{"depth", "breadth", "alphabeta"} {
		sum := 0
		_, err := built.Score(tree.Order(order), func(n int, step tree.Step) { sum = (sum*31 + 3*built.Children(n) + int(step)) % 1000003 })
		require.NoError(t, err)
		set("mode", "score-"+mode)
		assert.Equal(t, strconv.Itoa(sum), page.Eval(`f.frames.subarray(0, f.length).reduce((sum, x) => (sum * 31 + 3 * f.count[x >> 2] + (x & 3)) % 1000003, 0)`), mode)
	}
	set("frame", page.Eval(`f.cut.find((frame) => frame !== NEVER)`))
	assert.NotEqual(t, "0", page.Eval(`document.querySelectorAll(".node.cut").length`))
	set("frame", "20000")
	assert.Equal(t, "true", page.Eval(`((a, b) => a.top >= b.top && a.bottom <= b.bottom && a.left >= b.left && a.right <= b.right)(
		document.querySelector(".current").getBoundingClientRect(), byId("view").getBoundingClientRect())`))
}

func TestSavedTreeDrawsTheSamePage(t *testing.T) {
	for _, merge := range []string{"none", "symmetric"} {
		drawing, err := DrawTree(Start{Game: reversi, Position: "f5"}, TreeOptions{Depth: 5, Merge: merge})
		require.NoError(t, err)
		again, err := DrawTree(discs, TreeOptions{Load: saved(t, drawing.File)})
		require.NoError(t, err)
		assert.Equal(t, drawing, again)
		_, err = DrawTree(noughts, TreeOptions{Load: saved(t, drawing.File)})
		require.ErrorContains(t, err, "not a tree of tictactoe")
	}
}

func BenchmarkTreePageJump(b *testing.B) {
	drawing, err := DrawTree(noughts, TreeOptions{})
	require.NoError(b, err)
	slowest, err := strconv.ParseFloat(browsertest.Show(b, drawing.Page).Eval(`Math.max(...Array.from({length: 300}, () => {
		const began = performance.now();
		show(Math.random() * f.length);
		byId("view").getBBox();
		return performance.now() - began;
	}))`), 64)
	require.NoError(b, err)
	b.ReportMetric(slowest, "ms-slowest")
	b.ReportMetric(float64(len(drawing.Page))/1e6, "MB")
}

func TestPlayPage(t *testing.T) {
	handler, err := Play(noughts, PlayOptions{})
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	defer server.Close()
	page := browsertest.Open(t, server.URL)
	const legal = `document.querySelectorAll(".legal").length`
	page.Await(legal + ` == 9 && byId("undo").disabled`)
	page.Eval(`byId("a1").dispatchEvent(new Event("click"))`)
	page.Await(legal + ` == 7`)
	assert.Equal(t, "a1 b2", page.Eval(`byId("moves").textContent`))
	page.Eval(`byId("hints").click()`)
	page.Await(`byId("c3")?.textContent == "draw"`)
	page.Eval(`byId("undo").click()`)
	page.Await(legal + ` == 9`)

	status := func(host, site, body string) int {
		r, w := httptest.NewRequest(http.MethodPost, "http://"+host+"/position", strings.NewReader(body)), httptest.NewRecorder()
		r.Header.Set("Sec-Fetch-Site", site)
		handler.ServeHTTP(w, r)
		return w.Code
	}
	assert.Equal(t, http.StatusOK, status("localhost:1", "same-origin", `{"moves":[0]}`))
	assert.Equal(t, http.StatusBadRequest, status("localhost:1", "same-origin", `{"moves":[0,0]}`))
	assert.Equal(t, http.StatusBadRequest, status("localhost:1", "same-origin", `{"opponent":"gtp:sh"}`))
	assert.Equal(t, http.StatusForbidden, status("localhost:1", "cross-site", `{}`))
	assert.Equal(t, http.StatusForbidden, status("rebound.test", "same-origin", `{}`))
}
