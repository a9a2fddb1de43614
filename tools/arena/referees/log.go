package referees

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/yaki/yaki/internal/process"
)

const logFile = "log.json"

// refereeLog is the file that CodinGame's referees write.
type refereeLog struct {
	Scores    map[string]int      `json:"scores"`
	Errors    map[string][]string `json:"errors"`
	FailCause string              `json:"failCause"`
	Outputs   json.RawMessage     `json:"outputs"`
	Input     []string            `json:"uinput"`
	Tooltips  []struct {
		Text string
		Seat int `json:"event"`
	} `json:"tooltips"`
	Summaries []string `json:"summaries"`
}

// reasonFor returns why a seat has failed, as far as the log says.
func (l refereeLog) reasonFor(seat int) (reason string) {
	for _, summary := range l.Summaries {
		reason = cmp.Or(strings.TrimSpace(summary), reason)
	}
	for _, tooltip := range l.Tooltips {
		if tooltip.Seat == seat {
			reason = tooltip.Text
		}
	}
	return process.Printable(cmp.Or(l.FailCause, reason))
}

func readLog(dir string) (log refereeLog) {
	text, _ := os.ReadFile(filepath.Join(dir, logFile)) // most write none
	_ = json.Unmarshal(text, &log)                      // what fits is of use
	return log
}
