//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/internal/testbuild"
)

// release is one that users may have stored things with.
type release struct {
	commit string
	// Each says what came with it or before it.
	savesBots, keepsGames, traces bool
	// lackedRuns is how many runs of today's tuning it did not make: a probe, and the folder's own side of the confirmation.
	lackedRuns int
}

var releases = []release{
	{commit: "91f8108", lackedRuns: 21},
	{commit: "f75aad6", lackedRuns: 21, savesBots: true},
	{commit: "71cac0f", savesBots: true, keepsGames: true, traces: true},
}

// releasedYaki builds a release from the git history.
func releasedYaki(t *testing.T, commit string) string {
	if exec.CommandContext(t.Context(), "git", "cat-file", "-e", commit).Run() != nil {
		t.Skipf("the git history does not have %s", commit)
	}
	program := filepath.Join(t.TempDir(), "yaki")
	const build = `git -C "$YAKI" archive %s | tar -x && GOFLAGS='%s' go build -ldflags=-s -o '%s' ./cmd/yaki`
	shell(t, fmt.Sprintf(build, commit, testbuild.InheritedFlags, program))
	return program
}

func TestWhatEachReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	for _, r := range releases {
		t.Run(r.commit, func(t *testing.T) {
			t.Parallel()
			old := releasedYaki(t, r.commit)
			requireSays := func(script string, wants ...string) {
				said := shell(t, "OLD='"+old+"'\n"+script)
				for _, want := range wants {
					assert.Regexp(t, want, said)
				}
				assert.NotRegexp(t, `forfeits":(\[\{|[1-9])|forfeited|starts anew|do not count|is left out|plain build`, said)
			}
			requireSays(r.goSolver(), "unrefreshed: 1 case, 1 AC", "ok: no fault", "new against old", `old ends with \d+`, "old has 1 of these 1 cases")
			requireSays(scriptSolver, "low has 2 of these 3 cases", "low: 4 cases, 4 AC", "high against low: better",
				`8\d runs of this solver are on record`, fmt.Sprintf("\n%d further runs", r.lackedRuns))
			if r.savesBots {
				requireSays(bots, "6 games of these players are on record, of the 6 asked for")
			}
			if r.keepsGames {
				requireSays(refereedBots, "6 games of these players are on record, of the 6 asked for", `All \d+ turns are as recorded`)
				requireSays(networks, `going on after [1-9]\d+ positions`, "against the folder's network")
			}
		})
	}
}

func (r release) goSolver() string {
	checking := "yaki check --iters 500"
	if !r.traces {
		checking += " 2>&1 | grep 'run `yaki refresh`'"
	}
	return `"$OLD" new old && cd old && sed -i 's/"2s"/"100s"/' yaki.toml
		"$OLD" run --name old
		yaki run --name old
		yaki run --name unrefreshed
		yaki bundle --no-proof -o submit/main.go
		` + checking + `
		yaki refresh
		test ! -e yakilib/internal
		yaki check --iters 500
		yaki run --name new
		yaki compare old new
		yaki watch --runs old,current`
}

// scriptSolver goes on with runs and a tuning, and races two runs.
const scriptSolver = `mkdir contest && cd contest
	printf '%s\n' 'solver = "sh solve.sh"' 'scorer = "sh score.sh {output}"' 'generator = "echo {seed}"' 'time_limit = "100s"' \
		'[params.X]' 'default = 1' 'max = 9' >yaki.toml
	echo 'read -r n; printf x >>"$CALLS"; echo $((100 + n + X))' >solve.sh
	echo 'echo "Score = $(cat "$1")"' >score.sh
	export CALLS="$PWD/../calls"
	"$OLD" run --name low --seeds 0..1
	"$OLD" run --name high --seeds 0..1 --set X=5
	"$OLD" tune --trials 4 --seeds 0..1
	yaki run --name low --seeds 0..2
	cp "$CALLS" ../calls-before
	yaki tune --trials 4 --seeds 0..1
	echo $(($(wc -c <"$CALLS") - $(wc -c <../calls-before))) further runs
	yaki report
	echo 'exit 1' >solve.sh
	yaki run --name low --seeds 0..3 --resume
	yaki compare low high --race`

const bots = `unset YAKI_ITERS
	"$OLD" new bot --template game && cd bot
	"$OLD" game save v1
	"$OLD" game save v2 --set algo=mcts
	"$OLD" game league . --move-time 1ms --games 6
	yaki game league . --move-time 1ms --games 6
	yaki refresh
	yaki game match . current:iters=50 v1:iters=50 --games 2`

// networks plays with a release's network, and goes on with its training. The evaluation is turned round, so that a short one beats it.
const networks = `unset YAKI_ITERS
	"$OLD" new bot --template game && cd bot && sed -i 's/return lineWeight.Value()/return -lineWeight.Value()/' main.go
	until [ -s network.txt ]; do "$OLD" game train . --limit 1s --jobs 1; done
	yaki refresh
	yaki game match . current:eval=net,iters=50 random --games 2 --json
	yaki game train . --positions 100 --jobs 1
	sed -i 's/{3, 2, 4, 1, 5, 0, 6}/{6, 5, 4, 3, 2, 1, 0}/' main.go
	yaki game match . current:eval=net,iters=50 random --games 2 --json`

// refereedBots has a referee that go run starts.
const refereedBots = `"$OLD" new bot --template simultaneous && cd bot && sed -i '/turn_limit/d' yaki.toml
	for name in v1 v2 v3; do "$OLD" game save $name; done
	"$OLD" game league . --games 6
	yaki replay league1:0
	yaki game league . --games 6`
