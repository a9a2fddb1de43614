package arena

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

// tableFormat is the version of a league's stored table. Format 1 did not state its number.
const tableFormat = 2

type storedTable struct {
	Format int `json:"format"`
	rating.Table
}

// tablePath returns the file of a league's table. Format 1 kept only the last one, which then stands for all.
func tablePath(dir, league string) string {
	if own := rounds.ResultFile(dir, league); !safefile.WrittenAt(own).IsZero() {
		return own
	}
	return yakidir.Of(dir).LeagueTable()
}

func writeTable(path string, table rating.Table) error {
	return yakidir.Write(path, storedTable{tableFormat, table})
}

// readTable returns one with no players if there is no such file.
func readTable(path string) (rating.Table, error) {
	stored, found, err := yakidir.Read[storedTable](path, tableFormat)
	if !found {
		return rating.Table{}, err
	}
	if stored.Format < tableFormat {
		migrateTable(stored.Table)
	}
	if !stored.HasLeader() {
		return rating.Table{}, fmt.Errorf("%s is damaged: it does not rate two players", path)
	}
	return stored.Table, nil
}

// migrateTable takes away the ratings that format 1 gave to players with no games.
func migrateTable(table rating.Table) {
	for i, s := range table.Players {
		if s.Games == 0 {
			table.Players[i].Elo, table.Players[i].Margin = nil, nil
		}
	}
	slices.SortStableFunc(table.Players, byRating)
}

// byRating puts the best first, and those with no rating last.
func byRating(a, b rating.Standing) int {
	unrated := math.Inf(-1)
	return cmp.Compare(*cmp.Or(b.Elo, &unrated), *cmp.Or(a.Elo, &unrated))
}
