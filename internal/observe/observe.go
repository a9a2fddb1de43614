// Package observe is how any command's work tells the user how it goes.
package observe

import "fmt"

// Observer hears how work goes. Its zero value hears nothing. Calls come one at a time.
type Observer struct {
	// OnProgress gets a count, and a short summary so far. The total may change, as when a new stage begins.
	OnProgress func(done, total int, status string)
	// OnNotice gets warnings and findings, as whole sentences.
	OnNotice func(message string)
}

// Advance reports progress.
func (o Observer) Advance(done, total int, format string, args ...any) {
	if o.OnProgress != nil {
		o.OnProgress(done, total, fmt.Sprintf(format, args...))
	}
}

// Notice tells the user something.
func (o Observer) Notice(format string, args ...any) {
	if o.OnNotice != nil {
		o.OnNotice(fmt.Sprintf(format, args...))
	}
}

// Into returns an observer that adds each notice to a list.
func Into(notices *[]string) Observer {
	return Observer{OnNotice: func(message string) { *notices = append(*notices, message) }}
}
