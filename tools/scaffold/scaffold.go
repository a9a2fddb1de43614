// Package scaffold makes contest folders.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/yaki/yaki"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/problems"
)

//go:embed templates
var templates embed.FS

// Templates lists the templates, the default first.
func Templates() []string {
	return []string{"anneal", "beam", "genetic", "tabu", "interactive", "estimate", "game", "simultaneous"}
}

// Options says what a new folder starts from.
type Options struct {
	// Template names a template. Empty means the default, unless From is set.
	Template string
	// From names a built-in problem whose solver is copied.
	From string
	// Judge is the one that bundles are made for. Empty means AtCoder.
	Judge string
	// Objective is "max" or "min". Empty means that of the solver that the folder starts with.
	Objective string
	// Notes, if not nil, is told what was found and what was assumed.
	Notes io.Writer
}

// files maps slash-separated paths to contents.
type files map[string][]byte

// blanks fills in the files that all folders share.
type blanks struct {
	Judge, Go, Exe, Name      string
	Module, Version, Library  string
	Objective, Inputs         string
	Generator, Scorer, Tester string
	Referee                   string
	Sample                    string
	Solve                     string
	TimeLimit, TurnLimit      time.Duration
	TestIters                 int

	hasOfficialTools bool
}

// TesterCall spells the tester's command as arguments in Go, in which input and solver are variables.
func (fill blanks) TesterCall() (string, error) {
	var words contest.Command
	err := words.UnmarshalText([]byte(fill.Tester))
	for i, word := range words {
		words[i] = cmp.Or(map[string]string{"{input}": "input", "{solver}": "solver"}[word], strconv.Quote(word))
	}
	return strings.Join(words, ", "), err
}

const (
	samplePath = "in/0000.txt"
	testFile   = "main_test.go"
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
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	workspace := workspaceOf(ctx, dir)
	fill := blanks{
		Judge: judge.Name, Name: moduleName(dir, workspace), Module: version.Module, Library: libraryDir,
		Objective: "max", Inputs: "in/{seed04}.txt", Solve: "solve", TimeLimit: 2 * time.Second, TestIters: 5000,
	}
	fill.Version = libraryVersion(fill.Name)
	if fill.Go, err = folderGo(ctx); err != nil {
		return err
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
	notes, err := adapt(ctx, dir, options, folder, &fill)
	if err != nil {
		return err
	}
	folder.credit(dir, options)
	fill.Sample = strings.Replace(fill.Inputs, "{seed04}", "0000", 1)
	if fill.Sample != samplePath {
		delete(folder, samplePath) // the contest has inputs of its own
	}
	for _, name := range []string{"go.mod", "yaki.toml", ".gitignore"} {
		if folder[name], err = render(strings.TrimPrefix(name, "."), fill); err != nil {
			return err
		}
	}
	if folder[testFile], err = fill.test(); err != nil {
		return err
	}
	for _, name := range []string{samplePath, ".gitignore", "yaki.toml"} {
		if exists(filepath.Join(dir, name)) {
			delete(folder, name)
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(folder)), libraryDir) {
		if target := filepath.Join(dir, name); exists(target) {
			return fmt.Errorf("%s exists already; nothing was written", usage.ShortPath(target))
		}
	}
	library, err := libraryFiles()
	if err != nil {
		return err
	}
	if err := errors.Join(folder.create(dir), library.create(filepath.Join(dir, libraryDir))); err != nil {
		return err
	}
	if fill.hasOfficialTools {
		notes = append(notes, tryJudges(ctx, dir)...)
		if err := fill.retest(dir); err != nil {
			return err
		}
	}
	if workspace != "" {
		_, err = gotool.Run(ctx, dir, nil, "work", "use", ".")
		notes = append(notes, "The folder joins the workspace of "+usage.ShortPath(workspace)+".")
	}
	for _, note := range notes {
		fmt.Fprintln(cmp.Or(options.Notes, io.Discard), note)
	}
	return err
}

// botTurn is the time of a turn in the templates of bots.
const botTurn = 50 * time.Millisecond

// adapt fits the settings to the contest, as far as the folder and the options show it.
func adapt(ctx context.Context, dir string, options Options, folder files, fill *blanks) (notes []string, err error) {
	if !slices.Contains([]string{"", "max", "min"}, options.Objective) {
		return nil, fmt.Errorf("the objective must be max or min, not %q", options.Objective)
	}
	isBot := options.Template == "game" || fill.Referee != ""
	switch {
	case exists(filepath.Join(dir, contest.FileName)):
		return []string{contest.FileName + " was there, and is kept as it is."}, nil
	case options.Objective == "" && options.From == "" && !isBot:
		notes = append(notes, fmt.Sprintf("The objective is %q for the template's example. Once the solver is yours, write \"max\" or \"min\" in %s.", fill.Objective, contest.FileName))
		fill.Objective = contest.InheritedObjective(fill.Objective, folder.topSources()...)
	default:
		fill.Objective = cmp.Or(options.Objective, fill.Objective)
	}
	if tools, found := findOfficialTools(dir, fill.Exe); found {
		findings, err := tools.configure(ctx, fill)
		fill.hasOfficialTools = true
		return append(notes, findings...), err
	}
	return notes, nil
}

// topSources returns the Go files of the main package.
func (f files) topSources() (sources [][]byte) {
	for name, content := range f {
		if path.Ext(name) == ".go" && path.Dir(name) == "." {
			sources = append(sources, content)
		}
	}
	return sources
}

// test returns the folder's test, which goes through the tester if there is one.
func (fill blanks) test() ([]byte, error) {
	if fill.Tester != "" {
		return render("tester_test.go", fill)
	}
	return render(testFile, fill)
}

// retest writes the test again, for the tester as its trial has left it.
func (fill blanks) retest(dir string) error {
	config, err := contest.Load(dir)
	if err != nil {
		return err
	}
	fill.Tester = config.Tester.String()
	test, err := fill.test()
	return cmp.Or(err, safefile.Write(filepath.Join(dir, testFile), test))
}

// credit heads each Go file with the address at which its code is published.
func (f files) credit(dir string, options Options) {
	source := path.Join("tools/scaffold/templates", cmp.Or(options.Template, Templates()[0]))
	if options.From != "" {
		source = path.Join("problems", options.From)
	}
	config, _ := contest.LoadOrDefault(dir) // the commands that need the file report its faults
	for name, content := range f {
		if path.Ext(name) == ".go" {
			f[name] = slices.Concat([]byte(version.OriginMark+version.Address(config.Fork, version.Commit(), source)+"\n\n"), content)
		}
	}
}

func fromTemplate(name string, fill *blanks) (files, error) {
	if !slices.Contains(Templates(), name) {
		return nil, fmt.Errorf("unknown template %q; choose from %s", name, strings.Join(Templates(), ", "))
	}
	switch name {
	case "anneal":
		fill.Objective = "min"
	case "game":
		fill.TestIters, fill.TurnLimit = 500, botTurn
	case "simultaneous":
		fill.TurnLimit = botTurn
		fill.TestIters, fill.Referee = 100, "go run ./referee {seed} {p1} {p2} {p3}"
	case "estimate":
		fill.Generator, fill.Tester = "go run ./generator {seed}", ownTester
	}
	folder, root := files{}, path.Join("templates", name)
	err := fs.WalkDir(templates, root, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = readText(templates, file)
			// A template's own packages move into the new module.
			folder[strings.TrimPrefix(file, root+"/")] = bytes.ReplaceAll(content, []byte(version.Module+"/tools/scaffold/"+root), []byte(fill.Name))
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
	folder, err := asProgram("othello", *fill, "rules_amd64.go", "memory_linux.go", "fit.go", "fit_margins.go", "fit_tempo.go", "pattern.go")
	if err != nil {
		return nil, err
	}
	for name, source := range folder {
		folder[name] = buildConstraint.ReplaceAll(source, nil)
	}
	var mainErr error
	folder["main.go"], mainErr = readText(templates, "templates/othello_main.go.txt")
	folder[samplePath], err = readText(templates, "templates/othello.txt")
	return folder, errors.Join(mainErr, err)
}

// asProgram turns a problem's package, without some of its files, into a main package.
func asProgram(name string, fill blanks, without ...string) (folder files, err error) {
	folder = files{}
	if err := folder.addSource(path.Join("problems", name), "."); err != nil {
		return nil, err
	}
	for file, source := range folder {
		source = packageClause.ReplaceAll(source, []byte("package main"))
		folder[file] = packageComment.ReplaceAll(source, []byte("// This program"))
		if slices.Contains(without, file) {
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
			f[path.Join(to, strings.TrimPrefix(name, from))], err = readText(yaki.Source, name)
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

// readText gives an embedded file the line ends that it was committed with, whatever a checkout has made of them.
func readText(embedded embed.FS, name string) ([]byte, error) {
	text, err := embedded.ReadFile(name)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
