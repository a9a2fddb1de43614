package arena

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/tree"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/scaffold"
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

func TestTheTreePageTakesKeysAndCanBeBrowsedAtItsEnd(t *testing.T) {
	drawing, err := DrawTree(noughts, TreeOptions{Depth: 4, Order: "alphabeta"})
	require.NoError(t, err)
	page := browsertest.Show(t, drawing.Page)
	page.Eval(`byId("mode").focus()`)
	page.Type(kb.ArrowRight)
	assert.Equal(t, "score-alphabeta,1", page.Eval(`[byId("mode").value, frame]`))
	page.Type(kb.End)
	assert.Regexp(t, `with [1-9][\d,]* moves cut`, page.Eval(`byId("status").textContent`))
	page.Eval(`document.querySelectorAll(".node")[2].onclick()`)
	assert.Equal(t, "true,2", page.Eval(`[frame == f.length - 1, looked]`))
}

func servePlay(t *testing.T, start games.Start, options PlayOptions) (http.Handler, string) {
	handler, err := Play(start, options)
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		assert.NoError(t, handler.(io.Closer).Close())
	})
	return handler, server.URL
}

func TestAGameOutlivesAReloadAndAPassStaysShown(t *testing.T) {
	_, address := servePlay(t, discs, PlayOptions{MoveTime: time.Millisecond})
	// Black has no move after these.
	page := browsertest.Open(t, address+"#moves=19.18.17.9.37.16.0.2&opponent=&hints=false")
	for range 2 {
		page.Await(`byId("status").textContent.includes("Black had to pass. White to move.")`)
		page.Reload()
	}
	page.Await(`document.querySelector(".legal") != null`)
	// Hints must leave the squares in place, or a press that has begun is lost.
	assert.Equal(t, "true", page.Eval(`((square) => (showHints(state.legal), square.isConnected))(document.querySelector(".legal"))`))
	page.Eval(`document.querySelector(".legal").focus()`)
	page.Type(" ")
	page.Await(`state.moves.length >= 10`)
}

func TestAHungOpponentHoldsUpNoOther(t *testing.T) {
	if _, err := exec.LookPath("sleep"); err != nil {
		t.Skip("there is no sleep")
	}
	_, address := servePlay(t, discs, PlayOptions{Opponents: []string{"gtp:sleep 1000", "random"}})
	page := browsertest.Open(t, address+"#human=1&hints=false")
	page.Await(`byId("status").textContent.includes("thinking")`)
	page.Eval(`byId("opponent").value = "random", byId("opponent").onchange()`)
	page.Await(`state.moves.length == 1`)
}

func TestSavedTreeDrawsTheSamePage(t *testing.T) {
	for _, merge := range []string{"none", "symmetric"} {
		drawing, err := DrawTree(games.Start{Game: "othello", Position: "f5"}, TreeOptions{Depth: 5, Merge: merge})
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
	handler, address := servePlay(t, noughts, PlayOptions{})
	page := browsertest.Open(t, address)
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

func TestAMergedTreeCountsAsTheCommandDoesAndShowsItsCutsOnAPhone(t *testing.T) {
	drawing, err := DrawTree(noughts, TreeOptions{Depth: 4, Merge: "equal", Order: "alphabeta"})
	require.NoError(t, err)
	page := browsertest.Show(t, drawing.Page)
	page.Narrow()
	assert.Equal(t, strconv.Itoa(drawing.Nodes), page.Eval(`treeSize()`))
	page.Eval(`goTo(f.cut.find((frame) => frame !== NEVER))`)
	assert.Equal(t, "true", page.Eval(`((cuts) => cuts.length > 0 && cuts.every((box) => box.left >= 0 && box.right <= 400))(
		[...document.querySelectorAll(".node.cut")].map((node) => node.getBoundingClientRect()))`))
}

func TestAlphaBetaOnAMergedTreeMeetsAgainOnlyWhatItHasEntered(t *testing.T) {
	for _, merge := range []string{"equal", "symmetric"} {
		drawing, err := DrawTree(noughts, TreeOptions{Merge: merge, Order: "alphabeta"})
		require.NoError(t, err)
		page := browsertest.Show(t, drawing.Page)
		page.Eval(`window.entered = new Set(), window.wrong = 0, f.frames.subarray(0, f.length).forEach((step) => {
			const n = step >> 2, at = f.position[n];
			if ((step & 3) === SCORE) wrong += f.bound[n] ? f.bound[n] * (data.values[at] - f.value[n]) < 0 : data.values[at] !== f.value[n];
			if ((step & 3) !== ENTER) return;
			wrong += Boolean(f.repeated[n] || f.again[n]) !== entered.has(at);
			entered.add(at);
		})`)
		assert.Equal(t, "0,true,true", page.Eval(`[wrong, f.repeated.includes(1), f.again.includes(1)]`))
		assert.Less(t, page.Number(`entered.size`), float64(drawing.Nodes))
		assert.Contains(t, page.Eval(`goTo(f.length), byId("status").textContent`), "Finished: "+page.Eval(`number(entered.size)`)+" of ")
	}
}

func TestAFoldersGameIsPlayedAsItIsDrawn(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: "game"}))
	_, address := servePlay(t, games.Start{Game: dir}, PlayOptions{})
	page := browsertest.Open(t, address+"#opponent=")
	page.Await(`byId("status").textContent == "Player 0 to move."`)
	assert.Equal(t, "0123456", page.Eval(`byId("choices").textContent`))
	const click = `document.querySelector(".legal").dispatchEvent(new MouseEvent("click", {detail: %d}))`
	page.Eval(fmt.Sprintf(click, 1))
	page.Await(`state.moves.length == 1`)
	assert.Equal(t, "1,1", page.Eval(`[".piece", ".changed"].map((part) => document.querySelectorAll(part).length)`))
	assert.Equal(t, "true", page.Eval(`((before) => (`+fmt.Sprintf(click, 2)+`, pending === before))(pending)`))
	page.Eval(`byId("restart").click()`)
	page.Await(`state.moves.length == 0`)
	page.Eval(`byId("undo").click()`)
	page.Await(`byId("moves").textContent == "0"`)
}
