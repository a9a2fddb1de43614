package bundle

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/tools/scaffold"
)

const addsFrames = `package main

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/svg"
)

func drawBelief(out *bufio.Writer) { svg.Begin(out, 1, 1).End() }

func solve(_ *solver.Run, _ *solver.Reader, out *bufio.Writer) (float64, error) {
	onlyForTheFrame := 7
	solver.AddFrame(fmt.Sprint("guess ", onlyForTheFrame), drawBelief)
	for turn := 0; turn < 2; turn++ {
		solver.AddFrame("guess", func(out *bufio.Writer) { drawBelief(out) })
		fmt.Fprintln(out, turn)
	}
	return 1, nil
}

func main() { solver.Main(time.Second, solve) }
`

func TestABundleDropsAddedFramesWithTheirDrawing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{}))
	testfolder.Write(t, dir, testfolder.Files{"main.go": addsFrames})
	result, err := Make(t.Context(), dir, Options{Judge: "atcoder"})
	require.NoError(t, err)
	assert.NotRegexp(t, `AddFrame|drawBelief|guess|<svg`, string(result.Source))
}
