package probe

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strings"
)

// Variable holds a mode, a colon and the folder to write into.
const Variable = "YAKI_PROFILE"

// What a pass measures. Only Count slows the search down; it samples the heap too.
const (
	CPU    = "cpu"
	Memory = "mem"
	Trace  = "trace"
	Count  = "count"
)

// RecordFile is the name of the record in the folder.
const RecordFile = "record.json"

// HeapRate is the bytes allocated between two samples of the heap.
const HeapRate = 32 << 10

// FileName is the name of a mode's profile in the folder.
func FileName(mode string) string {
	return map[string]string{CPU: "cpu.pprof", Memory: "mem.pprof", Count: "mem.pprof", Trace: "trace.out"}[mode]
}

// FromEnvironment starts the pass that Variable asks for, and returns the
// function that ends it. With none asked for, that does nothing.
func FromEnvironment() (end func(iters int64, score float64) error, err error) {
	mode, dir, asked := strings.Cut(os.Getenv(Variable), ":")
	if !asked {
		return func(int64, float64) error { return nil }, nil
	} else if FileName(mode) == "" {
		return nil, fmt.Errorf("%s has the unknown mode %q", Variable, mode)
	}
	file, err := os.Create(filepath.Join(dir, FileName(mode)))
	if err != nil {
		return nil, err
	}
	var stop func() error
	switch mode {
	case CPU:
		err, stop = pprof.StartCPUProfile(file), func() error { pprof.StopCPUProfile(); return nil }
	case Trace:
		err, stop = trace.Start(file), func() error { trace.Stop(); return nil }
	default:
		runtime.MemProfileRate = HeapRate
		stop = func() error {
			runtime.GC() // the profile shows what the last collection saw
			return pprof.Lookup("allocs").WriteTo(file, 0)
		}
	}
	Begin(mode == Count)
	return func(iters int64, score float64) error {
		done := End(iters, score)
		stopErr := stop()
		text, err := json.Marshal(done)
		for _, err := range []error{stopErr, err, file.Close()} {
			if err != nil {
				return err
			}
		}
		return os.WriteFile(filepath.Join(dir, RecordFile), text, 0o644)
	}, err
}
