package process

import (
	"bufio"
	"io"
	"os"
	"time"
)

// puppetPatience is how long a puppet waits for input that its script expects.
const puppetPatience = 2 * time.Second

// Puppet returns the command of a program that gives the answers of a recorded dialogue, whatever it is asked.
// The dialogue is written to the file script.
func Puppet(script string, dialogue []Message) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, message := range dialogue {
		text = message.appendLine(text)
	}
	return []string{self, puppetRole, script}, os.WriteFile(script, text, 0o600)
}

// recite is a puppet's main function. It answers once it has heard as much as was heard before that answer.
func recite(script string) int {
	input := bufio.NewReader(os.Stdin)
	giveUp := time.AfterFunc(puppetPatience, func() { os.Exit(0) })
	for _, message := range ReadDialogue(script) {
		giveUp.Reset(puppetPatience)
		if _, err := io.CopyN(io.Discard, input, int64(len(message.In))); err != nil {
			break
		}
		if _, err := os.Stdout.WriteString(message.Out); err != nil {
			break
		}
	}
	return 0
}
