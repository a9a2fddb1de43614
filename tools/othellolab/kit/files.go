// Package kit is what the tools for games and for Othello share.
package kit

import (
	"fmt"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
)

const maxFileBytes = 64 << 20

func load[T any](path string, parse func([]byte) (T, error)) (value T, err error) {
	file, err := contest.ReadText(path, maxFileBytes)
	if err != nil {
		return value, usage.Mistake(err)
	} else if value, err = parse(file); err != nil {
		return value, usage.Mistake(fmt.Errorf("%s: %w", path, err))
	}
	return value, nil
}

// LoadWeights returns the built-in weights "pattern" or "compact", or those of a file. An
// empty name means pattern.
func LoadWeights(name string) (*othello.Weights, error) {
	switch name {
	case "", "pattern":
		return othello.Pattern(), nil
	case "compact":
		return othello.Compact(), nil
	case "classic":
		return nil, usage.Mistake(fmt.Errorf("the engine needs pattern weights; try %s with negascout", name))
	}
	return load(name, othello.ReadWeights)
}

// LoadEvaluator is LoadWeights that also takes "classic", and files of square weights.
func LoadEvaluator(name string) (othello.Evaluator, error) {
	switch name {
	case "classic":
		return new(othello.Classic()), nil
	case "", "pattern", "compact":
		return LoadWeights(name)
	}
	return load(name, othello.ReadEvaluator)
}

// LoadOrdering returns the ordering of a file, or with no name the default.
func LoadOrdering(path string) (othello.Ordering, error) {
	if path == "" {
		return othello.DefaultOrdering(), nil
	}
	return load(path, othello.ReadOrdering)
}

// LoadMargins returns the margins of a file.
func LoadMargins(path string) (*othello.Margins, error) { return load(path, othello.ReadMargins) }
