package settings

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/trace"
)

func TestSettingsBelongToTheirPackageAndNoteBeingRead(t *testing.T) {
	t.Cleanup(func() { Restrict("none") })
	depth := trace.Param{Name: "depth", Kind: "int", Default: 2, Max: 9}
	own, other := Declare("own", depth), Declare("other", depth)
	assert.PanicsWithValue(t, "solver: parameter depth is declared twice", func() { Declare("own", depth) })

	changes := 0
	own.Changed = func() { changes++ }
	require.NoError(t, Assign("own", "depth=5"))
	require.ErrorContains(t, Assign("own", "depth=10"), "from 0 to 9")
	assert.Equal(t, []float64{5, 2, 1}, []float64{own.Peek(), other.Peek(), float64(changes)})

	Restrict("own")
	assert.Equal(t, []trace.Param{depth}, Params(""))
	assert.Equal(t, []string{"depth"}, Unread())
	assert.Equal(t, 5.0, own.Value())
	assert.Empty(t, Unread())
}
