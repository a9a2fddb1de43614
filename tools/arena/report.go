package arena

import (
	"slices"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

// resultFormat is the version of a league's stored table and of a match's stored result.
const resultFormat = 1

// storedMatch is the result that lies beside a match's games.
type storedMatch struct {
	Format int `json:"format"`
	MatchResult
}

type shownMatch struct {
	MatchResult
	Lead string `json:"lead"`
	Test string `json:"test"`
}

type shownLeague struct {
	Rows     layout.Table `json:"rows"`
	Games    int          `json:"games"`
	Repeated int          `json:"repeated"`
}

// MatchTopic returns a folder's stored matches for a report, the latest first, or nil if there are none.
func MatchTopic(dir string) (*webpage.Topic, error) {
	var matches []shownMatch
	for _, name := range rounds.LatestArchives(dir, rounds.MatchKind) {
		stored, found, err := yakidir.Read[storedMatch](rounds.ResultFile(dir, name), resultFormat)
		if err != nil {
			return nil, err
		} else if found {
			matches = append(matches, shownMatch{stored.MatchResult, stored.LeadText(), stored.TestText()})
		}
	}
	if len(matches) == 0 {
		return nil, nil
	}
	return &webpage.Topic{Headline: matches[0].Headline(), Ended: safefile.WrittenAt(rounds.ResultFile(dir, matches[0].Name)), Data: matches}, nil
}

// LeagueTopic returns the table of a folder's last league for a report, or nil if there has been none.
func LeagueTopic(dir string) (*webpage.Topic, error) {
	table, found, err := lastTable(dir)
	if !found {
		return nil, err
	}
	shown := shownLeague{table.Rows(), table.Games, table.Repeated}
	return &webpage.Topic{Headline: table.Headline(), Ended: safefile.WrittenAt(yakidir.Of(dir).LeagueTable()), Data: shown}, nil
}

func lastTable(dir string) (table rating.Table, found bool, err error) {
	table, _, err = yakidir.Read[rating.Table](yakidir.Of(dir).LeagueTable(), resultFormat)
	// Format 1 may rate a player with no games.
	for i, s := range table.Players {
		if s.Games == 0 {
			table.Players[i].Elo, table.Players[i].Margin = nil, nil
		}
	}
	slices.SortStableFunc(table.Players, byRating)
	return table, err == nil && len(table.Players) > 1 && table.Players[1].Elo != nil, err
}
