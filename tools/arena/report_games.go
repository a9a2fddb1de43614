package arena

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

// A report lists every stored game, and has the moves and logs of those at the top of the list, up to this size.
const replayBytes = 16 << 20

// outcome is how a game went for the player that it is about. A list has them in this order.
type outcome int

const (
	forfeited outcome = iota
	lost
	wonByForfeit
	drawn
	won
)

var outcomeNames = [...]string{forfeited: "loss by forfeit", lost: "loss", wonByForfeit: "win by forfeit", drawn: "draw", won: "win"}

// listedGame is a line of the list.
type listedGame struct {
	// Reference names the game in commands, and Archive is its match or league.
	Reference string `json:"reference"`
	Archive   string `json:"archive"`
	// Players is by seat. Winner is empty for a draw.
	Players []string `json:"players"`
	Outcome string   `json:"outcome"`
	Winner  string   `json:"winner"`
	Reason  string   `json:"reason"`
	Late    int      `json:"late"`
	// Board is the last one. It is empty under an outside referee.
	Board string `json:"board"`
	// Replay is a replay, if that had room.
	Replay json.RawMessage `json:"replay,omitempty"`

	outcome outcome
	seed    uint64
	shift   int
}

type replay struct {
	// Course is nil under an outside referee. Sides is by seat.
	Course *games.Course `json:"course"`
	Sides  []side        `json:"sides"`
}

type side struct {
	Turns []shownTurn `json:"turns"`
	// Log is the whole log, where it is not known by turn.
	Log       string `json:"log"`
	Forfeited bool   `json:"forfeited"`
}

type shownTurn struct {
	In     string  `json:"in"`
	Out    string  `json:"out"`
	Log    string  `json:"log,omitempty"`
	Millis float32 `json:"ms"`
	IsLate bool    `json:"late,omitempty"`
}

// Games lists the stored games, with forfeits and losses first. It reads them all.
func (c Contests) Games() *webpage.Topic {
	var listed []listedGame
	var unreadable error
	defer func() { c.warn("a stored game", unreadable) }()
	for _, archive := range c.archives {
		standings := c.standingsIn(archive)
		for record, err := range rounds.StoredRecords(c.dir, archive) {
			if err != nil {
				unreadable = cmp.Or(unreadable, err)
				continue
			}
			listed = append(listed, list(record, archive, subjectOf(record, standings)))
		}
	}
	if len(listed) == 0 {
		return nil
	}
	slices.SortStableFunc(listed, func(a, b listedGame) int { return cmp.Compare(a.outcome, b.outcome) })
	for i, room := 0, replayBytes; i < len(listed) && room > 0; i++ {
		// The games are read again, as all of them together may not fit in memory.
		record, found, err := rounds.ReadRecord(c.dir, listed[i].Archive, listed[i].seed, listed[i].shift)
		unreadable = cmp.Or(unreadable, err)
		if found {
			listed[i].Replay, _ = json.Marshal(replayOf(record)) // numbers and strings always encode
			room -= len(listed[i].Replay)
		}
	}
	headline := fmt.Sprintf("There are %d stored games of %s.", len(listed), strings.Join(c.archives, ", "))
	return &webpage.Topic{Headline: headline, Data: listed}
}

// standingsIn returns those that a league ended with, and none for a match.
func (c Contests) standingsIn(archive string) []rating.Standing {
	if !isLeague(archive) {
		return nil
	}
	table, _ := readTable(tablePath(c.dir, archive)) // its games are worth listing without it
	return table.Players
}

// subjectOf returns the player whose losses count: the one that stands highest, or else the first.
func subjectOf(record rounds.Record, standings []rating.Standing) int {
	for _, standing := range standings {
		if player := slices.IndexFunc(record.Seats, func(seat games.SeatRecord) bool { return seat.Name == standing.Name }); player >= 0 {
			return player
		}
	}
	return 0
}

func list(record rounds.Record, archive string, subject int) listedGame {
	game := listedGame{Reference: record.Reference(archive), Archive: archive, seed: record.Seed, shift: record.Shift}
	for _, seat := range record.BySeat() {
		game.Players = append(game.Players, seat.Name)
	}
	var winners []string
	for player, seat := range record.Seats {
		if record.Ranks[player] == slices.Min(record.Ranks) {
			winners = append(winners, seat.Name)
		}
	}
	if len(winners) < len(record.Seats) {
		game.Winner = strings.Join(winners, " and ")
	}
	for _, timing := range record.Timings {
		game.Late += timing.Late
	}
	if record.Course != nil && len(record.Course.Boards) > 0 {
		game.Board = record.Course.Boards[len(record.Course.Boards)-1]
	}
	game.outcome, game.Reason = outcomeOf(record, subject), reasonOf(record)
	game.Outcome = outcomeNames[game.outcome]
	return game
}

func outcomeOf(record rounds.Record, subject int) outcome {
	switch points := record.Points(subject); {
	case hasForfeited(record, subject):
		return forfeited
	case points < 0.5:
		return lost
	case points > 0.5 && len(record.Faults) > 0:
		return wonByForfeit
	case points > 0.5:
		return won
	}
	return drawn
}

func hasForfeited(record rounds.Record, player int) bool {
	return slices.ContainsFunc(record.Faults, func(fault games.Fault) bool { return fault.Player == player })
}

func reasonOf(record rounds.Record) string {
	var forfeits []string
	for _, fault := range record.Faults {
		forfeits = append(forfeits, record.Seats[fault.Player].Name+" forfeits: "+fault.Reason)
	}
	switch {
	case len(forfeits) > 0:
		return strings.Join(forfeits, "; ")
	case record.Course != nil:
		return fmt.Sprintf("the rules ended it after %d moves", len(record.Course.Moves))
	}
	return "the referee's verdict"
}

func replayOf(record rounds.Record) replay {
	var sides []side
	for player, seat := range record.Seats {
		turns := process.Turns(seat.Dialogue)
		logs, isByTurn := process.LogsByTurn(turns, seat.Log)
		shown := side{Turns: []shownTurn{}, Forfeited: hasForfeited(record, player)}
		if !isByTurn {
			shown.Log = seat.Log
		}
		for i, turn := range turns {
			millis := float32(turn.Took) / float32(time.Millisecond)
			shown.Turns = append(shown.Turns, shownTurn{turn.In, turn.Out, logs[i], millis, record.Limits.Overrun(i, turn) > 0})
		}
		sides = append(sides, shown)
	}
	return replay{Course: record.Course, Sides: rounds.Seated(sides, record.Shift)}
}
