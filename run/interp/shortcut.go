package interp

import (
	"encoding/binary"
	"math"

	"github.com/gomlir/gomlir/types"
)

// shortcut returns a step that does what general does, faster. For the commonest ops on
// scalars, it has the processor compute a result that is a plain number. All else, a
// NaN too, is left to general.
func shortcut(name string, s signature, x, y, r slot, general step) step {
	if s.flags != (flags{}) || s.out.form != wordForm {
		return general
	}
	switch mask := s.out.mask; {
	case name == "addi":
		return func(f *frame) {
			if a, b := &f.slots[x], &f.slots[y]; a.ref == nil && b.ref == nil {
				f.slots[r].setWord((a.bits + b.bits) & mask)
			} else {
				general(f)
			}
		}
	case name == "muli":
		return func(f *frame) {
			if a, b := &f.slots[x], &f.slots[y]; a.ref == nil && b.ref == nil {
				f.slots[r].setWord(a.bits * b.bits & mask)
			} else {
				general(f)
			}
		}
	case name != "addf" && name != "subf" && name != "mulf":
		return general
	case s.out.format == types.FormatF64:
		return doubleShortcut(name[0], x, y, r, general)
	case s.out.format == types.FormatF32:
		return singleShortcut(name[0], x, y, r, general)
	}
	return general
}

// doubleShortcut takes the initial of the op's name. Like the others, it is kept from being
// inlined, since the compiler would then inline nothing within its closure.
//
//go:noinline
func doubleShortcut(initial byte, x, y, r slot, general step) step {
	return func(f *frame) {
		slots := f.slots
		a, b := &slots[x], &slots[y]
		if u := combine(initial, math.Float64frombits(a.bits), math.Float64frombits(b.bits)); a.ref == nil && b.ref == nil && !math.IsNaN(u) {
			slots[r].setWord(math.Float64bits(u))
		} else {
			general(f)
		}
	}
}

//go:noinline
func singleShortcut(initial byte, x, y, r slot, general step) step {
	return func(f *frame) {
		slots := f.slots
		a, b := &slots[x], &slots[y]
		if u := combine(initial, math.Float32frombits(uint32(a.bits)), math.Float32frombits(uint32(b.bits))); a.ref == nil && b.ref == nil && !math.IsNaN(float64(u)) {
			slots[r].setWord(uint64(math.Float32bits(u)))
		} else {
			general(f)
		}
	}
}

func combine[F float32 | float64](initial byte, u, v F) F {
	switch initial {
	case 'a':
		return u + v
	case 's':
		return u - v
	}
	return u * v
}

// setWord makes v a number, and seldom troubles the collector with the write.
func (v *value) setWord(bits uint64) {
	if v.bits = bits; v.ref != nil {
		v.ref = nil
	}
}

// loadShortcut is like [shortcut] for a load of a number from a memref.
//
//go:noinline
func loadShortcut(l *layout, source slot, index []slot, r slot, general step) step {
	if l.form != wordForm {
		return general
	}
	size, mask := l.size, l.mask
	if len(index) == 1 {
		only := index[0]
		return func(f *frame) {
			slots := f.slots
			v, ok := slots[source].ref.(*view)
			if i := &slots[only]; ok && i.ref == nil && i.bits < uint64(v.sizes[0]) {
				at := v.base + (v.offset+int64(i.bits)*v.strides[0])*int64(size)
				if data := v.data; v.marks == nil && at >= 0 && at <= int64(len(data))-8 { // the mask drops what lies beyond
					slots[r].setWord(binary.LittleEndian.Uint64(data[at:at+8]) & mask)
					return
				}
				if v.isDefined(at, size) {
					slots[r].setWord(readWord(v.data[at:], size) & mask)
					return
				}
			}
			general(f)
		}
	}
	return func(f *frame) {
		v, ok := f.slots[source].ref.(*view)
		var at int64
		for d := 0; ok && d < len(index); d++ {
			i := &f.slots[index[d]]
			ok, at = i.ref == nil && i.bits < uint64(v.sizes[d]), at+int64(i.bits)*v.strides[d]
		}
		if ok {
			if at = v.base + (v.offset+at)*int64(size); v.isDefined(at, size) {
				f.slots[r].setWord(readWord(v.data[at:], size) & mask)
				return
			}
		}
		general(f)
	}
}

// isDefined reports whether a word is within b, and defined.
func (b *buffer) isDefined(at int64, size int) bool {
	return at >= 0 && at <= int64(len(b.data)-size) && (b.marks == nil || readWord(b.marks[at:], size) == 0)
}
