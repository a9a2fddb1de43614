package bundle

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/training"
	"github.com/yaki/yaki/tools/scaffold"
)

func TestANetworkThatIsEmptyOrStaleIsNotBundledInSilence(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: "game"}))
	tried := func(set ...string) ([]string, error) {
		result, err := Make(t.Context(), dir, Options{Judge: "atcoder", Set: set})
		return result.Warnings, err
	}
	warnings, err := tried("eval=net")
	require.NoError(t, err)
	assert.Contains(t, warnings, trace.NetworkEmpty.Trouble())

	stale := net.Weights{Inputs: 1, Hidden: net.Block, First: make([]int8, 2*net.Block), Second: make([]int8, net.Block+1)}
	testfolder.Write(t, dir, testfolder.Files{training.File: stale.String()})
	_, err = tried("eval=net")
	assert.EqualError(t, err, trace.NetworkStale.Trouble())
	unused, err := tried()
	assert.NoError(t, err)
	assert.Len(t, unused, len(warnings)-1, "the other warnings are of the library")
}
