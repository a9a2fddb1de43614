package referees

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
)

// The orders of cg-brutaltester's older protocol.
const (
	mark                      = "###"
	inputOrder, outputOrder   = mark + "Input", mark + "Output"
	errorOrder, endOrder      = mark + "Error", mark + "End"
	seedFormat, openingFormat = mark + "Seed %d\n", mark + "Start %d\n"
)

const (
	// startTime is the least that a referee gets for its first line, as a Java machine may have to start.
	startTime = 10 * time.Second
	// mostLines ends a referee that never ends its game.
	mostLines = 10_000_000
)

// orderLine tells an order, which is a word, from a row of a maze such as ###S.#.
var orderLine = regexp.MustCompile(`^\s*` + mark + `[A-Z][a-z]{2,}(\s|$)`)

var errSilence = errors.New("it has stopped answering")

// servedGame is a game under a referee that starts no bots.
type servedGame struct {
	Game
	Result
	referee *process.Dialogue
	bots    []*process.Dialogue
	// complaints are the lines of ###Error.
	complaints []string
	// exchanged holds all that has passed, which tells games apart.
	exchanged []byte
}

func (r *Referee) launch(ctx context.Context, seed uint64) (*process.Dialogue, error) {
	return process.Start(ctx, r.Place.Spec(r.Command.Fill(contest.SeedValues(seed))))
}

func (r *Referee) serve(ctx context.Context, game Game) (_ Result, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	g := &servedGame{Game: game}
	if g.referee, err = r.launch(ctx, g.Seed); err != nil {
		return g.Result, err
	}
	for _, spec := range game.Bots {
		bot, err := process.Start(ctx, spec)
		if err != nil {
			return g.Result, err
		}
		g.bots = append(g.bots, bot)
	}
	if !r.TakesNoSeed {
		g.referee.Send(ctx, fmt.Sprintf(seedFormat, g.Seed))
	}
	g.referee.Send(ctx, fmt.Sprintf(openingFormat, len(g.bots)))
	err = g.play(ctx)
	g.referee.End("", 0)
	for _, bot := range g.bots {
		bot.End("", 0)
		g.Result.Bots = append(g.Result.Bots, Transcript{bot.Report(), bot.Dialogue()})
	}
	if ctx.Err() != nil {
		return g.Result, ctx.Err()
	} else if err != nil && len(g.Faults) == 0 {
		subject := "the referee"
		if len(g.exchanged) == 0 {
			subject += ", which has no {p1} and so must speak the ### protocol,"
		}
		message := fmt.Sprintf("on seed %d %s failed: %v: %s", g.Seed, subject, err, g.referee.LastWords())
		return g.Result, Failure{errors.New(strings.TrimSuffix(message, ": ")), errors.Is(err, errSilence)}
	}
	g.demote(len(g.bots))
	g.hearComplaints()
	g.addLastWords()
	g.Signature = history.Hash(g.exchanged)
	return g.Result, nil
}

func receiveWithin(ctx context.Context, from *process.Dialogue, limit time.Duration) (string, error) {
	ctx, stop := context.WithTimeoutCause(ctx, limit, errSilence)
	defer stop()
	return from.ReceiveWhole(ctx)
}

// play ends when the referee does, or all bots but one have failed.
func (g *servedGame) play(ctx context.Context) error {
	listener, patience := -1, max(g.TurnLimit, startTime)
	for range mostLines {
		line, err := receiveWithin(ctx, g.referee, patience)
		if err != nil {
			return err
		}
		patience = g.TurnLimit
		if !orderLine.MatchString(line) {
			g.tell(ctx, listener, line)
			continue
		}
		listener = -1
		order, seat, detail := g.parse(line)
		switch {
		case order == endOrder:
			return g.rank(strings.TrimPrefix(strings.TrimSpace(line), endOrder))
		case order == errorOrder:
			g.complaints = append(g.complaints, line)
		case order != inputOrder && order != outputOrder: // some referees have orders of their own, for other tools
		case seat < 0:
			return fmt.Errorf("%.60q names no seat", line)
		case order == inputOrder:
			listener = seat
		default:
			count, _ := strconv.Atoi(detail) // none then reach the referee, which says so
			g.relay(ctx, seat, count)
		}
		if len(g.Faults) >= len(g.bots)-1 {
			return nil
		}
	}
	return fmt.Errorf("its game is not over after %d lines", mostLines)
}

// parse splits an order. The seat is -1 unless it names one.
func (g *servedGame) parse(line string) (order string, seat int, detail string) {
	order, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	number, detail, _ := strings.Cut(rest, " ")
	seat, err := strconv.Atoi(number)
	if err != nil || seat < 0 || seat >= len(g.bots) {
		seat = -1
	}
	return order, seat, detail
}

func (g *servedGame) turn(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, g.TurnLimit, fmt.Errorf("time-out: no move within %v", g.TurnLimit))
}

func (g *servedGame) tell(ctx context.Context, seat int, line string) {
	if seat >= 0 {
		turn, stop := g.turn(ctx)
		defer stop()
		g.bots[seat].Send(turn, line+"\n")
		g.exchanged = fmt.Appendln(g.exchanged, line)
	}
}

// relay passes a bot's answer on. A bot that fails answers with empty lines, so that the others can play on.
func (g *servedGame) relay(ctx context.Context, seat, lines int) {
	turn, stop := g.turn(ctx)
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

// hearComplaints reads ###Error from both of the referee's streams. Some write it for ordinary events, so it is no fault in a bot that beats all the others.
func (g *servedGame) hearComplaints() {
	for _, line := range slices.AppendSeq(g.complaints, strings.Lines(g.referee.Report().Stderr)) {
		if order, seat, detail := g.parse(line); order == errorOrder && seat >= 0 && !g.winsAlone(seat) {
			g.blame(seat, "the referee reports an error: "+process.Printable(detail))
		}
	}
}

func (g *servedGame) winsAlone(seat int) bool {
	others := slices.Delete(slices.Clone(g.Ranks), seat, seat+1)
	return g.Ranks[seat] < slices.Min(others)
}

// rank reads the seats from first to last. Those in one word are tied.
func (g *servedGame) rank(order string) error {
	places, ranks := strings.Fields(order), make([]int, len(g.bots))
	for seat := range ranks {
		ranks[seat] = slices.IndexFunc(places, func(tied string) bool { return strings.Contains(tied, strconv.Itoa(seat)) })
		if ranks[seat] < 0 {
			return fmt.Errorf("%s%.40s leaves out seat %d", endOrder, order, seat)
		}
	}
	g.Ranks = ranks
	return nil
}
