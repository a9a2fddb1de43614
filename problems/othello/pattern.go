package othello

import (
	_ "embed" // for the weights
	"sync"
)

var (
	//go:embed pattern.txt
	patternFile []byte
	//go:embed pattern_margins.txt
	patternMargins []byte
)

var (
	patternOnce    sync.Once
	patternWeights *Weights
)

// Pattern returns the built-in weights, which come from self-play alone.
func Pattern() *Weights {
	patternOnce.Do(func() { patternWeights = builtIn(patternFile, patternMargins) })
	return patternWeights
}
