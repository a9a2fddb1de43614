package history

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"math"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/internal/safefile"
)

// summaryName is a cache beside a run's record, since decoding every case of a long history would take seconds.
// A change to type summary needs another name.
const summaryName = "summary2.gob"

// summary holds a run's header, and a column for each figure of a Brief.
type summary struct {
	// Size and Modified are those of the record that it was made from.
	Size, Modified int64

	// Header is in JSON, as gob takes a pointer to zero for none.
	Header  []byte
	Tries   int
	Scores  []float64
	Seconds []float32
	Inputs  []string
}

// summaryOf returns the stored summary of a record if it is up to date, and otherwise makes and stores it.
func summaryOf(record string) (summary, error) {
	info, err := os.Stat(record)
	if err != nil {
		return summary{}, err
	}
	cache := filepath.Join(filepath.Dir(record), summaryName)
	fresh := summary{Size: info.Size(), Modified: info.ModTime().UnixNano()}
	if stored, err := readSummary(cache); err == nil && stored.Size == fresh.Size && stored.Modified == fresh.Modified {
		return stored, nil
	}
	run, err := readRun(record)
	if err != nil {
		return summary{}, err
	}
	if fresh.Header, err = json.Marshal(run.Header); err != nil {
		return summary{}, err
	}
	for _, c := range run.Cases {
		fresh.Tries += len(c.Tries())
		fresh.Scores = append(fresh.Scores, *cmp.Or(c.Score, new(math.NaN())))
		fresh.Seconds = append(fresh.Seconds, float32(c.Seconds))
		fresh.Inputs = append(fresh.Inputs, c.Key())
	}
	var encoded bytes.Buffer
	if gob.NewEncoder(&encoded).Encode(fresh) == nil {
		_ = safefile.Write(cache, encoded.Bytes()) // a history that is read-only is just slower
	}
	return fresh, nil
}

func readSummary(path string) (s summary, err error) {
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer file.Close()
	err = gob.NewDecoder(file).Decode(&s)
	return s, err
}
