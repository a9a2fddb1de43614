package rounds

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/tools/arena/games"
)

// Keep makes the table write its rounds to a record in a store, and take those that it has from there.
// Games under another referee, book or position have a record of their own. The game must be a folder's.
func (t *Table) Keep(ctx context.Context, store history.Store, fresh bool) (err error) {
	f := folder{t.Game.(*games.Folder)}
	name := t.recordName(f, store)
	if fresh && store.Has(name) {
		err = store.Remove(name)
	}
	if err == nil && !store.Has(name) {
		err = store.Create(history.Header{Name: name}, nil)
	}
	if err != nil {
		return err
	}
	if t.record, err = history.OpenTyped(store, name, roundOfFormat1); err != nil {
		return fmt.Errorf("%w; --fresh starts anew", err)
	}
	if err := t.identify(ctx, f); err != nil {
		return err
	}
	for _, round := range t.record.Lines {
		// The first release with leagues did not note the rules.
		if round.Rules == t.rules || round.Rules == "" && f.Referee == nil {
			t.Recorded = append(t.Recorded, round)
			t.known[fmt.Sprint(round.Players, round.Seed)] = round
		}
	}
	if other := len(t.record.Lines) - len(t.Recorded); other > 0 {
		t.Notice("%d rounds on record were played under other rules, and do not count", other)
	}
	return nil
}

func (t *Table) recordName(f folder, store history.Store) string {
	terms := fmt.Sprint(t.book, t.Timeout)
	if f.Referee != nil && f.Referee.TakesNoSeed { // the games in which it took a seed for a move must not count
		terms += " no seed"
	}
	nameFor := func(referee contest.Command) string {
		return "games-" + history.Hash([]byte(terms+f.Position+f.Home().HashTool(referee)))
	}
	name := nameFor(f.Home().Config.Referee)
	// One release knew a referee by its launcher's command, and not by what that builds.
	if written, err := contest.Load(f.Dir); err == nil && !store.Has(name) && store.Has(nameFor(written.Referee)) {
		return nameFor(written.Referee)
	}
	return name
}

// roundOfFormat1 reads a round from the case that held it.
func roundOfFormat1(c history.Case) (round Round, err error) {
	err = json.Unmarshal([]byte(c.Message), &round)
	return round, err
}

// identify finds which versions of the rules, the referee and the outside players these are.
func (t *Table) identify(ctx context.Context, f folder) (err error) {
	if f.Referee == nil {
		t.rules, err = f.RulesHash(ctx)
	} else {
		t.rules, err = t.recogniseReferee(ctx, f)
	}
	for _, player := range t.players {
		if err == nil && player.Bot != nil && player.Bot.IsOutsider {
			player.Identity, err = f.recogniseOpponent(ctx, player)
		}
	}
	return err
}

// conditions is Record.Conditions for the table's games.
func (t *Table) conditions() string {
	if t.record == nil {
		return ""
	}
	return t.conditionsUnder(t.rules)
}

func (t *Table) conditionsUnder(rules string) string { return t.record.Name + " " + rules }
