// Package browsertest drives pages in Chromium, for tests.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

const patience = 3 * time.Minute

// Browser has one page open.
type Browser struct {
	t       testing.TB
	tab     context.Context
	address string
}

// Show opens a page from a file. It skips the test if there is no Chromium.
func Show(t testing.TB, html []byte) *Browser {
	path := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(path, html, 0o644))
	return Open(t, "file://"+path)
}

// Open opens an address. It skips the test if there is no Chromium.
func Open(t testing.TB, address string) *Browser {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium),
		chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(patience))
	limited, giveUp := context.WithTimeout(t.Context(), patience)
	t.Cleanup(giveUp)
	allocator, stop := chromedp.NewExecAllocator(limited, options...)
	t.Cleanup(stop)
	tab, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	b := &Browser{t, tab, address}
	b.resize(1280, 800)
	return b
}

// Reload loads the page anew.
func (b *Browser) Reload() { require.NoError(b.t, chromedp.Do(b.tab, chromedp.Navigate(b.address))) }

// Eval returns the value of a JavaScript expression as text.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.tab, chromedp.Evaluate[string]("String(("+expression+"))"))
	require.NoError(b.t, err, expression)
	return text
}

// Type presses keys, as a person does.
func (b *Browser) Type(keys string) {
	require.NoError(b.t, chromedp.Do(b.tab, chromedp.KeyEvent(keys)))
}

// Click presses the mouse in the window, at a place that two expressions give.
func (b *Browser) Click(x, y string) {
	require.NoError(b.t, chromedp.Do(b.tab, chromedp.MouseClickXY(b.Number(x), b.Number(y))))
}

// Drag moves the pressed mouse along a level line.
func (b *Browser) Drag(fromX, toX, y string) {
	from, to, height := b.Number(fromX), b.Number(toX), b.Number(y)
	require.NoError(b.t, chromedp.Do(b.tab,
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, from, height),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, from, height, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to, height, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to, height, chromedp.ButtonLeft)))
}

// Number is Eval for an expression whose value is a number.
func (b *Browser) Number(expression string) float64 {
	b.t.Helper()
	value, err := strconv.ParseFloat(b.Eval(expression), 64)
	require.NoError(b.t, err)
	return value
}

// Texts returns the text of each element that a selector finds, with commas between them.
func (b *Browser) Texts(selector string) string {
	b.t.Helper()
	return b.Eval(fmt.Sprintf("[...document.querySelectorAll(%q)].map((node) => node.textContent)", selector))
}

// IsInView reports whether the window shows the whole of the first element that a selector finds.
func (b *Browser) IsInView(selector string) bool {
	b.t.Helper()
	const within = "((box) => box.height > 0 && box.top > -1 && box.left > -1 && box.bottom < innerHeight + 1 && box.right < innerWidth + 1)"
	return b.Eval(fmt.Sprintf("%s(document.querySelector(%q).getBoundingClientRect())", within, selector)) == "true"
}

// Await waits until an expression is true.
func (b *Browser) Await(condition string) {
	b.t.Helper()
	for b.Eval(condition) != "true" { // Eval fails the test once patience is spent
		time.Sleep(10 * time.Millisecond)
	}
}

// Narrow makes the window as wide as a phone's, and loads the page anew.
func (b *Browser) Narrow() { b.resize(400, 800) }

func (b *Browser) resize(width, height int64) {
	require.NoError(b.t, chromedp.Do(b.tab, chromedp.EmulateViewport(width, height)))
	b.Reload()
}
