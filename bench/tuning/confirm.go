package tuning

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/solver/trace"
)

// present returns the settings that the folder uses now, which leave out any starting value that was given, and its values.
func (t *Tuner) present() (runner.Settings, tuner.Setting) {
	settings := t.base
	settings.Set = slices.DeleteFunc(slices.Clone(t.Set), func(assignment string) bool { return len(t.among([]string{contest.NameOf(assignment)})) > 0 })
	var values tuner.Setting
	for _, p := range t.params {
		declared := t.Facts.Params[slices.IndexFunc(t.Facts.Params, func(q trace.Param) bool { return q.Name == p.Name })]
		value, _ := declared.ValueIn(t.stored())
		values = append(values, value)
	}
	return settings, values
}

// stored returns the values of tuned.toml, with those of the class that is being tuned.
func (t *Tuner) stored() (assignments []string) {
	if t.Folder == nil {
		return nil
	}
	assignments = slices.Clone(t.Folder.Config.Tuned)
	for _, class := range t.Folder.Config.Classes {
		if class.String() == t.class {
			assignments = append(assignments, class.Set...)
		}
	}
	return assignments
}

// confirm plays the winner against what the folder uses now, and returns the setting to use.
func (t *Tuner) confirm(ctx context.Context, winner tuner.Setting, seen, unseen []runner.Input, outcome *tuner.Outcome) (tuner.Setting, error) {
	base, present := t.present()
	if slices.Equal(winner, present) {
		outcome.Confirmation.Verdict, outcome.Summary = stats.Unclear, "No real gain: no setting beat the defaults."
		return present, nil
	}
	inputs, where := unseen, "inputs that were not tuned on"
	if len(unseen) == 0 {
		inputs, where = seen, "the tuning's own inputs, as there are no others, with new solver seeds"
	}
	if t.confirmsInFull() {
		base, where = t.atFullBudget(base), fmt.Sprintf("%s, at the full %v", where, t.Facts.Budget)
	} else if t.budgetDiffers() {
		where = fmt.Sprintf("%s, at %d iterations", where, t.base.Iters)
	}
	count := max(leastConfirmed, min(len(inputs), t.affordable()/t.confirmedSettings()/t.confirmingCost()))
	duel := confirmation{Tuner: t, base: base, inputs: inputs, count: count}
	played, err := duel.against(ctx, winner)
	if err != nil {
		return present, err
	}
	c := played.verdict
	outcome.Confirmation, outcome.Unread = c, t.among(unreadBy(played.challengers))
	where = fmt.Sprintf("%d cases on %s", count, where)
	learned, ofLearned, err := duel.harmlessTemperatures(ctx, winner, played)
	if err != nil {
		return present, err
	}
	switch {
	case c.IsGain():
		outcome.Summary = "A real gain: the winner beat the defaults in " + where + "."
	case learned != nil:
		outcome.ReplacesPilots = true
		outcome.Summary = "No real gain is shown in " + where + ". The winner's temperatures did no worse than automatic ones, so they take their place. All else stays."
		if !slices.Equal(learned, winner) {
			outcome.Summary += " By themselves they have a gain of " + ofLearned.GainText() + "."
		}
		return learned, nil
	case c.Gain(c.Difference) > 0:
		outcome.Summary = "No real gain is shown: the winner led the defaults within the noise, in " + where + "."
	default:
		outcome.Summary = "No real gain: the winner did not beat the defaults in " + where + ", so they stay."
		return present, nil
	}
	best := slices.Clone(winner)
	for i, p := range t.params {
		if slices.Contains(outcome.Unread, p.Name) {
			best[i] = present[i]
		}
	}
	return best, nil
}

// confirmation plays settings against the present values, all on the same cases.
type confirmation struct {
	*Tuner
	base   runner.Settings
	inputs []runner.Input
	count  int
}

// challenge is a setting's verdict against the present values, with the cases of both.
type challenge struct {
	verdict               stats.Comparison
	presents, challengers []history.Case
}

// against plays a setting. The cases of the present values run once, and then come from the record.
func (d confirmation) against(ctx context.Context, setting tuner.Setting) (played challenge, err error) {
	var attempts []subject.Attempt
	for i := range d.count {
		for _, settings := range []runner.Settings{d.base, d.trying(d.base, setting)} {
			attempts = append(attempts, subject.Attempt{Settings: settings, Input: d.inputs[i%len(d.inputs)], Random: new(confirmingSeeds + uint64(i))})
		}
	}
	cases, err := d.answer(ctx, attempts, "confirming")
	if err != nil {
		return played, err
	}
	var pairs []stats.Pair
	for pair := range slices.Chunk(cases, 2) {
		pairs = append(pairs, stats.Pair{A: pair[0], B: pair[1]})
		played.presents = append(played.presents, pair[0])
		played.challengers = append(played.challengers, pair[1])
	}
	field := stats.NewField(d.Minimize, history.Run{Cases: cases})
	field.Scale = d.scale()
	c := field.Decide(pairs, field.Scoring, stats.Fixed)
	c.A, c.B, c.Movers, c.Splits = "defaults", "winner", []stats.Mover{}, []stats.Split{}
	played.verdict = c
	return played, nil
}

// harmlessTemperatures returns what may be stored of a winner that has shown no gain, with its verdict, or nil. Pilots are no choice
// of the user's, so temperatures need not prove a gain over them. But the very setting that is stored must have shown no loss.
func (d confirmation) harmlessTemperatures(ctx context.Context, winner tuner.Setting, played challenge) (_ tuner.Setting, c stats.Comparison, err error) {
	_, present := d.present()
	learned := d.inPlaceOfPilots(winner, history.Anneals(played.presents))
	if played.verdict.IsGain() || d.budgetDiffers() || slices.Equal(learned, present) {
		return nil, c, nil
	}
	if !slices.Equal(learned, winner) {
		played, err = d.against(ctx, learned)
	}
	c = played.verdict
	if err != nil || c.Verdict == stats.Worse || c.FailedB > 0 {
		return nil, c, err
	}
	return learned, c, nil
}

// confirmedSettings is how many a confirmation may have to run: the present one, the winner, and perhaps its temperatures alone.
func (t *Tuner) confirmedSettings() int {
	temperatures := slices.Concat(slices.Collect(maps.Values(t.temperaturesOf))...)
	tuned := len(t.among(temperatures))
	if 0 < tuned && tuned < len(t.params) && !t.budgetDiffers() {
		return 3
	}
	return 2
}

// inPlaceOfPilots returns the present values, with the winner's temperatures for those that pilots choose. The anneals are those of runs with the present values.
func (t *Tuner) inPlaceOfPilots(winner tuner.Setting, anneals []history.Anneal) tuner.Setting {
	var piloted, inUse []string
	for _, a := range anneals {
		if a.Piloted == len(a.Used) {
			piloted = append(piloted, t.temperaturesOf[a.Search]...)
		} else {
			inUse = append(inUse, t.temperaturesOf[a.Search]...)
		}
	}
	_, setting := t.present()
	for i, p := range t.params {
		// Pilots may choose the start above an end that the solver passes.
		isGiven := annealOf(p.Name) == "" && setting[i] != 0
		if slices.Contains(piloted, p.Name) && !slices.Contains(inUse, p.Name) && !isGiven {
			setting[i] = winner[i]
		}
	}
	return setting
}
