package arena

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

// A report carries this many of a league's games, within this size.
const shownGames, shownGameBytes = 50, 4 << 20

type shownGame struct {
	Title string      `json:"title"`
	Sides []shownSide `json:"sides"`
	// Course is nil under an outside referee. Reference names the game for `yaki game analyse`.
	Course    *games.Course `json:"course"`
	Reference string        `json:"reference"`
}

type shownSide struct {
	Name  string         `json:"name"`
	Turns []process.Turn `json:"turns"`
}

// LastLeague returns the table of a folder's last league with some of its games, as JSON, or nil if there has been none.
func LastLeague(dir string) (json.RawMessage, error) {
	const tableFormat = 1
	table, found, err := yakidir.Read[rating.Table](yakidir.Of(dir).LeagueTable(), tableFormat)
	if !found {
		return nil, err
	}
	league := struct {
		rating.Table
		Stored []shownGame `json:"stored"`
	}{Table: table}
	room := shownGameBytes
	for _, record := range rounds.SomeRecords(dir, league.Name, shownGames) {
		game := show(record)
		game.Course, game.Reference = record.Course, record.Reference(league.Name)
		encoded, _ := json.Marshal(game) // numbers and strings always encode
		if room -= len(encoded); room >= 0 {
			league.Stored = append(league.Stored, game)
		}
	}
	return json.Marshal(league)
}

func show(record rounds.Record) (game shownGame) {
	var results []string
	for seat := range record.Seats {
		player := (seat + len(record.Seats) - record.Shift) % len(record.Seats)
		side := record.Seats[player]
		game.Sides = append(game.Sides, shownSide{side.Name, append([]process.Turn{}, process.Turns(side.Dialogue)...)})
		results = append(results, fmt.Sprintf("%s %g", side.Name, record.Points(player)))
	}
	game.Title = fmt.Sprintf("seed %d: %s", record.Seed, strings.Join(results, ", "))
	return game
}
