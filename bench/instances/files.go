// Package instances reads a benchmark set as it is published: its files, their names, and what its table of best
// scores and its solution files say of them.
package instances

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/internal/usage"
)

// A set keeps solutions, notes and scripts beside its instances. They are known by these endings and names.
var (
	companionEndings = []string{
		".tour", ".sol", ".sln", ".soln", ".opt", ".out", ".bks", ".log",
		".md", ".rst", ".tsv", ".html", ".htm", ".svg", ".png", ".pdf", ".tex", ".bib", ".xlsx", ".toml", ".sh", ".py", ".zip",
	}
	companionNames = []string{"readme", "license", "licence", "copying", "notes", "sources", "solutions", "makefile", "best", "optima", "thumbs"}
)

// An ending has a letter, so that DSJC250.5 keeps its whole name.
var ending = regexp.MustCompile(`\.\d*\pL[\pL\d]*$`)

// NameOf returns the name of the instance in a file, which is the file's without its ending.
func NameOf(path string) string {
	base := strings.Map(printable, filepath.Base(path))
	return cmp.Or(ending.ReplaceAllString(base, ""), base)
}

// printable keeps a name the same on a terminal and in JSON. A byte that is no UTF-8 comes to it as the replacement too.
func printable(c rune) rune {
	if unicode.IsControl(c) {
		return unicode.ReplacementChar
	}
	return c
}

func isCompanion(path string) bool {
	base := strings.ToLower(filepath.Base(path))
	isHidden := strings.HasPrefix(base, ".") || strings.HasSuffix(base, "~")
	isOwnTable := filepath.Ext(base) == ".csv" && output.IsListed(path)
	return isHidden || isOwnTable || slices.Contains(companionEndings, filepath.Ext(base)) || slices.Contains(companionNames, NameOf(base))
}

// Files lists the instances that some files, folders or patterns name, in order of name. table is a file that is none.
func Files(sources []string, table string) (paths []string, err error) {
	isCompanionFile := func(source string) bool {
		return isRegular(source) && (isCompanion(source) || isSameFile(source, table))
	}
	if others := slices.DeleteFunc(slices.Clone(sources), isCompanionFile); len(others) > 0 {
		sources = others // as the shell may have made them of a pattern
	}
	byName := map[string]string{}
	for _, source := range sources {
		found, err := filesOf(source, table)
		if err != nil {
			return nil, usage.Mistake(err)
		}
		for _, path := range found {
			other, isTaken := byName[NameOf(path)]
			if !isTaken {
				byName[NameOf(path)] = path
				paths = append(paths, path)
			} else if !isSameFile(other, path) {
				return nil, usage.Mistake(fmt.Errorf("%s and %s would both be the instance %s; rename one, or choose by a pattern such as '%s'",
					usage.ShortPath(other), usage.ShortPath(path), NameOf(path), usage.ShortPath(filepath.Join(filepath.Dir(other), "*"+filepath.Ext(other)))))
			}
		}
	}
	if len(paths) > contest.MaxSeeds {
		return nil, usage.Mistake(fmt.Errorf("a set may have %d instances, not %d", contest.MaxSeeds, len(paths)))
	}
	slices.SortFunc(paths, func(a, b string) int { return CompareNames(NameOf(a), NameOf(b)) })
	return paths, nil
}

func filesOf(source, table string) ([]string, error) {
	info, missing := os.Stat(source)
	if missing == nil && !info.IsDir() {
		return []string{source}, nil
	}
	isFolder := missing == nil
	candidates, err := candidatesOf(source, isFolder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", usage.ShortPath(source), err)
	}
	candidates = slices.DeleteFunc(candidates, func(path string) bool { return !isRegular(path) || isSameFile(path, table) })
	found := slices.DeleteFunc(slices.Clone(candidates), isCompanion)
	switch {
	case len(found) > 0:
		return found, nil
	case isFolder:
		return nil, fmt.Errorf("%s has no input files, beside solutions and notes; a pattern takes files with any ending, or those of inner folders",
			usage.ShortPath(source))
	case len(candidates) == 0:
		return nil, fmt.Errorf("there is no file or folder %s, and no file matches it as a pattern", usage.ShortPath(source))
	}
	return candidates, nil // the pattern asks for just these
}

func candidatesOf(source string, isFolder bool) (paths []string, err error) {
	if !isFolder {
		return filepath.Glob(source)
	}
	entries, err := os.ReadDir(source)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(source, entry.Name()))
	}
	return paths, err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Under returns a path or a pattern that is written relative to a folder, whose own name must not act as a pattern.
func Under(dir, source string) string {
	if filepath.IsAbs(source) {
		return source
	}
	if _, missing := os.Stat(filepath.Join(dir, source)); missing != nil && strings.ContainsAny(source, "*?[") {
		dir = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(dir)
	}
	return filepath.Join(dir, source)
}

// Describing lists the files that may say something of an instance, whether or not they exist.
func Describing(path string) (paths []string) {
	for _, name := range tableNames {
		paths = append(paths, filepath.Join(filepath.Dir(path), name))
	}
	return append(paths, solutionsOf(path)...)
}

// CompareNames orders names as people do, with G2 before G14.
func CompareNames(a, b string) int {
	for restA, restB := a, b; restA != "" && restB != ""; {
		var headA, headB string
		headA, restA = cutNumberOrByte(restA)
		headB, restB = cutNumberOrByte(restB)
		if isDigit(headA[0]) && isDigit(headB[0]) {
			headA, headB = strings.TrimLeft(headA, "0"), strings.TrimLeft(headB, "0")
			if len(headA) != len(headB) {
				return cmp.Compare(len(headA), len(headB))
			}
		}
		if order := cmp.Or(cmp.Compare(headA, headB), cmp.Compare(min(len(restA), 1), min(len(restB), 1))); order != 0 {
			return order
		}
	}
	return cmp.Compare(a, b)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func cutNumberOrByte(text string) (head, rest string) {
	length := max(1, len(text)-len(strings.TrimLeft(text, "0123456789")))
	return text[:length], text[length:]
}
