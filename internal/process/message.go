package process

import (
	"bytes"
	"encoding/json"
	"os"
	"time"
	"unicode/utf8"
)

// Message is what passed in one direction at one time.
type Message struct {
	// In went to the program, and Out came from it.
	In  string `json:"in,omitempty"`
	Out string `json:"out,omitempty"`
	// Spent is the program's own time so far.
	Spent time.Duration `json:"ns"`
	// LogLine, beside In, is the number of the next line of the program's standard error. Zero means that it is not known.
	LogLine int `json:"log_line,omitempty"`
	// Cut says that the record was full, so that only the direction and the time are kept.
	Cut bool `json:"cut,omitempty"`
}

// messageLine is a message in a file. A JSON string cannot hold what is not UTF-8, such as half a character.
type messageLine struct {
	Message
	InBytes  []byte `json:"in_bytes,omitempty"`
	OutBytes []byte `json:"out_bytes,omitempty"`
}

func (m Message) appendLine(text []byte) []byte {
	line := messageLine{Message: m}
	if !utf8.ValidString(m.In) {
		line.In, line.InBytes = "", []byte(m.In)
	}
	if !utf8.ValidString(m.Out) {
		line.Out, line.OutBytes = "", []byte(m.Out)
	}
	encoded, _ := json.Marshal(line) // strings and numbers always encode
	return append(append(text, encoded...), '\n')
}

// ReadDialogue reads a recorded dialogue, as far as it is whole. A file that is missing has none.
func ReadDialogue(path string) (dialogue []Message) {
	for _, line := range readLines[messageLine](path) {
		line.In += string(line.InBytes)
		line.Out += string(line.OutBytes)
		dialogue = append(dialogue, line.Message)
	}
	return dialogue
}

func readLines[T any](path string) (values []T) {
	text, _ := os.ReadFile(path)
	for line := range bytes.Lines(text) {
		var value T
		if json.Unmarshal(line, &value) != nil {
			break
		}
		values = append(values, value)
	}
	return values
}

// maxMessages bounds a record, even of times alone.
const maxMessages = 1 << 21

// recordRoom is what a record can still take.
type recordRoom struct{ bytes, messages int }

// take returns a message as the record keeps it, if it does.
func (r *recordRoom) take(message Message) (_ Message, kept bool) {
	const omitted = "…"
	r.bytes -= len(message.In) + len(message.Out)
	r.messages--
	switch {
	case r.bytes >= 0 && r.messages > 0:
		return message, true
	case message.In != "":
		return Message{In: omitted, Spent: message.Spent, LogLine: message.LogLine, Cut: true}, r.messages >= 0
	default:
		return Message{Out: omitted, Spent: message.Spent, Cut: true}, r.messages >= 0
	}
}
