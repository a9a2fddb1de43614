package solver

import (
	"bufio"

	"github.com/yaki/yaki/solver/recorder"
)

// AddFrame gives `yaki watch` a frame of the solver's own, such as its belief after an answer. draw writes an SVG,
// for which package svg helps. It is called only under `yaki watch`, and no budget is charged for it. Of many
// frames, the first hundred are kept and then ever fewer. A bundle drops the call with its arguments.
func AddFrame(name string, draw func(svg *bufio.Writer)) {
	if !Submission {
		recorder.AddFrame(name, draw)
	}
}
