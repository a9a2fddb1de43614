package contest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/safefile"
)

// section is a table of a TOML file as it was written. Its first line is its heading, unless it is the file's top.
type section []string

var heading = regexp.MustCompile(`^\s*\[`)

func sectionsOf(text string) []section {
	sections := []section{nil}
	for line := range strings.Lines(text) {
		if heading.MatchString(line) && !strings.HasSuffix(strings.TrimSpace(line), ",") { // which would be a row of a list
			sections = append(sections, nil)
		}
		last := &sections[len(sections)-1]
		*last = append(*last, strings.TrimSuffix(line, "\n")+"\n")
	}
	return sections
}

func join(sections []section) string { return strings.Join(slices.Concat(sections...), "") }

func (s section) is(table string) bool {
	return len(s) > 0 && strings.HasPrefix(strings.ReplaceAll(strings.TrimSpace(s[0]), " ", ""), table)
}

func (s section) find(key string) int {
	return slices.IndexFunc(s, func(line string) bool {
		written, _, assigns := strings.Cut(line, "=")
		return assigns && strings.Trim(written, " \t\"'") == key
	})
}

// with puts a line in place of a key's, or else after the last line that sets one.
func (s section) with(key, line string) section {
	if at := s.find(key); at >= 0 {
		return slices.Replace(s, at, at+1, line)
	}
	end := len(s)
	for end > 0 && (strings.TrimSpace(s[end-1]) == "" || strings.HasPrefix(s[end-1], "#")) {
		end--
	}
	return slices.Insert(s, end, line)
}

func (s section) without(key string) section {
	if at := s.find(key); at >= 0 {
		return slices.Delete(s, at, at+1)
	}
	return s
}

// Rewrite puts a line in place of a key's in yaki.toml, and leaves all else as the file has it now.
func (c *Config) Rewrite(key, line string) error {
	text, err := ReadText(c.path, maxConfigBytes)
	if err != nil {
		return err
	}
	sections := sectionsOf(string(text))
	sections[0] = sections[0].with(key, line+"\n")
	edited := []byte(join(sections))
	if _, err := parse(c.Dir, edited); err != nil {
		return fmt.Errorf("write %s in %s yourself: %w", line, FileName, err)
	}
	c.text = edited
	return safefile.Write(c.path, edited)
}

// Exists reports whether the folder has a yaki.toml.
func (c *Config) Exists() bool { return c.text != nil }
