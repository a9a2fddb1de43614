package othello

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// A weights file is a line that names the kind and the format, and then in base 64 a
// CRC-32 and the deflated varints that it covers.
const (
	weightsHeader = "yaki othello %s %d\n"
	weightsFormat = 1
	maxWeightData = 8 << 20
)

// unpack returns a file's kind and numbers.
func unpack(file []byte) (kind string, numbers []int16, err error) {
	file = bytes.TrimSpace(bytes.TrimPrefix(file, []byte("\ufeff")))
	header, body, _ := bytes.Cut(file, []byte("\n"))
	var format int
	if _, err := fmt.Sscanf(string(bytes.TrimSpace(header))+"\n", weightsHeader, &kind, &format); err != nil {
		return "", nil, errors.New("this is not a file of Othello weights")
	} else if format != weightsFormat {
		return "", nil, fmt.Errorf("the weights have format %d, but this yaki reads up to %d", format, weightsFormat)
	}
	damaged := errors.New("the weights are damaged: their checksum is wrong")
	data, err := base64.StdEncoding.Strict().DecodeString(string(bytes.Join(bytes.Fields(body), nil)))
	if err != nil || len(data) < 4 || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[4:]) {
		return "", nil, damaged
	}
	if data, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data[4:])), maxWeightData)); err != nil {
		return "", nil, damaged
	}
	for len(data) > 0 {
		number, size := binary.Varint(data)
		if size <= 0 {
			return "", nil, damaged
		}
		numbers, data = append(numbers, int16(number)), data[size:]
	}
	return kind, numbers, nil
}

func pack(kind string, numbers []int16) []byte {
	var plain []byte
	for _, number := range numbers {
		var varint [binary.MaxVarintLen16]byte
		plain = append(plain, varint[:binary.PutVarint(varint[:], int64(number))]...)
	}
	var data []byte
	for _, level := range []int{flate.BestCompression, flate.HuffmanOnly} {
		packed := bytes.NewBuffer(make([]byte, 4))
		deflater, _ := flate.NewWriter(packed, level) // a valid level and a buffer cannot fail
		_, _ = deflater.Write(plain)
		_ = deflater.Close()
		if data == nil || packed.Len() < len(data) {
			data = packed.Bytes()
		}
	}
	binary.LittleEndian.PutUint32(data, crc32.ChecksumIEEE(data[4:]))
	return []byte(fmt.Sprintf(weightsHeader, kind, weightsFormat) + base64.StdEncoding.EncodeToString(data) + "\n")
}

// model says which weights are stored. Mirror images share one, and the stages between
// two knots are interpolated.
type model struct {
	kind  string
	knots int
	// step is the value of a stored 1.
	step int
	// ignored is how many of the last squares of each shape make no difference.
	ignored [shapeCount]int
}

var (
	patternModel = model{kind: "pattern", knots: 8, step: Disc / 32}
	compactModel = model{kind: "compact", knots: 3, step: Disc / 3, ignored: [shapeCount]int{1: 2, 2: 10, 3: 10}}
)

// ties maps each entry of a stage's table to a stored weight, and counts those.
func (m model) ties() (stored []int32, count int32) {
	stored = make([]int32, tableSize)
	for i, s := range shapes {
		if i > 0 && s.table == shapes[i-1].table {
			continue
		}
		used := s.squares[:len(s.squares)-m.ignored[i]]
		images := mirrorIndices(used)
		for index, image := range images {
			stored[s.table+index] = stored[s.table+image]
			if image >= index {
				stored[s.table+index], count = count, count+1
			}
		}
		for index := len(images); index < pow3(len(s.squares)); index++ {
			stored[s.table+index] = stored[s.table+index-len(images)]
		}
	}
	for at := ownMobility; at < tableSize; at++ {
		stored[at], count = count, count+1
	}
	return stored, count
}

func pow3(n int) int {
	if n == 0 {
		return 1
	}
	return 3 * pow3(n-1)
}

// mirrorIndices maps each index of a shape to that of its reflection, or to itself if
// the shape is not its own mirror image.
func mirrorIndices(list []int) (images []int) {
	var values [64]int
	for place, square := range list {
		values[square] = pow3(place)
	}
	for _, symmetry := range []int{4, 5, 6, 7, 0} {
		images = []int{0}
		for _, square := range list {
			value, size := values[mirrored(square, symmetry)], len(images)
			for i := 0; i < 2*size && value > 0; i++ {
				images = append(images, images[i]+value)
			}
		}
		if len(images) == pow3(len(list)) && (len(list) == 0 || images[1] != 1 || images[3] != 3) || symmetry == 0 {
			break
		}
	}
	return images
}

// between returns the knot before a stage, and the share of the one after.
func (m model) between(stage int) (knot int, share float32) {
	at := float32(stage*(m.knots-1)) / (stages - 1)
	knot = int(at)
	if knot == m.knots-1 {
		knot--
	}
	return knot, at - float32(knot)
}

// Weights is a pattern evaluation.
type Weights struct {
	model  model
	stored []int16
	tables [stages]*stageTable
	// margins is nil unless the weights are built in.
	margins *Margins
}

func newWeights(m model, stored []int16) (*Weights, error) {
	w := &Weights{model: m, stored: stored}
	ties, count := m.ties()
	if len(stored) != m.knots*int(count) {
		return nil, errors.New("the weights are damaged: their number is wrong")
	}
	tables := onHugePages[stageTable](stages)
	for stage := range w.tables {
		knot, share := m.between(stage)
		late := int(share*256 + 0.5)
		before, after, table := stored[knot*int(count):], stored[(knot+1)*int(count):], &tables[stage]
		for at, tie := range ties {
			table[at] = int16((m.step*((256-late)*int(before[tie])+late*int(after[tie])) + 128) >> 8)
		}
		w.tables[stage] = table
	}
	return w, nil
}

// ReadWeights opens a file of pattern weights, full or compact.
func ReadWeights(file []byte) (*Weights, error) {
	kind, stored, err := unpack(file)
	for _, m := range []model{patternModel, compactModel} {
		if m.kind == kind {
			return newWeights(m, stored)
		}
	}
	if err == nil {
		err = fmt.Errorf("these are %s weights, not patterns", kind)
	}
	return nil, err
}

// File returns what ReadWeights reads.
func (w *Weights) File() []byte { return pack(w.model.kind, w.stored) }
