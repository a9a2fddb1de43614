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

// LoadEvaluator returns the built-in "pattern", "compact" or "classic", or a file's weights. An empty name means pattern.
func LoadEvaluator(name string) (othello.Evaluator, error) {
	switch name {
	case "", "pattern":
		return othello.Pattern(), nil
	case "compact":
		return othello.Compact(), nil
	case "classic":
		return new(othello.Classic()), nil
	}
	return load(name, othello.ReadEvaluator)
}

// LoadWeights is LoadEvaluator for the engine.
func LoadWeights(name string) (*othello.Weights, error) {
	evaluator, err := LoadEvaluator(name)
	if squares, isSquares := evaluator.(*othello.Squares); isSquares {
		return squares.Weights(), nil
	}
	weights, _ := evaluator.(*othello.Weights)
	return weights, err
}

// LoadOrdering returns the ordering of a file. An empty name means the default, and "none" no ordering at all.
func LoadOrdering(path string) (othello.Ordering, error) {
	switch path {
	case "":
		return othello.DefaultOrdering(), nil
	case "none":
		return othello.Ordering{}, nil
	}
	return load(path, othello.ReadOrdering)
}

// LoadMargins returns the margins of a file.
func LoadMargins(path string) (*othello.Margins, error) { return load(path, othello.ReadMargins) }
