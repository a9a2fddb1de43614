// Package history keeps the import path by which a released type is known.
package history

import "github.com/yaki/yaki/internal/history"

// Case is the outcome on one input.
type Case history.Case

// Name is the case's label, or else its seed.
func (c Case) Name() string { return history.Case(c).Name() }
