package games

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/internal/nim"
)

func openGame(t *testing.T, start Start) Game {
	g, err := Open(t.Context(), start, observe.Observer{})
	require.NoError(t, err)
	t.Cleanup(g.Close)
	return g
}

func openFolder(t *testing.T, dir string) *Folder { return openGame(t, Start{Game: dir}).(*Folder) }

func openPosition(t *testing.T, g Game, seed uint64) Position {
	p, err := g.Open(t.Context(), seed)
	require.NoError(t, err)
	t.Cleanup(p.Close)
	return p
}

func enter(t *testing.T, g Game, descriptions ...string) (seats []*Entrant) {
	for _, description := range descriptions {
		e, err := Enter(t.Context(), g, description, Clock{})
		require.NoError(t, err)
		seats = append(seats, e)
	}
	return seats
}

func play(t *testing.T, g Game, seed uint64, descriptions ...string) Played {
	played, err := Sitting{Seats: enter(t, g, descriptions...), Seed: seed}.Play(t.Context(), g)
	require.NoError(t, err)
	return played
}

func TestAFoldersRules(t *testing.T) {
	t.Parallel()
	f := openFolder(t, nim.Folder(t))

	t.Run("make and take back moves by their longest names", func(t *testing.T) {
		p := openPosition(t, f, 1)
		moves, err := f.ParseMoves(p, "take two more, take;take two")
		require.NoError(t, err)
		assert.Equal(t, []any{[]int{2, 0, 1}, "4\n", 1}, []any{moves, p.Cells(), p.Turn()})
		p.Undo(1)
		assert.Equal(t, []string{"take two more", "take two"}, Names(p, []int{2, 1}))
		assert.Equal(t, []any{"6\n", []int{0, 1, 2}, "?", "?"}, []any{p.Cells(), p.Moves(nil), p.Name(3), p.Name(-1)})
		_, err = f.ParseMoves(p, "take give")
		assert.EqualError(t, err, `move 2, "give", is not legal`)
	})

	t.Run("count their tree", func(t *testing.T) {
		const nodes = 326 // the sum of the tribonacci numbers up to nine sticks
		p := openPosition(t, f, 0)
		assert.Equal(t, []int64{1, 3, 27, 149}, []int64{p.Leaves(t.Context(), 0), p.Leaves(t.Context(), 1), p.Leaves(t.Context(), 3), p.Leaves(t.Context(), 9)})
		assert.True(t, p.Exceeds(nodes-1))
		assert.False(t, p.Exceeds(nodes))
	})

	t.Run("search", func(t *testing.T) {
		search, engine, err := ParseSearch(f, "engine:depth=12", Clock{})
		require.NoError(t, err)
		found, err := engine.Thinker()(t.Context(), openPosition(t, f, 2), search)
		require.NoError(t, err)
		assert.Equal(t, []any{2, 100, true}, []any{found.Move, found.Value, found.Exact})
	})

	t.Run("serve one game after another in one process", func(t *testing.T) {
		first := openPosition(t, f, 0)
		first.Play(2)
		first.Close()
		first.Close()
		second, third := openPosition(t, f, 3), openPosition(t, f, 0)
		assert.Same(t, first.(*lentPosition).rules, second.(*lentPosition).rules)
		assert.NotSame(t, second.(*lentPosition).rules, third.(*lentPosition).rules)
		assert.Equal(t, []string{"12\n", "9\n"}, []string{second.Cells(), third.Cells()})
	})

	t.Run("tell a bot its first turn once, and then each position", func(t *testing.T) {
		played := play(t, f, 0, "current:habit=timid", "current:habit=greedy")
		var told []string
		for _, turn := range process.Turns(played.Seats[1].Dialogue) {
			told = append(told, turn.In)
		}
		assert.Equal(t, []string{"seat 1\n8\n", "4\n"}, told)
		assert.Equal(t, []int{0, 1}, played.Ranks)
		assert.Empty(t, played.Faults)
	})

	t.Run("bring a reader's later turns with the moves", func(t *testing.T) {
		p := openPosition(t, f, 0).(*lentPosition)
		p.turnFor(true)
		p.Play(0)
		assert.Empty(t, p.now().Message)
		p.Play(0)
		assert.Equal(t, "7\n", p.now().Message)
	})

	t.Run("rank the winner first, and know a repeated game", func(t *testing.T) {
		won, lost := play(t, f, 2, "current", "current"), play(t, f, 3, "current", "current")
		assert.Equal(t, [][]int{{0, 1}, {1, 0}}, [][]int{won.Ranks, lost.Ranks})
		assert.NotEqual(t, won.Signature, lost.Signature)
		assert.Equal(t, won.Signature, play(t, f, 6, "current", "current").Signature)
	})

	t.Run("give a crash to the bot that had it", func(t *testing.T) {
		played := play(t, f, 3, "current:habit=timid", "current:habit=crash")
		assert.Equal(t, []int{0, 1}, played.Ranks)
		require.Len(t, played.Faults, 1)
		assert.Equal(t, []any{1, "I give up", "take"}, []any{played.Faults[0].Player, played.Faults[0].LastWords, played.Faults[0].Moves})
		assert.Equal(t, []int{1, 0}, play(t, f, 0, "current:habit=crash", "random").Ranks)
	})

	t.Run("know a player by its settings", func(t *testing.T) {
		players := enter(t, f, "current", "current:habit=timid", "current:iters=5", "current:time=9ms", "current")
		for _, other := range players[1:4] {
			assert.False(t, players[0].Is(other.Identity), other.Name)
		}
		assert.True(t, players[0].Is(players[4].Identity))
		assert.False(t, (&Entrant{Identity: "x"}).Is(""))
		for description, cause := range map[string]string{"current:habit=shy": "shy", "current:iters=0": "whole number", "latest": "choose from current", "perfect": "too large", "cmd:": "needs a command"} {
			_, err := Enter(t.Context(), f, description, Clock{})
			assert.ErrorContains(t, err, cause)
			assert.True(t, usage.IsMistake(err))
		}
	})
}

func TestASavedBotPlaysAsItWasSavedAndTheRulesAreKnownByTheirGames(t *testing.T) {
	t.Parallel()
	dir := nim.Folder(t)
	save := func(name string) error {
		return Save(t.Context(), dir, name, []string{"habit=timid"}, observe.Observer{})
	}
	rulesAfter := func(oldAndNew ...string) (*Folder, string) {
		nim.Edit(t, dir, oldAndNew...)
		f := openFolder(t, dir)
		hash, err := f.RulesHash(t.Context())
		require.NoError(t, err)
		return f, hash
	}
	require.NoError(t, save("old"))
	for name, cause := range map[string]string{"old": "saved already", "random": "cannot be named", "a:b": "a:b"} {
		assert.ErrorContains(t, save(name), cause)
	}
	_, usual := rulesAfter()
	f, harmless := rulesAfter("seat}, 1", "seat}, 9", "win = 100", "win = 50")
	assert.Equal(t, usual, harmless)
	assert.Equal(t, []string{"old"}, f.Saved())
	assert.Equal(t, "take please\n", process.Turns(play(t, f, 2, "old", "random").Seats[0].Dialogue)[0].Out)
	players := enter(t, f, "old", "current")
	assert.Equal(t, []bool{true, false}, []bool{players[0].Bot.IsSaved, players[1].Bot.IsSaved})

	_, reversed := rulesAfter("-win, true", "win, true")
	assert.NotEqual(t, usual, reversed)
}

func TestAnOpeningNeverEndsAGameAndIsLeftToBotsThatCannotSeeIt(t *testing.T) {
	t.Parallel()
	dir := nim.Folder(t, "OpeningMoves: 0", "OpeningMoves: 4")
	f, lengths := openFolder(t, dir), map[int]bool{}
	for seed := range uint64(40) {
		p := openPosition(t, f, 0)
		moves := f.Opening(p, solver.NewRand(seed))
		p.Close()
		p = openPosition(t, f, 0)
		for _, move := range moves {
			p.Play(move)
		}
		_, over := p.Outcome()
		assert.False(t, over)
		lengths[len(moves)] = true
		p.Close()
	}
	assert.Subset(t, lengths, map[int]bool{3: true, 4: true})
	require.NoError(t, f.FindBlindOpening(t.Context()))
	assert.Zero(t, f.BlindOpening)

	given := openGame(t, Start{Game: dir, Position: "take two"})
	p := openPosition(t, given, 0)
	assert.Empty(t, given.Opening(p, solver.NewRand(1)))
	assert.Equal(t, "7\n", p.Cells())

	nim.Edit(t, dir, "OpeningMoves: 0", "OpeningMoves: 3", "out, p.sticks)", "out, 1)")
	fromPosition := openGame(t, Start{Game: dir, Position: "take"}).(*Folder)
	require.NoError(t, fromPosition.FindBlindOpening(t.Context()))
	assert.Zero(t, fromPosition.BlindOpening, "a given position has no opening")
	blind := openFolder(t, dir)
	require.NoError(t, blind.FindBlindOpening(t.Context()))
	assert.Equal(t, 3, blind.BlindOpening)
	seats := play(t, blind, 0, "current:habit=timid", "current:habit=timid").Seats
	assert.Len(t, process.Turns(seats[0].Dialogue), 5, "no move is made for it")
	assert.Equal(t, []int{2, 1}, []int{requestOf(t, seats[0].Bot).OpeningMoves, requestOf(t, seats[1].Bot).OpeningMoves})
}

func TestRulesThatFailAreNoPlayersLoss(t *testing.T) {
	t.Parallel()
	f := openFolder(t, nim.Folder(t, "func (p *Pile) Evaluate() int  { return 0 }", "func (p *Pile) Evaluate() int { return 0 / (p.sticks - 8) }"))
	_, err := Sitting{Seats: enter(t, f, "current:habit=timid", "random")}.Play(t.Context(), f)
	assert.ErrorContains(t, err, "the game's rules failed")
	assert.ErrorContains(t, err, "divide by zero")
	assert.Equal(t, "9\n", openPosition(t, f, 0).Cells(), "their process is not used again")
}

func requestOf(t *testing.T, b *Bot) trace.Request {
	request, err := trace.ParseRequest(b.Env)
	require.NoError(t, err)
	return request
}

func TestAClosedFolderLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	f, err := OpenFolder(t.Context(), Start{Game: nim.Folder(t)}, observe.Observer{})
	require.NoError(t, err)
	stage := f.Stages()[0].Dir
	assert.DirExists(t, f.Scratch())
	assert.DirExists(t, stage)
	p := openPosition(t, f, 0).(*lentPosition)
	p.Close()
	f.Close()
	assert.True(t, p.rules.Report().Ended)
	assert.NoDirExists(t, f.Scratch())
	assert.NoDirExists(t, stage)
}

func TestAGameAndItsPlayersThatWereSentPlayAsAtHome(t *testing.T) {
	t.Parallel()
	home := openFolder(t, nim.Folder(t))
	sent := Sitting{Seats: enter(t, home, "current:habit=greedy", "negascout:depth=12"), Seed: 1}
	want, err := sent.Play(t.Context(), home)
	require.NoError(t, err)

	var arrived struct {
		Game  *Folder
		Seats []*Entrant
	}
	encoded, err := json.Marshal(map[string]any{"Game": home, "Seats": sent.Seats})
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(encoded, &arrived))
	defer arrived.Game.Close()
	arrived.Game.MoveTo(home.Rules.Place)
	for _, seat := range arrived.Seats {
		require.NoError(t, seat.MoveTo(t.Context(), arrived.Game, home.Rules.Place, Clock{}))
	}
	got, err := Sitting{Seats: arrived.Seats, Seed: 1}.Play(t.Context(), arrived.Game)
	require.NoError(t, err)
	assert.Equal(t, []any{[]int{1, 0}, want.Signature}, []any{got.Ranks, got.Signature})
}
