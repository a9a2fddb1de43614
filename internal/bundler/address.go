package bundler

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/yaki/yaki/internal/bundler/library"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/version"
)

// Some contests allow code that AI made only if the submission says where it was published beforehand.

// locateLibrary works out the address of the library that the program uses.
func (p *program) locateLibrary(ctx context.Context, fork string) {
	p.fork = fork
	at := slices.IndexFunc(p.packages, isYaki)
	if at < 0 {
		return
	}
	commit, changed := identify(ctx, p.packages[at].Module)
	p.address = version.Address(fork, commit, "")
	if commit == "" {
		p.warn("the library's commit is not known, so its address, %s, is not pinned; install yaki from a commit with no changes, and run `yaki refresh`", p.address)
	}
	if len(changed) > 0 {
		p.warn("your copy of the library differs from what is published at its address, in %s", strings.Join(changed, ", "))
	}
}

// identify returns the commit of a copy of the library, and the files that were changed since.
func identify(ctx context.Context, module *packages.Module) (commit string, changed []string) {
	if module.Replace != nil && module.Replace.Version != "" {
		return version.CommitOf(module.Replace.Version), nil
	}
	if manifest, err := library.ReadManifest(module.Dir); err == nil && manifest.Format > 0 {
		return cmp.Or(manifest.Commit, version.CommitOf(module.Version)), manifest.Changed(module.Dir)
	}
	if module.Replace == nil && !module.Main {
		return version.CommitOf(module.Version), nil
	}
	git := func(args ...string) string {
		var out strings.Builder
		// What is not a checkout has no commit.
		_, _ = process.Run(ctx, process.Spec{Words: append([]string{"git"}, args...), Dir: module.Dir, Stdout: &out, Stderr: io.Discard})
		return strings.TrimSpace(out.String())
	}
	if git("rev-parse", "--show-prefix") != "" { // a folder within someone else's repository
		return "", nil
	}
	return git("rev-parse", "--verify", "--quiet", "HEAD"), strings.Fields(git("diff", "--name-only", "HEAD", "--", "solver", "heuristics"))
}

// originOf returns the comment that says which template or built-in solver a file began as, or "".
func (p *program) originOf(f *file) string {
	for _, group := range f.syntax.Comments {
		for _, comment := range group.List {
			if address, ok := strings.CutPrefix(comment.Text, version.OriginMark); ok {
				return fmt.Sprintf("\n%s%s\n", version.OriginMark, version.AtFork(address, p.fork))
			}
		}
	}
	return ""
}
