package tables

import (
	"slices"
	"strings"
)

// style is how a format writes text and sets it out.
type style struct {
	escape, emphasise func(text string) string
	frame             func(sheet) string
	// hasTotals adds lines for the whole set. A terminal has the ranking for that.
	hasTotals bool
}

func (s style) escapeAll(cells ...string) []string {
	for i, cell := range cells {
		cells[i] = s.escape(cell)
	}
	return cells
}

var styles = map[Format]style{
	Text:     {escape: unchanged, emphasise: unchanged, frame: textFrame},
	Markdown: {escape: markdownEscapes.Replace, emphasise: between("**", "**"), frame: markdownFrame, hasTotals: true},
	LaTeX:    {escape: latexEscape, emphasise: between(`\textbf{`, "}"), frame: latexFrame, hasTotals: true},
}

func unchanged(text string) string { return text }

func between(before, after string) func(string) string {
	return func(text string) string { return before + text + after }
}

func textFrame(s sheet) string {
	var text strings.Builder
	s.Print(&text)
	for _, note := range s.notes {
		text.WriteString(note + "\n")
	}
	return text.String()
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`, "<", "&lt;", "&", "&amp;",
)

func markdownFrame(s sheet) string {
	rows := s.Aligned()
	var rule []string
	for column, heading := range rows[0] {
		dashes := strings.Repeat("-", len(heading)-1)
		if _, isText := s.Heading(column); isText {
			rule = append(rule, ":"+dashes)
		} else {
			rule = append(rule, dashes+":")
		}
	}
	var text strings.Builder
	for _, cells := range slices.Insert(rows, 1, rule) {
		text.WriteString("| " + strings.Join(cells, " | ") + " |\n")
	}
	if len(s.notes) > 0 {
		text.WriteString("\n" + strings.Join(s.notes, "\n") + "\n")
	}
	return text.String()
}

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`, "[", "{[}", "*", "{*}",
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
)

func latexEscape(text string) string {
	if text == none {
		return "--"
	}
	return latexEscapes.Replace(text)
}

// latexFrame needs no package.
func latexFrame(s sheet) string {
	var columns, text strings.Builder
	for column := range s.Table[0] {
		if _, isText := s.Heading(column); isText {
			columns.WriteString("l")
		} else {
			columns.WriteString("r")
		}
	}
	text.WriteString(`\begin{tabular}{` + columns.String() + "}\n")
	for i, cells := range s.Aligned() {
		if _, beginsGroup := slices.BinarySearch(s.groups, i); i == 0 || beginsGroup {
			text.WriteString("\\hline\n")
		}
		text.WriteString(strings.Join(cells, " & ") + " \\\\\n")
	}
	text.WriteString("\\hline\n\\end{tabular}\n")
	for _, note := range s.notes {
		text.WriteString("% " + note + "\n")
	}
	return text.String()
}
