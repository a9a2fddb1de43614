package program

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yaki/yaki/bench/contest"
)

// inputsPattern matches the real path of any seed's input.
func inputsPattern(config *contest.Config, home string) *regexp.Regexp {
	const anySeed = "\x00"
	pattern := contest.Command{config.Inputs}.Fill(map[string]string{"seed": anySeed, "seed04": anySeed})[0]
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(home, pattern)
	}
	start, _, _ := strings.Cut(pattern, anySeed)
	fixed := filepath.Dir(start)
	if target, err := filepath.EvalSymlinks(fixed); err == nil {
		pattern = filepath.Join(target, pattern[len(fixed):])
	}
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\ufffd")), anySeed, `\d+`) + "$")
}
