package rounds

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
)

const mostSeats = 4

// LatestArchives names those of a kind, the latest first.
func LatestArchives(dir, kind string) (names []string) {
	entries, _ := os.ReadDir(archivesOf(dir)) // there may be none
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), kind) {
			names = append(names, entry.Name())
		}
	}
	slices.SortFunc(names, func(a, b string) int { return byNumber(b, a) })
	return names
}

// byNumber orders names that differ in a number.
func byNumber(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// AllArchives names those of matches and of leagues, the latest first.
func AllArchives(dir string) []string {
	names := slices.Concat(LatestArchives(dir, MatchKind), LatestArchives(dir, LeagueKind))
	slices.SortStableFunc(names, func(a, b string) int {
		return safefile.WrittenAt(filepath.Join(archivesOf(dir), b)).Compare(safefile.WrittenAt(filepath.Join(archivesOf(dir), a)))
	})
	return names
}

// ReadRecord returns one stored game.
func ReadRecord(dir, name string, seed uint64, shift int) (record Record, found bool, err error) {
	path := filepath.Join(archivesOf(dir), name, fmt.Sprintf(recordName, seed, shift))
	return yakidir.Read[Record](path, recordFormat)
}

func (r Record) isWhole() bool {
	isSeat := func(index int) bool { return 0 <= index && index < len(r.Seats) }
	return len(r.Ranks) == len(r.Seats) && isSeat(r.Shift) && !slices.ContainsFunc(r.Faults, func(f games.Fault) bool { return !isSeat(f.Player) })
}

// Records returns the stored games of a seed.
func Records(dir, name string, seed uint64) (records []Record, err error) {
	if err := history.CheckName(name); err != nil {
		return nil, err
	}
	for shift := range mostSeats {
		record, found, err := ReadRecord(dir, name, seed, shift)
		if err != nil {
			return nil, err
		}
		if found {
			records = append(records, record)
		}
	}
	return records, nil
}

// StoredRecords yields an archive's games in the order of their seeds. One that is damaged comes as an error.
func StoredRecords(dir, name string) iter.Seq2[Record, error] {
	entries, _ := os.ReadDir(filepath.Join(archivesOf(dir), name)) // it may have been deleted
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return byNumber(a.Name(), b.Name()) })
	return func(yield func(Record, error) bool) {
		for _, entry := range entries {
			var seed uint64
			var shift int
			if _, err := fmt.Sscanf(entry.Name(), recordName, &seed, &shift); err != nil {
				continue
			}
			record, _, err := ReadRecord(dir, name, seed, shift)
			if err == nil && !record.isWhole() {
				err = fmt.Errorf("%s is not a whole game", filepath.Join(archivesOf(dir), name, entry.Name()))
			}
			if !yield(record, err) {
				return
			}
		}
	}
}
