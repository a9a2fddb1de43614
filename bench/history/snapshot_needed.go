package history

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/safefile"
)

const (
	// Needed data beyond this size is not stored.
	maxNeededBytes = 256 << 20
	libraryFolder  = "yakilib"
)

var (
	// compiledEndings are those of code that a program loads.
	compiledEndings = strings.Fields(".dll .so .dylib .jar .class .pyd")
	pathLike        = regexp.MustCompile(`[\pL\pN_./+-]{2,}`)
	writing         = regexp.MustCompile(`>\s*\S*$|(?i)(create|write|ofstream|append|O_WRONLY)`)
)

// findNeeded adds what yaki.toml names, the libraries beside the programs, and what the source and the scripts name.
func (s *Snapshot) findNeeded() error {
	for _, name := range s.Named {
		err := fs.WalkDir(os.DirFS(s.Dir), filepath.ToSlash(name), func(slashed string, _ fs.DirEntry, err error) error {
			s.need(filepath.FromSlash(slashed))
			return err
		})
		if err != nil {
			return err
		}
	}
	s.needLibrariesBeside("")
	for _, program := range s.Programs {
		s.needLibrariesBeside(program)
	}
	byBase := map[string][]string{}
	for _, name := range slices.Concat(s.others, s.data) {
		byBase[filepath.Base(name)] = append(byBase[filepath.Base(name)], name)
	}
	for _, name := range s.sources {
		s.followNames(name, byBase)
	}
	// A script that is needed may start another.
	for i := 0; i < len(s.needed); i++ {
		if IsSource(s.needed[i]) || isScript(s.pathOf(s.needed[i])) {
			s.followNames(s.needed[i], byBase)
		}
	}
	return nil
}

func isScript(path string) bool {
	content, _ := safefile.Read(path, maxDataBytes) // a larger file is none
	return bytes.HasPrefix(content, []byte("#!"))
}

// followNames considers the files that a text names, other than to write them.
func (s *Snapshot) followNames(source string, byBase map[string][]string) {
	if strings.HasPrefix(filepath.ToSlash(source), libraryFolder+"/") || source == "yaki.toml" {
		return
	}
	text, _ := safefile.Read(s.pathOf(source), maxSourceFile) // hashing reports what cannot be read
	if bytes.IndexByte(text, 0) >= 0 {
		return // a compiled program
	}
	for line := range bytes.Lines(text) {
		for _, at := range pathLike.FindAllIndex(line, -1) {
			word := filepath.FromSlash(strings.TrimLeft(string(line[at[0]:at[1]]), "/"))
			names := byBase[filepath.Base(word)]
			if !strings.ContainsAny(word, `./\`) {
				continue
			} else if strings.ContainsAny(word, `/\`) && filepath.IsLocal(word) { // it may lie in a folder that was passed over
				names = append(slices.Clone(names), filepath.Clean(word))
			}
			if len(names) > 0 && !writing.Match(line[:at[0]]) {
				s.consider(names)
			}
		}
	}
}

func (s *Snapshot) consider(names []string) {
	for _, name := range names {
		path := filepath.Join(s.Dir, name)
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || name[0] == '.' || filepath.Dir(name) == s.InputDir && s.InputDir != "." || IsInterpreter(path) {
			continue
		}
		// A program is a product of some build, even of one by hand.
		isProgram := info.Mode()&0o100 != 0 || filepath.Ext(name) == ".exe"
		switch {
		case isProgram && (!IsSource(name) || !s.staysHome(name, info)):
			s.need(name)
		case isWritten(name) || info.Size() <= MaxJoinBytes && isJoinFile(path):
		case !s.staysHome(name, info) && info.Size() <= maxNeededBytes:
			s.need(name)
		case !slices.Contains(s.needed, name) && !slices.Contains(s.AtHome, name):
			s.AtHome = append(s.AtHome, name)
		}
	}
}

func (s *Snapshot) needLibrariesBeside(program string) {
	stem := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
	entries, _ := os.ReadDir(filepath.Join(s.Dir, filepath.Dir(program))) // a stand-in has no folder
	for _, entry := range entries {
		name := entry.Name()
		isLibrary := slices.Contains(compiledEndings, filepath.Ext(name)) || strings.Contains(name, ".so.")
		if isLibrary || program != "" && strings.HasPrefix(name, stem+".") && filepath.Ext(name) == ".json" {
			s.need(filepath.Join(filepath.Dir(program), name))
		}
	}
}

func (s *Snapshot) need(name string) {
	info, err := os.Stat(filepath.Join(s.Dir, name))
	known := slices.Contains(s.Programs, name) || slices.Contains(s.sources, name) || slices.Contains(s.needed, name)
	if err == nil && info.Mode().IsRegular() && !known {
		s.needed = append(s.needed, name)
	}
}

// IsInterpreter spots a program of a virtual environment, which works only where it is.
func IsInterpreter(path string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(path), "..", "pyvenv.cfg"))
	return err == nil
}
