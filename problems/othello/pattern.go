package othello

import (
	_ "embed" // for the weights
	"sync"
)

//go:embed pattern.txt
var patternFile []byte

var (
	patternOnce    sync.Once
	patternWeights *Weights
)

// Pattern returns the built-in weights, which come from self-play alone.
func Pattern() *Weights {
	patternOnce.Do(func() { patternWeights = builtIn(patternFile) })
	return patternWeights
}
