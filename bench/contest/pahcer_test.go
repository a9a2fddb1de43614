package contest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testfolder"
)

const solverStep = "{program = './a.out', stdin = 'in/{SEED}.txt'}"

func importPahcer(t *testing.T, test string) (*Config, string, error) {
	dir := testfolder.New(t, testfolder.Files{PahcerFile: "problem.objective = 'Max'\n[test]\n" + test, "tools/score.py": "", "tools/fast": ""})
	text, differences, err := FromPahcer(filepath.Join(dir, PahcerFile))
	if err != nil {
		return nil, "", err
	}
	c, err := parse(dir, text)
	return c, strings.Join(differences, "\n"), err
}

func TestPahcersStepsRunFromTheContestFolder(t *testing.T) {
	c, differences, err := importPahcer(t, `end_seed = 5
threads = 3
compile_steps = [{program = 'make', current_dir = 'a'}, {program = 'make', current_dir = './a/'}, {program = 'make', current_dir = 'b', stdout = 'x'}]
test_steps = [`+solverStep+`,
	{program = 'python3', args = ['score.py', 'fast', 'none.py', './x', '/y', '', '../in/{SEED}.txt', '{SEED04}', '..'], current_dir = 'tools'}]`)
	require.NoError(t, err)
	assert.Equal(t, Steps{{"cd", "a"}, {"make"}, {"make"}, {"cd", "../b"}, {"make"}}, c.Build)
	assert.Equal(t, Command{"python3", "./tools/score.py", "fast", "none.py", "./tools/x", "/y", "", "{input}", "{seed04}", "./."}, c.Scorer)
	assert.Equal(t, []any{3, true, "in/{seed}.txt"}, []any{c.Jobs, c.ZeroFails, c.Inputs})
	assert.Regexp(t, "^Pahcer has no limits.*\npython3 runs in the contest folder, not in tools.*\nPahcer's best scores[^\n]*$", differences)
}

func TestPahcersTesterIsPartedFromTheSolver(t *testing.T) {
	for step, want := range map[string][2]string{
		"program = './tester.exe', args = ['-q', './a.out', '-x']":              {"./a.out -x", "./tester.exe -q {solver}"},
		"program = 'cargo', args = ['run', '--bin', 'tester', '--', './a.out']": {"./a.out", "cargo run --bin tester -- {solver}"},
		"program = './tester', args = ['-q']":                                   {"./tester -q", ""},
		"program = './a.out', args = ['-q', 'x']":                               {"./a.out -q x", ""},
		"program = 'make', args = ['run'], current_dir = 'tools'":               {"make -C tools run", ""},
	} {
		c, _, err := importPahcer(t, "end_seed = 1\ntest_steps = [{stdin = 'in.txt', "+step+"}]")
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{c.Solver.String(), c.Tester.String()})
	}
}

func TestWhatAnImportChangesIsListed(t *testing.T) {
	_, differences, err := importPahcer(t, `end_seed = 5
test_steps = [{program = 'a', stdin = 'i', stderr = 'err', measure_time = true}, {program = 'b', stdin = 'j', measure_time = true}]`)
	require.NoError(t, err)
	assert.Regexp(t, "\nPahcer runs a case on each core.*\nerr is not written.*\nmeasure_time is ignored for b.*\nb does not get j.*\nPahcer's best", differences)
}

func TestWhatCannotBeImportedIsRefused(t *testing.T) {
	for test, want := range map[string]string{
		"end_seed = 1": "found 0 steps",
		"end_seed = 1\ntest_steps = [{program = 'a'}]":                                                "reads stdin",
		"end_seed = 1\ntest_steps = [" + strings.Repeat(solverStep+",", 3) + "]":                      "found 3 steps",
		"start_seed = 1\ntest_steps = [" + solverStep + "]":                                           "end_seed must be above",
		"end_seed = 1\nthreads = -1\ntest_steps = [" + solverStep + "]":                               "cannot be imported: jobs must be",
		"end_seed = 1\ncompile_steps = [{current_dir = '/a'}, {}]\ntest_steps = [" + solverStep + "]": "there is no way",
	} {
		_, _, err := importPahcer(t, test)
		assert.ErrorContains(t, err, want)
	}
}
