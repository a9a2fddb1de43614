package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/sourcegraph/conc/iter"
)

// Summing up a long history needs only a few figures of each case. Decoding it all as JSON would
// take seconds, so lines in the form that Append writes are picked apart directly.

// Brief is what a standing needs of a case.
type Brief struct {
	// Score is NaN for a failure.
	Score   float64
	Seconds float32
	// Input indexes Skimmed.Inputs.
	Input int32
}

// SkimmedRun is a header with its cases in brief.
type SkimmedRun struct {
	Header
	Briefs []Brief
}

// Skimmed is a whole history in brief.
type Skimmed struct {
	// Runs are oldest first.
	Runs []SkimmedRun
	// Inputs holds the hash of each input that any run has.
	Inputs []string
}

// Cases appends a run's cases to a list, with only their input, score and time.
func (s Skimmed) Cases(run SkimmedRun, list []Case) []Case {
	for i := range run.Briefs {
		brief := &run.Briefs[i]
		c := Case{Input: s.Inputs[brief.Input], Seconds: float64(brief.Seconds)}
		if !math.IsNaN(brief.Score) {
			c.Score = &brief.Score
		}
		list = append(list, c)
	}
	return list
}

// Skim reads all runs. One that cannot be read is passed to skip.
func (s Store) Skim(skip func(error)) (all Skimmed) {
	paths := s.records()
	runs, faults := make([]SkimmedRun, len(paths)), make([]error, len(paths))
	inputs := inputTable{index: map[string]int32{}}
	skimmers := sync.Pool{New: func() any { return &skimmer{table: &inputs, known: map[string]int32{}} }}
	iter.ForEachIdx(paths, func(i int, path *string) {
		reader := skimmers.Get().(*skimmer)
		defer skimmers.Put(reader)
		runs[i], faults[i] = reader.skim(*path)
	})
	for i, run := range runs {
		if faults[i] == nil {
			all.Runs = append(all.Runs, run)
		} else if !errors.Is(faults[i], fs.ErrNotExist) {
			skip(faults[i])
		}
	}
	slices.SortStableFunc(all.Runs, func(a, b SkimmedRun) int { return a.Started.Compare(b.Started) })
	all.Inputs = inputs.hashes
	return all
}

// inputTable numbers the inputs for all threads.
type inputTable struct {
	lock   sync.Mutex
	index  map[string]int32
	hashes []string
}

func (t *inputTable) number(hash string) int32 {
	t.lock.Lock()
	defer t.lock.Unlock()
	if _, known := t.index[hash]; !known {
		t.index[hash] = int32(len(t.hashes))
		t.hashes = append(t.hashes, hash)
	}
	return t.index[hash]
}

// skimmer is one thread's memory.
type skimmer struct {
	table  *inputTable
	known  map[string]int32
	text   bytes.Buffer
	seeds  []uint64
	briefs []Brief
}

func (s *skimmer) skim(path string) (SkimmedRun, error) {
	file, err := os.Open(path)
	if err != nil {
		return SkimmedRun{}, err
	}
	s.text.Reset()
	_, err = s.text.ReadFrom(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return SkimmedRun{}, err
	}
	if run, ok := s.quickly(s.text.Bytes()); ok {
		return run, nil
	}
	return s.slowly(path)
}

func (s *skimmer) slowly(path string) (SkimmedRun, error) {
	whole, _, err := read(path)
	run := SkimmedRun{Header: whole.Header}
	for _, c := range whole.Cases {
		run.Briefs = append(run.Briefs, Brief{*cmp.Or(c.Score, new(math.NaN())), float32(c.Seconds), s.table.number(c.Input)})
	}
	return run, err
}

// quickly gives up on anything unusual, such as a seed that was run twice.
func (s *skimmer) quickly(text []byte) (run SkimmedRun, ok bool) {
	header, text, whole := bytes.Cut(text, []byte("\n"))
	if !whole || json.Unmarshal(header, &run.Header) != nil || run.Format != Format {
		return run, false
	}
	s.seeds, s.briefs = s.seeds[:0], s.briefs[:0]
	for line := range bytes.Lines(text) {
		if !bytes.HasSuffix(line, []byte("}\n")) || !s.addLine(line) {
			return run, false
		}
	}
	run.Briefs = slices.Clone(s.briefs)
	slices.Sort(s.seeds)
	return run, len(slices.Compact(s.seeds)) == len(run.Briefs)
}

func (s *skimmer) addLine(line []byte) bool {
	var values [len(leadingKeys)][]byte
	for i, key := range &leadingKeys {
		if len(line) < len(key) || string(line[:len(key)]) != key {
			return false
		}
		end := len(key)
		for end < len(line) && line[end] != ',' && line[end] != '"' {
			end++
		}
		values[i], line = line[len(key):end], line[end:]
	}
	verdict, score, input := values[1], values[2], values[5]
	seed, seedErr := strconv.ParseUint(string(values[0]), 10, 64)
	seconds, secondsErr := strconv.ParseFloat(string(values[3]), 64)
	brief, scored := Brief{Score: math.NaN(), Seconds: float32(seconds)}, string(score) != "null"
	var scoreErr error
	if scored {
		brief.Score, scoreErr = strconv.ParseFloat(string(score), 64)
	}
	if seedErr != nil || secondsErr != nil || scoreErr != nil || len(verdict) == 0 || scored != (string(verdict) == Accepted) {
		return false
	}
	var known bool
	brief.Input, known = s.known[string(input)]
	if !known {
		brief.Input = s.table.number(string(input))
		s.known[string(input)] = brief.Input
	}
	s.seeds, s.briefs = append(s.seeds, seed), append(s.briefs, brief)
	return true
}

// leadingKeys is the text before each of the first values of a case.
var leadingKeys = [...]string{`{"seed":`, `,"verdict":"`, `","score":`, `,"seconds":`, `,"memory_kib":`, `,"input":"`}
