package scaffold

import (
	"path"
	"path/filepath"
	"strings"
)

// findOfficialTools fills in AtCoder's local tools, if the folder has them in
// tools/ or at its top: built, precompiled for Windows, or still as source.
func findOfficialTools(dir string, fill *blanks) {
	for _, home := range []string{"tools", "."} {
		find := func(name string) string {
			built := path.Join(home, "target/release", name)
			for _, candidate := range []string{built + fill.Exe, path.Join(home, name) + fill.Exe} {
				if isFile(filepath.Join(dir, candidate)) {
					return "./" + candidate
				}
			}
			if isFile(filepath.Join(dir, home, "src/bin", name+".rs")) {
				return "./" + built + fill.Exe
			}
			return ""
		}
		generator, tester, scorer := find("gen"), find("tester"), find("vis")
		if scorer == "" {
			scorer = find("score")
		}
		if generator+tester+scorer == "" {
			continue
		}
		fill.Inputs = path.Join(home, "in/{seed04}.txt")
		fill.Generator, fill.Tester, fill.Scorer = withArguments(generator, "{seeds}"), withArguments(tester, "{solver}"), withArguments(scorer, "{input} {output}")
		return
	}
}

func withArguments(program, arguments string) string {
	if program == "" {
		return ""
	}
	if strings.Count(program, "/") > 1 {
		program = strings.TrimPrefix(program, "./")
	}
	return program + " " + arguments
}
