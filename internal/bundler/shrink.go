package bundler

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
)

// fit returns the most readable form that is within the judge's limit.
func (p *program) fit() (result Result, err error) {
	for _, shrunk := range []string{"", "comments", "comments and long names"} {
		result.Shrunk = shrunk
		result.Source, err = p.write(shrunk)
		if err == nil && p.judge.Size(result.Source) > p.judge.Limit && p.embedsData && p.unpackName == "" {
			p.unpackName = p.fresh("unpackEmbedded")
			result.Source, err = p.write(shrunk)
		}
		if err != nil || p.judge.Size(result.Source) <= p.judge.Limit {
			return result, err
		}
	}
	size := func(u *unit) int {
		if generic, _ := genericOf(u); p.isCopied(generic) {
			return 0 // the plain bundle is tried next, and measured
		}
		var text bytes.Buffer
		newCopier(u.file, nil, nil).copy(&text, u.node.Pos(), u.node.End())
		return p.judge.Size(text.Bytes())
	}
	largest := slices.MaxFunc(p.liveUnits(), func(a, b *unit) int { return cmp.Compare(size(a), size(b)) })
	return Result{}, p.errorAt(largest.node.Pos(), "the bundle has %d %s without comments or long names, but %s takes %d; this is its largest part, with %d",
		p.judge.Size(result.Source), p.judge.Unit, p.judge.Name, p.judge.Limit, size(largest))
}

func (p *program) write(without string) (text []byte, err error) {
	if text, _, err = p.lowered(style{comments: without == ""}); err != nil {
		return nil, err
	}
	if without == "comments and long names" {
		if text, err = p.shortenNames(text); err != nil {
			return nil, err
		}
	}
	return format.Source(text)
}

// shortenNames renames functions, variables and constants, the most used to the
// shortest. Types, fields and methods keep their names, which reflection shows.
func (p *program) shortenNames(source []byte) ([]byte, error) {
	m, faults := p.parseMerged(source)
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	// Objects are told apart by position, as a type switch makes several for one name.
	switchNames := map[token.Pos]bool{}
	for _, object := range m.info.Implicits {
		if _, ok := object.(*types.Var); ok {
			switchNames[object.Pos()] = true
		}
	}
	uses, reserved := map[token.Pos][]*ast.Ident{}, map[string]bool{}
	var globals []token.Pos
	locals := make([][]token.Pos, len(m.syntax.Decls))
	for i, decl := range m.syntax.Decls {
		for node := range ast.Preorder(decl) {
			name, ok := node.(*ast.Ident)
			if !ok {
				continue
			}
			object, key := cmp.Or(m.info.Uses[name], m.info.Defs[name]), name.Pos()
			if object != nil {
				key = object.Pos()
			}
			if !renameable(object, m.pkg) && (object != nil || !switchNames[key]) || name.Name == "_" {
				reserved[name.Name] = reserved[name.Name] || !isMember(object)
				continue
			}
			uses[key] = append(uses[key], name)
			if len(uses[key]) > 1 {
				continue
			}
			if isPackageLevel(object) {
				globals = append(globals, key)
			} else {
				locals[i] = append(locals[i], key)
			}
		}
	}
	rename := func(keys []token.Pos, next func() string) {
		slices.SortStableFunc(keys, func(a, b token.Pos) int { return len(uses[b]) - len(uses[a]) })
		for _, key := range keys {
			short := next()
			for _, name := range uses[key] {
				name.Name = short
			}
		}
	}
	// Globals start with a capital and locals do not, so neither hides the other.
	rename(globals, shortNames('A', reserved))
	for _, keys := range locals {
		rename(keys, shortNames('a', reserved))
	}
	var out bytes.Buffer
	err := format.Node(&out, m.fset, m.syntax)
	return out.Bytes(), err
}

func renameable(object types.Object, pkg *types.Package) bool {
	switch object.(type) {
	case *types.Var, *types.Const:
		return object.Pkg() == pkg && !isMember(object)
	case *types.Func:
		return object.Pkg() == pkg && !isMember(object) && object.Name() != "main" && object.Name() != "init"
	}
	return false
}

func shortNames(first byte, reserved map[string]bool) func() string {
	const tail = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	count := -1
	return func() string {
		for {
			count++
			name := []byte{first + byte(count%26)}
			for rest := count / 26; rest > 0; rest = (rest - 1) / len(tail) {
				name = append(name, tail[(rest-1)%len(tail)])
			}
			if !reserved[string(name)] && !token.IsKeyword(string(name)) {
				return string(name)
			}
		}
	}
}
