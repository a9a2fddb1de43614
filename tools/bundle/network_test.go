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
		var result Result
		err := tryNetwork(t.Context(), dir, Options{Set: set}, &result)
		return result.Warnings, err
	}
	warnings, err := tried("eval=net")
	require.NoError(t, err)
	assert.Equal(t, []string{trace.NetworkEmpty.Trouble()}, warnings)

	stale := net.Weights{Inputs: 1, Hidden: net.Block, First: make([]int8, 2*net.Block), Second: make([]int8, net.Block+1)}
	testfolder.Write(t, dir, testfolder.Files{training.File: stale.String()})
	_, err = tried("eval=net")
	assert.EqualError(t, err, trace.NetworkStale.Trouble())
	warnings, err = tried()
	assert.NoError(t, err)
	assert.Empty(t, warnings)
}
