package gotool

import (
	"cmp"
	"context"
	"io"
	"maps"
	"os"
	"slices"
)

// Build is one call of `go build`. It never sees the bundles that lie beside the source.
type Build struct {
	// Go is the go command. Empty means the one on the PATH.
	Go  string
	Dir string
	// Output is the program to write. Empty leaves that to Args.
	Output string
	// Args are further flags, and then the packages or files. With none of those, it is the package in Dir.
	Args, Env []string
	Overlay   Overlay
	// Log, if not nil, gets what the compiler says when it succeeds too.
	Log io.Writer
}

// Run builds.
func (b Build) Run(ctx context.Context) error {
	overlay, err := WithoutBundles(b.Dir)
	if err != nil {
		return err
	}
	maps.Copy(overlay, b.Overlay)
	scratch, err := os.MkdirTemp("", "yaki-build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	flags, err := overlay.Flags(scratch)
	if err != nil {
		return err
	}
	if b.Output != "" {
		flags = append(flags, "-o", b.Output)
	}
	// A stamp of the commit would make the same source another program.
	words := slices.Concat([]string{cmp.Or(b.Go, "go"), "build", "-buildvcs=false"}, flags, b.Args)
	_, err = run(ctx, b.Dir, b.Env, words, cmp.Or(b.Log, io.Discard))
	return err
}
