package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func bots(s *sheet) {
	const turn, rounds = "20ms", 31
	dir := solverFolder("ultimate", nil)
	must(0, os.Remove(filepath.Join(dir, "main_test.go")))
	must(0, os.CopyFS(filepath.Join(dir, "board"), os.DirFS("examples/ultimate/board")))
	must(0, os.Remove(filepath.Join(dir, "board", "board_test.go")))
	module := strings.TrimSpace(run(dir, "go", "list", "-m").out)
	source := strings.Replace(text("examples/ultimate/main.go"), "github.com/yaki/yaki/examples/ultimate", module, 1)
	must(0, os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o644))
	bundle, hand := bundled(dir, "bundle", "--no-proof"), built("./examples/ultimate/handbot")

	s.say(`The bundle of "examples/ultimate" against "examples/ultimate/handbot", which has the same rules and playout, and its search written out by hand.
Playouts are those of a first move, as the best of %d alternating runs. Yaki's bot ends a turn early by its margin, so the hand-written
one is given the 94 ms that are left of 100, and in the match the 15.6 ms that are left of 20.`, rounds)
	playouts := func(command string) func() float64 {
		return func() float64 {
			return -numbers(`playouts (\d+)`, run(dir, "sh", "-c", "echo -1 -1 1 4 4 | "+command).err)[0]
		}
	}
	most := leastOf(rounds, playouts(bundle), playouts(hand+" 94ms"))
	ratio := most[0] / most[1]
	s.row("Playouts in a turn", fmt.Sprintf("%s, or %.2f times the hand-written bot's", commas(-most[0]), ratio), "0.85"+aim("1.0", ratio >= 1), ratio >= 0.85)
	m := decoded[match](run(dir, "yaki", "game", "match", ".", "cmd:env YAKI_TIME="+turn+" "+bundle, "cmd:"+hand+" 15.6ms", "--games", "400", "--jobs", "2", "--json"))
	s.row("400 games at 20 ms a turn", m.elo(), "level", m.High >= 0)

	s.say(`"go test ./tools/arena/rating ./heuristics/game -v -run 'SPRT|InTurn'" simulates tests at their two bounds, and plays a game of matching coins.`)
	said := run(".", "go", "test", "./tools/arena/rating", "./heuristics/game", "-v", "-count=1", "-run", "SPRT|InTurn").out
	wrong := slices.Max(numbers(`rejected in ([\d.]+)%`, said))
	s.row("Wrong verdicts of SPRT, at worst in eight settings", fmt.Sprintf("%.1f%%", wrong), "5%", wrong <= 5)
	decoupled, inTurn := numbers(`decoupled (\S+)`, said)[0], numbers(`in turn (\S+)`, said)[0]
	s.row("The payoff of decoupled UCT against the best reply", fmt.Sprintf("%.2f", decoupled), fmt.Sprintf("%.2f for MCTS with the moves in turn; 0.25 at the equilibrium", inTurn), decoupled > inTurn)
}
