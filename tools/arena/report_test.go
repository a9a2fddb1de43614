package arena

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/internal/nim"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

func showReport(t *testing.T, dir string, names ...string) *browsertest.Browser {
	var warnings []string
	c, runs, err := OpenContests(dir, names, observe.Into(&warnings))
	require.NoError(t, err)
	page, err := bench.Report(dir, bench.ReportOptions{Runs: runs, Match: c.Matches(), League: c.League(), Games: c.Games})
	require.NoError(t, err)
	require.Empty(t, warnings)
	return browsertest.Show(t, page.HTML)
}

// talkativeNim logs the pile in each turn.
func talkativeNim(t *testing.T) string {
	return nim.Folder(t, "switch habit.Value() {", `fmt.Fprintln(os.Stderr, "I see", pile.sticks); switch habit.Value() {`)
}

func TestAMatchAloneHasAReportWithItsLossesFirstAndEachLogByTurn(t *testing.T) {
	t.Parallel()
	dir := talkativeNim(t)
	m, err := Match(t.Context(), games.Start{Game: dir}, "current", "current:habit=search", MatchOptions{Games: 8})
	require.NoError(t, err)
	page := showReport(t, dir)
	assert.Equal(t, m.Headline(), page.Texts("#answer"))
	assert.Equal(t, m.LeadText(), page.Texts("#matches [data-heading=lead]"))
	assert.Equal(t, "loss,loss,loss,loss,win,win,win,win", page.Texts("#games [data-heading=result]"))

	// With nine sticks the first player takes one, and wins.
	assert.Regexp(t, `^match1:0#2: current:habit=search won \(the rules ended it after \d moves\)$`, page.Texts("#game-title"))
	assert.Equal(t, "0", page.Texts(".viewer .board"))
	assert.Equal(t, "0", strings.TrimSpace(page.Eval(`storedGames[0].board`)), "which is shown if the moves have no room")
	page.Eval(`document.querySelector("[aria-label='First position']").click()`)
	assert.Equal(t, "9,I see 9\n,take please\n", page.Texts(".viewer .board, #sides .log, #sides .out"))
	page.Eval(`document.querySelector("[aria-label=Forward]").click()`)
	assert.Equal(t, "8,I see 9\n,I see 8\n", page.Texts(".viewer .board, #sides .log"))

	_, err = Match(t.Context(), games.Start{Game: dir}, "current", "current:habit=crash", MatchOptions{Games: 2})
	require.NoError(t, err)
	page = showReport(t, dir)
	assert.Equal(t, "match2,match1", page.Texts("#matches [data-heading=match]"))
	assert.Equal(t, "win by forfeit,win by forfeit", page.Texts("#games [data-heading=result]"))
	assert.Contains(t, page.Texts("#game-title"), "current won (current:habit=crash forfeits: crash")
	assert.Contains(t, page.Texts("#sides .log"), "I see 8\nI give up\n")
	page.Eval(`byId("archive").value = "", byId("archive").onchange()`)
	assert.Equal(t, "loss,loss,loss,loss,win by forfeit,win by forfeit,win,win", page.Texts("#games [data-heading=result]"))
	assert.Contains(t, page.Texts("#games-position"), "10 games")

	_, err = Match(t.Context(), games.Start{Game: dir}, "current:habit=crash", "current", MatchOptions{Games: 2})
	require.NoError(t, err)
	assert.Equal(t, "loss by forfeit,loss by forfeit", showReport(t, dir).Texts("#games [data-heading=result].worse"))

	page = showReport(t, dir, "match1")
	assert.Equal(t, []string{m.Headline(), "match1"}, []string{page.Texts("#answer"), page.Texts("#matches [data-heading=match]")})
	assert.Equal(t, "8", page.Eval("storedGames.length"))

	damaged := filepath.Join(filepath.Dir(rounds.ResultFile(dir, "match3")), "0-0.json")
	require.FileExists(t, damaged)
	require.NoError(t, os.WriteFile(damaged, []byte(`{"format": 1, "shift": 5}`), 0o644))
	require.NoError(t, os.WriteFile(rounds.ResultFile(dir, "match2"), []byte("{"), 0o644))
	var warnings []string
	_, _, err = OpenContests(dir, []string{"match9"}, observe.Observer{})
	require.ErrorContains(t, err, `no match or league named "match9"; choose from match`)
	rest, others, err := OpenContests(dir, []string{"base"}, observe.Into(&warnings))
	require.NoError(t, err)
	assert.Equal(t, []string{"base"}, others)
	assert.Len(t, rest.Matches().Data, 2)
	assert.Len(t, rest.Games().Data, 11)
	assert.Regexp(t, "a match is left out.*a stored game is left out.*0-0.json is not a whole game", warnings)
}

func TestARepeatedLeagueKeepsItsGamesAndShowsLateTurns(t *testing.T) {
	t.Parallel()
	dir := nim.Folder(t, `case "greedy":`, `case "greedy": time.Sleep(3 * time.Millisecond)`)
	settings := testfolder.Read(t, dir, "yaki.toml")
	settings = strings.NewReplacer("\nturn_limit", "\n#", "\nfirst_turn_limit", "\n#").Replace(settings)
	testfolder.Write(t, dir, testfolder.Files{"yaki.toml": "turn_limit = '1ms'\n" + settings})
	options := LeagueOptions{MatchOptions: MatchOptions{Games: 4}}
	for range 2 {
		table, err := League(t.Context(), games.Start{Game: dir}, []string{"current", "current:habit=greedy"}, options)
		require.NoError(t, err)
		assert.Equal(t, "league1", table.Name)
		page := showReport(t, dir)
		assert.Equal(t, table.Headline(), page.Texts("#answer"))
		assert.Equal(t, strings.Join(table.Rows()[2], ","), page.Texts("#league tbody tr:last-child td"))
		assert.Regexp(t, `,[1-9]\d*$`, page.Texts("#league [data-heading='late turns']"))
		assert.Equal(t, "4", page.Eval(`byId("games").tBodies[0].rows.length`))
		assert.Contains(t, page.Texts("#sides .worse"), "which was late")
	}
	assert.Equal(t, []string{"league1"}, rounds.AllArchives(dir))

	first := showReport(t, dir, "league1")
	headline, results := first.Texts("#answer"), first.Texts("#games [data-heading=result]")
	later, err := League(t.Context(), games.Start{Game: dir}, []string{"current:habit=greedy", "current:habit=crash"}, options)
	require.NoError(t, err)
	assert.Equal(t, later.Headline(), showReport(t, dir, "league2").Texts("#answer"))
	first = showReport(t, dir, "league1")
	assert.Equal(t, []string{headline, results}, []string{first.Texts("#answer"), first.Texts("#games [data-heading=result]")})
	assert.NotEqual(t, later.Headline(), headline)
}

func TestAPlayerWithNoGamesIsNotRated(t *testing.T) {
	dir := t.TempDir()
	path := yakidir.Of(dir).LeagueTable()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(`{"games": 20, "players": [{"name": "a", "elo": 30, "margin": 90, "games": 20},
		{"name": "idle", "elo": 0, "margin": 800, "games": 0}, {"name": "b", "elo": -30, "margin": 90, "games": 20}]}`), 0o644))
	page := showReport(t, dir)
	assert.Equal(t, "a leads b by 60 Elo, which more games must confirm.", page.Texts("#answer"))
	assert.Equal(t, "a,+30,b,-30,idle,not rated", page.Texts("#league :is([data-heading=player], [data-heading=Elo])"))

	require.NoError(t, writeTable(path, rating.Table{Players: []rating.Standing{{Name: "a"}, {Name: "b"}}}))
	_, err := readTable(path)
	require.ErrorContains(t, err, "does not rate two players")

	l := league{League: rating.NewLeague(3), ratings: rating.Table{Players: []rating.Standing{{Name: "idle"}, {Name: "weak", Games: 40}, {Name: "strong", Games: 40}}}}
	l.Add(1, 2, 0.25, 40)
	l.rank()
	assert.Equal(t, []string{"strong", "weak", "idle"}, namesOf(l.ratings))
	assert.Nil(t, l.ratings.Players[2].Elo)
	assert.Less(t, *l.ratings.Players[0].Margin, 70.0, "the idle one adds no doubt to the others")
	assert.Contains(t, l.ratings.Headline(), "the lead is real")
}

func TestAMatchsHeadlineGoesByItsIntervalOrItsTest(t *testing.T) {
	for want, score := range map[string]rating.Score{
		"a is stronger than b: +∞ Elo (95% interval: +70 to +∞).":                 {Points: 1, Low: 0.6, High: 1},
		"a is weaker than b: -147 Elo (95% interval: -241 to -70).":               {Points: 0.3, Low: 0.2, High: 0.4},
		"No clear difference between a and b: +0 Elo (95% interval: -70 to +70).": {Points: 0.5, Low: 0.4, High: 0.6},
	} {
		assert.Equal(t, want, MatchResult{Tally: Tally{Wins: 6}, A: "a", B: "b", Lead: score.Lead()}.Headline())
	}
	swept := MatchResult{Tally: Tally{Wins: 8}, Repeated: 3, A: "a", B: "b", Lead: rating.Score{Points: 1, Low: 0.57, High: 1}.Lead()}
	swept.Forfeits = []Forfeit{{Game: 2}, {Game: 2}, {Game: 5}}
	assert.Equal(t, "No verdict on a against b, as that needs 6 games that differ. A forfeit ended 2 of the 8 games.", swept.Headline())
	open := MatchResult{A: "a", B: "b", Test: &[2]float64{0, 20}, Verdict: rating.Unclear, Interrupted: true}
	assert.Equal(t, "It is not yet clear whether a is stronger than b, so the test needs more games. The match was cut short.", open.Headline())
	tested := MatchResult{A: "a", B: "b", Test: &[2]float64{0, 20}, Verdict: rating.H0}
	assert.Equal(t, "a against b: H0: the lead is less than 20 Elo, and nearer 0.", tested.Headline())
}

func TestALogThatIsNotKnownByTurnIsShownWhole(t *testing.T) {
	record := rounds.Record{}
	record.Seats = []games.SeatRecord{{Log: "of an earlier release\n", Dialogue: []process.Message{{In: "9\n"}, {Out: "take\n"}, {In: "7\n"}}}}
	assert.Equal(t, "of an earlier release\n", replayOf(record).Sides[0].Log)
}

func TestALeaguesGameIsAboutThePlayerWhoStandsHigher(t *testing.T) {
	record := rounds.Record{}
	record.Seats = []games.SeatRecord{{Name: "weak"}, {Name: "strong"}}
	table := rating.Table{Players: []rating.Standing{{Name: "absent"}, {Name: "strong"}, {Name: "weak"}}}
	assert.Equal(t, []int{1, 0}, []int{subjectOf(record, table.Players), subjectOf(record, nil)})
}
