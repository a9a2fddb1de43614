package training

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func storeIn(dir string, fingerprint uint64) store {
	return store{dir: dir, own: yakidir.Of(dir), survey: trace.Survey{Fingerprint: fingerprint, FormerFingerprint: 100 + fingerprint, Inputs: 3}}
}

func heldFolder(t *testing.T) string {
	dir := t.TempDir()
	lock, err := hold(yakidir.Of(dir))
	require.NoError(t, err)
	t.Cleanup(func() { _ = lock.Close() })
	return dir
}

func TestTwoTrainingsCannotRunAtOnce(t *testing.T) {
	_, err := hold(yakidir.Of(heldFolder(t)))
	assert.ErrorContains(t, err, "another training is running")
}

func TestNoChangeOfGameOrWidthLosesAState(t *testing.T) {
	dir := heldFolder(t)
	// goOn returns the positions and the width that a training begins with, and adds some positions.
	goOn := func(fingerprint uint64, hidden, positions int) []int {
		tr, folder := &trainer{}, storeIn(dir, fingerprint)
		require.NoError(t, tr.resume(folder, hidden))
		began := []int{tr.Positions, tr.Model.Hidden}
		tr.Positions += positions
		require.NoError(t, folder.saveState(tr.state))
		return began
	}
	assert.Equal(t, []int{0, 64}, goOn(1, 0, 10))
	assert.Equal(t, []int{0, 32}, goOn(1, 32, 5))
	assert.Equal(t, []int{5, 32}, goOn(1, 0, 1))
	assert.Equal(t, []int{0, 64}, goOn(2, 0, 70))
	assert.Equal(t, []int{10, 64}, goOn(1, 0, 1))
	assert.Equal(t, []int{6, 32}, goOn(1, 32, 0))
	assert.Equal(t, []int{70, 64}, goOn(2, 64, 0))
	assert.Equal(t, []int{11, 64}, goOn(1, 64, 0))

	require.NoError(t, storeIn(dir, 1).saveState(state{Model: model{Hidden: 32, Inputs: 1}}))
	assert.ErrorContains(t, (&trainer{}).resume(storeIn(dir, 1), 0), "is damaged")
}

func networkText(seed, fingerprint uint64) string {
	m := newModel(3, net.Block, fingerprint, solver.NewRand(seed))
	return m.rounded().String()
}

func textsIn(t *testing.T, pattern string) (texts []string) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

func TestEveryNetworkStaysInTheHistory(t *testing.T) {
	folder := storeIn(heldFolder(t), 1)
	stale, first, second, file := networkText(1, 9), networkText(2, 1), networkText(3, 1), filepath.Join(folder.dir, File)
	require.NoError(t, os.WriteFile(file, []byte(stale), 0o600))
	tr := &trainer{}
	require.NoError(t, tr.resume(folder, 0))
	assert.Equal(t, []any{"", 64}, []any{tr.champion, tr.Model.Hidden})
	require.NoError(t, folder.keepNetwork(first))
	require.NoError(t, folder.keepNetwork(second))
	assert.Equal(t, []string{stale, first, second}, textsIn(t, filepath.Join(folder.own.Networks(), "*")))
	assert.Equal(t, []string{second}, textsIn(t, file))

	require.NoError(t, os.WriteFile(file, []byte("nonsense"), 0o600))
	assert.ErrorContains(t, tr.resume(folder, 0), "network.txt: this is not a network")
}

func TestANetworkAndAStateWithTheFormerPrintGoOnUnderThePresentOne(t *testing.T) {
	folder := storeIn(heldFolder(t), 1)
	require.NoError(t, os.WriteFile(filepath.Join(folder.dir, File), []byte(networkText(1, 101)), 0o600))
	tr := &trainer{}
	require.NoError(t, tr.resume(folder, 0))
	assert.Equal(t, []string{networkText(1, 1), networkText(1, 1)}, []string{tr.champion, tr.Model.rounded().String()})
	assert.Equal(t, []string{tr.champion}, textsIn(t, filepath.Join(folder.dir, File)))

	require.NoError(t, folder.saveState(state{Model: newModel(3, 96, 101, tr.rand), Positions: 7, Curve: []Checkpoint{{Positions: 7}}}))
	require.NoError(t, tr.resume(folder, 0))
	assert.Equal(t, []any{7, uint64(1)}, []any{tr.Positions, tr.Model.Print})
	topic, err := Topic(folder.dir)
	require.NoError(t, err)
	assert.Equal(t, Checkpoint{Positions: 7}, topic.Data.(shownTraining).Curve[0].Checkpoint)
}

func TestTheWidthFitsCodinGame(t *testing.T) {
	assert.Equal(t, []int{64, 32}, []int{widthFor(1000), widthFor(1200)})
}
