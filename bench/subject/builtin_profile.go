package subject

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	runtimepprof "runtime/pprof"

	pprof "github.com/google/pprof/profile"
	"github.com/pkg/profile"

	"github.com/yaki/yaki/internal/probe"
)

// startProfile profiles this process, as a folder's solver does itself.
func startProfile(mode, dir string) (stop func() error) {
	if probe.FileName(mode) == "" {
		return func() error { return nil }
	}
	kind := map[string]func(*profile.Profile){probe.CPU: profile.CPUProfile, probe.Trace: profile.TraceProfile}[mode]
	heap := kind == nil
	if heap {
		kind = func(p *profile.Profile) {
			profile.MemProfileRate(probe.HeapRate)(p)
			profile.MemProfileAllocs(p)
		}
	}
	// The heap profile adds up over the whole process, so only its passes may sample.
	runtime.MemProfileRate = 0
	before := heapSoFar()
	session := profile.Start(kind, profile.ProfilePath(dir), profile.NoShutdownHook, profile.Quiet)
	return func() error {
		if !heap {
			session.Stop()
			return nil
		}
		runtime.GC() // the profile shows what the last collection saw
		session.Stop()
		return subtractHeap(filepath.Join(dir, probe.FileName(mode)), before)
	}
}

// heapSoFar returns this process's heap profile as the counts of a later one will
// include it.
func heapSoFar() []byte {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.GC()
	runtime.MemProfileRate = probe.HeapRate // counts are scaled by the rate in force
	var profile bytes.Buffer
	_ = runtimepprof.Lookup("allocs").WriteTo(&profile, 0) // a buffer takes all
	return profile.Bytes()
}

// subtractHeap leaves in a heap profile only what came after an earlier one.
func subtractHeap(path string, earlier []byte) error {
	later, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var both [2]*pprof.Profile
	for i, content := range [][]byte{later, earlier} {
		if both[i], err = pprof.ParseData(content); err != nil {
			return err
		}
	}
	both[1].Scale(-1)
	difference, err := pprof.Merge(both[:])
	if err != nil {
		return err
	}
	var content bytes.Buffer
	if err := difference.Write(&content); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o644)
}
