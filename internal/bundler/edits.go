package bundler

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/version"
)

// edit replaces a range of a file. Its text is asked for late, once all names
// are settled. An edit that starts inside an earlier one is void.
type edit struct {
	from, to token.Pos
	text     func() string
}

func (f *file) spliceLater(from, to token.Pos, text func() string) {
	f.edits = append(f.edits, edit{from: from, to: to, text: text})
}

func (f *file) splice(from, to token.Pos, text string) {
	f.spliceLater(from, to, func() string { return text })
}

// replace also keeps later steps from looking into the node.
func (f *file) replace(node ast.Node, text string) {
	f.replaceLater(node, func() string { return text })
}

func (f *file) replaceLater(node ast.Node, text func() string) {
	f.spliceLater(node.Pos(), node.End(), text)
	if f.gone == nil {
		f.gone = map[ast.Node]bool{}
	}
	f.gone[node] = true
}

func (f *file) replaced(node ast.Node) bool { return f.gone[node] }

// remove deletes a range, and its lines if nothing else is on them.
func (f *file) remove(from, to token.Pos) {
	from, to = f.wholeLines(from, to)
	f.splice(from, to, "")
}

func (f *file) offset(pos token.Pos) int { return int(pos - f.syntax.FileStart) }

func (f *file) wholeLines(from, to token.Pos) (token.Pos, token.Pos) {
	before := bytes.TrimRight(f.text[:f.offset(from)], " \t")
	after := bytes.TrimLeft(f.text[f.offset(to):], " \t\r")
	if bytes.HasSuffix(before, []byte("\n")) && bytes.HasPrefix(after, []byte("\n")) {
		return f.syntax.FileStart + token.Pos(len(before)), f.syntax.FileStart + token.Pos(len(f.text)-len(after)+1)
	}
	return from, to
}

func (f *file) trimSpace(from, to token.Pos) (token.Pos, token.Pos) {
	text := f.text[f.offset(from):f.offset(to)]
	from += token.Pos(len(text) - len(bytes.TrimLeft(text, " \t\r\n")))
	return from, from + token.Pos(len(bytes.TrimSpace(text)))
}

// commentEdits drops the comments that are not wanted. Directives for the build
// always go, and those for the compiler always stay.
func (f *file) commentEdits(keep bool) (edits []edit) {
	for _, group := range f.syntax.Comments {
		for _, comment := range group.List {
			text := comment.Text
			forBuild := slices.ContainsFunc([]string{"//go:embed", "//go:build", "//go:generate", "//go:debug", "//go:noescape", "// +build", "//line ", "/*line ", version.OriginMark},
				func(prefix string) bool { return strings.HasPrefix(text, prefix) })
			if !forBuild && (keep || strings.HasPrefix(text, "//go:")) {
				continue
			}
			// The text of a comment lacks its carriage returns, so measure it afresh.
			rest, gap := f.text[f.offset(comment.Pos()):], " "
			length := bytes.Index(rest[2:], []byte("*/")) + 4
			if strings.HasPrefix(text, "//") {
				line, _, _ := bytes.Cut(rest, []byte("\n"))
				length, gap = len(line), ""
			} else if strings.Contains(text, "\n") {
				gap = "\n"
			}
			from, to := f.wholeLines(comment.Pos(), comment.Pos()+token.Pos(length))
			edits = append(edits, edit{from: from, to: to, text: func() string { return gap }})
		}
	}
	return edits
}

// copier copies ranges of one file with its edits made.
type copier struct {
	*file
	sorted []edit
	// lines, if set, makes it say where the text came from, in line directives.
	lines *token.FileSet
}

func newCopier(f *file, extra []edit, lines *token.FileSet) copier {
	sorted := append(slices.Clone(f.edits), extra...)
	slices.SortStableFunc(sorted, func(a, b edit) int {
		// At one place, insertions come first, and then the widest replacement.
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(min(a.to-a.from, 1), min(b.to-b.from, 1)), cmp.Compare(b.to, a.to))
	})
	return copier{f, sorted, lines}
}

func (c copier) copy(out *bytes.Buffer, from, to token.Pos) {
	c.mark(out, from)
	for _, e := range c.sorted {
		if e.from < from || e.to > to {
			continue
		}
		text := e.text()
		out.Write(c.text[c.offset(from):c.offset(e.from)])
		out.WriteString(text)
		from = e.to
		if strings.Contains(text, "\n") || bytes.Contains(c.text[c.offset(e.from):c.offset(e.to)], []byte("\n")) {
			c.mark(out, from)
		}
	}
	out.Write(c.text[c.offset(from):c.offset(to)])
}

func (c copier) mark(out *bytes.Buffer, pos token.Pos) {
	if c.lines == nil {
		return
	}
	path, line := cmp.Or(c.builtAs, c.path), c.lines.PositionFor(pos, false).Line
	if bytes.HasPrefix(c.text[c.offset(pos):], []byte("//go:")) { // which must begin its line
		fmt.Fprintf(out, "/*line %s:%d*/\n", path, max(1, line-1))
	} else {
		fmt.Fprintf(out, "/*line %s:%d*/", path, line)
	}
}
