//go:build linux

package main

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/tools/scaffold"
)

var record = flag.Bool("record", false, "add today's commands, flags and JSON fields to testdata/released")

// requireKept fails for each line of a release's list that is missing today.
func requireKept(t *testing.T, list string, today []string) {
	path := filepath.Join("testdata", "released", list)
	released := strings.Split(strings.TrimSpace(readFile(t, path)), "\n")
	for _, line := range released {
		assert.True(t, slices.Contains(today, line), "%q was released, and is lost", line)
	}
	if *record {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(released, today))))
		require.NoError(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644))
	}
}

func TestReleasedCommandsAndFlagsAreKept(t *testing.T) {
	var today []string
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		today = append(today, cmd.CommandPath())
		note := func(f *pflag.Flag) {
			today = append(today, cmd.CommandPath()+" --"+f.Name)
			if f.Shorthand != "" {
				today = append(today, cmd.CommandPath()+" -"+f.Shorthand)
			}
		}
		cmd.LocalFlags().VisitAll(note)
		cmd.InheritedFlags().VisitAll(note)
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(rootCommand())
	requireKept(t, "flags.txt", today)
}

// fieldsOf lists the path and the JSON type of every value that is not null.
func fieldsOf(path string, value any) (fields []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			fields = append(fields, fieldsOf(path+"."+name, inner)...)
		}
	case []any:
		fields = append(fields, path+" array")
		for _, inner := range value {
			fields = append(fields, fieldsOf(path+"[]", inner)...)
		}
	case string:
		fields = append(fields, path+" string")
	case float64:
		fields = append(fields, path+" number")
	case bool:
		fields = append(fields, path+" boolean")
	}
	return fields
}

// fieldsPrinted runs a line of commands.txt in a folder.
func fieldsPrinted(t *testing.T, dir, line string) []string {
	name, words, _ := strings.Cut(strings.TrimSpace(line), ": ")
	cmd := exec.CommandContext(t.Context(), "yaki", append(strings.Fields(words), "--json")...)
	var log strings.Builder
	cmd.Dir, cmd.Stderr = dir, &log
	out, err := cmd.Output()
	require.NoError(t, err, "%s%s", line, &log)
	var value any
	require.NoError(t, json.Unmarshal(out, &value), line)
	return fieldsOf(name+": ", value)
}

func TestReleasedJSONFieldsAreKept(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/released/folder")))
	var today []string
	for line := range strings.Lines(readFile(t, "testdata/released/commands.txt")) {
		today = append(today, fieldsPrinted(t, dir, line)...)
	}

	// Allocations are sampled, and the built-in problems make so few that a profile may see none.
	allocating := filepath.Join(t.TempDir(), "allocating")
	require.NoError(t, scaffold.New(t.Context(), allocating, scaffold.Options{}))
	require.NoError(t, os.WriteFile(filepath.Join(allocating, "main.go"), []byte(readFile(t, "testdata/allocating.go")), 0o644))
	today = append(today, fieldsPrinted(t, allocating, "profile: profile --iters 100000")...)
	requireKept(t, "fields.txt", today)
}

// The programs are never edited: they stand for users' code.
func TestReleasedProgramsStillWork(t *testing.T) {
	t.Parallel()
	expected, err := filepath.Glob("testdata/released/*/expected.txt")
	require.NoError(t, err)
	require.NotEmpty(t, expected)
	for _, path := range expected {
		cmd := exec.CommandContext(t.Context(), "go", "run", "./"+filepath.Dir(path))
		cmd.Stdin = strings.NewReader("8 31 7 12 26 9 15 40 2")
		cmd.Env = append(cmd.Environ(), "YAKI_ITERS=200000", "YAKI_SEED=3", "YAKI_SET=label=set,copies=2", "YAKI_ALGO=second", "YAKI_THREADS=2")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, string(out))
		assert.Equal(t, readFile(t, path), string(out), path)
	}
}
