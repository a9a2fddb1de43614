package yakidir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
)

// CheckFormat refuses a file whose format is newer than the newest that this build knows.
func CheckFormat(path string, format, newest int) error {
	if format <= newest {
		return nil
	}
	return usage.Mistake(fmt.Errorf("%s has format %d, from a newer yaki; this one reads up to %d", path, format, newest))
}

// Decode decodes a JSON object that has the field "format". That is looked at first, as a newer file may differ in any way.
func Decode[T any](path string, text []byte, newest int) (value T, err error) {
	var head struct{ Format int }
	if json.Unmarshal(text, &head) == nil && head.Format > newest {
		return value, CheckFormat(path, head.Format, newest)
	}
	if err := json.Unmarshal(text, &value); err != nil {
		return value, usage.Mistake(fmt.Errorf("%s is damaged: %w", path, err))
	}
	return value, nil
}

// Read is Decode for a whole file. One that does not exist gives the zero value.
func Read[T any](path string, newest int) (value T, found bool, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, false, nil
	}
	if err == nil {
		value, err = Decode[T](path, text, newest)
	}
	return value, err == nil, err
}

// Write replaces a file by a value as JSON, in one step.
func Write[T any](path string, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return safefile.Write(path, text)
}
