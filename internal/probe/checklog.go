package probe

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// CheckLogVariable names the file to which a solver under `yaki check` appends its CheckLog as lines of JSON.
const CheckLogVariable = "YAKI_CHECK_LOG"

// A solver hangs if it makes no progress for so long within a search, or for so long outside any.
const searchPatience, setUpPatience = 5 * time.Second, 45 * time.Second

// CheckLog is what a checker has seen so far.
type CheckLog struct {
	// Moves counts the moves that were verified, and Kinds those of each kind.
	Moves int64
	Kinds map[string]int64
	// Fault is the first finding.
	Fault string
}

var checking struct {
	sync.Mutex
	CheckLog
	file *os.File
	// current is the number of the move in hand.
	current, beats int64
}

// Beat says that the solver is getting on.
func Beat() { atomic.AddInt64(&checking.beats, 1) }

// Verifying notes the number of the move that is about to be made.
func Verifying(number int64) {
	atomic.StoreInt64(&checking.current, number)
	Beat()
}

// Verified counts a move that was found right, under each kind that it belongs to.
func Verified(kinds ...string) {
	checking.Lock()
	defer checking.Unlock()
	checking.Moves++
	for _, kind := range kinds {
		if checking.file != nil && (len(checking.Kinds) < maxKinds || checking.Kinds[kind] > 0) {
			checking.Kinds[kind]++
		}
	}
}

// Found notes a fault.
func Found(fault string) {
	checking.Lock()
	if checking.Fault == "" {
		checking.Fault = fault
	}
	checking.Unlock()
	SaveCheckLog()
}

// SaveCheckLog appends what is known, if there is a log.
func SaveCheckLog() {
	checking.Lock()
	defer checking.Unlock()
	if checking.file != nil {
		_ = json.NewEncoder(checking.file).Encode(checking.CheckLog) // the tool reports a missing log
	}
}

// OpenCheckLog starts the log, and returns a writer that saves it before each write to out.
func OpenCheckLog(path string, out io.Writer) (io.Writer, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	checking.file, checking.Kinds = file, map[string]int64{}
	SaveCheckLog()
	go watchForHang()
	return savingWriter{out}, nil
}

type savingWriter struct{ out io.Writer }

func (w savingWriter) Write(p []byte) (int, error) {
	Beat()
	SaveCheckLog()
	return w.out.Write(p)
}

// watchForHang counts its own naps, not the time, so that a suspended process does not hang.
func watchForHang() {
	const nap = 100 * time.Millisecond
	for seen, still := int64(-1), time.Duration(0); ; time.Sleep(nap) {
		still += nap
		if beats := atomic.LoadInt64(&checking.beats); beats != seen {
			seen, still = beats, 0
		}
		if still < searchPatience {
			continue
		}
		stack, searching := solverStack()
		if searching {
			Found(fmt.Sprintf("check failed at move %d: it has not returned after %v\n%s", atomic.LoadInt64(&checking.current), still, stack))
			os.Exit(1)
		} else if still >= setUpPatience {
			Found(fmt.Sprintf("check failed outside any search: the solver has stood here for %v\n%s", still, stack))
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
