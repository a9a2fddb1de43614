package games

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver"
)

// servedGame is a game under a referee of cg-brutaltester's older kind, which starts no bots and speaks in lines that begin with ###.
type servedGame struct {
	Sitting
	referee *process.Dialogue
	bots    []*process.Dialogue
	played  Played
	// exchanged holds all that has passed, which tells games apart.
	exchanged []byte
}

func (f *Folder) serveReferee(ctx context.Context, s Sitting) (_ Played, err error) {
	g, limit := &servedGame{Sitting: s}, cmp.Or(s.Timeout, refereePatience)
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	if g.referee, err = process.Start(ctx, f.place.Spec(f.Referee.Fill(contest.SeedValues(s.Seed)))); err != nil {
		return g.played, err
	}
	chance := solver.NewRand(s.Chance)
	for _, entrant := range s.Seats {
		seed := chance.Uint64()
		bot, err := process.Start(ctx, entrant.Bot.Spec(seed))
		if err != nil {
			return g.played, err
		}
		g.bots, g.played.Seats = append(g.bots, bot), append(g.played.Seats, entrant.recordFor(seed))
	}
	err = g.play(ctx)
	failure := g.referee.End("", 0)
	for seat, bot := range g.bots {
		bot.End("", 0)
		g.played.Seats[seat].take(bot)
	}
	if err != nil {
		return g.played, crashedReferee{fmt.Errorf("on seed %d the referee, which has no {p1} and so must speak the ### protocol, failed: %w %s",
			s.Seed, err, cmp.Or(g.referee.LastWords(), failure))}
	}
	for i, fault := range g.played.Faults {
		g.played.Faults[i].LastWords = g.bots[fault.Player].LastWords()
	}
	g.played.Signature = history.Hash(g.exchanged)
	return g.played, nil
}

func (g *servedGame) play(ctx context.Context) error {
	g.referee.Send(ctx, fmt.Sprintf("###Seed %d\n###Start %d\n", g.Seed, len(g.bots)))
	listener := -1
	for {
		line, err := g.referee.Receive(ctx)
		if err != nil {
			return err
		}
		if !strings.HasPrefix(line, "###") {
			if listener >= 0 {
				g.bots[listener].Send(ctx, line+"\n")
				g.exchanged = fmt.Appendln(g.exchanged, line)
			}
			continue
		}
		listener = -1
		order, rest, _ := strings.Cut(line, " ")
		if order == "###End" {
			return g.rank(rest)
		}
		number, detail, _ := strings.Cut(rest, " ")
		seat, err := strconv.Atoi(number)
		switch {
		case order != "###Input" && order != "###Output" && order != "###Error":
		case err != nil || seat < 0 || seat >= len(g.bots):
			return fmt.Errorf("%.60q names no seat", line)
		case order == "###Input":
			listener = seat
		case order == "###Error":
			g.blame(seat, "the referee reports an error: "+process.Printable(detail))
		default:
			count, _ := strconv.Atoi(detail) // none then reach the referee, which says so
			g.relay(ctx, seat, count)
		}
	}
}

// relay passes a bot's answer on. A bot that fails answers with empty lines, and the referee decides what follows.
func (g *servedGame) relay(ctx context.Context, seat, lines int) {
	turn, stop := withinLimit(ctx, g.timeout())
	defer stop()
	for range lines {
		line, err := g.bots[seat].Receive(turn)
		if err != nil {
			g.blame(seat, err.Error())
			g.bots[seat].End("", 0)
		}
		g.referee.Send(ctx, line+"\n")
		g.exchanged = fmt.Appendln(g.exchanged, line)
	}
}

func (g *servedGame) blame(seat int, reason string) {
	if !slices.ContainsFunc(g.played.Faults, func(f Fault) bool { return f.Player == seat }) {
		g.played.Faults = append(g.played.Faults, Fault{Player: seat, Reason: reason})
	}
}

// rank reads the seats from first to last. Those in one word are tied.
func (g *servedGame) rank(order string) error {
	places := strings.Fields(order)
	for seat := range g.bots {
		rank := slices.IndexFunc(places, func(tied string) bool { return strings.Contains(tied, strconv.Itoa(seat)) })
		if rank < 0 {
			return fmt.Errorf("###End %.40s leaves out seat %d", order, seat)
		}
		g.played.Ranks = append(g.played.Ranks, rank)
	}
	return nil
}
