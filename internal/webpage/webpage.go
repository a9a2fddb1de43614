// Package webpage assembles HTML pages that load nothing.
package webpage

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"time"
)

//go:embed assets
var shared embed.FS

// Page names a page's own files, which lie in the folder "assets" of Assets:
// Name with the endings .html for the body, .css and .js.
type Page struct {
	Title  string
	Assets fs.FS
	// Name is "page" if empty.
	Name string
	// Scripts run before the page's own.
	Scripts []string
	// Charts adds uPlot, Boards the drawing of games, and Served lets the page call the server that it came from.
	Charts, Boards, Served bool
}

// Render returns the page. The body is a template over data, and scripts find it
// in a constant of that name.
func Render[T any](page Page, data T) ([]byte, error) {
	var errs []error
	read := func(from fs.FS, names ...string) (text string) {
		for _, name := range names {
			file, err := fs.ReadFile(from, "assets/"+name)
			text, errs = text+string(file)+"\n", append(errs, err)
		}
		return text
	}
	if page.Name == "" {
		page.Name = "page"
	}
	style, script := read(shared, "base.css"), read(shared, "base.js")
	if page.Charts {
		style = read(shared, "uplot/uPlot.min.css") + style
		script = "/*\n" + read(shared, "uplot/LICENSE") + "*/\n" + read(shared, "uplot/uPlot.iife.min.js") + script + read(shared, "charts.js")
	}
	if page.Boards {
		style += read(shared, "viewer.css")
		script += read(shared, "board.js", "textboard.js", "viewer.js")
	}
	style += read(page.Assets, page.Name+".css")
	script += read(page.Assets, page.Scripts...) + read(page.Assets, page.Name+".js")
	frame, err := template.New("").Parse(read(shared, "frame.html"))
	if err == nil {
		_, err = frame.New("body").Parse(read(page.Assets, page.Name+".html"))
	}
	if err = errors.Join(append(errs, err)...); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = frame.Execute(&out, struct {
		Page
		Data   T
		Style  template.CSS
		Script template.JS
	}{page, data, template.CSS(style), template.JS(script)})
	if err != nil {
		return nil, err
	}
	return withData(out.String(), data)
}

// withData puts JSON in the place of the frame's null. The encoder escapes all that could end a script, and
// unlike a template it makes no further copies of what may be many megabytes.
func withData[T any](frame string, data T) ([]byte, error) {
	const declaration = "<script>const data = "
	before, after, _ := strings.Cut(frame, declaration+"null")
	encoded, err := json.Marshal(data)
	return slices.Concat([]byte(before+declaration), encoded, []byte(after)), err
}

// Stamp writes into a page's footer when and how it was made.
func Stamp(page []byte, made time.Time, command string) []byte {
	text := template.HTMLEscapeString("Made on " + made.Format("2 January 2006 at 15:04 MST") + " by: " + command)
	return bytes.Replace(page, []byte("<footer></footer>"), []byte("<footer>"+text+"</footer>"), 1)
}
