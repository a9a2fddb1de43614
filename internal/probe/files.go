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
	// Film takes frames, and Options only notes what the searches were given or chose.
	Film    = "film"
	Options = "options"
)

// RecordFile is the name of the record in the folder.
const RecordFile = "record.json"

// HeapRate is the bytes allocated between two samples of the heap.
const HeapRate = 32 << 10

// FileName is the name of a mode's profile in the folder.
func FileName(mode string) string {
	return map[string]string{CPU: "cpu.pprof", Memory: "mem.pprof", Count: "mem.pprof", Trace: "trace.out"}[mode]
}

// Asked returns the mode that Variable asks for, if any, and the folder to write into.
func Asked() (mode, dir string) {
	mode, dir, _ = strings.Cut(os.Getenv(Variable), ":")
	return mode, dir
}

// StartProfile starts a mode's profile, if it has one, and returns the function that writes it.
func StartProfile(mode, dir string) (stop func() error, err error) {
	if mode == Film || mode == Options {
		return func() error { return nil }, nil
	} else if FileName(mode) == "" {
		return nil, fmt.Errorf("%s has the unknown mode %q", Variable, mode)
	}
	file, err := os.Create(filepath.Join(dir, FileName(mode)))
	if err != nil {
		return nil, err
	}
	switch mode {
	case CPU:
		return func() error {
			pprof.StopCPUProfile()
			return file.Close()
		}, pprof.StartCPUProfile(file)
	case Trace:
		return func() error {
			trace.Stop()
			return file.Close()
		}, trace.Start(file)
	}
	runtime.MemProfileRate = HeapRate
	return func() error {
		runtime.GC() // the profile shows what the last collection saw
		if err := pprof.Lookup("allocs").WriteTo(file, 0); err != nil {
			return err
		}
		return file.Close()
	}, nil
}

// Save writes a record into a folder.
func (r Record) Save(dir string) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, RecordFile), text, 0o644)
}
