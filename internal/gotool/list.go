package gotool

import (
	"context"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Listing is what the go command knows of a build without compiling it.
type Listing struct {
	Dir                 string
	Flags, Targets, Env []string
	// Roots are the targets' packages, with all that they import.
	Roots []*packages.Package
}

// List asks the go command. It never sees the bundles that lie in dir. No targets means the package in dir.
func List(ctx context.Context, dir string, flags, targets, env []string) (Listing, error) {
	l := Listing{Dir: dir, Flags: flags, Targets: targets, Env: env}
	hidden, err := WithoutBundles(dir)
	if err != nil {
		return l, err
	}
	scratch, err := os.MkdirTemp("", "yaki-list")
	if err != nil {
		return l, err
	}
	defer os.RemoveAll(scratch)
	hiding, err := hidden.Flags(scratch)
	if err != nil {
		return l, err
	}
	l.Roots, err = packages.Load(&packages.Config{
		Context: ctx, Dir: dir, Env: append(os.Environ(), env...), BuildFlags: slices.Concat(hiding, []string{"-buildvcs=false"}, flags),
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedEmbedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
	}, targets...)
	return l, err
}

// Sources returns the files that the build reads, apart from those that a version number stands for.
func (l Listing) Sources() (files []string) {
	for pkg := range packages.Postorder(l.Roots) {
		module := pkg.Module
		if module != nil && module.Replace != nil {
			module = module.Replace
		}
		if isEditable := module != nil && module.Version == "" || slices.Contains(l.Roots, pkg); !isEditable {
			continue
		}
		files = slices.Concat(files, pkg.GoFiles, pkg.OtherFiles, pkg.EmbedFiles, pkg.IgnoredFiles)
		if module != nil && module.GoMod != "" {
			files = append(files, module.GoMod)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// Imports reports whether a package of the user's own module imports one.
func (l Listing) Imports(path string) bool {
	for pkg := range packages.Postorder(l.Roots) {
		if (pkg.Module != nil && pkg.Module.Main || slices.Contains(l.Roots, pkg)) && pkg.Imports[path] != nil {
			return true
		}
	}
	return false
}

// flagsWithValues are those of `go build` and `go run` that take the next word.
var flagsWithValues = strings.Fields(`C o p asmflags buildmode compiler covermode coverpkg exec gccgoflags gcflags installsuffix
	ldflags mod modfile overlay pgo pkgdir tags toolexec`)

// CutFlags parts the flags of `go build` or `go run`, each as one word with one dash, from what follows them.
func CutFlags(args []string) (flags, rest []string) {
	for len(args) > 0 && args[0] != "--" && strings.HasPrefix(args[0], "-") {
		flag := strings.TrimLeft(args[0], "-")
		args = args[1:]
		if slices.Contains(flagsWithValues, flag) && len(args) > 0 {
			flag, args = flag+"="+args[0], args[1:]
		}
		flags = append(flags, "-"+flag)
	}
	return flags, args
}

// TakeFlag returns the last value of a flag that CutFlags has returned, and the other flags.
func TakeFlag(flags []string, name string) (value string, others []string) {
	for _, flag := range flags {
		if text, found := strings.CutPrefix(flag, "-"+name+"="); found {
			value = text
		} else {
			others = append(others, flag)
		}
	}
	return value, others
}
