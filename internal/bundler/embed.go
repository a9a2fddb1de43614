package bundler

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var embedPattern = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+")

func isEmbedFS(object types.Object) bool {
	return isPackageLevel(object) && object.Pkg().Path() == "embed" && object.Name() == "FS"
}

// mapFS stands in for embed.FS, which only the compiler can fill. It has the same methods.
func (p *program) mapFS() types.Object { return p.outside[mapFSPath].Scope().Lookup("MapFS") }

// inlineEmbeds gives each go:embed variable its files as a literal.
func (p *program) inlineEmbeds() error {
	for _, u := range p.liveUnits() {
		spec, patterns := u.variable(), u.embedPatterns()
		if len(patterns) == 0 {
			continue
		}
		contents, err := p.embeddedFiles(u, patterns)
		if err != nil {
			return err
		}
		t := u.objects[0].Type()
		if isA[*types.Struct](t) {
			p.addReference(p.mapFS(), u.file, spec.Pos())
		}
		u.file.spliceLater(spec.End(), spec.End(), func() string { return " = " + p.embeddedValue(t, contents) })
	}
	return nil
}

func (p *program) embeddedFiles(u *unit, patterns []string) (map[string][]byte, error) {
	contents := map[string][]byte{}
	for _, file := range u.file.pkg.EmbedFiles {
		name, err := filepath.Rel(filepath.Dir(u.file.path), file)
		name = filepath.ToSlash(name)
		if err != nil || !slices.ContainsFunc(patterns, func(pattern string) bool { return embeds(pattern, name) }) {
			continue
		}
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if len(content) > p.judge.Limit*4 {
			return nil, p.errorAt(u.node.Pos(), "%s has %d bytes, but %s takes %d %s in all", name, len(content), p.judge.Name, p.judge.Limit, p.judge.Unit)
		}
		contents[name], p.embedsData = content, true
	}
	return contents, nil
}

// embeddedValue spells a file system, or else the one file that a string or a slice holds.
func (p *program) embeddedValue(t types.Type, contents map[string][]byte) string {
	var entries strings.Builder
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		text := p.stringOf(contents[name])
		switch {
		case isA[*types.Struct](t):
			fmt.Fprintf(&entries, "%q: {Data: []byte(%s)},\n", name, text)
		case isA[*types.Slice](t):
			return "[]byte(" + text + ")"
		case types.Identical(t, types.Typ[types.String]):
			return text
		default:
			return p.typeText(t) + "(" + text + ")"
		}
	}
	return p.spell(p.mapFS()) + "{\n" + entries.String() + "}"
}

// embedPatterns reads the directives between a variable and what precedes it.
func (u *unit) embedPatterns() (patterns []string) {
	spec := u.variable()
	if spec == nil || len(spec.Values) > 0 {
		return nil
	}
	after := u.file.syntax.Name.End()
	for _, decl := range u.file.syntax.Decls {
		if decl.End() <= spec.Pos() {
			after = decl.End()
		}
	}
	for _, other := range u.decl.(*ast.GenDecl).Specs {
		if other.End() <= spec.Pos() {
			after = other.End()
		}
	}
	for _, group := range u.file.syntax.Comments {
		for _, comment := range group.List {
			text, ok := strings.CutPrefix(comment.Text, "//go:embed")
			if !ok || comment.Pos() < after || comment.Pos() > spec.Pos() {
				continue
			}
			for _, pattern := range embedPattern.FindAllString(text, -1) {
				if unquoted, err := strconv.Unquote(pattern); err == nil {
					pattern = unquoted
				}
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
}

// embeds reports whether a pattern takes a file: by name, or through a folder,
// in which case hidden files need the prefix "all:".
func embeds(pattern, name string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; name != "."; name = path.Dir(name) {
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
		if first := path.Base(name)[0]; !all && (first == '.' || first == '_') {
			break
		}
	}
	return false
}
