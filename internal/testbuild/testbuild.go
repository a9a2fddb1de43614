// Package testbuild speeds up tests that build many programs.
package testbuild

import "os"

// Flags is a value for GOFLAGS. Without -trimpath the build cache never hits, as every test has a
// new folder, and symbols and debug information are much of the linker's work.
const Flags = "-trimpath -ldflags=-s"

// InheritedFlags is the value that the test itself was built with. What it imports is in the build cache under those flags.
var InheritedFlags = os.Getenv("GOFLAGS")

// SetFlags gives Flags to every go command that the process starts. Call it in TestMain.
func SetFlags() {
	if err := os.Setenv("GOFLAGS", Flags); err != nil {
		panic(err)
	}
}
