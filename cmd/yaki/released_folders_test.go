//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

var releases = []string{"91f8108", "f75aad6"}

// releasedYaki builds a release from the git history.
func releasedYaki(t *testing.T, commit string) string {
	if exec.CommandContext(t.Context(), "git", "cat-file", "-e", commit).Run() != nil {
		t.Skipf("the git history does not have %s", commit)
	}
	program := filepath.Join(t.TempDir(), "yaki")
	shell(t, fmt.Sprintf(`git -C "$YAKI" archive %s | tar -x && go build -o '%s' ./cmd/yaki`, commit, program))
	return program
}

func TestFoldersOfEachReleaseOpenAndRefresh(t *testing.T) {
	for i, commit := range releases {
		t.Run(commit, func(t *testing.T) {
			t.Parallel()
			script := `"$OLD" new old && cd old && sed -i 's/"2s"/"100s"/' yaki.toml
				"$OLD" run --name old
				yaki run --name unrefreshed
				yaki bundle --no-proof -o submit/main.go
				if yaki check --iters 500; then exit 1; fi
				yaki refresh
				test ! -e yakilib/internal
				yaki check --iters 500
				yaki run --name new
				yaki compare old new
				yaki watch --runs old,current`
			if savesBots := i > 0; savesBots {
				script += `
				cd .. && "$OLD" new bot --template game && cd bot
				"$OLD" game save v1
				yaki refresh
				yaki game match . current:iters=50 v1:iters=50 --games 2`
			}
			said := shell(t, "OLD='"+releasedYaki(t, commit)+"'\n"+script)
			for _, want := range []string{"unrefreshed: 1 case, 1 AC", "run `yaki refresh`", "ok: no fault", "new against old", "old: 10"} {
				assert.Contains(t, said, want)
			}
			assert.NotContains(t, said, "forfeit")
		})
	}
}
