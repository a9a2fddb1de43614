package check_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// trek takes strides. A stride's worth depends on how tired the walker was two strides before.
type trek struct {
	bug      string
	at, pace int
	tired    [trekLength + 3]int
}

const trekLength = 12

func newTrek(bug string) *trek { return &trek{bug: bug, pace: 3} }

func (*trek) Kind(int) string { return "stride" }

func (k *trek) CopyFrom(src *trek) {
	*k = *src
	if k.bug == "copy" {
		k.pace = 0
	}
}

func (k *trek) Validate() error {
	if k.bug == "rule" && k.at > 5 {
		return errors.New("beyond the fence")
	}
	return nil
}

func (k *trek) Expand(out *solver.Candidates[int]) {
	for effort := range 3 {
		eval := float64(k.pace*effort - k.tired[k.at])
		switch {
		case k.at < trekLength:
			out.Add(effort, eval, 0)
		case k.bug == "record" && eval <= out.Record:
			return
		default:
			out.Finish(effort, eval)
		}
	}
}

func (k *trek) Apply(effort int) {
	k.tired[k.at+2] += effort
	k.at++
}

func (k *trek) Undo(effort int) {
	k.at--
	if k.bug != "late undo" {
		k.tired[k.at+2] -= effort
	}
}

func TestBuilderBugsThatOneStepDoesNotShow(t *testing.T) {
	for bug, want := range map[string]string{
		"copy":      `(?s)a copy made by CopyFrom lists other steps.*kind: +stride.*does not copy pace`,
		"rule":      `(?s)the step breaks a rule.*beyond the fence`,
		"record":    `early exit`,
		"late undo": `(?s)after steps that were taken back.*tired`,
	} {
		assert.Regexp(t, want, check.Builder(newTrek(bug), check.Options{}), bug)
	}
}
