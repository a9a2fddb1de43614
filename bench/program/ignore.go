package program

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/yaki/yaki/bench/contest"
)

const (
	ignoreFile     = ".gitignore"
	maxIgnoreBytes = 4 << 20
	// litter is what editors and file managers leave in any folder.
	litter = ".DS_Store\nThumbs.db\n.*.sw?\n*~\n.#*\n"
)

// scope is a folder's place under the ignore files that speak of it. It needs no repository.
type scope struct {
	// patterns come from ignore files, and yield to users only where none of them matches.
	patterns, users *gitignore.Matcher
	// prefix is the folder's path from the top of the patterns, and inner from where the survey began.
	prefix, inner string
}

// usersPatterns returns those of the user's own git configuration.
func usersPatterns(dir string) *gitignore.Matcher {
	users := gitignore.New(filepath.Join(dir, ignoreFile)) // which is no folder, and so adds none of its own
	users.AddPatterns([]byte(litter), "")
	return users
}

// ignoreText is an ignore file, with the folder that it speaks of.
type ignoreText struct{ text, prefix string }

// scopeOf reads the ignore files above a folder, up to its repository's top if it has one.
func scopeOf(dir string, users *gitignore.Matcher) (scope, error) {
	chain := []string{dir}
	for top := dir; !exists(filepath.Join(top, ".git")) && filepath.Dir(top) != top; top = filepath.Dir(top) {
		chain = append(chain, filepath.Dir(top))
	}
	slices.Reverse(chain)
	// What the user cannot read, git cannot either.
	exclude, _ := contest.ReadText(filepath.Join(chain[0], ".git", "info", "exclude"), maxIgnoreBytes)
	texts, prefix := []ignoreText{{string(exclude), ""}}, ""
	for i, above := range chain[:len(chain)-1] {
		text, _ := contest.ReadText(filepath.Join(above, ignoreFile), maxIgnoreBytes)
		texts = append(texts, ignoreText{string(text), prefix})
		prefix = path.Join(prefix, filepath.Base(chain[i+1]))
	}
	patterns := matcherOf(texts...)
	if prefix != "" && patterns.MatchPath(prefix, true) {
		patterns = matcherOf(withoutBlankets(texts, prefix)...)
	}
	return scope{patterns: patterns, users: users, prefix: prefix}.reading(dir)
}

func matcherOf(texts ...ignoreText) *gitignore.Matcher {
	matcher := gitignore.New("")
	for _, t := range texts {
		matcher.AddPatterns([]byte(t.text), t.prefix)
	}
	return matcher
}

// withoutBlankets drops the patterns that exclude a whole folder. They keep it out of a repository, and say nothing of its files.
func withoutBlankets(texts []ignoreText, folder string) (kept []ignoreText) {
	for _, t := range texts {
		for line := range strings.Lines(t.text) {
			if one := (ignoreText{line, t.prefix}); !matcherOf(one).MatchPath(folder, true) {
				kept = append(kept, one)
			}
		}
	}
	return kept
}

// reading adds the ignore file of the scope's own folder, which is at dir.
func (s scope) reading(dir string) (scope, error) {
	text, err := contest.ReadText(filepath.Join(dir, ignoreFile), maxIgnoreBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	s.patterns.AddPatterns(text, s.prefix)
	return s, err
}

// rules are all the scopes of a folder. One that is reached through a link has those of both its places.
type rules []scope

func (r rules) exclude(base string, isDir bool) bool {
	return slices.ContainsFunc(r, func(s scope) bool {
		if match := s.patterns.MatchDetail(asGitSees(s.prefix, base, isDir)); match.Matched {
			return match.Ignored
		}
		return s.users.Match(asGitSees(s.inner, base, isDir))
	})
}

func asGitSees(prefix, base string, isDir bool) string {
	if isDir {
		return path.Join(prefix, base) + "/"
	}
	return path.Join(prefix, base)
}

// enter returns the rules of a subfolder, which is at dir.
func (r rules) enter(base, dir string) (inner rules, err error) {
	for _, s := range r {
		s.prefix, s.inner = path.Join(s.prefix, base), path.Join(s.inner, base)
		if s, err = s.reading(dir); err != nil {
			return nil, err
		}
		inner = append(inner, s)
	}
	return inner, nil
}
