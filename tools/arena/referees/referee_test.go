//go:build unix

package referees

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

const patience = time.Minute

func served(habits ...string) *Referee {
	return &Referee{Command: append(contest.Command{"sh", "testdata/served.sh"}, habits...), TakesNoSeed: !slices.Contains(habits, "seeded")}
}

func gameOf(limit time.Duration, scripts ...string) Game {
	g := Game{Seed: 5, GameLimit: limit, TurnLimit: limit}
	for _, script := range scripts {
		g.Bots = append(g.Bots, process.Spec{Words: []string{"sh", "-c", script}})
	}
	return g
}

func bidding(bid string) string { return "while read -r map; do echo " + bid + "; done" }

const (
	crashing = "read -r map; echo 'out of range' >&2; exit 3"
	hanging  = "read -r map; echo 1; read -r map; exec sleep 1000"
)

func TestAServedRefereeRanksTheBotsAndHearsItsSeed(t *testing.T) {
	t.Parallel()
	result, err := served("seeded").Play(t.Context(), gameOf(patience, bidding("2"), bidding("7")))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 0}, result.Ranks)
	assert.Empty(t, result.Faults)
	turns := process.Turns(result.Bots[1].Dialogue)
	assert.Equal(t, []any{2, "map 5\n", "7\n"}, []any{len(turns), turns[0].In, turns[0].Out})

	for bid, isSame := range map[string]bool{"7": true, "8": false} {
		again, err := served("seeded").Play(t.Context(), gameOf(patience, bidding("2"), bidding(bid)))
		require.NoError(t, err)
		assert.Equal(t, isSame, again.Signature == result.Signature)
	}
	result, err = served().Play(t.Context(), gameOf(patience, bidding("4"), bidding("7"), bidding("4")))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 0, 1}, result.Ranks)
}

func TestARowOfWallsReachesItsBotAsItIs(t *testing.T) {
	t.Parallel()
	result, err := served("walls").Play(t.Context(), gameOf(patience, bidding("2"), bidding("7")))
	require.NoError(t, err)
	assert.Equal(t, "#####\n###S.#\n  #\nmap \n", process.Turns(result.Bots[0].Dialogue)[0].In)
}

func TestATrialShowsWhetherARefereeTakesASeed(t *testing.T) {
	t.Parallel()
	for habits, want := range map[string]Seeding{"seeded": TakesSeed, "": TakesNoSeed, "strict": TakesNoSeed, "seeded broken": SeedUnknown} {
		assert.Equal(t, want, served(strings.Fields(habits)...).TrySeed(t.Context()), habits)
	}
}

func TestABotsCrashOrHangIsItsLossWhateverAServedRefereeDoes(t *testing.T) {
	t.Parallel()
	for _, habit := range []string{"fragile", "lenient"} {
		result, err := served(habit).Play(t.Context(), gameOf(patience, crashing, bidding("1")))
		require.NoError(t, err)
		assert.Equal(t, []int{1, 0}, result.Ranks)
		assert.Equal(t, []Fault{{0, "crash: the program ended with exit status 3", "out of range"}}, result.Faults)

		result, err = served(habit).Play(t.Context(), gameOf(patience, bidding("1"), crashing, bidding("2")))
		require.NoError(t, err)
		assert.Equal(t, map[string][]int{"fragile": {0, 1, 0}, "lenient": {2, 3, 1}}[habit], result.Ranks)
	}
	result, err := served().Play(t.Context(), gameOf(2*time.Second, bidding("0"), hanging))
	require.NoError(t, err)
	assert.Equal(t, []int{0, 1}, result.Ranks)
	assert.Equal(t, []Fault{{Seat: 1, Reason: "time-out: no move within 2s"}}, result.Faults)
}

func TestAnErrorOnEitherStreamIsAFaultExceptInAWinner(t *testing.T) {
	t.Parallel()
	for _, habit := range []string{"aloud", "aside"} {
		result, err := served(habit).Play(t.Context(), gameOf(patience, bidding("1"), bidding("NROTH")))
		require.NoError(t, err)
		assert.Equal(t, []Fault{{Seat: 1, Reason: "the referee reports an error: InvalidInput NROTH"}}, result.Faults)
	}
	for bid, faults := range map[string]int{"1": 2, "2": 1} {
		result, err := served("chatty").Play(t.Context(), gameOf(patience, bidding("1"), bidding(bid)))
		require.NoError(t, err)
		assert.Len(t, result.Faults, faults)
	}
}

func TestAServedRefereesOwnFailureIsNoLoss(t *testing.T) {
	t.Parallel()
	for habit, want := range map[string]string{"broken": "no map", "stray": "names no seat", "forgetful": "leaves out seat 1", "napping": "stopped answering"} {
		limit := patience
		if habit == "napping" {
			limit = 2 * time.Second
		}
		_, err := served(habit).Play(t.Context(), gameOf(limit, bidding("1"), bidding("2")))
		var failure Failure
		require.ErrorAs(t, err, &failure)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, habit == "napping", failure.IsHang)
	}
}

// starting returns a referee whose script has the bots as $1 and $2, the seed as $3 and the log as $4.
func starting(script string) *Referee {
	return &Referee{Command: contest.Command{"sh", "-c", script, "referee", "{p1}", "{p2}", "{seed}", "{log}"}}
}

func TestARefereeThatStartsItsBotsIsReadWithItsLog(t *testing.T) {
	t.Parallel()
	const script = `echo map | $1; echo map | $2; echo "seed=$SEED"
		echo '{"outputs":{"0":["7"]},"tooltips":[{"text":"no such move","event":1},{"text":"fine","event":0}],"errors":{"1":["oops"]}}' > $4`
	for seed, ignores := range map[string]bool{"$3": false, "99": true} {
		result, err := starting("SEED="+seed+"; "+script).Play(t.Context(), gameOf(patience, bidding("7"), bidding("-1")))
		require.NoError(t, err)
		assert.Equal(t, []int{-7, 1}, result.Ranks)
		assert.Equal(t, []Fault{{1, "the referee reports an error: no such move", "oops"}}, result.Faults)
		assert.Equal(t, ignores, result.IgnoresSeed)
		assert.NotEmpty(t, result.Signature)
		assert.Equal(t, "7\n", process.Turns(result.Bots[0].Dialogue)[0].Out)
	}
	_, err := starting("echo 0 1 0 0").Play(t.Context(), gameOf(patience, "", ""))
	assert.True(t, usage.IsMistake(err))
	assert.Equal(t, "late", refereeLog{Summaries: []string{"early", " late ", ""}}.reasonFor(0))
}

// talking is a referee that opens both bots' games, holds their pipes open, and falls over at an answer that is missing.
const talking = `cd "$(mktemp -d "${4%/*}/pipes.XXXXXX")"; mkfifo in1 out1 in2 out2
	$1 < in1 > out1 & exec 3> in1 4< out1
	$2 < in2 > out2 & exec 5> in2 6< out2
	for turn in 1 2; do echo map >&3; read -r a <&4 || exit 1; echo map >&5; read -r b <&6 || exit 1; done
	`

func TestABotThatBringsItsRefereeDownLoses(t *testing.T) {
	t.Parallel()
	result, err := starting(talking).Play(t.Context(), gameOf(patience, bidding("1"), crashing))
	require.NoError(t, err)
	assert.Equal(t, []int{0, 1}, result.Ranks)
	assert.Equal(t, []Fault{{1, "crash: the program ended with exit status 3", "out of range"}}, result.Faults)

	result, err = starting(talking).Play(t.Context(), gameOf(3*time.Second, hanging, bidding("1")))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 0}, result.Ranks)
	assert.Contains(t, result.Faults[0].Reason, "time-out")
}

func TestARefereeThatFallsOverByItselfBlamesNoBot(t *testing.T) {
	t.Parallel()
	const failsAtTheEnd = "while read -r map; do echo 1; done; exit 1"
	for ending, want := range map[string]string{"echo 'no map' >&2; exit 4": "ended with exit status 4:\nno map", "echo null": "printed neither", "exec sleep 1000": "did not end within 3s"} {
		_, err := starting(talking+ending).Play(t.Context(), gameOf(3*time.Second, failsAtTheEnd, failsAtTheEnd))
		var failure Failure
		require.ErrorAs(t, err, &failure)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, strings.Contains(ending, "sleep"), failure.IsHang)
	}
}

func TestABotThatQuitsIsOnlySuspectedAndTwoAreNot(t *testing.T) {
	quitter := Transcript{process.Report{Ended: true}, []process.Message{{In: "END"}}}
	one, both := Result{Bots: []Transcript{{}, quitter}}, Result{Bots: []Transcript{quitter, quitter}}
	one.blameFailedBots()
	both.blameFailedBots()
	assert.Equal(t, []any{true, []Fault{{Seat: 1, Reason: "crash: the program ended without an answer"}}}, []any{one.IsSurmised, one.Faults})
	assert.Empty(t, both.Faults)
}

func TestOnlyOneSilentBotCanBeBlamed(t *testing.T) {
	asked, answered := process.Message{In: "map"}, process.Message{Out: "1"}
	opened, fallen, sound := []process.Message{asked}, []process.Message{asked, answered, asked}, []process.Message{asked, answered}
	blamed := func(dialogues ...[]process.Message) (seats []int) {
		var r Result
		for _, dialogue := range dialogues {
			r.Bots = append(r.Bots, Transcript{Dialogue: dialogue})
		}
		r.blameFailedBots()
		for _, fault := range r.Faults {
			seats = append(seats, fault.Seat)
		}
		return seats
	}
	assert.Equal(t, [][]int{{0}, {1}, nil, nil, nil},
		[][]int{blamed(opened, sound), blamed(opened, fallen), blamed(opened, opened), blamed(fallen, fallen), blamed(nil, sound)})
}

func TestAFoldersRefereeFollowsItsSettings(t *testing.T) {
	assert.Nil(t, Of(&contest.Config{}, nil, program.Place{}))
	of := func(config contest.Config, words ...string) []any {
		r := Of(&config, words, program.Place{})
		return []any{r.Seats(), r.IsServed(), r.TakesNoSeed}
	}
	assert.Equal(t, []any{2, true, false}, of(contest.Config{}, "r"))
	assert.Equal(t, []any{4, true, true}, of(contest.Config{Players: 4, RefereeSeed: new(false)}, "r"))
	assert.Equal(t, []any{3, false, false}, of(contest.Config{RefereeSeed: new(true)}, "r", "{p1}", "{p2}", "{p3}"))
}
