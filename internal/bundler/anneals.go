package bundler

import (
	"context"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"hash/crc32"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/solver/trace"
)

// Tuned temperatures must outlive edits, so they go by an anneal's search and type of state, and not by its line.
// Places that share both are numbered in the order of the source, which a running program cannot know.

// peersField is the setting that says among which places an anneal was numbered when it was tuned.
const peersField = "peers"

// anneal is a call of a search that may be given tuned temperatures, and has no name of its own.
type anneal struct {
	file *file
	call *ast.CallExpr
	// site is its file and line. state is empty for a type parameter.
	site, search, state string
	// function is the one that makes the call, and peers has that of each place that it is numbered among, from 1.
	function string
	peers    []string
	number   int
}

// Anneals lists those of a program, in the order of its source.
type Anneals []anneal

// annealingSearch returns the search of which a function is a form, if that anneals.
func annealingSearch(function string) (search string, anneals bool) {
	search = strings.TrimSuffix(strings.TrimSuffix(function, "Trial"), "Mixed")
	return search, search == "Anneal" || search == "Race" || search == "Genetic"
}

// FindAnneals lists the anneals of a build, or none if they cannot share a name or the source has a fault.
func FindAnneals(ctx context.Context, listing gotool.Listing) Anneals {
	if !hasSearches(listing) || !mayRepeatASearch(listing) {
		return nil
	}
	p, err := loadHere(ctx, listing)
	if err != nil {
		return nil
	}
	return p.findAnneals()
}

// mayRepeatASearch spares most programs the time that loading their types takes.
func mayRepeatASearch(listing gotool.Listing) bool {
	mentions := map[string]int{}
	for pkg := range packages.Postorder(listing.Roots) {
		if pkg.Imports[heuristicsPath] == nil {
			continue
		}
		for _, path := range pkg.GoFiles {
			syntax, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				return false
			}
			for node := range ast.Preorder(syntax) {
				if name, ok := node.(*ast.Ident); ok {
					if search, anneals := annealingSearch(name.Name); anneals {
						mentions[search]++
					}
				}
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(mentions)), func(count int) bool { return count > 1 })
}

func (p *program) findAnneals() (all Anneals) {
	for _, f := range p.files {
		function := ""
		for node := range ast.Preorder(f.syntax) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				function = node.Name.Name
			case *ast.CallExpr:
				if a, is := p.annealAt(f, node); is {
					a.function = function
					all = append(all, a)
				}
			}
		}
	}
	for i := range all {
		a := &all[i]
		for j, b := range all {
			if a.search == b.search && (a.state == b.state || a.state == "" || b.state == "") {
				a.peers = append(a.peers, b.function)
			}
			if j == i {
				a.number = len(a.peers)
			}
		}
	}
	return all
}

func (p *program) annealAt(f *file, call *ast.CallExpr) (a anneal, is bool) {
	const runStateAndOptions = 3
	function, inLibrary := strings.CutPrefix(f.calleeName(call), heuristicsPath+".")
	search, anneals := annealingSearch(function)
	if !inLibrary || !anneals || len(call.Args) != runStateAndOptions || f.needsNoNumber(call.Args[2]) {
		return a, false
	}
	at := p.fset.Position(call.Lparen)
	a = anneal{file: f, call: call, site: fmt.Sprint(filepath.Base(at.Filename), ":", at.Line), search: search}
	state := types.Unalias(f.info().TypeOf(call.Args[1]))
	if pointer, ok := state.(*types.Pointer); ok {
		state = types.Unalias(pointer.Elem())
	}
	if named, ok := state.(*types.Named); ok {
		a.state = named.Obj().Name()
	}
	return a, true
}

// needsNoNumber reports whether a search's options plainly hold a name or a temperature.
func (f *file) needsNoNumber(options ast.Expr) bool {
	literal, ok := ast.Unparen(options).(*ast.CompositeLit)
	return ok && slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		field, keyed := element.(*ast.KeyValueExpr)
		if !keyed {
			return false
		}
		key, value := nameOf(field.Key).Name, f.info().Types[field.Value].Value
		switch {
		case value == nil:
			return false
		case key == "Name":
			return constant.StringVal(value) != ""
		default:
			return (key == "StartTemp" || key == "EndTemp") && constant.Sign(value) != 0
		}
	})
}

// name is empty where only the running program knows it.
func (a anneal) name() string {
	switch {
	case a.state == "" && a.number == 1:
		return ""
	case a.state == "":
		return fmt.Sprint(a.search, "-", a.number)
	case a.number == 1:
		return a.search + "-" + a.state
	default:
		return fmt.Sprint(a.search, "-", a.state, "-", a.number)
	}
}

// Numbered returns what a trace.Request tells a solver of its anneals.
func (all Anneals) Numbered() (names []string) {
	for _, a := range all {
		if a.number > 1 {
			names = append(names, a.site+"="+a.name())
		}
	}
	return names
}

// PeersSetting returns the setting by which Sift will know that an anneal's temperatures are still its own.
func (all Anneals) PeersSetting(name string) string {
	peers := 1
	for _, a := range all {
		if a.name() == name || a.name() == "" && strings.HasPrefix(name, a.search+"-") {
			peers = peersCode(a.peers)
		}
	}
	return fmt.Sprint(trace.TunedName(name, peersField), "=", peers)
}

// peersCode is the count of peers that share a function. For others it is a hash of their functions' order, since a setting must be a number.
func peersCode(functions []string) int {
	const leastHash, hashes = 1000, 9000
	if len(slices.Compact(slices.Clone(functions))) == 1 {
		return len(functions)
	}
	return leastHash + int(crc32.ChecksumIEEE([]byte(strings.Join(functions, " ")))%hashes)
}

// Sift takes out of some settings the temperatures of each anneal whose peers have come, gone or moved since its tuning, as its
// number may now be another's. It returns the rest, and the names of those anneals.
func (all Anneals) Sift(set []string) (kept, outdated []string) {
	for _, assignment := range set {
		name, _, _ := strings.Cut(assignment, "=")
		anneal, field, ok := trace.CutTunedName(name)
		if ok && field == peersField && assignment != all.PeersSetting(anneal) && !all.hasLostNumber(anneal) {
			outdated = append(outdated, anneal)
		}
	}
	return slices.DeleteFunc(slices.Clone(set), func(assignment string) bool {
		name, _, _ := strings.Cut(assignment, "=")
		anneal, _, ok := trace.CutTunedName(name)
		return ok && slices.Contains(outdated, anneal)
	}), outdated
}

// hasLostNumber holds for a numbered name that no anneal has any more. Its temperatures reach none, and no new tuning would end a warning of them.
func (all Anneals) hasLostNumber(name string) bool {
	_, err := strconv.Atoi(name[strings.LastIndexByte(name, '-')+1:])
	return err == nil && !slices.ContainsFunc(all, func(a anneal) bool { return a.name() == name })
}

// OutdatedWarning tells of the anneals whose temperatures Sift has taken out.
func OutdatedWarning(anneals []string) string {
	return fmt.Sprintf("the tuned temperatures of %s are not used, as an anneal on the same state has been added, removed or moved; "+
		"repeat `yaki tune --params temperatures --apply`, or give each anneal a Name to keep them apart", strings.Join(slices.Sorted(slices.Values(anneals)), " and "))
}

// nameAnneals writes each anneal's name into its call, as a bundle has other lines and may rename a type.
func (p *program) nameAnneals(all Anneals) {
	if len(p.temperatures) == 0 || p.inSolver("namedByDefault") == nil {
		return
	}
	for _, a := range all {
		if run := a.call.Args[0]; a.name() != "" {
			a.file.splice(run.Pos(), run.Pos(), "(")
			a.file.splice(run.End(), run.End(), ").namedByDefault("+strconv.Quote(a.name())+")")
			p.namesAnneals = true
		}
	}
}
