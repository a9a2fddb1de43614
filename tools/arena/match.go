package arena

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/pool"
	"gonum.org/v1/gonum/stat"

	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

const maxMatchGames = 10_000_000

// MatchOptions configures a match.
type MatchOptions struct {
	// Games defaults to 100. The players take turns to start, and each opening is played twice.
	Games int
	// MoveTime is the budget of a search that has no depth or budget of its own. Zero means 50 ms.
	MoveTime time.Duration
	// Timeout is the time after which a move loses. Zero means 30 s, or ten times MoveTime.
	Timeout time.Duration
	// Openings is a file with a list of moves on each line. Without one, Othello starts from
	// random level positions.
	Openings string
	// Jobs is how many games run at once. Zero means all cores but one.
	Jobs int
	Seed uint64
	// Progress may be nil.
	Progress func(done, total int, status string)
}

// Tally counts games.
type Tally struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (t *Tally) add(result int) { *[...]*int{&t.Losses, &t.Draws, &t.Wins}[1+result]++ }

// Games is their number.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// MatchResult is a match as its first player, A, saw it.
type MatchResult struct {
	Tally
	// AsFirst has the games in which A played X or Black.
	AsFirst Tally `json:"as_first"`
	// Points is A's share, with a draw as a half.
	Points float64 `json:"points"`
	// Elo is A's lead, with its 95% interval. An infinite one is nil.
	Elo      *float64  `json:"elo"`
	Low      *float64  `json:"low"`
	High     *float64  `json:"high"`
	Forfeits []Forfeit `json:"forfeits"`
}

// Forfeit is a game that was lost by an illegal move, a crash or a time-out.
type Forfeit struct {
	Game int `json:"game"`
	// Player is "A" or "B".
	Player string `json:"player"`
	Reason string `json:"reason"`
	Moves  string `json:"moves"`
}

// Match plays a against b. If it is interrupted, the result has the games that ended.
func Match(ctx context.Context, start Start, a, b string, options MatchOptions) (m MatchResult, err error) {
	games, jobs := cmp.Or(options.Games, 100), cmp.Or(options.Jobs, max(1, runtime.GOMAXPROCS(0)-1))
	if games < 1 || games > maxMatchGames || jobs < 1 || jobs > contest.MaxJobs {
		return m, usage.Mistake(fmt.Errorf("games must be from 1 to %d, and jobs from 1 to %d", maxMatchGames, contest.MaxJobs))
	}
	c := clock{moveTime: cmp.Or(options.MoveTime, 50*time.Millisecond)}
	c.timeout = cmp.Or(options.Timeout, max(30*time.Second, 10*c.moveTime))
	opening, err := openings(start, options.Openings, options.Seed)
	var entrants [2]entrant
	for i, description := range []string{a, b} {
		if err == nil {
			entrants[i], err = enter(start, description, c)
		}
	}
	if err != nil {
		return m, err
	}
	m.Forfeits = []Forfeit{}
	var lock sync.Mutex
	pairs, tasks := map[int][]float64{}, pool.New().WithMaxGoroutines(jobs)
	for n := 0; n < games && ctx.Err() == nil; n++ {
		tasks.Go(func() {
			first := n % 2
			g := playGame(ctx, start, opening(n/2), [2]entrant{entrants[first], entrants[1-first]}, solver.Scramble(options.Seed)+uint64(n), c.timeout)
			lock.Lock()
			defer lock.Unlock()
			if ctx.Err() != nil {
				return
			}
			forA := g.result * (1 - 2*first)
			if m.add(forA); first == 0 {
				m.AsFirst.add(forA)
			}
			if pairs[n/2] = append(pairs[n/2], float64(1+forA)/2); g.fault != nil {
				m.Forfeits = append(m.Forfeits, Forfeit{n + 1, map[int]string{-1: "A", 1: "B"}[forA], g.fault.Error(), strings.Join(start.moveNames(g.played), " ")})
			}
			if options.Progress != nil {
				options.Progress(m.Games(), games, fmt.Sprintf("+%d =%d -%d", m.Wins, m.Draws, m.Losses))
			}
		})
	}
	tasks.Wait()
	slices.SortFunc(m.Forfeits, func(a, b Forfeit) int { return a.Game - b.Game })
	if m.rate(pairs); ctx.Err() != nil {
		return m, errInterrupted
	}
	return m, nil
}

// rate gives Wilson's interval. Draws and paired openings make results vary less than
// tosses of a coin, which counts as more games once there are enough pairs to show it.
func (m *MatchResult) rate(pairs map[int][]float64) {
	const z, enoughPairs = 1.96, 20
	n := float64(m.Games())
	if n == 0 {
		return
	}
	var means []float64
	for _, points := range pairs {
		means = append(means, stat.Mean(points, nil))
	}
	p := (float64(m.Wins) + float64(m.Draws)/2) / n
	if count := float64(len(means)); count >= enoughPairs && p > 0 && p < 1 {
		// One split pair more keeps a run of draws from claiming certainty.
		n = p * (1 - p) * count / (stat.Variance(means, nil) + p*(1-p)/count)
	}
	centre, radius := (p+z*z/(2*n))/(1+z*z/n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))/(1+z*z/n)
	elo := func(share float64) *float64 {
		if share < 1e-9 || share > 1-1e-9 {
			return nil
		}
		return new(math.Round(4000*math.Log10(share/(1-share))) / 10)
	}
	m.Points, m.Elo, m.Low, m.High = p, elo(p), elo(centre-radius), elo(centre+radius)
}

// playedGame has the first player's result. If there is a fault, it is the loser's.
type playedGame struct {
	result int
	played []int
	fault  error
}

func playGame(ctx context.Context, start Start, opening []int, entrants [2]entrant, seed uint64, timeout time.Duration) playedGame {
	p, _ := start.open() // the caller has opened it before
	t := turn{p, slices.Clone(opening), solver.NewRand(seed)}
	for _, move := range opening {
		p.Play(move)
	}
	var players [2]player
	for i, enter := range entrants {
		var err error
		if players[i], err = enter(ctx); err != nil {
			return playedGame{2*i - 1, t.played, fmt.Errorf("crash: %w", err)}
		} else if players[i].leave != nil {
			defer players[i].leave()
		}
	}
	for {
		if sign, over := result(p, 0); over {
			return playedGame{result: sign, played: t.played}
		}
		mover := p.Turn()
		move, err := refereed(ctx, start, players[mover], t, timeout)
		if err != nil {
			return playedGame{2*mover - 1, t.played, err}
		}
		p.Play(move)
		t.played = append(t.played, move)
	}
}

// refereed returns a player's move, if it is legal and in time.
func refereed(ctx context.Context, start Start, p player, t turn, timeout time.Duration) (move int, err error) {
	ctx, stop := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("time-out: no move within %v", timeout))
	defer stop()
	legal := t.Moves(nil)
	if crash := panics.Try(func() { move, err = p.choose(ctx, t) }); crash != nil {
		return 0, fmt.Errorf("crash: %v", crash.Value)
	}
	if err = cmp.Or(err, context.Cause(ctx)); err == nil && !slices.Contains(legal, move) {
		err = fmt.Errorf("illegal move %s", start.moveName(move))
	}
	return move, err
}
