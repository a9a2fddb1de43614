package snippets

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// forYakiItself matches the names that are exported only because another package of yaki needs them.
var forYakiItself = []string{
	// The protocol between a solver and the tools, the solver's end of it, and the values of parameters.
	`^solver/(trace|recorder|settings)\.`,
	// What `yaki game train` and `yaki game tree` are built on.
	`^heuristics/game/(net|tree)\.`,
	// The wrappers by which a search verifies a state under `yaki check`.
	`^solver/check\.(Wrap\w+|\w+Wrapper|Ability|FairShare|(New)?Features)\b`,
	// The searches' end of what a state lists, and their hook into a journal.
	`^solver\.(Candidate|Candidates\.(Open|Finished|Reset)|Moves\.Take|Replacement)\b`,
	`^solver/undo\.Journal\.BeginMoves$`,
	// What the searches and the tools tell a run.
	`^solver\.Run\.(FoundBy|Glance|Lessons|Pursue|WarnIfTimeIsLeft)$`,
}

// An export is an exported name of the library. A method or a field has its type as its owner.
type export struct{ folder, owner, name string }

func (e export) String() string {
	if e.owner == "" {
		return e.folder + "." + e.name
	}
	return e.folder + "." + e.owner + "." + e.name
}

// A text is the set of words in the code of one page or one example.
type text map[string]bool

// shows asks for the name's type or package too, so that one Len does not stand for all.
// An error's method Error goes without saying.
func (t text) shows(e export) bool {
	if e.owner != "" {
		return t[e.owner] && (t[e.name] || e.name == "Error")
	}
	return t[e.name] && t[path.Base(e.folder)]
}

func TestEveryExportedNameIsInTheManualOrAnExample(t *testing.T) {
	missing := unshown(t, os.DirFS("../.."))
	for _, entry := range forYakiItself {
		before, pattern := len(missing), regexp.MustCompile(entry)
		missing = slices.DeleteFunc(missing, func(e export) bool { return pattern.MatchString(e.String()) })
		assert.Less(t, len(missing), before, "forYakiItself does not need %s", entry)
	}
	for _, e := range missing {
		t.Errorf("%s: document it, show it in an example, or unexport it", e)
	}
}

func TestNamesThatNothingShowsAreFound(t *testing.T) {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"solver/box/box.go": `package box
			const Shown, InProse, InComment, InTest, InExample, ForContributors, hidden = 0, 1, 2, 3, 4, 5, 6
			type Box[T any] struct { Width, Height int }
			func (*Box[T]) Open() {}
			func (*Box[T]) Shut() {}
			type Lid interface { Open() }`,
		"solver/box/box_test.go":     "package box\nvar _ = InTest",
		"solver/box/example_test.go": "package box_test\nvar _ = box.InExample // box.InComment",
		"solver/internal/x/x.go":     "package x\nfunc Internal() {}",
		"docs/boxes.md":              "InProse: `box.Shown` and a `Box` with a `Width`.\n```go\nb.Open()\n```",
		"docs/architecture.md":       "`box.ForContributors`",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	var names []string
	for _, e := range unshown(t, files) {
		names = append(names, strings.TrimPrefix(e.String(), "solver/box."))
	}
	assert.Equal(t, []string{"InProse", "InComment", "InTest", "ForContributors", "Box.Height", "Box.Shut", "Lid", "Lid.Open"}, names)
}

var (
	manualPage  = regexp.MustCompile(`^(README|docs/\w+)\.md$`)
	exampleFile = regexp.MustCompile(`^(examples|tools/scaffold/templates)/.*\.go(\.txt)?$|/example\w*_test\.go$`)
	libraryFile = regexp.MustCompile(`^(solver|heuristics)/.*\.go$`)
	notLibrary  = regexp.MustCompile(`/internal/|/testdata/|_test\.go$`)
	codeInPage  = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	comment     = regexp.MustCompile(`//.*`)
	word        = regexp.MustCompile(`\w+`)
)

// unshown returns the library's exported names that no page and no example shows.
func unshown(t *testing.T, files fs.FS) []export {
	var exports []export
	var texts []text
	require.NoError(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".git":
			return fs.SkipDir
		case manualPage.MatchString(name) && name != "docs/architecture.md":
			texts = append(texts, wordsOf(strings.Join(codeInPage.FindAllString(read(t, files, name), -1), " ")))
		case exampleFile.MatchString(name):
			texts = append(texts, wordsOf(comment.ReplaceAllString(read(t, files, name), "")))
		case libraryFile.MatchString(name) && !notLibrary.MatchString(name):
			file, err := parser.ParseFile(token.NewFileSet(), name, read(t, files, name), parser.SkipObjectResolution)
			require.NoError(t, err)
			exports = append(exports, exportsOf(path.Dir(name), file)...)
		}
		return nil
	}))
	require.NotEmpty(t, exports)
	return slices.DeleteFunc(exports, func(e export) bool {
		return slices.ContainsFunc(texts, func(words text) bool { return words.shows(e) })
	})
}

func read(t *testing.T, files fs.FS, name string) string {
	content, err := fs.ReadFile(files, name)
	require.NoError(t, err)
	return string(content)
}

func wordsOf(code string) text {
	words := text{}
	for _, found := range word.FindAllString(code, -1) {
		words[found] = true
	}
	return words
}

func exportsOf(folder string, file *ast.File) (exports []export) {
	add := func(owner string, names ...*ast.Ident) {
		for _, name := range names {
			if name.IsExported() && (owner == "" || token.IsExported(owner)) {
				exports = append(exports, export{folder, owner, name.Name})
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(receiverOf(node), node.Name)
		case *ast.ValueSpec:
			add("", node.Names...)
		case *ast.TypeSpec:
			add("", node.Name)
			for _, member := range membersOf(node.Type) {
				add(node.Name.Name, member.Names...)
			}
		default:
			return true
		}
		return false
	})
	return exports
}

// receiverOf returns the name of a method's type, and "" for a function.
func receiverOf(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

func membersOf(definition ast.Expr) []*ast.Field {
	switch definition := definition.(type) {
	case *ast.StructType:
		return definition.Fields.List
	case *ast.InterfaceType:
		return definition.Methods.List
	}
	return nil
}
