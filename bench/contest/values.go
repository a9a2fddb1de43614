package contest

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Duration is a positive time, such as "2s". A bare number is in seconds.
type Duration struct{ time.Duration }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	written := strings.ReplaceAll(string(text), " ", "")
	value, err := time.ParseDuration(written)
	if err != nil {
		value, _ = time.ParseDuration(written + "s")
	}
	d.Duration = value
	if value <= 0 {
		return fmt.Errorf("%q is not a positive time, such as 2s or 500ms", text)
	}
	return nil
}

// Memory is an amount such as "1GiB". MB and GB mean MiB and GiB, as judges use
// them, and a bare number is in MiB.
type Memory struct{ KiB int64 }

var memoryText = regexp.MustCompile(`(?i)^\s*(\d{1,9}(?:\.\d+)?)\s*(?:([KMG])i?B?)?\s*$`)

// UnmarshalText implements encoding.TextUnmarshaler.
func (m *Memory) UnmarshalText(text []byte) error {
	if match := memoryText.FindStringSubmatch(string(text)); match != nil {
		amount, _ := strconv.ParseFloat(match[1], 64)
		m.KiB = int64(amount * map[string]float64{"K": 1, "": 1 << 10, "M": 1 << 10, "G": 1 << 20}[strings.ToUpper(match[2])])
		if m.KiB > 0 {
			return nil
		}
	}
	return fmt.Errorf("%q is not an amount of memory, such as 1GiB or 768MB", text)
}

// IllegalScore is a number, or "none" if every score is legal. Its zero value leaves that to a trial of the tools.
type IllegalScore struct {
	Decided bool
	Score   *float64
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *IllegalScore) UnmarshalText(text []byte) error {
	*s = IllegalScore{Decided: true}
	if strings.EqualFold(string(text), "none") {
		return nil
	}
	score, _, err := Value{string(text)}.number()
	if err != nil || len(text) == 0 || math.IsNaN(score-score) {
		return fmt.Errorf(`illegal_score must be a number or "none", not %q`, text)
	}
	s.Score = &score
	return nil
}

// MarshalText implements encoding.TextMarshaler. It must be decided.
func (s IllegalScore) MarshalText() ([]byte, error) {
	if s.Score == nil {
		return []byte("none"), nil
	}
	return strconv.AppendFloat(nil, *s.Score, 'g', -1, 64), nil
}

// MaxSeeds is the most seeds in a run.
const MaxSeeds = 1_000_000

// Seeds is a sorted set, written as in "0..99,150". Ranges include both ends.
type Seeds []uint64

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Seeds) UnmarshalText(text []byte) error {
	*s = nil
	for part := range strings.SplitSeq(string(text), ",") {
		from, to, isRange := strings.Cut(part, "..")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, lastErr := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		if firstErr != nil || lastErr != nil || first > last {
			return fmt.Errorf("%q is not a seed or a rising range, such as 7 or 0..99", part)
		} else if last-first >= uint64(MaxSeeds-len(*s)) {
			return fmt.Errorf("%q has more than %d seeds", text, MaxSeeds)
		}
		for offset := range last - first + 1 {
			*s = append(*s, first+offset)
		}
	}
	slices.Sort(*s)
	*s = slices.Compact(*s)
	return nil
}

// ChooseSeeds returns the seeds that were given as a set, or if there are none the fallback's.
func ChooseSeeds(given []uint64, fallback func() Seeds) Seeds {
	if len(given) == 0 {
		return fallback()
	}
	return SetOf(given)
}

// SetOf returns seeds in order, each once.
func SetOf(seeds []uint64) Seeds { return slices.Compact(slices.Sorted(slices.Values(seeds))) }

// ReadSeeds reads a file with seeds or ranges on its lines.
func ReadSeeds(path string) (seeds Seeds, err error) {
	text, err := ReadText(path, 32*MaxSeeds)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(string(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
			var more Seeds
			if err := more.UnmarshalText([]byte(word)); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
			seeds = append(seeds, more...)
			if len(seeds) > MaxSeeds {
				return nil, fmt.Errorf("%s has more than %d seeds", path, MaxSeeds)
			}
		}
	}
	slices.Sort(seeds)
	if len(seeds) == 0 {
		return nil, fmt.Errorf("%s has no seeds", path)
	}
	return slices.Compact(seeds), nil
}

func (s Seeds) String() string {
	var parts []string
	for len(s) > 0 {
		n := 1
		for n < len(s) && s[n] == s[n-1]+1 {
			n++
		}
		parts = append(parts, fmt.Sprint(s[0]))
		if n > 1 {
			parts[len(parts)-1] += fmt.Sprint("..", s[n-1])
		}
		s = s[n:]
	}
	return strings.Join(parts, ",")
}
