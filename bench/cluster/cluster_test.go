package cluster

import (
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/savedas"
)

func TestReceivedNamesStayInTheFolder(t *testing.T) {
	d, err := openFileStore(t.TempDir())
	require.NoError(t, err)
	defer d.close()
	hash := digest([]byte("x"))
	require.NoError(t, os.WriteFile(filepath.Join(d.files, hash), []byte("x"), 0o600))
	require.NoError(t, d.lay(t.Context(), nil, d.own, []file{{Name: "a/b", Hash: hash}}))
	assert.FileExists(t, filepath.Join(d.own, "a", "b"))
	for _, name := range []string{"../x", "a/../../x", filepath.Join(t.TempDir(), "x"), ""} {
		require.ErrorContains(t, d.lay(t.Context(), nil, d.own, []file{{Name: name, Hash: hash}}), "not allowed")
	}
	require.ErrorContains(t, d.lay(t.Context(), nil, d.own, []file{{Name: "a", Hash: "../" + hash}}), "not the hash")
}

func TestOnlyAGoSolverIsBuiltForAnotherSystem(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the test reads ELF files")
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module tiny\n", "main.go": "package main\n\nfunc main() {}\n", "yaki.toml": "build = 'go build -o solver .'\nsolver = './solver'\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	folder, err := runner.Open(dir)
	require.NoError(t, err)
	require.NoError(t, folder.Build(t.Context()))
	version, err := folder.Current(t.Context(), runner.Settings{})
	require.NoError(t, err)
	version.Name = "run"
	require.NoError(t, version.Save(folder.Store))

	var machines []elf.Machine
	p := packer{folder: folder, platform: "linux/riscv64", scratch: t.TempDir(), upload: func(content []byte) (string, error) {
		if program, err := elf.NewFile(strings.NewReader(string(content))); err == nil {
			machines = append(machines, program.Machine)
		}
		return digest(content), nil
	}}
	_, err = p.pack(t.Context(), []history.Header{version.Header})
	require.NoError(t, err)
	assert.Equal(t, []elf.Machine{elf.EM_RISCV}, machines)

	folder.Config.Scorer = []string{"./solver"}
	_, err = p.pack(t.Context(), []history.Header{version.Header})
	assert.ErrorContains(t, err, "the worker is linux/riscv64")
}

func TestUnequalSpeedsGetOneWarning(t *testing.T) {
	r := newRegistry(func(string) (string, error) { return "payload", nil })
	for id, speed := range map[string]float64{"a": 100, "b": 105, "c": 104} {
		r.beat(heartbeat{Version: protocolVersion, ID: id, Host: id, Speed: speed, Slots: 2}, "")
	}
	news, slots, _ := r.review()
	assert.NotContains(t, strings.Join(news, ""), "warning")
	assert.Equal(t, 6, slots)
	r.beat(heartbeat{Version: protocolVersion, ID: "d", Host: "d", Speed: 150}, "")
	news, _, _ = r.review()
	assert.Contains(t, news[1], "d is 50% faster than a")
}

func TestJoinFileOfFormat1ReadsTheSameHoweverSaved(t *testing.T) {
	const text = "{\n\"yaki_join_format\": 1,\n\"urls\": [\"tls://host:1\"], \"channel\": \"A\", \"secret\": \"B\", \"certificate_sha256\": \"00\"}\n"
	path := filepath.Join(t.TempDir(), "join.json")
	for name, saved := range savedas.Variants(text) {
		require.NoError(t, os.WriteFile(path, []byte(saved), 0o600))
		read, err := readJoinFile(path)
		require.NoError(t, err, name)
		assert.Equal(t, joinFile{1, []string{"tls://host:1"}, "A", "B", "00"}, read, name)
	}
	require.NoError(t, os.WriteFile(path, []byte("notes"), 0o600))
	_, _, err := earlierJoinFile(path)
	assert.ErrorContains(t, err, "is not a join file")
}
