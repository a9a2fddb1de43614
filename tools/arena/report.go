package arena

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/rounds"
)

// matchFormat is the version of a match's stored result.
const matchFormat = 1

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

// Contests makes a report's topics of a folder's matches and leagues. A topic is nil if there is nothing to tell.
// What cannot be read is left out, with a warning.
type Contests struct {
	dir string
	// archives are the latest first. areNamed says that the user has chosen them.
	archives []string
	areNamed bool
	observer observe.Observer
}

// contestName has the form of an archive's name.
var contestName = regexp.MustCompile(`^(` + rounds.MatchKind + `|` + rounds.LeagueKind + `)\d+$`)

// OpenContests sorts names into matches and leagues, which it takes, and runs, which it returns. It takes all
// stored ones if none is named. A name that is also a run's means the run.
func OpenContests(dir string, names []string, observer observe.Observer) (c Contests, runs []string, err error) {
	stored := rounds.AllArchives(dir)
	for _, name := range names {
		switch {
		case len(stored) == 0 || !contestName.MatchString(name) || history.In(dir).Has(name):
			runs = append(runs, name)
		case !slices.Contains(stored, name):
			return c, nil, usage.Mistake(fmt.Errorf("there is no match or league named %q; choose from %s", name, strings.Join(stored, ", ")))
		}
	}
	c = Contests{dir: dir, archives: stored, areNamed: len(runs) < len(names), observer: observer}
	if c.areNamed {
		c.archives = slices.DeleteFunc(stored, func(name string) bool { return !slices.Contains(names, name) || slices.Contains(runs, name) })
	}
	return c, runs, nil
}

// AreNamed reports whether only some matches or leagues are taken.
func (c Contests) AreNamed() bool { return c.areNamed }

func (c Contests) warn(what string, err error) {
	if err != nil {
		c.observer.Notice("warning: %s is left out: %v", what, err)
	}
}

// Matches lists the results of the matches, the latest first.
func (c Contests) Matches() *webpage.Topic {
	var matches []shownMatch
	for _, name := range rounds.LatestArchives(c.dir, rounds.MatchKind) {
		if !slices.Contains(c.archives, name) {
			continue
		}
		stored, found, err := yakidir.Read[storedMatch](rounds.ResultFile(c.dir, name), matchFormat)
		c.warn("a match", err)
		if found {
			matches = append(matches, shownMatch{stored.MatchResult, stored.LeadText(), stored.TestText()})
		}
	}
	if len(matches) == 0 {
		return nil
	}
	ended := safefile.WrittenAt(rounds.ResultFile(c.dir, matches[0].Name))
	return &webpage.Topic{Headline: matches[0].Headline(), Ended: ended, Data: matches}
}

// League has the table of the last league, or of the latest that is named.
func (c Contests) League() *webpage.Topic {
	path := yakidir.Of(c.dir).LeagueTable()
	if c.areNamed {
		at := slices.IndexFunc(c.archives, isLeague)
		if at < 0 {
			return nil
		}
		path = tablePath(c.dir, c.archives[at])
	}
	table, err := readTable(path)
	c.warn("the league", err)
	if !table.HasLeader() {
		return nil
	}
	return &webpage.Topic{Headline: table.Headline(), Ended: safefile.WrittenAt(path), Data: shownLeague{table.Rows(), table.Games, table.Repeated}}
}

func isLeague(archive string) bool { return strings.HasPrefix(archive, rounds.LeagueKind) }
