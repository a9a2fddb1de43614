package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/tools/arena"
)

func TestAMatchNamesTheSeedsThatWerePassedOver(t *testing.T) {
	printed := func(m arena.MatchResult) string {
		var out strings.Builder
		printMatch(&out, m)
		return out.String()
	}
	assert.Contains(t, printed(arena.MatchResult{PassedOver: 2}), "passed over   2 seeds, on which the referee failed\n")
	assert.NotContains(t, printed(arena.MatchResult{}), "passed over")
}
