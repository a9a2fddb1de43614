// Package scaffold makes contest folders.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/yaki/yaki"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/judges"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/problems"
)

//go:embed templates
var templates embed.FS

// Templates lists the templates, the default first.
func Templates() []string {
	return []string{"anneal", "beam", "genetic", "interactive", "estimate", "game"}
}

// Options says what a new folder starts from.
type Options struct {
	// Template names a template. Empty means the default, unless From is set.
	Template string
	// From names a built-in problem whose solver is copied.
	From string
	// Judge decides the folder's Go version. Empty means AtCoder.
	Judge string
}

// files maps slash-separated paths to contents.
type files map[string][]byte

// blanks fills in the files that all folders share.
type blanks struct {
	Judge, Go, Exe            string
	Module, Version, Library  string
	Objective, Inputs         string
	Generator, Scorer, Tester string
	Sample                    string
	Solve                     string
	TimeLimit                 time.Duration
	TestIters                 int
}

const (
	samplePath = "in/0000.txt"
	ownTester  = "go run ./tester {solver}"
)

// New makes a contest folder, which may exist already. It overwrites nothing:
// it keeps a yaki.toml, .gitignore or sample input that is there, and for any other
// file in its way it fails before writing.
func New(ctx context.Context, dir string, options Options) error {
	judge, err := judges.Find(options.Judge)
	if err != nil {
		return err
	}
	fill := blanks{
		Judge: judge.Name, Go: strings.TrimPrefix(gotool.Capped(ctx, "", judge.Go), "go"),
		Module: version.Module, Version: version.String(), Library: libraryDir,
		Objective: "max", Inputs: "in/{seed04}.txt", Solve: "solve", TimeLimit: 2 * time.Second, TestIters: 5000,
	}
	if runtime.GOOS == "windows" {
		fill.Exe = ".exe"
	}
	var folder files
	switch {
	case options.From != "" && options.Template != "":
		err = errors.New("give a template or a problem to start from, not both")
	case options.From == "othello":
		folder, err = fromOthello(&fill)
	case options.From != "":
		folder, err = fromProblem(options.From, &fill)
	default:
		folder, err = fromTemplate(cmp.Or(options.Template, Templates()[0]), &fill)
	}
	if err != nil {
		return err
	}
	findOfficialTools(dir, &fill)
	if fill.Sample = strings.Replace(fill.Inputs, "{seed04}", "0000", 1); fill.Sample != samplePath {
		delete(folder, samplePath) // the contest has inputs of its own
	}
	for _, name := range []string{"go.mod", "yaki.toml", "main_test.go", ".gitignore"} {
		if folder[name], err = render(strings.TrimPrefix(name, "."), fill); err != nil {
			return err
		}
	}
	if fill.Tester == ownTester {
		if folder["main_test.go"], err = render("tester_test.go", fill); err != nil {
			return err
		}
	}
	for _, name := range []string{samplePath, ".gitignore", "yaki.toml"} {
		if exists(filepath.Join(dir, name)) {
			delete(folder, name)
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(folder)), libraryDir) {
		if target := filepath.Join(dir, name); exists(target) {
			return fmt.Errorf("%s exists already; nothing was written", target)
		}
	}
	library, err := libraryFiles()
	if err != nil {
		return err
	}
	return errors.Join(folder.create(dir), library.create(filepath.Join(dir, libraryDir)))
}

func fromTemplate(name string, fill *blanks) (files, error) {
	if !slices.Contains(Templates(), name) {
		return nil, fmt.Errorf("unknown template %q; choose from %s", name, strings.Join(Templates(), ", "))
	}
	switch name {
	case "anneal":
		fill.Objective = "min"
	case "game":
		fill.TestIters = 500
	case "estimate":
		fill.Generator, fill.Tester = "go run ./generator {seed}", ownTester
	}
	folder, root := files{}, path.Join("templates", name)
	err := fs.WalkDir(templates, root, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			folder[strings.TrimPrefix(file, root+"/")], err = templates.ReadFile(file)
		}
		return err
	})
	folder[samplePath] = folder["sample.txt"]
	delete(folder, "sample.txt")
	return folder, err
}

var (
	packageClause   = regexp.MustCompile(`(?m)^package \w+`)
	buildConstraint = regexp.MustCompile(`\A//go:build .*\n\n`)
	packageComment  = regexp.MustCompile(`(?m)^// Package \w+`)
)

func fromProblem(name string, fill *blanks) (files, error) {
	problem, err := problems.Find(name)
	if err != nil {
		return nil, fmt.Errorf("%w, othello", err)
	}
	fill.Generator, fill.Scorer = "yaki gen "+name+" {seed}", "yaki score "+name+" {input} {output} --svg vis.svg"
	fill.Solve, fill.TimeLimit, fill.TestIters = "Solve", problem.TimeLimit, 200
	if problem.Minimize {
		fill.Objective = "min"
	}
	folder, err := asProgram(name, *fill, "judge.go", "picture.go")
	if err != nil {
		return nil, err
	}
	var sample bytes.Buffer
	err = problem.Generate(0, &sample)
	folder[samplePath] = sample.Bytes()
	return folder, err
}

// fromOthello leaves out the assembly, the training and the large weights.
func fromOthello(fill *blanks) (files, error) {
	fill.Solve, fill.TestIters = "Solve", 500
	folder, err := asProgram("othello", *fill, "rules_amd64.go", "memory_linux.go", "fit.go", "pattern.go")
	if err != nil {
		return nil, err
	}
	for name, source := range folder {
		folder[name] = buildConstraint.ReplaceAll(source, nil)
	}
	folder[samplePath], err = templates.ReadFile("templates/othello.txt")
	return folder, err
}

// asProgram turns a problem's package, without some of its files, into a main package.
func asProgram(name string, fill blanks, without ...string) (folder files, err error) {
	folder = files{}
	if err := folder.addSource(path.Join("problems", name), "."); err != nil {
		return nil, err
	}
	for file, source := range folder {
		if folder[file] = packageComment.ReplaceAll(packageClause.ReplaceAll(source, []byte("package main")), []byte("// This program")); slices.Contains(without, file) {
			delete(folder, file)
		}
	}
	folder["main.go"], err = render("main.go", fill)
	return folder, err
}

func render(name string, fill blanks) ([]byte, error) {
	page, err := template.ParseFS(templates, "templates/"+name+".txt")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = page.Execute(&text, fill)
	return text.Bytes(), err
}

// addSource adds an embedded folder under another name, without its tests.
func (f files) addSource(from, to string) error {
	return fs.WalkDir(yaki.Source, from, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/") {
			f[path.Join(to, strings.TrimPrefix(name, from))], err = yaki.Source.ReadFile(name)
		}
		return err
	})
}

func (f files) create(dir string) error {
	for name, content := range f {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			return err
		}
		_, err = file.Write(content)
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
