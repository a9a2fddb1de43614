package referees

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachFormatOfRefereeIsRead(t *testing.T) {
	for output, want := range map[string]ruling{
		"3\n10\n":                               {[]int{-3, -10}, []bool{false, false}},
		"WARNING: 1 thing\r\n3\r\n-1\r\nseed=5": {[]int{-3, 1}, []bool{false, true}},
		"5 5 -1 2\n":                            {[]int{-5, -5, 1, -2}, []bool{false, false, true, false}},
		"-3\n-8\n":                              {[]int{3, 8}, []bool{false, false}},
		`{"ranks":[1,0,2]}`:                     {[]int{1, 0, 2}, nil},
		"turn 1\n" + `{"ranks": [0, 1], "errors": [0, 1], "test_data": {"size": 3}, "player_data": [{}, {}]}`: {[]int{0, 1}, []bool{false, true}},
	} {
		found, err := readRuling(output, "", refereeLog{}, len(want.ranks))
		require.NoError(t, err, output)
		assert.Equal(t, want, found, output)
	}
	found, err := readRuling("", "", refereeLog{Scores: map[string]int{"0": 2, "1": 7}}, 2)
	require.NoError(t, err)
	assert.Equal(t, []int{-2, -7}, found.ranks)

	for _, output := range []string{"", "7\n", "Exception in thread main\n", `{"ranks":[0,1,2]}`, "1\nwords\n2\n", "1 0 0 1"} {
		_, err := readRuling(output, "", refereeLog{}, 2)
		assert.Error(t, err, output)
	}
	found, err = readRuling("1 0 0 1", "ranks", refereeLog{}, 2)
	require.NoError(t, err)
	assert.Equal(t, ruling{[]int{1, 0}, []bool{false, true}}, found)
}
