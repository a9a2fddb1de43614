package output

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/yakidir"
)

const ledgerFormat = 1

// Ledger lists the reports that are plain text, and so cannot be known by their content.
type Ledger struct {
	Format int `json:"format"`
	// Hashes has each one's SHA-256, by its name within the contest folder or else its full path.
	Hashes map[string]string `json:"hashes"`
}

// LedgerOf returns a folder's. One that cannot be read lists nothing, which protects every file.
func LedgerOf(dir yakidir.Dir) Ledger {
	ledger, _, _ := yakidir.Read[Ledger](dir.Outputs(), ledgerFormat)
	return ledger
}

// locate returns the folder whose ledger speaks of a path, and the path's name there.
func locate(path string) (dir yakidir.Dir, name string, inContest bool) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	path, _ = filepath.Abs(path) // without a working folder, nothing can be written anyway
	for folder := filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, missing := os.Stat(filepath.Join(folder, contest.FileName)); missing == nil {
			name, _ = filepath.Rel(folder, path)
			return yakidir.Of(folder), filepath.ToSlash(name), true
		}
	}
	return yakidir.Cache(), path, false
}

func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// WritePlain writes a report that is plain text, and enters it in the ledger.
func WritePlain(path string, content []byte) error {
	if err := safefile.Write(path, content); err != nil {
		return err
	}
	dir, name, _ := locate(path)
	ledger := LedgerOf(dir)
	if ledger.Hashes == nil {
		ledger = Ledger{Format: ledgerFormat, Hashes: map[string]string{}}
	}
	ledger.Hashes[name] = hashOf(content)
	if dir.Make() == nil {
		_ = yakidir.Write(dir.Outputs(), ledger) // at worst, the user must delete the file before writing it again
	}
	return nil
}

// IsListed reports whether a file is still as WritePlain left it.
func IsListed(path string) bool {
	dir, name, _ := locate(path)
	hash := LedgerOf(dir).Hashes[name]
	if hash == "" {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && hashOf(content) == hash
}
