//go:build !submission

package solver

// Submission is true in a bundle, and under the build tag "submission". Code
// inside `if !solver.Submission { … }` is left out of bundles.
const Submission = false
