//go:build unix

package rounds

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
)

// auction is a folder whose referee gives each seat its bid as its score, after some lines of its own.
func auction(t *testing.T, refereeLines ...string) string {
	return testfolder.New(t, testfolder.Files{
		"yaki.toml":  "solver = './bot.sh'\nreferee = './referee.sh {p1} {p2} {seed}'\njobs = 1\n",
		"bot.sh":     testfolder.Script("read -r map", "echo 'warning: I am bold' >&2", "echo 5"),
		"weak.sh":    testfolder.Script("read -r map", "echo 1"),
		"referee.sh": testfolder.Script(append(refereeLines, "echo $3 | $1", "echo $3 | $2")...),
	})
}

// sitting is the folder's bot and a weak one at a table, with what they were told.
type sitting struct {
	*Table
	duel    Duel
	notices []string
}

func sit(t *testing.T, dir string) *sitting {
	s := &sitting{}
	observer := observe.Observer{OnNotice: func(notice string) { s.notices = append(s.notices, notice) }}
	g, err := games.Open(t.Context(), games.Start{Game: dir}, observer)
	require.NoError(t, err)
	t.Cleanup(g.Close)
	s.duel.A, err = games.Enter(t.Context(), g, games.Current, games.Clock{})
	require.NoError(t, err)
	s.duel.B, err = games.Enter(t.Context(), g, "cmd:./weak.sh", games.Clock{})
	require.NoError(t, err)
	s.Table, err = NewTable(t.Context(), g, []*games.Entrant{s.duel.A, s.duel.B}, TableOptions{Observer: observer})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

func (s *sitting) play(t *testing.T, count int) (played []Round, score rating.Score, err error) {
	s.duel.Games, s.duel.Hear = count, func(_ int, r Round) error {
		played = append(played, r)
		return nil
	}
	score, err = s.Duel(t.Context(), s.duel)
	return played, score, err
}

func (s *sitting) told(text string) (times int) {
	return strings.Count(strings.Join(s.notices, "\n"), text)
}

func TestADuelGivesEachPlayerItsOwnResultsAndPassesItsWarningsOnOnce(t *testing.T) {
	t.Parallel()
	dir := auction(t)
	s := sit(t, dir)
	name, err := s.KeepGames("match")
	require.NoError(t, err)
	played, score, err := s.play(t, 5)
	require.NoError(t, err)
	assert.Equal(t, []any{5, 1.0, 3}, []any{score.Games, score.Points, len(played)})
	assert.Equal(t, 1, s.told("warning: current: I am bold"))

	records, err := Records(dir, name, played[1].Seed)
	require.NoError(t, err)
	require.Len(t, records, 2)
	assert.Equal(t, []any{"match1", 1, "5\n"}, []any{name, records[1].Shift, process.Turns(records[1].Seats[0].Dialogue)[0].Out})
	var faults []error
	for _, err := range StoredRecords(dir, name) {
		faults = append(faults, err)
	}
	assert.Equal(t, make([]error, 5), faults)
	assert.Nil(t, played[1].Games[0].Seats)
}

func TestAMapOnWhichTheRefereeFailsInAnyWayIsReplaced(t *testing.T) {
	t.Parallel()
	s := sit(t, auction(t, "[ $3 = 0 ] && exit 1", "[ $(($3 % 4)) = 1 ] && { echo null; exit; }"))
	played, score, err := s.play(t, 6)
	require.NoError(t, err)
	assert.Equal(t, 1.0, score.Points)
	assert.Regexp(t, `^another seed is played, \d+, as on seed 0 the referee ended with exit status 1$`, played[0].PassedOver)
	assert.Contains(t, played[1].PassedOver, "on seed 1 the referee printed neither")
	assert.Empty(t, played[2].PassedOver)
	assert.Equal(t, 2, s.told("another seed is played"))

	_, _, err = sit(t, auction(t, "echo $3 >&2; exit 1")).play(t, 2)
	assert.EqualError(t, err, "the referee has failed on 8 seeds in a row; on seed 0 the referee ended with exit status 1:\n0")
}

func TestABotWhoseAnswerBringsTheRefereeDownLoses(t *testing.T) {
	t.Parallel()
	dir := auction(t, "[ $3 = 1 ] && for bot in $1 $2; do [ $(echo | $bot) = 5 ] && exit 1; done")
	played, score, err := sit(t, dir).play(t, 4)
	require.NoError(t, err)
	assert.Equal(t, 0.5, score.Points)
	for _, game := range played[1].Games {
		assert.Equal(t, []games.Fault{{Reason: "on this map the referee fails with this bot, and not without it: on seed 1 the referee ended with exit status 1"}}, game.Faults)
	}
}

func TestSilenceThatStaysWithASeatIsTheReferees(t *testing.T) {
	t.Parallel()
	dir := auction(t, "[ $3 = 0 ] && { { echo wait; sleep 1000; } | $1 & sleep 1; exit 1; }")
	const waiting = `read -r map; [ "$map" = wait ] && exec sleep 1000`
	testfolder.Write(t, dir, testfolder.Files{"bot.sh": testfolder.Script(waiting, "echo 5"), "weak.sh": testfolder.Script(waiting, "echo 1")})
	played, score, err := sit(t, dir).play(t, 1)
	require.NoError(t, err)
	assert.Equal(t, 1.0, score.Points)
	assert.Contains(t, played[0].PassedOver, "to seat 1, and it fails with the other bots too")

	testfolder.Write(t, dir, testfolder.Files{"referee.sh": testfolder.Script("a=$(echo $3 | $1); b=$(echo $3 | $2)", `[ -n "$a" -a -n "$b" ] && echo $a $b`), "bot.sh": testfolder.Script("read -r map")})
	played, score, err = sit(t, dir).play(t, 2)
	require.NoError(t, err)
	assert.Equal(t, []any{0.0, ""}, []any{score.Points, played[0].PassedOver}, "a silence that stays with a bot is its loss")
}

func TestOnlyASoundGameOnTheSameMapConvictsABot(t *testing.T) {
	t.Parallel()
	const asksBoth = `a=$(echo $map | $1); b=$(echo $map | $2); `
	for name, script := range map[string]string{
		"the other cannot get as far":  `[ $3 = 0 ] && { map=0; ` + asksBoth + `[ $a$b = 11 ] && { echo -1 -1; exit; }; exit 1; }`,
		"each game has another map":    `[ $3 = 0 ] && { map=$$; ` + asksBoth + `[ $a$b = 11 ] || exit 1; echo 1 1; exit; }`,
		"it fails before it tells any": `[ $3 = 0 ] && [ ! -e "$MARK" ] && { touch "$MARK"; exit 1; }`,
	} {
		played, _, err := sit(t, auction(t, "MARK="+filepath.Join(t.TempDir(), "mark"), script)).play(t, 2)
		require.NoError(t, err, name)
		assert.NotEmpty(t, played[0].PassedOver, name)
		assert.Empty(t, played[0].Games[0].Faults, name)
	}
}

func TestRoundsOnRecordAreNotPlayedAgainUnlessTheRefereeHasChanged(t *testing.T) {
	t.Parallel()
	dir := auction(t)
	recordedAfter := func(fresh bool) int {
		s := sit(t, dir)
		defer s.Close()
		require.NoError(t, s.Keep(t.Context(), history.Store{Dir: yakidir.Of(dir).League()}, fresh))
		_, err := s.KeepGames("league")
		require.NoError(t, err)
		_, _, err = s.play(t, 4)
		require.NoError(t, err)
		assert.Equal(t, len(s.Recorded) == 0, s.told("I am bold") > 0)
		return len(s.Recorded)
	}
	assert.Equal(t, []int{0, 2, 0}, []int{recordedAfter(false), recordedAfter(false), recordedAfter(true)})
	testfolder.Write(t, dir, testfolder.Files{"referee.sh": testfolder.Script("echo $3 | $2", "echo $3 | $1")})
	assert.Zero(t, recordedAfter(false))
}

func TestOutsidersAreKnownByHowTheyBehaveWhenTheFilesBesideThemChange(t *testing.T) {
	t.Parallel()
	dir := auction(t, "set -- $1 $2 $(($3 + $(cat shift)))")
	testfolder.Write(t, dir, testfolder.Files{"shift": "0", "bid": "1", "weak.sh": testfolder.Script("read -r map", "cat bid; echo")})
	// after returns the rounds that count after an edit, and who the opponent is.
	after := func(edit testfolder.Files) (recorded int, opponent string) {
		testfolder.Write(t, dir, edit)
		s := sit(t, dir)
		defer s.Close()
		require.NoError(t, s.Keep(t.Context(), history.Store{Dir: yakidir.Of(dir).League()}, false))
		_, err := s.KeepGames("league")
		require.NoError(t, err)
		_, _, err = s.play(t, 2)
		require.NoError(t, err)
		return len(s.Recorded), s.duel.B.Identity
	}
	_, first := after(nil)
	recorded, opponent := after(testfolder.Files{"notes.txt": "harmless"})
	assert.Equal(t, []any{1, first}, []any{recorded, opponent})
	recorded, opponent = after(testfolder.Files{"bid": "2"})
	assert.Equal(t, 2, recorded)
	assert.NotEqual(t, first, opponent)
	recorded, again := after(testfolder.Files{"shift": "7"})
	assert.Equal(t, []any{0, opponent}, []any{recorded, again})
}

func TestWhetherAServedRefereeTakesASeedIsLearnedOnceAndWrittenDown(t *testing.T) {
	t.Parallel()
	dir := auction(t)
	referee, err := filepath.Abs("../referees/testdata/served.sh")
	require.NoError(t, err)
	testfolder.Write(t, dir, testfolder.Files{
		"yaki.toml": "solver = './bot.sh'\nreferee = 'sh served.sh'\n", "served.sh": testfolder.Read(t, referee),
		"bot.sh": testfolder.Script("while read -r map; do echo 5; done"), "weak.sh": testfolder.Script("while read -r map; do echo 1; done"),
	})
	for _, told := range []int{1, 0} {
		s := sit(t, dir)
		_, score, err := s.play(t, 4)
		require.NoError(t, err)
		assert.Equal(t, []any{1.0, 2, told}, []any{score.Points, score.Repeated, s.told("reads no line with a seed")})
		assert.Equal(t, 1, s.told("2 of the 4 games repeat"))
		assert.Contains(t, testfolder.Read(t, dir, "yaki.toml"), "referee_seed = false\n")
	}
}

func TestAFullArchiveKeepsFaultsAndLossesAndAFolderItsLatestArchives(t *testing.T) {
	dir := t.TempDir()
	var archive *Archive
	for range keptMatches + 1 {
		var err error
		archive, err = NewArchive(dir, "match")
		require.NoError(t, err)
	}
	assert.Len(t, LatestArchives(dir, MatchKind), keptMatches+1, "one with no games displaces none")

	long := []games.SeatRecord{{Log: strings.Repeat("x", maxRecordBytes*2/5)}}
	won, lost := games.Played{Ranks: []int{0, 1}, Seats: long}, games.Played{Ranks: []int{1, 0}, Seats: long}
	faulty := games.Played{Ranks: []int{0, 1}, Seats: long, Faults: []games.Fault{{Player: 1}}}
	for seed, played := range []games.Played{won, faulty, lost, won} {
		require.NoError(t, archive.add(Round{Seed: uint64(seed), Games: []games.Played{played}}, ""))
	}
	names := LatestArchives(dir, MatchKind)
	assert.Equal(t, []any{keptMatches, "match21", "match2"}, []any{len(names), names[0], names[keptMatches-1]})
	kept, err := filepath.Glob(filepath.Join(archive.dir, "*"))
	require.NoError(t, err)
	assert.Regexp(t, `^\[\S+/1-0.json \S+/2-0.json\]$`, kept)

	small := games.Played{Ranks: []int{0, 1}}
	for passedOver, conditions := range map[string]string{"": "its rules", "another seed": ""} {
		require.NoError(t, archive.add(Round{Seed: 9, Games: []games.Played{small}, PassedOver: passedOver}, "its rules"))
		records, err := Records(dir, archive.Name, 9)
		require.NoError(t, err)
		assert.Equal(t, conditions, records[0].Conditions, "only a game on its own seed is a witness")
	}
}
