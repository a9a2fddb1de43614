package training

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/scaffold"
)

// connectFour makes a folder from the template, with some edits to its source.
func connectFour(t *testing.T, oldAndNew ...string) string {
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: "game"}))
	path := filepath.Join(dir, "main.go")
	source := strings.NewReplacer(oldAndNew...).Replace(textsIn(t, path)[0])
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return dir
}

func train(t *testing.T, dir string, options Options) (result Result, notices string, err error) {
	options.OnNotice = func(notice string) { notices += notice + "\n" }
	result, err = Run(t.Context(), dir, options)
	return result, notices, err
}

func TestATrainingBeatsTheHandWrittenEvaluationAndRepeatsOnAnyNumberOfJobs(t *testing.T) {
	t.Parallel()
	var networks []string
	for _, jobs := range []int{1, 2} {
		dir := connectFour(t)
		result, notices, err := train(t, dir, Options{Positions: 60_000, Jobs: jobs, Hidden: 32})
		require.NoError(t, err)
		assert.True(t, result.Gains)
		assert.Len(t, result.Curve, checkpoints)
		assert.InDelta(t, 60_000, result.Positions, 500)
		assert.Contains(t, notices, "and is kept")
		assert.NotContains(t, notices, "no network")
		stored, err := readState(yakidir.Of(dir).Training())
		require.NoError(t, err)
		assert.Equal(t, result.Verdict, *stored.Verdict)
		networks = append(networks, textsIn(t, filepath.Join(dir, File))...)
	}
	assert.True(t, networks[0] == networks[1])
}

func TestABotThatCannotUseItsNetworkOrHasAWrongMirrorIsTold(t *testing.T) {
	t.Parallel()
	dir := connectFour(t, "options.Evaluation = game.Network(network)", "", "(columns-1-2*column)", "(-column)")
	_, notices, err := train(t, dir, Options{Positions: 1})
	assert.Contains(t, notices, "with eval=net, the bot hands its search no network")
	assert.ErrorContains(t, err, "Mirror is no symmetry")
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	for _, options := range []Options{{Hidden: 33}, {Hidden: -32}, {Hidden: 288}, {Limit: 1, Positions: 1}} {
		assert.True(t, usage.IsMistake(options.check()), "%+v", options)
	}
	assert.NoError(t, Options{Hidden: 256, Limit: 1}.check())
}

func TestAGameWithNothingToLearnFromOrAnOlderLibraryIsRefused(t *testing.T) {
	for want, survey := range map[string]*trace.Survey{"yaki refresh": nil, "no position has a feature": {}, "every game ends": {Inputs: 1}} {
		ask := func(_ context.Context, request trace.RulesRequest) (*trace.RulesReply, error) {
			if request.Lessons != nil {
				return &trace.RulesReply{}, os.WriteFile(request.Lessons.File, nil, 0o600)
			}
			return &trace.RulesReply{Survey: survey}, nil
		}
		_, err := runWith(t.Context(), bots{[]bot{ask}, t.TempDir()}, storeIn(heldFolder(t), 1), Options{Positions: 100})
		assert.ErrorContains(t, err, want)
	}
}
