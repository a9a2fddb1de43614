package arena

import (
	"slices"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/rating"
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
	// table is that of the last league. It has no players if there has been none.
	table    rating.Table
	observer observe.Observer
}

// OpenContests takes the matches and leagues among some names, or all of them if there is none. It returns the
// other names. A name that is also a run's means the run.
func OpenContests(dir string, names []string, observer observe.Observer) (c Contests, others []string) {
	c = Contests{dir: dir, archives: rounds.AllArchives(dir), observer: observer}
	isChosen := func(name string) bool {
		return slices.Contains(names, name) && slices.Contains(c.archives, name) && !history.In(dir).Has(name)
	}
	others = slices.DeleteFunc(slices.Clone(names), isChosen)
	c.areNamed = len(others) < len(names)
	if c.areNamed {
		c.archives = slices.DeleteFunc(slices.Clone(c.archives), func(name string) bool { return !isChosen(name) })
	}
	var err error
	c.table, err = readTable(dir)
	c.warn("the league", err)
	return c, others
}

func (c Contests) warn(what string, err error) {
	if err != nil {
		c.observer.Notice("warning: %s is left out: %v", what, err)
	}
}

// ended places a topic on the page. What is asked for by name comes first.
func (c Contests) ended(at time.Time) time.Time {
	if c.areNamed {
		return time.Now()
	}
	return at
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
	return &webpage.Topic{Headline: matches[0].Headline(), Ended: c.ended(ended), Data: matches}
}

// League has the table of the last league. Earlier ones have only their games.
func (c Contests) League() *webpage.Topic {
	if len(c.table.Players) == 0 || c.areNamed && !slices.Contains(c.archives, c.table.Name) {
		return nil
	}
	ended := safefile.WrittenAt(yakidir.Of(c.dir).LeagueTable())
	return &webpage.Topic{Headline: c.table.Headline(), Ended: c.ended(ended), Data: shownLeague{c.table.Rows(), c.table.Games, c.table.Repeated}}
}
