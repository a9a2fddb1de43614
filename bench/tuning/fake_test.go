package tuning

import (
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

type files = testfolder.Files

// try is an attempt as a solver sees it.
type try struct {
	subject.Attempt
	values map[string]float64
	// noise is a standard normal that depends on the whole attempt.
	noise float64
}

func (t try) confirms() bool { return *t.Random >= confirmingSeeds }

func scoring(score float64) history.Case {
	return history.Case{Verdict: history.Accepted, Score: &score}
}

// peakAt scores best where x is at a place.
func peakAt(place float64) func(try) history.Case {
	return func(t try) history.Case {
		return scoring(1000 - 10*(t.values["x"]-place)*(t.values["x"]-place) + t.noise/10)
	}
}

var x = trace.Param{Name: "x", Kind: "float", Default: 2, Max: 10}

// fake is a subject that is a function, with a clock on which each run takes a second.
type fake struct {
	subject.Subject
	t      *testing.T
	dir    string
	config *contest.Config
	params []trace.Param
	budget time.Duration
	solve  func(try) history.Case

	// options says what its searches were given.
	options func(try) trace.Options

	clock   time.Time
	made    []try
	notices []string
}

func newFake(t *testing.T, solve func(try) history.Case, params ...trace.Param) *fake {
	return &fake{t: t, dir: testfolder.New(t, files{"yaki.toml": `generator = "gen"`}), params: params, solve: solve}
}

func (f *fake) write(content files) { testfolder.Write(f.t, f.dir, content) }

func (f *fake) tryTuning(ctx context.Context, options Options) (Result, error) {
	var err error
	f.config, err = contest.Load(f.dir)
	require.NoError(f.t, err)
	f.made, f.notices = nil, nil
	if options.OnNotice == nil {
		options.OnNotice = observe.Into(&f.notices).OnNotice
	}
	options.Dir, options.Jobs = f.dir, 1
	if options, err = options.settled(); err != nil {
		return Result{}, err
	}
	tuning := newTuner(f, options, f.clock, func() time.Time { return f.clock })
	result, err := Tune(ctx, tuning)
	return tuning.Finish(ctx, result, err)
}

func (f *fake) tune(options Options) Result {
	f.t.Helper()
	result, err := f.tryTuning(f.t.Context(), options)
	require.NoError(f.t, err)
	return result
}

func (f *fake) fails(options Options, cause string) {
	f.t.Helper()
	_, err := f.tryTuning(f.t.Context(), options)
	require.ErrorContains(f.t, err, cause)
}

func (f *fake) told() string { return strings.Join(f.notices, "\n") }

// stored returns the values of tuned.toml.
func (f *fake) stored() map[string]float64 {
	config, err := contest.Load(f.dir)
	require.NoError(f.t, err)
	return valuesOf(config.Tuned)
}

func valuesOf(assignments []string) map[string]float64 {
	values := map[string]float64{}
	for _, assignment := range assignments {
		name, text, _ := strings.Cut(assignment, "=")
		values[name], _ = strconv.ParseFloat(text, 64) // choices are numbers here
	}
	return values
}

func (f *fake) Facts() subject.Facts {
	return subject.Facts{Params: f.params, Minimize: f.config.Objective == "min", Budget: f.budget, Folder: runner.At(f.config)}
}

func (f *fake) Seeds(count int) contest.Seeds {
	seeds := runner.At(f.config).DefaultSeeds(count)
	return seeds[:min(count, len(seeds))]
}

func (f *fake) Inputs(_ context.Context, seeds contest.Seeds) (inputs []runner.Input, err error) {
	for _, seed := range seeds {
		content, _ := os.ReadFile(f.config.Input(seed)) // most are only imagined
		if len(content) == 0 {
			content = fmt.Append(nil, seed)
		}
		inputs = append(inputs, runner.Input{Seed: seed, Hash: history.Hash(content)})
	}
	return inputs, nil
}

func (f *fake) Record(_ context.Context, base runner.Settings, _ runner.Input, _ bool) (store history.Store, name string, err error) {
	store, name = history.Store{Dir: runner.At(f.config).Own().Tunings()}, history.Hash(fmt.Append(nil, base, f.config.Tuned, f.config.Classes))
	if !store.Has(name) {
		err = store.Create(history.Header{Name: name}, nil)
	}
	return store, name, err
}

func (f *fake) Share(context.Context, cluster.Machines) (func(), error) { return func() {}, nil }

func (f *fake) see(a subject.Attempt) try {
	var set []string
	for _, p := range f.params {
		set = append(set, p.Name+"="+p.Format(p.Default))
	}
	set = append(set, f.config.Tuned...)
	for _, class := range f.config.Classes {
		if size := float64(a.Input.Seed % 2); class.From <= size && size < class.Below {
			set = append(set, class.Set...)
		}
	}
	hash := fnv.New64()
	fmt.Fprint(hash, a.Set, a.Input.Seed, *a.Random)
	return try{a, valuesOf(append(set, a.Set...)), solver.NewRand(hash.Sum64()).Normal()}
}

func (f *fake) Instances() ([]runner.Input, error) { return nil, nil }

func (f *fake) Try(ctx context.Context, attempts []subject.Attempt, finished func(int, history.Case) error) error {
	for i, a := range attempts {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		f.made, f.clock = append(f.made, f.see(a)), f.clock.Add(time.Second)
		c := f.solve(f.see(a))
		c.Seed, c.Input = a.Input.Seed, a.Input.Hash
		if err := finished(i, c); err != nil {
			return err
		}
	}
	return nil
}

func (f *fake) Observe(_ context.Context, a subject.Attempt, _ trace.Mode) (runner.Judged, error) {
	if f.options == nil {
		return runner.Judged{}, runner.ErrOtherLibrary
	}
	return runner.Judged{Log: tracelog.Log{{Origin: trace.Origin{Search: 1, Name: "Anneal"}, Options: new(f.options(f.see(a)))}}}, nil
}
