package solver_test

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/internal/savedas"
	"github.com/yaki/yaki/solver"
)

func read(text string) *solver.Reader { return solver.NewReader("in.txt", strings.NewReader(text)) }

func TestIntegersSurviveAnySpacing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values, text := rapid.SliceOfN(rapid.Int(), 1, 50).Draw(t, "values"), ""
		for _, v := range values {
			text += rapid.StringMatching(`[ \t\r\n]{1,3}`).Draw(t, "space") + strconv.Itoa(v)
		}
		in := solver.NewReader("in.txt", iotest.OneByteReader(strings.NewReader(text)))
		require.Equal(t, values, in.Ints(len(values)))
		require.NoError(t, in.End())
	})
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	for name, text := range savedas.InputVariants("12 -3.5e1\nCOMMENT:上😀\nword\n") {
		in := read(text)
		require.Equal(t, []any{12, -35.0, "COMMENT:上😀", "word"}, []any{in.Int(), in.Float(), in.Line(), in.Word()}, name)
		require.NoError(t, in.End(), name)
	}
}

func TestTokensAndLinesLongerThanTheBuffer(t *testing.T) {
	long := strings.Repeat("ab", 100_000)
	in := read(long + "\n" + long + " " + long + " \n7")
	require.Equal(t, []any{long, long + " " + long, 7}, []any{in.Word(), in.Line(), in.Int()})

	in = read(strings.Repeat("9", 1<<25))
	in.Word()
	require.ErrorContains(t, in.Err(), "a token is longer than")
}

func TestTheFirstFaultNamesFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "in.txt:1: the input ends where n should be",
		"\r\n\r\n10":              "in.txt:3: n is 10; it must be from 1 to 9",
		"3\n\n4x 5":               `in.txt:3: expected an integer, found "4x"`,
		"3\n99999999999999999999": `in.txt:2: expected an integer, found "99999999999999999999"`,
		"3\n4\nNaN":               `in.txt:3: expected a number, found "NaN"`,
		"3\n4\n\n":                "in.txt:2: the input ends where a number should be",
		"3 4 5\n6":                `in.txt:2: expected the end of the input, found "6"`,
		"3\n4\x005":               `in.txt:2: expected an integer, found "4\x005"`,
	} {
		in := read(text)
		require.Positive(t, in.IntIn("n", 1, 9))
		in.Int()
		in.Float()
		require.EqualError(t, in.End(), want)
	}
}

// turns gives one message for each Read, and counts them.
type turns struct{ given int }

func (s *turns) Read(p []byte) (int, error) {
	s.given++
	return copy(p, fmt.Sprintln(s.given)), nil
}

func TestReaderNeverWaitsForTheNextTurn(t *testing.T) {
	judge := &turns{}
	in := solver.NewReader("judge", judge)
	for turn := 1; turn < 20; turn += 2 {
		require.Equal(t, turn, in.Int())
		require.Equal(t, strconv.Itoa(turn+1), in.Line())
		require.Equal(t, turn+1, judge.given)
	}
}

func TestReadErrorsAreReported(t *testing.T) {
	in := solver.NewReader("disk", iotest.ErrReader(io.ErrClosedPipe))
	in.Int()
	require.ErrorContains(t, in.Err(), "disk:1: io: read/write on closed pipe")
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{"12", "-7 x", "+3", "9223372036854775808", "\xff\xfe1\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		words, numbers := read(text), read(text)
		for words.More() && numbers.Err() == nil {
			want, err := strconv.Atoi(words.Word())
			if got := numbers.Int(); err == nil {
				require.Equal(t, want, got)
			}
			require.Equal(t, err == nil, numbers.Err() == nil)
		}
	})
}

func TestIntegersAreReadAlikeInOnePassAndByteByByte(t *testing.T) {
	words := []string{"7", "0", "-3", "+4", "123456789012345678", "9223372036854775807", "9223372036854775808", "12x", "x", "1.5", "4\x00"}
	spaces := []string{" ", " ", " ", "\n", "  ", " \n ", "\t", "\r", "\r\n"}
	r := solver.NewRand(1)
	for range 2000 {
		text := ""
		for range 4 {
			text += spaces[r.Intn(len(spaces))] + words[r.Intn(len(words))]
		}
		whole, slow := read(text), solver.NewReader("in.txt", iotest.OneByteReader(strings.NewReader(text)))
		for range 5 {
			if r.Bool() {
				require.Equal(t, slow.More(), whole.More())
			}
			require.Equal(t, []any{slow.Int(), slow.LineNumber(), slow.Err()}, []any{whole.Int(), whole.LineNumber(), whole.Err()}, "%q", text)
		}
	}
}

func TestEveryLineEndCountsOnce(t *testing.T) {
	in := read("1\r2\r\n3\n\n4\u00a05\u30006")
	for _, line := range []int{1, 2, 3, 5, 5, 5} {
		in.Int()
		require.Equal(t, line, in.LineNumber())
	}
	require.NoError(t, in.End())
}

func TestAFailureToReadIsNamed(t *testing.T) {
	in := solver.NewReader("in.txt", iotest.ErrReader(io.ErrClosedPipe))
	require.Equal(t, 3, in.IntIn("n", 3, 9))
	require.ErrorContains(t, in.Err(), "closed pipe")
}

func TestLookingAheadTakesNothing(t *testing.T) {
	in := solver.NewReader("in", strings.NewReader("a 1 \r\n#b"))
	assert.Equal(t, byte('a'), in.Peek())
	assert.Equal(t, "a", in.Word())
	assert.True(t, in.MoreOnLine())
	assert.Equal(t, 1, in.Int())
	assert.False(t, in.MoreOnLine())
	assert.Equal(t, byte('#'), in.Peek())
	assert.Equal(t, 1, in.LineNumber())
	assert.Equal(t, "#b", in.Line())
	assert.Zero(t, in.Peek())
	assert.False(t, in.MoreOnLine())
	assert.NoError(t, in.Err())
}

func TestMoreOnLineDoesNotWaitForTheNextLine(t *testing.T) {
	in := solver.NewReader("in", io.MultiReader(strings.NewReader("1 \n"), iotest.ErrReader(errors.New("it has waited"))))
	in.Int()
	assert.False(t, in.MoreOnLine())
	assert.NoError(t, in.Err())
}
