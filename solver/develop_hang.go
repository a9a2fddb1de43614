package solver

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/yaki/yaki/solver/recorder"
)

// A solver hangs if it makes no progress for so long within a search, or for so long outside any.
const searchPatience, setUpPatience = 5 * time.Second, 45 * time.Second

// watchForHang counts its own naps, not the time, so that a suspended process does not hang.
func watchForHang() {
	const nap = 100 * time.Millisecond
	for seen, still := int64(-1), time.Duration(0); ; time.Sleep(nap) {
		still += nap
		beats, move := recorder.Pulse()
		if beats != seen {
			seen, still = beats, 0
		}
		if still < searchPatience {
			continue
		}
		stack, searching := solverStack()
		if searching {
			recorder.Search(0).Found(fmt.Sprintf("check failed at move %d: it has not returned after %v\n%s", move, still, stack))
			os.Exit(1)
		} else if still >= setUpPatience {
			recorder.Search(0).Found(fmt.Sprintf("check failed outside any search: the solver has stood here for %v\n%s", still, stack))
			os.Exit(1)
		}
	}
}

// solverStack returns the stack of a goroutine that is in a search, or else that of the main one.
func solverStack() (stack string, searching bool) {
	text := make([]byte, 1<<20)
	for _, one := range strings.Split(string(text[:runtime.Stack(text, true)]), "\n\n") {
		_, one, _ = strings.Cut(one, "\n") // its heading would pass for a crash
		if strings.Contains(one, "/heuristics.") || strings.Contains(one, "/heuristics/game.") {
			return one, true
		} else if strings.Contains(one, "main.main(") {
			stack = one
		}
	}
	return stack, false
}
