package tree

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
)

const (
	magic  = "yaki tree\n"
	format = 1
)

// MarshalBinary returns the tree as a file: a signature, then as varints the format,
// the label, and each node with its children, and last a CRC-32 of all that.
func (t *Tree) MarshalBinary() ([]byte, error) {
	data := []byte(magic)
	put := func(numbers ...int) {
		for _, number := range numbers {
			var buffer [binary.MaxVarintLen64]byte
			data = append(data, buffer[:binary.PutVarint(buffer[:], int64(number))]...)
		}
	}
	put(format, len(t.Label))
	data = append(data, t.Label...)
	put(t.Len())
	for n := 0; n < t.Len(); n++ {
		put(n-int(t.nodes.at(n).parent), t.Value(n), 2*t.Children(n)+t.Turn(n))
		for i := 0; i < t.Children(n); i++ {
			put(t.Child(n, i) - n)
		}
	}
	var sum [4]byte
	binary.LittleEndian.PutUint32(sum[:], crc32.ChecksumIEEE(data))
	return append(data, sum[:]...), nil
}

var errDamaged = errors.New("the tree is damaged")

// UnmarshalBinary replaces the tree by one that MarshalBinary made.
func (t *Tree) UnmarshalBinary(data []byte) error {
	if !bytes.HasPrefix(data, []byte(magic)) || len(data) < len(magic)+5 {
		return errors.New("this is not a saved tree")
	}
	end := len(data) - 4
	rest, damaged := data[len(magic):end], false
	get := func(low, high int) int {
		number, size := binary.Varint(rest)
		if size <= 0 || number < int64(low) || number > int64(high) {
			damaged = true
			return low
		}
		rest = rest[size:]
		return int(number)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return fmt.Errorf("%w: its checksum is wrong", errDamaged)
	} else if version := get(1, math.MaxInt32); version > format {
		return fmt.Errorf("the tree has format %d, from a newer yaki; this one reads up to %d", version, format)
	}
	length := get(0, len(rest)-binary.MaxVarintLen16)
	loaded := Tree{Label: string(rest[:length])}
	rest = rest[length:]
	for n, size := 0, get(1, len(rest)); n < size && !damaged; n++ {
		parent, value, shape := n-get(0, n), get(-math.MaxInt32, math.MaxInt32), get(0, 2*math.MaxUint16+1)
		loaded.nodes.add(node{int32(parent), int32(loaded.edges.size), int32(value), uint16(shape / 2), uint8(shape % 2)})
		for i := 0; i < shape/2; i++ {
			loaded.edges.add(int32(n + get(-n, size-1-n)))
		}
		reached := n == 0
		for i := 0; parent < n && i < loaded.Children(parent); i++ {
			reached = reached || loaded.Child(parent, i) == n
		}
		damaged = damaged || !reached
	}
	if damaged || len(rest) > 0 {
		return errDamaged
	}
	*t = loaded
	return nil
}
