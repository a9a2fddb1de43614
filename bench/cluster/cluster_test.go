package cluster

import (
	"debug/elf"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/savedas"
)

func TestReceivedNamesStayInTheFolder(t *testing.T) {
	d, err := openFileStore(t.TempDir())
	require.NoError(t, err)
	defer d.close()
	hash, outside := digest([]byte("x")), filepath.Join(t.TempDir(), "x")
	require.NoError(t, os.WriteFile(filepath.Join(d.files, hash), []byte("x"), 0o600))
	lay := func(name, hash string) (scratch string, err error) {
		sent := &program.Program{Entries: []program.Entry{{Name: name, Kind: program.File, Hash: hash}}}
		scratch = t.TempDir()
		_, err = d.lay(t.Context(), nil, packedStage{Program: sent, Home: "/home/abc"}, scratch)
		return scratch, err
	}
	for name, laid := range map[string]string{"a/b": "home/abc/a/b", "../x": "home/x", "../../../../../x": "x", outside: outside} {
		scratch, err := lay(name, hash)
		require.NoError(t, err)
		assert.FileExists(t, filepath.Join(scratch, "root", laid))
	}
	assert.NoFileExists(t, outside)
	_, err = lay("a", "../"+hash)
	require.ErrorContains(t, err, "not the hash")
}

func TestOnlyAGoProgramOfTheBuildIsBuiltForAnotherSystem(t *testing.T) {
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
	stage, err := folder.Stage(folder.Built())
	require.NoError(t, err)
	defer stage.Close()
	p := packer{platform: "linux/riscv64", scratch: t.TempDir(), files: &fileServer{dir: t.TempDir()}}
	hash, err := p.pack(t.Context(), []*runner.Stage{stage})
	require.NoError(t, err)
	text, err := p.files.received(hash)
	require.NoError(t, err)
	var payload []packedStage
	require.NoError(t, json.Unmarshal(text, &payload))
	served, _ := p.files.stored.Load(payload[0].Program.Find("solver").Hash)
	built, err := elf.Open(served.(string))
	require.NoError(t, err)
	defer built.Close()
	assert.Equal(t, elf.EM_RISCV, built.Machine)

	stage.Program.Find("solver").Built = false
	_, err = p.pack(t.Context(), []*runner.Stage{stage})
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
