package cluster

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/safefile"
)

// Files travel in chunks that a worker asks for or sends, one at a time. So a transfer goes on where a
// broken link left it, ends as soon as it is cancelled, and never holds a heartbeat up for long.

const (
	// A chunk should take about this long. Its size adapts within the bounds.
	chunkTime                   = 250 * time.Millisecond
	leastChunk, mostChunk       = 4 << 10, 512 << 10
	firstChunk, chunkHeaderRoom = 32 << 10, 1 << 10
	chunkTimeout                = 5 * time.Second
	// No file of a case is larger.
	maxUploadBytes = 1 << 30
)

var hashName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// chunk heads a piece of a file. A request to read has a Length, and one to write has data.
type chunk struct {
	Hash           string
	Offset, Length int64
	// Size is how much of the file the coordinator has, and Fault why it cannot help.
	Size  int64
	Fault string
}

func sealChunk(j joinFile, header chunk, data []byte) []byte {
	text, _ := json.Marshal(header) // it holds only what JSON can
	text = slices.Concat(text, []byte("\n"), data)
	return append(signature(j, text), text...)
}

func unsealChunk(j joinFile, message []byte) (header chunk, data []byte, err error) {
	text, err := verified(j, message)
	if err != nil {
		return header, nil, err
	}
	text, data, _ = bytes.Cut(text, []byte("\n"))
	return header, data, json.Unmarshal(text, &header)
}

// fileServer is the coordinator's side. It knows files by their SHA-256.
type fileServer struct {
	join joinFile
	// dir has what workers send, and what has no file of its own.
	dir string
	// stored maps hashes to the paths of files that are served where they lie.
	stored sync.Map
}

func (s *fileServer) add(content []byte) (hash string, err error) {
	hash = digest(content)
	return hash, safefile.WritePrivate(s.path(hash), content)
}

// addFile serves a file that will not change.
func (s *fileServer) addFile(path string) (hash string, err error) {
	if hash, err = program.HashFile(path); err == nil {
		s.stored.Store(hash, path)
	}
	return hash, err
}

func (s *fileServer) path(hash string) string { return filepath.Join(s.dir, hash) }

// received returns the content of a file that a worker has sent.
func (s *fileServer) received(hash string) ([]byte, error) {
	if !hashName.MatchString(hash) {
		return nil, fmt.Errorf("%.80q is not the hash of a file", hash)
	}
	content, err := os.ReadFile(s.path(hash))
	if err == nil && digest(content) != hash {
		err = fmt.Errorf("the file %.16s arrived changed", hash)
	}
	return content, err
}

func (s *fileServer) answer(m *nats.Msg) {
	header, data, err := unsealChunk(s.join, m.Data)
	if err != nil || !hashName.MatchString(header.Hash) {
		return
	}
	if data, err = s.exchange(&header, data); err != nil {
		header.Fault = err.Error()
	}
	_ = m.Respond(sealChunk(s.join, header, data)) // the worker asks again
}

// exchange appends data if it continues the file, or reads the part that is asked for.
func (s *fileServer) exchange(header *chunk, data []byte) ([]byte, error) {
	path, flags := s.path(header.Hash), os.O_RDONLY
	if header.Length == 0 {
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	} else if stored, found := s.stored.Load(header.Hash); found {
		path = stored.(string)
	}
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if header.Size, err = file.Seek(0, io.SeekEnd); err != nil {
		return nil, err
	}
	if header.Length != 0 {
		return io.ReadAll(io.NewSectionReader(file, header.Offset, min(header.Length, mostChunk)))
	}
	if header.Offset != header.Size || header.Size > maxUploadBytes {
		return nil, nil
	}
	written, err := file.Write(data)
	header.Size += int64(written)
	return nil, err
}

// fileClient is a worker's side. Its transfers take turns.
type fileClient struct {
	join joinFile
	conn *nats.Conn
	turn sync.Mutex
	size int64
}

// request repeats until it has an answer or the context ends. build makes a request for a size of chunk.
func (c *fileClient) request(ctx context.Context, build func(size int64) (chunk, []byte)) (chunk, []byte, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	for timeout := chunkTimeout; ctx.Err() == nil; {
		c.size = min(max(cmp.Or(c.size, firstChunk), leastChunk), mostChunk, c.conn.MaxPayload()-chunkHeaderRoom)
		header, sent := build(c.size)
		began := time.Now()
		waiting, stop := context.WithTimeout(ctx, timeout)
		m, err := c.conn.RequestWithContext(waiting, c.join.subject("files"), sealChunk(c.join, header, sent))
		stop()
		if err != nil {
			if errors.Is(err, context.DeadlineExceeded) {
				c.size, timeout = c.size/4, timeout+chunkTimeout
			}
			pause(ctx, heartbeatEvery/10)
			continue
		}
		answer, data, err := unsealChunk(c.join, m.Data)
		if took := time.Since(began); took > 2*chunkTime {
			c.size /= 2
		} else if took < chunkTime/2 && int64(len(sent)+len(data)) == c.size {
			c.size *= 2
		}
		if err == nil && answer.Fault != "" {
			err = errors.New(answer.Fault)
		}
		return answer, data, err
	}
	return chunk{}, nil, context.Cause(ctx)
}

// download copies a file to a path, where it appears only whole. What has arrived waits in partial.
func (c *fileClient) download(ctx context.Context, hash, partial, path string) error {
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return localFault{err}
	}
	defer file.Close()
	offset, err := file.Seek(0, io.SeekEnd)
	for size := int64(math.MaxInt64); offset < size && err == nil; {
		answer, data, linkErr := c.request(ctx, func(length int64) (chunk, []byte) { return chunk{Hash: hash, Offset: offset, Length: length}, nil })
		if linkErr != nil {
			return linkErr
		}
		_, err = file.Write(data)
		offset, size = offset+int64(len(data)), answer.Size
	}
	arrived, readErr := program.HashFile(partial)
	if err = errors.Join(err, readErr, file.Close()); err != nil {
		return localFault{err}
	}
	if arrived != hash {
		return errors.Join(fmt.Errorf("the file %.16s arrived changed", hash), os.Remove(partial))
	}
	return os.Rename(partial, path)
}

// upload sends what the coordinator lacks of a file.
func (c *fileClient) upload(ctx context.Context, content []byte) (hash string, err error) {
	hash = digest(content)
	for offset, total := int64(0), int64(len(content)); offset < total && err == nil; {
		var answer chunk
		answer, _, err = c.request(ctx, func(size int64) (chunk, []byte) {
			return chunk{Hash: hash, Offset: offset}, content[offset:min(offset+size, total)]
		})
		offset = answer.Size
	}
	return hash, err
}
