package mlirbc

import "bytes"

// Where doing a thing twice is harmless, a table with one item for each hash
// remembers it more cheaply than a map. The hash has no seed, so that the same IR
// gives the same file.

// maxRecent is the most items in such a table.
const maxRecent = 1 << 14

func mix(hash uint32, v int) uint32 { return (hash + uint32(v) + 1) * 0x9E3779B1 }

// slotFor returns the place of a hash in a table of the given size.
func slotFor(hash uint32, size int) int { return int(uint64(hash) * uint64(size) >> 32) }

// recent remembers the numbers given to some strings of bytes. One that it has
// forgotten is stored a second time.
type recent struct {
	slots  []numberedBytes
	misses int
}

type numberedBytes struct {
	bytes  []byte
	number int
}

// numberOf returns the number of encoded, which is not empty. It calls add if there is none.
func (r *recent) numberOf(encoded []byte, add func([]byte) int) int {
	if r.misses >= len(r.slots)/2 && len(r.slots) < maxRecent {
		r.slots = make([]numberedBytes, max(256, 8*len(r.slots)))
	}
	var hash uint32
	for _, b := range encoded {
		hash = mix(hash, int(b))
	}
	slot := &r.slots[slotFor(hash, len(r.slots))]
	if !bytes.Equal(slot.bytes, encoded) {
		slot.bytes, slot.number = append(slot.bytes[:0], encoded...), add(encoded)
		r.misses++
	}
	return slot.number
}
