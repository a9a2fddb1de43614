//go:build unix

package games

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/testfolder"
)

// heardBy returns what an Othello program in the second seat is told, until it has given its answers.
func heardBy(t *testing.T, protocol string, script ...string) (heard string, fault Fault) {
	g := openGame(t, Start{Game: Othello})
	dir := testfolder.New(t, testfolder.Files{"engine": testfolder.Script(script...)})
	first := Stateless(func(t Turn) (int, error) { return t.Moves(nil)[0], nil })
	played, err := Sitting{Seats: append([]*Entrant{first}, enter(t, g, protocol+":"+dir+"/engine")...), Book: []int{}}.Play(t.Context(), g)
	require.NoError(t, err)
	require.Len(t, played.Faults, 1)
	for _, turn := range process.Turns(played.Seats[1].Dialogue) {
		heard += turn.In
	}
	return heard, played.Faults[0]
}

func TestAGTPEngineHearsEachMoveOfItsOpponentOnce(t *testing.T) {
	heard, fault := heardBy(t, "gtp", `for answer in = 'chatter\n= C3' = '? tired'; do read -r command; printf "$answer\n"; done`, "cat > /dev/null")
	assert.True(t, strings.HasPrefix(heard, "play black d3\ngenmove white\nplay black b3\ngenmove white\n"), heard)
	assert.Equal(t, `it answered "genmove white" with "? tired"`, fault.Reason)
}

func TestAGTPEngineIsToldTheMovesThatLeadToAPosition(t *testing.T) {
	dir := testfolder.New(t, testfolder.Files{"engine": testfolder.Script(`while read -r command; do [ "$command" = "play white d6" ] && move=c3; echo "= $move"; done`)})
	g := openGame(t, Start{Game: Othello, Position: "f5d6"})
	p := openPosition(t, g, 0)
	assert.Equal(t, "c3", p.Name(topOf(t, p, adviserOf(t, g, AdviserOptions{Player: "gtp:" + dir + "/engine"}), 1)[0].Move))

	_, err := Enter(t.Context(), openGame(t, Start{Game: Othello, Position: p.Cells() + " X"}), "gtp:"+dir+"/engine", Clock{})
	assert.ErrorContains(t, err, "needs the moves")
}

func TestACodinGameBotReadsTheBoardAndAsAnExpertTheLastMoves(t *testing.T) {
	// Only the first turn is long enough for its start.
	heard, fault := heardBy(t, "codingame", "sleep 0.2", "printf 'EXPERT c3 MSG hello\\nz9\\n'", "cat > /dev/null")
	const firstTurn = "1\n8\n........\n........\n...0....\n...00...\n...01...\n........\n........\n........\n3\nc3\ne3\nc5\n"
	assert.True(t, strings.HasPrefix(heard, firstTurn+"........\n........\n.000....\n"), heard)
	assert.Contains(t, heard, "........\nb3;\n")
	assert.Equal(t, `illegal move "z9"`, fault.Reason)
}

func TestARefereesSeedingIsLearnedOnceAndItsGamesAreJudged(t *testing.T) {
	t.Parallel()
	dir := testfolder.New(t, testfolder.Files{
		"yaki.toml": "solver = './bot.sh'\nreferee = './referee.sh'\n",
		"bot.sh":    testfolder.Script("read -r map", "echo 5"),
		"dead.sh":   testfolder.Script("read -r map", "echo 'no bid' >&2", "exit 3"),
		"referee.sh": testfolder.Script("read -r start", `for seat in 0 1; do printf '###Input %d\nmap\n###Output %d 1\n' $seat $seat; read -r bid; done`,
			"echo '###End 1 0'"),
	})
	var notices []string
	for range 2 {
		f, err := OpenFolder(t.Context(), Start{Game: dir}, observe.Into(&notices))
		require.NoError(t, err)
		assert.Contains(t, testfolder.Read(t, f.Stages()[0].Dir, "yaki.toml"), "referee_seed = false", "the bot is frozen with that line")
		f.Close()
	}
	assert.Equal(t, 1, strings.Count(strings.Join(notices, "\n"), "reads no line with a seed"))
	f := openFolder(t, dir)
	assert.Contains(t, testfolder.Read(t, dir, "yaki.toml"), "referee_seed = false")
	assert.True(t, f.Referee.TakesNoSeed)
	played := play(t, f, 1, "current", "current")
	assert.Equal(t, []int{1, 0}, played.Ranks)
	assert.Equal(t, "5\n", process.Turns(played.Seats[1].Dialogue)[0].Out)

	played = play(t, f, 1, "current", "cmd:./dead.sh")
	require.Len(t, played.Faults, 1)
	assert.Equal(t, []any{1, "no bid", 1.0}, []any{played.Faults[0].Player, played.Faults[0].LastWords, played.Points(0)})

	_, err := f.Open(t.Context(), 0)
	assert.ErrorContains(t, err, "a referee does not lend")
	_, err = Enter(t.Context(), f, "random", Clock{})
	assert.ErrorContains(t, err, `random needs its parameter algo`)
	_, err = Enter(t.Context(), f, "mcts", Clock{})
	assert.ErrorContains(t, err, "cmd:COMMAND")
}

func TestAFolderThatCannotJudgeAGameIsRefused(t *testing.T) {
	t.Parallel()
	for settings, cause := range map[string]string{"": "nothing here can judge", "referee = './lost'": "lost", "build = 'false'": "build"} {
		dir := testfolder.New(t, testfolder.Files{"yaki.toml": "solver = './bot.sh'\n" + settings, "bot.sh": testfolder.Script("echo 5")})
		_, err := OpenFolder(t.Context(), Start{Game: dir}, observe.Observer{})
		assert.ErrorContains(t, err, cause)
	}
}

func TestAProgramThatFailsAtOnceIsFoundBeforeItPlays(t *testing.T) {
	try := func(script string) error { return (&Bot{Words: []string{"sh", "-c", script}}).Try(t.Context()) }
	assert.NoError(t, try("cat"))
	assert.NoError(t, try("exit 0"))
	assert.ErrorContains(t, try("echo 'no module' >&2; exit 1"), "no module")
}
