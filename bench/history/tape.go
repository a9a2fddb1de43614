package history

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
)

// KeepTape packs a solver's recording of its clock onto the shelf, if it has made one.
func (s Shelf) KeepTape(path string) error {
	recording, err := os.ReadFile(path)
	if len(recording) == 0 {
		return nil
	}
	var packed bytes.Buffer
	// Steps seldom repeat in strings, so the quickest level packs them as well as any.
	packer, _ := gzip.NewWriterLevel(&packed, gzip.HuffmanOnly)
	_, _ = packer.Write(recording) // a buffer takes all
	return errors.Join(err, packer.Close(), os.WriteFile(s.Path(Tape), packed.Bytes(), 0o666))
}

// UnpackTape writes a case's recording to a path, and reports whether it has one.
func (s Shelf) UnpackTape(path string) (found bool, err error) {
	packed, err := os.ReadFile(s.Path(Tape))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return false, err
	}
	recording, err := io.ReadAll(unpacker)
	return true, errors.Join(err, os.WriteFile(path, recording, 0o600))
}
