package bundler

import (
	_ "embed"
	"go/ast"
	"go/parser"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A judge with an old Go lacks parts of the standard library. The bundle borrows those from the installed Go's
// source, and leaves all that the judge has to the import.

// everydayGo is the version up to which the standard library is borrowed.
const everydayGo = "go1.25"

// lenders are the packages whose additions can stand alone, and those that they are built on.
var lenders = []string{
	"bytes", "cmp", "encoding/binary", "iter", "maps", "math/rand/v2", "slices", "sort", "strconv", "strings", "sync", "sync/atomic",
	"time", "unicode/utf16", "unicode/utf8", "internal/byteorder", "internal/chacha8rand", "internal/goarch", "internal/stringslite",
}

//go:embed standin/standin.go
var standInSource []byte

var standInImports = []string{"errors", "fmt", "hash/maphash", "reflect", "sync", "time"}

// standIns names what package standin has in place of a function, or of a type that lacks a method.
var standIns = map[string]string{
	"maps.Clone": "CloneMap", "iter.Pull": "Pull", "iter.Pull2": "Pull2", "math/rand/v2.runtime_rand": "RandomBits",
	"fmt.Append": "Append", "fmt.Appendf": "Appendf", "fmt.Appendln": "Appendln", "errors.Join": "JoinErrors", "reflect.TypeFor": "TypeFor",
	"time.Duration": "Duration", "time.Time": "Time", "sync.WaitGroup": "WaitGroup",
	"encoding/binary.littleEndian": "LittleEndianOrder", "encoding/binary.bigEndian": "BigEndianOrder",
}

// borrowing is what a program knows of the judge's standard library.
type borrowing struct {
	// tooNew holds what the judge lacks, among the exported names of the lenders and those with stand-ins.
	tooNew  map[types.Object]bool
	standIn *packages.Package
}

func (t target) borrows() bool { return !t.measuring && version.Compare(t.judge.Go, everydayGo) < 0 }

func (t target) borrowsFrom(path string) bool { return t.borrows() && slices.Contains(lenders, path) }

// isBorrowed holds for the lenders and the stand-ins, none of which acts before it is called.
func (p *program) isBorrowed(pkg *packages.Package) bool {
	return pkg == p.standIn || p.borrowsFrom(pkg.PkgPath)
}

// judgeHas reports whether an object of a lender is left to the judge's own library.
func (p *program) judgeHas(object types.Object) bool {
	path := object.Pkg().Path()
	if !p.borrowsFrom(path) || strings.HasPrefix(path, "internal/") {
		return false
	}
	if owner := ownerOf(object); owner != nil {
		return p.judgeHas(owner)
	}
	return object.Exported() && !p.tooNew[object]
}

// ownerOf returns the type that a method is declared on, or nil.
func ownerOf(object types.Object) types.Object {
	method, ok := object.(*types.Func)
	if !ok || method.Signature().Recv() == nil {
		return nil
	}
	receiver := method.Signature().Recv().Type()
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = pointer.Elem()
	}
	if named, ok := types.Unalias(receiver).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// standInFor returns what the bundle has in place of a function or method, or nil.
func (p *program) standInFor(object types.Object) types.Object {
	function, ok := object.(*types.Func)
	if !ok || p.standIn == nil || function.Exported() && !p.tooNew[function] {
		return nil
	}
	if function.FullName() == "internal/chacha8rand.block" { // which is assembly
		return function.Pkg().Scope().Lookup("block_generic")
	}
	owner := ownerOf(function)
	if owner == nil {
		return p.standIn.Types.Scope().Lookup(standIns[function.FullName()])
	}
	host := p.standIn.Types.Scope().Lookup(standIns[owner.Type().String()])
	if host == nil {
		return nil
	}
	method, _, _ := types.LookupFieldOrMethod(host.Type(), true, p.standIn.Types, function.Name())
	return method
}

// prepareBorrowing learns what the judge lacks, and adds the stand-ins to the program.
func (p *program) prepareBorrowing() error {
	var candidates []types.Object
	for _, path := range slices.Concat(lenders, standInImports) {
		if pkg := p.outside[path]; pkg != nil {
			candidates = append(candidates, declaredIn(pkg)...)
		}
	}
	p.tooNew = map[types.Object]bool{}
	for object := range newerThan(p.judge.Go, candidates) {
		p.tooNew[object] = true
	}
	const path = "standin.go"
	syntax, err := parser.ParseFile(p.fset, path, standInSource, parser.ParseComments)
	if err != nil {
		return err
	}
	pkg := &packages.Package{Name: "standin", PkgPath: "standin", Syntax: []*ast.File{syntax}, TypesInfo: newInfo()}
	if pkg.Types, err = (&types.Config{Importer: p}).Check(pkg.PkgPath, p.fset, pkg.Syntax, pkg.TypesInfo); err != nil {
		return err
	}
	p.standIn, p.inside[pkg.Types] = pkg, pkg
	p.packages = slices.Insert(p.packages, 0, pkg)
	p.files = append(p.files, &file{pkg: pkg, syntax: syntax, path: path, text: standInSource})
	return nil
}

// declaredIn lists a package's objects and their methods.
func declaredIn(pkg *types.Package) (objects []types.Object) {
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		objects = append(objects, object)
		if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
			for method := range named.Methods() {
				objects = append(objects, method)
			}
		}
	}
	return objects
}

// licenceOf returns the comment at the head of a lender's file.
func licenceOf(f *file) string {
	if len(f.syntax.Comments) == 0 || !strings.Contains(f.syntax.Comments[0].Text(), "Copyright") {
		return ""
	}
	var text strings.Builder
	for _, comment := range f.syntax.Comments[0].List {
		text.WriteString(comment.Text + "\n")
	}
	return text.String()
}
