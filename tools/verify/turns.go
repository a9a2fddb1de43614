package verify

import (
	"context"
	"slices"

	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/tools/arena/games"
)

// A search of which fewer moves were verified has hardly been seen.
const leastSeen = 3

func (c *checker) countSearches(log tracelog.Log) {
	for _, search := range log.Searches() {
		at := slices.IndexFunc(c.report.Searches, func(known tracelog.Activity) bool { return known.String() == search.String() })
		if at >= 0 {
			known := &c.report.Searches[at]
			known.Turns, known.Verified = max(known.Turns, search.Turns), known.Verified+search.Verified
		} else if search.Name != "" {
			c.report.Searches = append(c.report.Searches, search)
		}
	}
}

func (c *checker) listUnseen() {
	for _, search := range c.report.Searches {
		if search.Verified < leastSeen {
			c.report.Unseen = append(c.report.Unseen, search.String())
		}
	}
}

// timeTurns fails a bot that answers late.
func (c *checker) timeTurns(ctx context.Context) error {
	if c.Iters > 0 {
		return nil
	}
	single, err := c.single(ctx, c.Set)
	if err != nil {
		return err
	}
	timing, late, err := games.TimeTurns(ctx, c.folder, single.Program, games.Bot{Words: single.Program, Env: single.Environ()})
	if err != nil {
		c.warn("the turns were not timed: %v", err)
	} else if late != nil {
		c.report.Fault, c.report.OnTheClock = "check failed: "+late.Error(), true
	}
	c.report.Timing = timing
	return ctx.Err()
}
