//go:build !yakicheck || submission

package misuse

// Checked is true under the build tag "yakicheck", which `yaki check` sets.
const Checked = false
