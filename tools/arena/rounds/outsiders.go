package rounds

import (
	"context"
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
)

// A referee or an opponent may use any file of the folder, yet an edit to the bot must not change who it is. So
// when files near it have changed, its stored games are played again, and it is the same if they go as they did.

const outsidersFormat = 1

// folder is a contest folder's game, with the ways to recognise its outsiders.
type folder struct{ *games.Folder }

// outsiders lists the versions of referees and opponents that a folder has met, oldest first.
type outsiders struct {
	Format   int               `json:"format"`
	Versions []outsiderVersion `json:"versions"`
}

type outsiderVersion struct {
	// Command covers its words and the files that they name.
	Command string          `json:"command"`
	Outline program.Outline `json:"outline"`
	// Name is shared by the versions that count as the same. It is empty for the first.
	Name string `json:"name"`
}

// nameOf returns a version's name. isSame is asked only about the last version with that command, if this one is new.
func (o *outsiders) nameOf(now outsiderVersion, isSame func(last outsiderVersion) (bool, error)) (string, error) {
	var last *outsiderVersion
	for i, known := range o.Versions {
		if known.Command == now.Command && known.Outline == now.Outline {
			return known.Name, nil
		} else if known.Command == now.Command {
			last = &o.Versions[i]
		}
	}
	if last != nil {
		same, err := isSame(*last)
		if err != nil {
			return "", err
		}
		now.Name = last.Name
		if !same {
			now.Name = history.Hash(fmt.Append(nil, now.Outline))
		}
	}
	o.Versions = append(o.Versions, now)
	return now.Name, nil
}

func (f folder) recognise(now outsiderVersion, isSame func(outsiderVersion) (bool, error)) (string, error) {
	known, _, err := yakidir.Read[outsiders](f.Home().Own().Outsiders(), outsidersFormat)
	if err != nil {
		return "", err
	}
	name, err := known.nameOf(now, isSame)
	if err != nil {
		return "", err
	}
	known.Format = outsidersFormat
	return name, yakidir.Write(f.Home().Own().Outsiders(), known)
}

// recogniseOpponent returns an outside player's identity.
func (f folder) recogniseOpponent(ctx context.Context, player *games.Entrant) (string, error) {
	frozen := player.Bot.Stage.Program
	now := outsiderVersion{Command: player.Identity, Outline: frozen.Outline(frozen.Solver)}
	now.Outline.Own += f.Home().HashTool(player.Bot.Spec(0).Words[:1]) // which may be installed
	name, err := f.recognise(now, func(last outsiderVersion) (bool, error) {
		if last.Outline.Own != now.Outline.Own {
			return false, nil
		}
		found, err := f.examineOpponent(ctx, player.Bot, player.Identity+last.Name)
		mayBeOther := last.Outline.Rest != now.Outline.Rest && !frozen.StandsApart(frozen.Solver)
		if found == runner.Unsure && mayBeOther {
			f.Home().Notice("%s is rated anew, as files beside it have changed and its games do not show whether it has; give it a folder of its own", player.Name)
		}
		return found == runner.Agrees || found == runner.Unsure && !mayBeOther, err
	})
	return player.Identity + name, err
}

// recogniseReferee returns the name of the referee's version.
func (t *Table) recogniseReferee(ctx context.Context, f folder) (string, error) {
	now := outsiderVersion{Command: t.record.Name, Outline: f.Stages()[0].Program.Outline(f.Referee.Command)}
	return f.recognise(now, func(last outsiderVersion) (bool, error) {
		found, err := f.examineReferee(ctx, t.conditionsUnder(last.Name), t.Clock)
		return found == runner.Agrees || found == runner.Unsure && last.Outline.Own == now.Outline.Own, err
	})
}

// witnesses returns up to count of the leagues' stored games that are wanted, went without a fault, and are recorded whole.
func (f folder) witnesses(count int, wanted func(Record) bool) (games []Record) {
	const mostRead = 200
	for _, name := range LatestArchives(f.Dir, LeagueKind) {
		read := 0
		for record, err := range StoredRecords(f.Dir, name) {
			if err != nil { // a damaged game proves nothing
				continue
			}
			read++
			if read > mostRead {
				break
			}
			if wanted(record) && len(record.Faults) == 0 && !slices.ContainsFunc(record.Seats, isCut) {
				games = append(games, record)
			}
			if len(games) == count {
				return games
			}
		}
	}
	return games
}
