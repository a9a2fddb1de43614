package solver

import (
	"os"
	"runtime"
	"runtime/pprof"
	execution "runtime/trace"

	"github.com/yaki/yaki/solver/trace"
)

// heapRate is the bytes allocated between two samples of the heap.
const heapRate = 32 << 10

// startMode starts what a request's mode needs of the runtime, and returns the function that finishes it.
func startMode(request trace.Request) (stop func(end *trace.End) error, err error) {
	switch request.Mode {
	case trace.CPU, trace.Execution, trace.Heap, trace.Count:
		file, err := os.Create(trace.ProfileOf(request.File))
		if err != nil {
			return nil, err
		}
		return startProfile(request.Mode, file)
	case trace.Verify:
		go watchForHang()
	}
	return func(*trace.End) error { return nil }, nil
}

func startProfile(mode trace.Mode, file *os.File) (stop func(end *trace.End) error, err error) {
	switch mode {
	case trace.CPU:
		return func(*trace.End) error {
			pprof.StopCPUProfile()
			return file.Close()
		}, pprof.StartCPUProfile(file)
	case trace.Execution:
		return func(*trace.End) error {
			execution.Stop()
			return file.Close()
		}, execution.Start(file)
	}
	runtime.MemProfileRate = heapRate
	before := mallocs()
	return func(end *trace.End) error {
		end.Allocs = mallocs() - before
		runtime.GC() // the profile shows what the last collection saw
		return firstError(pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
	}, nil
}

func mallocs() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}
