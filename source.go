// Package yaki holds the source of the library, which `yaki new` puts into a
// contest folder. The library itself is in solver and heuristics.
package yaki

import "embed"

// Source holds the code that can end up in a submission, and its licence.
//
//go:embed LICENSE solver heuristics problems/*/*.go problems/othello/compact.txt problems/othello/*_margins.txt
var Source embed.FS
