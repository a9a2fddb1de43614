package program

import (
	"bytes"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/yaki/yaki/internal/safefile"
)

const mostDiffedBytes = 1 << 20

// Diff returns the hunks that lead from another program's source file to this one's. Other files may hold
// secrets, so it is empty for those, as for a file that is very large or not stored.
func (p *Program) Diff(old *Program, name string) string {
	if !isSource(name) {
		return ""
	}
	was, errOld := old.text(name)
	is, errNew := p.text(name)
	if errOld != nil || errNew != nil {
		return ""
	}
	whole := diff.Diff(name, was, name, is)
	return string(whole[bytes.Index(whole, []byte("\n@@"))+1:])
}

// text is empty for a file that the program does not have.
func (p *Program) text(name string) ([]byte, error) {
	e := p.Find(name)
	if e == nil || e.Kind != File {
		return nil, nil
	}
	return safefile.Read(e.Stored, mostDiffedBytes)
}
