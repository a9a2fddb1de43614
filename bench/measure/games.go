package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

type match struct {
	Wins, Draws, Losses int
	Points              float64
	AsFirst             struct{ Wins, Draws float64 } `json:"as_first"`
	Elo, Low, High      float64
	Forfeits            []struct{ Player string }
}

func (m match) elo() string {
	return fmt.Sprintf("%+.0f Elo, from %+.0f to %+.0f", m.Elo, m.Low, m.High)
}

func games(s *sheet) {
	s.say(`"go test ./heuristics/game/tree ./tools/arena -bench .", on the whole of tic-tac-toe.`)
	figure := benchmarks("./heuristics/game/tree", ".", "5x", 3)
	for _, order := range []string{"depth-first", "breadth-first"} {
		seconds, size := median(figure("BuildAndScore/"+order, "ns/op"))/1e9, figure("BuildAndScore/"+order, "B/op")[0]/1e6
		s.row("Building and scoring, "+order, fmt.Sprintf("%.3f s, %.0f MB", seconds, size), "0.2 s, 50 MB", seconds < 0.2 && size < 50)
	}
	figure = benchmarks("./tools/arena", ".", "1x", 1)
	size, jump := figure("TreePageJump", "MB")[0], figure("TreePageJump", "ms-slowest")[0]
	s.row("The page, and the slowest of 300 jumps", fmt.Sprintf("%.2f MB, %.0f ms", size, jump), "2 MB, 100 ms", size < 2 && jump < 100)
	s.say(`"yaki game learn tictactoe --against P --seed S", and then 2,000 games moving first against P: the worst of ten seeds.`)
	for _, symmetry := range []string{"", " --symmetry"} {
		draws, wins := 100.0, 100.0
		for seed := range 10 {
			against := func(opponent string) match {
				yaki(fmt.Sprint("game learn tictactoe --against ", opponent, symmetry, " --seed ", seed))
				return decoded[match](yaki("game match tictactoe matchbox.json " + opponent + " --games 4000 --seed 99 --json"))
			}
			draws, wins = min(draws, against("perfect").AsFirst.Draws/20), min(wins, against("random").AsFirst.Wins/20)
		}
		s.row(`Draws against "perfect", wins against "random"`+strings.Replace(symmetry, " --", ", with ", 1), fmt.Sprintf("%.1f%%, %.1f%%", draws, wins), "95%, 85%", draws >= 95 && wins >= 85)
	}
}

func othello(s *sheet) {
	ffo := func(numbers string) string { return filepath.Join(data, "othello", "fforum-"+numbers+".obf") }
	five := strings.Join(strings.SplitAfter(string(must(os.ReadFile(ffo("40-59")))), "\n")[:5], "")
	must(0, os.WriteFile(filepath.Join(scratch, "five.obf"), []byte(five), 0o644))
	s.say(`"yaki othello solve", which fails unless each score and move agrees with the file. Times are medians of five alternating runs,
for the whole process. A yardstick is the time of a fixed scalar Go function, in "bench/measure/yardstick.go". Edax's figures are for
version 4.6 with AVX2 and stand-in weights, on an AMD Zen 3. Edax is not run again. It was timed against another scalar program, and
that unit was converted to yardsticks once, on an AMD EPYC. The same conversion on an Intel Xeon gives Edax a tenth more.
The solver is bound by vector instructions and the yardstick is not, so their ratio differs by tens of percent between processors.`)
	first := yaki("othello solve --threads 2", ffo("1-19"), ffo("20-39"))
	s.row("FFO 1 to 39, on two threads", fmt.Sprintf("all exact, in %.1f s", first.seconds), "", true)
	var seconds, yardsticks, speedUps []float64
	var nodes float64
	for range 5 {
		one, two := yaki("othello solve five.obf"), yaki("othello solve five.obf --threads 2")
		seconds, speedUps, nodes = append(seconds, one.seconds), append(speedUps, one.seconds/two.seconds), numbers(`([\d,]+) nodes`, one.err)[0]
		yardsticks = append(yardsticks, one.seconds/yardstick())
	}
	s.row("FFO 40 to 44", fmt.Sprintf("all exact, %.0f million nodes in %.1f s", nodes/1e6, median(seconds)), "Edax: 150 million", true)
	const allowed = 3.0 / 2.8 // of Edax's time
	s.row("The same in yardsticks", fmt.Sprintf("%.2f", median(yardsticks)), fmt.Sprintf("%.2f; Edax takes %.2f", allowed*edaxYardsticks, edaxYardsticks), median(yardsticks) <= allowed*edaxYardsticks)
	s.row("The same on two threads", fmt.Sprintf("%.2f times faster", median(speedUps)), "1.5"+aim("1.8", median(speedUps) >= 1.8), median(speedUps) >= 1.5)
	figure := benchmarks("./problems/othello", "Rules", "100ms", 5)
	s.say(`"go test ./problems/othello -bench Rules": AVX2 against pure Go, the best of five alternating runs.`)
	for _, rule := range [][2]string{{"moves", "Legal moves"}, {"flips", "Flips"}, {"last", "Solving the last seven squares"}} {
		name := rule[0]
		fast, plain := slices.Min(figure("Rules/"+name+"/fastest", "ns/op")), slices.Min(figure("Rules/"+name+"/go", "ns/op"))
		s.row(rule[1], fmt.Sprintf("%.1f ns", fast), fmt.Sprintf("%.1f ns in Go", plain), fast < plain)
	}
	s.say(`"yaki othello ordering fforum-1-19.obf". The target for all terms is 10 times fewer nodes.`)
	s.say("%s", "\"\"\"\n"+yaki("othello ordering", ffo("1-19")).out+"\"\"\"")
}

func matches(s *sheet) {
	const level3 = "gtp:gtp-rhino -b 0 -l 3"
	play := func(what, a, b string, games int, least float64) match {
		m := decoded[match](yaki(fmt.Sprint("game match othello --json --jobs 2 --games ", games), a, b, "--openings", filepath.Join(data, "othello", "xot-large.txt")))
		s.row(what, fmt.Sprintf("%.1f%%: %d won, %d drawn, %d lost", 100*m.Points, m.Wins, m.Draws, m.Losses), fmt.Sprint(least, "%"), 100*m.Points >= least)
		return m
	}
	s.say(`"yaki game match othello A B --jobs 2 --openings xot-large.txt", at 50 ms a move unless a depth is given. Neither training nor
tuning sees those openings.`)
	play(`"engine" against "gtp-rhino -b 0 -l 3"`, "engine", level3, 50, 90)
	play(`Aim: the same against "-l 4"`, "engine", "gtp:gtp-rhino -b 0 -l 4", 20, 90)
	yaki("othello tune squares --iters 400")
	play(`"yaki othello tune squares --iters 400" against "classic", both "alphabeta:depth=4"`, "alphabeta:depth=4,eval=squares.txt", "alphabeta:depth=4,eval=classic", 1000, 60)
	play(`"pattern" against "classic", likewise`, "alphabeta:depth=4,eval=pattern", "alphabeta:depth=4,eval=classic", 1000, 95)

	yaki("new bot --from othello --judge codingame")
	yaki("bundle bot -o bot.go")
	compiler := append(filepath.SplitList(os.Getenv("YAKI_JUDGE_GO")), "go")[0]
	run(scratch, compiler, "build", "-o", "bot.exe", "bot.go")
	built := strings.Fields(run(scratch, compiler, "version").out)[2]
	m := play(`The CodinGame bundle, built with `+built+`, as "codingame:./bot" against "-l 3"`, "codingame:./bot.exe", level3, 50, 75)
	size := utf8.RuneCount(must(os.ReadFile(filepath.Join(scratch, "bot.go"))))
	s.row("Its size, and its late moves", fmt.Sprintf("%s characters, %d late", commas(float64(size)), len(m.Forfeits)), "100,000, none", size < 100_000 && len(m.Forfeits) == 0)
}
