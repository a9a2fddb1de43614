package contest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/savedas"
)

func TestSeedsReadTheSameHoweverSaved(t *testing.T) {
	for name, text := range savedas.Variants("7\n1..3 # three\n9 7\n") {
		path := filepath.Join(t.TempDir(), "seeds.txt")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		seeds, err := ReadSeeds(path)
		require.NoError(t, err, name)
		assert.Equal(t, Seeds{1, 2, 3, 7, 9}, seeds, name)
	}
}

func TestTunedValuesOfFormat1ReadTheSameHoweverSaved(t *testing.T) {
	for name, text := range savedas.Variants("format = 1\n\n[values]\nalgo = 'climb'\nstart-temp = 0.5\n") {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, TunedFile), []byte(text), 0o644))
		config, err := LoadOrDefault(dir)
		require.NoError(t, err, name)
		require.NoError(t, config.SaveTuned([]string{"width=3"}))
		config, err = LoadOrDefault(dir)
		require.NoError(t, err, name)
		assert.Equal(t, []string{"algo=climb", "start-temp=0.5", "width=3"}, config.Tuned, name)
	}
}
