// Package browsertest drives pages in Chromium, for tests.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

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
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.WindowSize(1200, 800),
		chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(patience))
	limited, giveUp := context.WithTimeout(t.Context(), patience)
	t.Cleanup(giveUp)
	allocator, stop := chromedp.NewExecAllocator(limited, options...)
	t.Cleanup(stop)
	tab, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	b := &Browser{t, tab, address}
	b.Reload()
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
	number := func(expression string) float64 {
		value, err := strconv.ParseFloat(b.Eval(expression), 64)
		require.NoError(b.t, err)
		return value
	}
	require.NoError(b.t, chromedp.Do(b.tab, chromedp.MouseClickXY(number(x), number(y))))
}

// Await waits until an expression is true.
func (b *Browser) Await(condition string) {
	b.t.Helper()
	for b.Eval(condition) != "true" { // Eval fails the test once patience is spent
		time.Sleep(10 * time.Millisecond)
	}
}

// Narrow makes the window as wide as a phone's, and loads the page anew.
func (b *Browser) Narrow() {
	require.NoError(b.t, chromedp.Do(b.tab, chromedp.EmulateViewport(400, 800)))
	b.Reload()
}
