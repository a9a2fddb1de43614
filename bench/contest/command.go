package contest

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Command is a program and its arguments. It is split into words before its
// placeholders are filled, and no shell sees it.
type Command []string

// UnmarshalText splits at white space outside quotes. A backslash is an ordinary
// character, as Windows paths need.
func (c *Command) UnmarshalText(text []byte) error {
	var steps Steps
	if err := steps.UnmarshalText(text); err != nil {
		return err
	} else if len(steps) > 1 {
		return errors.New("only build can have several commands; put them in a script")
	}
	*c = slices.Concat(steps...)
	return nil
}

// UnmarshalJSON reads the list of words that a command is written as.
func (c *Command) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, (*[]string)(c)) }

// Steps is commands joined by &&.
type Steps []Command

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Steps) UnmarshalText(text []byte) error {
	var word strings.Builder
	quote, started, quoted := rune(0), false, false
	steps := Steps{nil}
	for _, r := range string(text) + " " {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, started, quoted = r, true, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			started = true
		case started:
			if !quoted && word.String() == "&&" {
				steps = append(steps, nil)
			} else if !quoted && shellOperator.MatchString(word.String()) {
				return fmt.Errorf("%q needs a shell, and none is used; put the command in a script, or in sh -c '…'", word.String())
			} else {
				steps[len(steps)-1] = append(steps[len(steps)-1], word.String())
			}
			started, quoted = false, false
			word.Reset()
		}
	}
	if quote != 0 {
		return fmt.Errorf("the quote %c is not closed", quote)
	}
	*s = slices.DeleteFunc(steps, func(step Command) bool { return len(step) == 0 })
	return nil
}

var (
	shellOperator = regexp.MustCompile(`^(\|\|?|;|<|\d?>>?|2>&1)$`)
	// A shell's ${name} is not a placeholder.
	placeholder = regexp.MustCompile(`\$?\{[a-zA-Z]\w*\}`)
)

func (c Command) placeholders() (names []string) {
	for _, word := range c {
		for _, match := range placeholder.FindAllString(word, -1) {
			if match[0] != '$' {
				names = append(names, match[1:len(match)-1])
			}
		}
	}
	return names
}

// Fill replaces placeholders. What it puts in is never looked at again.
func (c Command) Fill(values map[string]string) Command {
	filled := make(Command, len(c))
	for i, word := range c {
		filled[i] = placeholder.ReplaceAllStringFunc(word, func(match string) string {
			if value, ok := values[match[1:len(match)-1]]; ok {
				return value
			}
			return match
		})
	}
	return filled
}

// Around returns a tester's command with a solver's words in place of {solver}.
func (c Command) Around(solver Command, values map[string]string) (whole Command) {
	for _, word := range c {
		if word == "{solver}" {
			whole = append(whole, solver...)
		} else {
			whole = append(whole, Command{word}.Fill(values)...)
		}
	}
	return whole
}

// SeedValues returns the values of the placeholders for a seed.
func SeedValues(seed uint64) map[string]string {
	return map[string]string{"seed": fmt.Sprint(seed), "seed04": fmt.Sprintf("%04d", seed)}
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=,+@%{}-]+$`)

// String quotes the words so that a POSIX shell, or UnmarshalText, reads them back.
func (c Command) String() string {
	words := make([]string, len(c))
	for i, word := range c {
		words[i] = word
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// maxSeats is the most bots that a referee takes.
const maxSeats = 4

// Seats returns how many of the placeholders {p1}, {p2} and so on a referee's command has in a row.
func (c Command) Seats() (seats int) {
	for seats < maxSeats && strings.Contains(strings.Join(c, " "), fmt.Sprintf("{p%d}", seats+1)) {
		seats++
	}
	return seats
}
