package rounds

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/tools/arena/games"
)

func archiveWithGame(t *testing.T, dir, kind string) *Archive {
	archive, err := NewArchive(dir, kind)
	require.NoError(t, err)
	played := games.Played{Ranks: []int{0, 1}, Seats: make([]games.SeatRecord, 2)}
	require.NoError(t, archive.add(Round{Seed: 9, Games: []games.Played{played}}, ""))
	return archive
}

func TestADamagedGameIsNoWitness(t *testing.T) {
	dir := t.TempDir()
	archive := archiveWithGame(t, dir, LeagueKind)
	for seed, text := range []string{`{"format": 1, "shift": 5}`, `{"format": 1, "se`} {
		require.NoError(t, os.WriteFile(filepath.Join(archive.dir, fmt.Sprintf(recordName, seed, 0)), []byte(text), 0o644))
	}
	f := folder{&games.Folder{Dir: dir}}
	witnesses := f.witnesses(3, func(Record) bool { return true })
	require.Len(t, witnesses, 1)
	assert.Equal(t, uint64(9), witnesses[0].Seed)
}

func TestOnlyAnArchiveWithAGameTakesThePlaceOfTheOldest(t *testing.T) {
	dir := t.TempDir()
	for range keptMatches {
		archiveWithGame(t, dir, LeagueKind)
	}
	full := LatestArchives(dir, LeagueKind)
	empty, err := NewArchive(dir, LeagueKind)
	require.NoError(t, err)
	latest, err := empty.DropIfEmpty()
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprint(LeagueKind, keptMatches), latest)
	assert.Equal(t, full, LatestArchives(dir, LeagueKind))

	latest, err = archiveWithGame(t, dir, LeagueKind).DropIfEmpty()
	require.NoError(t, err)
	assert.Equal(t, append([]string{latest}, full[:keptMatches-1]...), LatestArchives(dir, LeagueKind))
}

func TestMatchesAndLeaguesAreListedTogetherByTheirAge(t *testing.T) {
	dir := t.TempDir()
	for day, kind := range []string{MatchKind, LeagueKind, MatchKind} {
		written := time.Date(2020, 1, 1+day, 0, 0, 0, 0, time.UTC)
		require.NoError(t, os.Chtimes(archiveWithGame(t, dir, kind).dir, written, written))
	}
	assert.Equal(t, []string{"match2", "league1", "match1"}, AllArchives(dir))
}
