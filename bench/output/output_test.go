package output

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"runtime/pprof"
	"runtime/trace"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
)

func contestFolder(t *testing.T) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "yaki.toml"), nil, 0o644))
	return dir
}

func saved(t *testing.T, dir, content string) string {
	path := filepath.Join(dir, "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestTheUsersFilesAreGuarded(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte("1 2 3\n"))
	require.NoError(t, packer.Close())
	dir := contestFolder(t)
	for _, content := range []string{
		"", "5\n", "package main\n", "<!doctype html><title>My notes</title>", `<svg xmlns="http://www.w3.org/2000/svg"><path/></svg>`,
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><rect width="100" height="100" fill="white"/></svg>`,
		"yaki network 1 inputs 84", "package main\n// Bundled by yaki", packed.String(),
	} {
		path := saved(t, dir, content)
		assert.ErrorContains(t, Guard(path, ""), "no output of yaki", content)
		assert.ErrorContains(t, Guard(path, Weights), "no output of yaki", content)
		assert.True(t, KindOf(path).BelongsToProgram(), content)
	}
}

func TestWhatHoldsNothingMayBeWritten(t *testing.T) {
	assert.NoError(t, Guard(filepath.Join(contestFolder(t), "new.html"), ""))
	assert.NoError(t, Guard(os.DevNull, ""))
	assert.NoError(t, Guard(saved(t, t.TempDir(), ""), ""))
	assert.Error(t, Guard(saved(t, t.TempDir(), "notes"), ""))
}

func TestReportsMayBeReplacedByAnyCommand(t *testing.T) {
	var heap, execution bytes.Buffer
	require.NoError(t, pprof.WriteHeapProfile(&heap))
	require.NoError(t, trace.Start(&execution))
	trace.Stop()
	reports := []string{"// Bundled by yaki v1\npackage main", "<!doctype html>\n<html>\n<title>abc · yaki</title>", heap.String(), execution.String()}
	for _, name := range []string{"tsp", "qap", "cvrp", "ahc001"} {
		reports = append(reports, pictureOf(t, name))
	}
	dir := contestFolder(t)
	for _, content := range reports {
		path := saved(t, dir, content)
		assert.NoError(t, Guard(path, Tree), "%.60q", content)
		assert.False(t, KindOf(path).BelongsToProgram())
	}
}

func pictureOf(t *testing.T, name string) string {
	problem, err := problems.Find(name)
	require.NoError(t, err)
	var input, answer, picture bytes.Buffer
	require.NoError(t, problem.Generate(0, &input))
	c, err := problem.Read(solver.NewReader("input", bytes.NewReader(input.Bytes())))
	require.NoError(t, err)
	_, err = problem.Solve.Call(solver.NewRun(solver.Config{Iters: 100}), solver.NewReader("input", &input), &answer)
	require.NoError(t, err)
	svg := bufio.NewWriter(&picture)
	require.NoError(t, c.Draw(solver.NewReader("answer", &answer), svg))
	require.NoError(t, svg.Flush())
	return picture.String()
}

func TestWhatTookTimeIsReplacedOnlyByItsOwnKind(t *testing.T) {
	const samples = "../../cmd/yaki/testdata/v1/"
	for path, kind := range map[string]Kind{
		samples + "tictactoe.tree": Tree, samples + "matchbox.json": Player, samples + "weights/compact.txt": Weights,
		samples + "weights/pattern.txt": Weights, samples + "squares.txt": TunedWeights, samples + "ordering.txt": TunedWeights,
		"../../problems/othello/compact_margins.txt": Margins,
	} {
		assert.NoError(t, Guard(path, kind))
		assert.ErrorContains(t, Guard(path, Report), "overwrite "+string(kind))
		assert.True(t, KindOf(path).BelongsToProgram())
	}
	join := saved(t, t.TempDir(), "{\r\n  \"yaki_join_format\": 1}")
	assert.ErrorContains(t, Guard(join, ""), "a join file")
	assert.False(t, KindOf(join).BelongsToProgram())
}

func TestAPlainReportIsKnownUntilItIsEdited(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, dir := range []string{contestFolder(t), t.TempDir()} {
		path, second := filepath.Join(dir, "file"), filepath.Join(dir, "deep", "second")
		require.NoError(t, WritePlain(path, []byte("1 2\n")))
		require.NoError(t, WritePlain(second, []byte("3\n")))
		assert.NoError(t, Guard(path, ""))
		assert.NoError(t, Guard(second, ""))
		assert.Error(t, Guard(saved(t, dir, "3\n"), ""))
	}
}

func TestTheLedgerMovesWithItsFolder(t *testing.T) {
	dir, moved := contestFolder(t), filepath.Join(t.TempDir(), "moved")
	require.NoError(t, WritePlain(filepath.Join(dir, "turns.txt"), []byte("1\n")))
	require.NoError(t, os.Rename(dir, moved))
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(filepath.Join(moved, "turns.txt"), link))
	assert.NoError(t, Guard(link, ""))
	assert.Contains(t, LedgerOf(yakidir.Of(moved)).Hashes, "turns.txt")
}
