//go:build submission

package solver

import (
	"io"

	"github.com/yaki/yaki/solver/trace"
)

type gauges struct{}

var processGauges gauges

func (gauges) residentBytes() int { return residentBytes() }

func (*Run) useGauges(gauges) {}
func (*Run) forkGauges()      {}

// Glance is Progress.
func (r *Run) Glance() float64 { return r.Progress() }

func startGauges(trace.Request) (flush func(), err error) { return func() {}, nil }

type flushingWriter struct {
	io.Writer
	flush func()
}
