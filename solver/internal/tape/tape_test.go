package tape

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(r *Reel, count int) (readings []int64) {
	for range count {
		r.Peek()
		readings = append(readings, r.Read())
	}
	return readings
}

func TestAReplayGivesEachThreadItsOwnReadings(t *testing.T) {
	var recording bytes.Buffer
	r, now := rand.New(rand.NewPCG(1, 2)), int64(0)
	session := func(d *Deck) [][]int64 {
		main := d.Reel("clock", func() int64 {
			now += r.Int64N(1<<r.IntN(26)) - 100
			return now
		})
		before := read(main, 100_000)
		first, second := main.Fork(), main.Fork()
		defer d.Flush()
		return [][]int64{before, read(second, 50), read(first, 70), read(first.Fork(), 5), read(main, 9)}
	}
	recorded := session(Record(&recording))
	require.Equal(t, recorded, session(Play(recording.Bytes())))
}

func TestARecordedClockLagsByLittle(t *testing.T) {
	now := int64(0)
	reel := Record(&bytes.Buffer{}).Reel("clock", func() int64 { return now })
	for _, step := range []int64{100, 9_000, 50_000_000, 200_000, 200_000, 30, 7_000_000_000} {
		now += step
		assert.Equal(t, now, reel.Peek())
		assert.InDelta(t, now-40_000, reel.Read(), 40_000)
	}
	assert.InDelta(t, now, reel.Read(), 256)
}

func TestAReplayGoesOnByTheRealClockWhereItsTapeEnds(t *testing.T) {
	var recording bytes.Buffer
	now := int64(1 << 20)
	deck := Record(&recording)
	reel := deck.Reel("clock", func() int64 { return now })
	for range 2 {
		reel.Read()
		deck.Flush()
		now *= 2
	}
	now = 77
	torn := Play(recording.Bytes()[:recording.Len()-1]).Reel("clock", func() int64 { return now })
	assert.Equal(t, []int64{1 << 20, 1 << 20}, read(torn, 2))
	now += 5
	assert.Equal(t, []int64{1<<20 + 5, 1<<20 + 5}, []int64{torn.Peek(), torn.Read()})
}

func TestARecordingIsBounded(t *testing.T) {
	var recording bytes.Buffer
	now := int64(0)
	reel := Record(&recording).Reel("clock", func() int64 { return now })
	for range mostBytes / 3 {
		now += 1 << 40
		reel.Read()
	}
	assert.InEpsilon(t, mostBytes, recording.Len(), 0.02)
	assert.Equal(t, now, reel.Read())
}
