package tuning

import (
	"context"
	"fmt"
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
	var attempts []subject.Attempt
	for i := range max(leastConfirmed, min(len(inputs), t.affordable()/2/t.confirmingCost())) {
		for _, settings := range []runner.Settings{base, t.trying(base, winner)} {
			attempts = append(attempts, subject.Attempt{Settings: settings, Input: inputs[i%len(inputs)], Random: new(confirmingSeeds + uint64(i))})
		}
	}
	cases, err := t.answer(ctx, attempts, "confirming")
	if err != nil {
		return present, err
	}
	var pairs []stats.Pair
	var presents, winners []history.Case
	for pair := range slices.Chunk(cases, 2) {
		pairs = append(pairs, stats.Pair{A: pair[0], B: pair[1]})
		presents = append(presents, pair[0])
		winners = append(winners, pair[1])
	}
	field := stats.NewField(t.Minimize, history.Run{Cases: cases})
	field.Scale = t.scale()
	c := field.Decide(pairs, t.scoring(), stats.Fixed)
	c.A, c.B, c.Movers, c.Splits = "defaults", "winner", []stats.Mover{}, []stats.Split{}
	outcome.Confirmation, outcome.Unread = c, t.among(unreadBy(winners))
	where = fmt.Sprintf("%d runs on %s", len(pairs), where)
	// Pilots are no choice of the user's, and the winner began at their median, so it need not prove a gain over them.
	learned := t.inPlaceOfPilots(winner, history.Anneals(presents))
	mayReplacePilots := c.Verdict != stats.Worse && c.FailedB == 0 && !t.budgetDiffers()
	switch ahead := c.Difference != 0 && c.Difference > 0 != c.Minimize; {
	case c.IsGain():
		outcome.Summary = "A real gain: the winner beat the defaults in " + where + "."
	case mayReplacePilots && !slices.Equal(learned, present):
		outcome.ReplacesPilots = true
		outcome.Summary = "Neither a gain nor a loss is shown in " + where + ". The winner's temperatures take the place of pilots, and all else stays."
		return learned, nil
	case ahead:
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

func (t *Tuner) scoring() string {
	if t.Folder == nil {
		return stats.Raw
	}
	return t.Folder.Config.Scoring
}
