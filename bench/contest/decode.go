package contest

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/yaki/yaki/internal/safefile"
)

// ReadText reads a file of limited size. It is UTF-8, or UTF-16 with a byte order mark.
func ReadText(path string, limit int64) ([]byte, error) {
	raw, err := safefile.Read(path, limit)
	if err != nil {
		return nil, err
	}
	return DecodeText(raw)
}

// DecodeText is ReadText for what has been read already.
func DecodeText(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return []byte(plainSpace.Replace(string(text))), err
}

// plainSpace gives every reader one kind of line end and of space.
var plainSpace = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// keysBeside lists the keys of the table in which a path of keys goes wrong.
func keysBeside(table reflect.Type, path []string) (keys []string) {
	if table.Kind() == reflect.Map && len(path) > 1 {
		return keysBeside(table.Elem(), path[1:])
	} else if table.Kind() != reflect.Struct {
		return nil
	}
	for field := range table.Fields() {
		if field.Anonymous {
			keys = append(keys, keysBeside(field.Type, path)...)
		} else if key := field.Tag.Get("toml"); key == path[0] && len(path) > 1 {
			return keysBeside(field.Type, path[1:])
		} else if key != "" && key != "-" {
			keys = append(keys, key)
		}
	}
	return keys
}

// decodeTOML names the line of any fault. If strict, an unknown key is one.
func decodeTOML[T any](path string, text []byte, into *T, strict bool) error {
	decoder := toml.NewDecoder(bytes.NewReader(text))
	if strict {
		decoder.DisallowUnknownFields()
	}
	err := decoder.Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		key := unknown.Errors[0].Key()
		return fmt.Errorf("%s:%d: unknown key %q; choose from %s", path, line, key[len(key)-1], strings.Join(keysBeside(reflect.TypeFor[T](), key), ", "))
	} else if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		return fmt.Errorf("%s:%d: %s", path, line, plainWords(fault.Error()))
	} else if err != nil {
		// The decoder does not place a bad bare number, so find the shortest start
		// of the file that fails alike.
		lines := bytes.SplitAfter(text, []byte("\n"))
		line := sort.Search(len(lines), func(n int) bool {
			fault := toml.Unmarshal(slices.Concat(lines[:n]...), new(T))
			return fault != nil && fault.Error() == err.Error()
		})
		return fmt.Errorf("%s:%d: %s", path, line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return nil
}

var wrongType = regexp.MustCompile(`cannot decode TOML (.*?) into (?:.* of type )?(\S+)`)

// plainWords rids a decoder's message of Go's types.
func plainWords(message string) string {
	match := wrongType.FindStringSubmatch(message)
	if match == nil {
		return strings.TrimPrefix(message, "toml: ")
	}
	wanted := "another kind of value"
	switch goType := strings.TrimPrefix(match[2], "*"); {
	case strings.HasPrefix(goType, "[]"):
		wanted = "a list in brackets"
	case goType == "string":
		wanted = "text in quotes"
	case goType == "bool":
		wanted = "true or false"
	case goType == "float64":
		wanted = "a number"
	case strings.HasPrefix(strings.TrimPrefix(goType, "u"), "int"):
		wanted = "a whole number"
	}
	return fmt.Sprintf("expected %s, found a TOML %s", wanted, match[1])
}
