// Package tuner searches for good parameters with few runs. Each round races new
// settings against the leader on the same cases, and halves the field as it goes.
package tuner

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/yaki/yaki/solver"
)

// Setting holds a value for each parameter.
type Setting []float64

// Task is a case with a seed for the solver's own random numbers.
type Task struct {
	Case   int
	Random uint64
}

// Request asks for one run.
type Request struct {
	Setting Setting
	Task
}

// ErrOutOfTime ends the search with what it has, when Run returns it.
var ErrOutOfTime = errors.New("out of time")

// Config describes a search. The same scores lead to the same requests, so a
// search is resumed by answering from a record.
type Config struct {
	// Params start at their defaults.
	Params   []Param
	Minimize bool
	Cases    int
	// Trials is how many settings to try, the defaults included, and Round is how
	// many new ones race at once.
	Trials, Round int
	Seed          uint64
	// Run returns a score for each request, or nil for a failure.
	Run func([]Request) ([]*float64, error)
	// Final is asked before each round whether to go to the last race instead.
	Final func(tried int) bool
	// Halfway reports whether half of the time for the rounds has gone. Nil means that there is no limit.
	Halfway func() bool
}

// Trial is a setting with its results.
type Trial struct {
	Setting Setting
	Runs    int
	Failed  bool
	// Gain estimates the lead over the defaults, in percent if the result is Relative.
	Gain float64

	scores map[Task]*float64
}

// Result is the best setting and all that were tried, the defaults first.
type Result struct {
	Best     Setting
	Params   []Param
	Trials   []*Trial
	Relative bool
}

const (
	// A round runs its field on firstRung cases, and its best on lastRung, or on more if it
	// is large, so that it can keep several machines busy.
	firstRung, lastRung = 2, 8
	finalists           = 4
)

type search struct {
	Config
	rand   *solver.Rand
	trials []*Trial
	// signs has a bit for each of negative, zero and positive scores seen.
	signs int
}

// Search returns the best setting that it finds.
func Search(config Config) (Result, error) {
	s := &search{Config: config, rand: solver.NewRand(config.Seed)}
	var defaults Setting
	for _, p := range s.Params {
		defaults = append(defaults, p.Default)
	}
	leaders, err := s.explore(s.trial(defaults))
	if err == nil && len(leaders) > 1 {
		var ranked []*Trial
		ranked, err = s.race(leaders, nil, s.tasks(max(s.Cases, lastRung)), max(lastRung, s.Cases/2))
		if len(ranked) > 0 {
			leaders = ranked
		}
	}
	if err != nil && !errors.Is(err, ErrOutOfTime) {
		return Result{}, err
	}
	s.trials = append(s.trials[:1], slices.DeleteFunc(s.trials[1:], func(t *Trial) bool { return t.Runs == 0 })...)
	s.estimateGains()
	return Result{leaders[0].Setting, s.shownParams(), s.trials, s.relative()}, nil
}

// proposer draws the settings of a round, and hears which were the better ones, best first.
type proposer interface {
	draw(count int, leader Setting) []Setting
	learn(winners []Setting)
	// incumbent returns the drawn setting that is to be believed until another clearly beats it, or nil.
	incumbent() Setting
}

// explore takes steps first, for at most half of the search if there are other parameters too, and then samples.
func (s *search) explore(defaults *Trial) (leaders []*Trial, err error) {
	steps := newStepper(s.Params)
	mustShare := len(steps.stepped) < len(s.Params)
	leaders, err = s.playRounds(steps, []*Trial{defaults}, func() bool {
		return mustShare && (2*len(s.trials) >= s.Trials || s.Halfway != nil && s.Halfway())
	})
	if err != nil {
		return leaders, err
	}
	return s.playRounds(newSampler(steps.narrowed(), s.rand), leaders, func() bool { return false })
}

// playRounds returns the leaders of the latest rounds, the last first.
func (s *search) playRounds(from proposer, leaders []*Trial, hasHadItsShare func() bool) ([]*Trial, error) {
	// A small space runs out of new settings.
	for barren := 0; len(s.trials) < s.Trials && barren < 3 && !hasHadItsShare() && (s.Final == nil || !s.Final(len(s.trials))); {
		settings := from.draw(s.Round, leaders[0].Setting)
		if len(settings) == 0 {
			break
		}
		field, before := []*Trial{leaders[0]}, len(s.trials)
		for _, setting := range settings {
			if len(s.trials) < s.Trials {
				field = including(field, s.trial(setting))
			}
		}
		barren++
		if len(s.trials) > before {
			barren = 0
		}
		incumbent := s.known(from.incumbent())
		ranked, err := s.race(field, incumbent, s.tasks(max(lastRung, s.Round)), max(firstRung, s.Round/4))
		if err != nil {
			return including(ranked[:min(1, len(ranked))], leaders...), err
		}
		var winners []Setting
		for i, t := range ranked[:(len(ranked)+1)/2] {
			if i == 0 || !t.Failed {
				winners = append(winners, t.Setting)
			}
		}
		from.learn(winners)
		leaders = including(ranked[:min(2, len(winners))], leaders...)
		leaders = leaders[:min(len(leaders), finalists)]
	}
	return leaders, nil
}

func including(trials []*Trial, more ...*Trial) []*Trial {
	for _, t := range more {
		if !slices.Contains(trials, t) {
			trials = append(trials[:len(trials):len(trials)], t)
		}
	}
	return trials
}

// known returns the trial of a setting, or nil if there is none yet.
func (s *search) known(setting Setting) *Trial {
	if at := slices.IndexFunc(s.trials, func(t *Trial) bool { return slices.Equal(t.Setting, setting) }); at >= 0 {
		return s.trials[at]
	}
	return nil
}

func (s *search) trial(setting Setting) *Trial {
	if t := s.known(setting); t != nil {
		return t
	}
	s.trials = append(s.trials, &Trial{Setting: setting, scores: map[Task]*float64{}})
	return s.trials[len(s.trials)-1]
}

// tasks draws cases, each with a new random seed, so that luck does not carry over.
func (s *search) tasks(count int) (tasks []Task) {
	order := s.rand.Perm(s.Cases)
	for i := range count {
		tasks = append(tasks, Task{order[i%len(order)], s.rand.Uint64() >> 33})
	}
	return tasks
}

// race runs a field on ever more tasks, dropping the worse half each time. It returns the field best first,
// as far as it got. The incumbent, if not nil, gives way only to settings that clearly beat it.
func (s *search) race(field []*Trial, incumbent *Trial, tasks []Task, rung int) (ranked []*Trial, err error) {
	field = slices.Clone(field)
	for alive, done := field, 0; done < len(tasks); alive, rung = alive[:max(min(2, len(alive)), (len(alive)+1)/2)], rung*2 {
		rung = min(rung, len(tasks))
		var requests []Request
		for _, task := range tasks[done:rung] {
			for _, t := range alive {
				requests = append(requests, Request{t.Setting, task})
			}
		}
		scores, err := s.Run(requests)
		if err != nil {
			return ranked, err
		}
		for i, score := range scores {
			t := alive[i%len(alive)]
			t.scores[requests[i].Task], t.Runs, t.Failed = score, t.Runs+1, t.Failed || score == nil
			if score != nil {
				s.signs |= 1 << (1 + cmp.Compare(*score, 0))
			}
		}
		s.rank(alive, tasks[:rung])
		s.favour(incumbent, alive, tasks[:rung])
		ranked, done = field, rung
	}
	return ranked, nil
}

// relative reports whether ratios of scores mean anything. With them, cases with
// large scores do not drown the rest.
func (s *search) relative() bool { return s.signs == 1 || s.signs == 4 }

// merit grows with a score's quality.
func (s *search) merit(score float64) float64 {
	if s.relative() {
		score = math.Copysign(100, score) * math.Log(math.Abs(score))
	}
	if s.Minimize {
		return -score
	}
	return score
}

// rank sorts by failures, and then by merit on the tasks where none failed.
func (s *search) rank(field []*Trial, tasks []Task) {
	failures, merits := map[*Trial]int{}, map[*Trial]float64{}
	for _, t := range field {
		for _, task := range tasks {
			if t.scores[task] == nil {
				failures[t]++
			}
		}
	}
	for _, task := range tasks {
		for _, t := range field {
			spoiled := slices.ContainsFunc(field, func(peer *Trial) bool { return failures[peer] == failures[t] && peer.scores[task] == nil })
			if !spoiled {
				merits[t] += s.merit(*t.scores[task])
			}
		}
	}
	slices.SortStableFunc(field, func(a, b *Trial) int {
		return cmp.Or(cmp.Compare(failures[a], failures[b]), cmp.Compare(merits[b], merits[a]))
	})
}
