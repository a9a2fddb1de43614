package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/bench/tuning"
	"github.com/yaki/yaki/solver/trace"
)

func TestAnUnconfirmedWinnerIsOfferedOnlyToTry(t *testing.T) {
	params := []tuner.Param{{Param: trace.Param{Name: "x", Kind: "int", Default: 2, Max: 9}}}
	winner := tuner.Named(params, tuner.Setting{7})
	for verdict, ending := range map[string]string{stats.Better: "7\n\n--set x=7\n", stats.Unclear: "2\n\nTo try the winner all the same:\n--set x=7\n"} {
		outcome := tuner.Outcome{Params: params, Winner: winner, Best: winner, Set: []string{"x=7"}, Confirmation: stats.Comparison{Verdict: verdict}}
		var said strings.Builder
		printTuning(&said, tuning.Result{Outcome: outcome})
		assert.Regexp(t, ending+"$", said.String())
	}
}
