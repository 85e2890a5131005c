package interp

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/run"
)

// A buffer is one allocation, or the elements of a tensor.
type buffer struct {
	data []byte // nil once it is freed
	// marks is nil if all is defined. Otherwise it has, for each byte, 0 or the position
	// from 1 of the reason why that is not.
	marks   []byte
	reasons []*undefined
	refs    map[int]value // the values that are no numbers, by offset

	kind     storage
	readOnly bool
	isFreed  bool
	origin   siteID // the op that allocated it
	end      siteID // the op that freed it
	serial   int64
	address  uint64 // or 0 until one is asked for
}

type storage uint8

const (
	valueStorage storage = iota // a tensor's, which Go's collector frees
	heapStorage
	stackStorage
	globalStorage
	hostStorage
)

func readWord(data []byte, size int) uint64 {
	switch size {
	case 8:
		return binary.LittleEndian.Uint64(data)
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	}
	return uint64(data[0])
}

func writeWord(data []byte, size int, word uint64) {
	switch size {
	case 8:
		binary.LittleEndian.PutUint64(data, word)
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(word))
	case 2:
		binary.LittleEndian.PutUint16(data, uint16(word))
	default:
		data[0] = byte(word)
	}
}

// load reads a value at an offset, which is in bounds.
func (f *frame) load(b *buffer, at int, l *layout) value {
	if l.form == wordForm && (b.marks == nil || readWord(b.marks[at:], l.size) == 0) {
		return value{bits: readWord(b.data[at:], l.size) & l.mask}
	}
	switch l.form {
	case complexForm:
		return l.complexOf(f.load(b, at, l.inner), f.load(b, at+l.inner.size, l.inner))
	case packedForm:
		return aggregateOf(f.recast(f.load(b, at, bytesLayout(l.size)).ref.(*aggregate).parts, byteLayout(), l.inner, l.count))
	case listForm, structForm:
		parts := f.newLanes(l.count)
		for i := range parts {
			member, offset := l.member(i)
			parts[i] = f.load(b, at+offset, member)
		}
		return aggregateOf(parts)
	}
	used := (l.width + 7) / 8 // padding may be undefined
	if l.form == referenceForm {
		used = l.size
	}
	if u := b.firstUndefined(at, used); u != nil {
		return value{ref: u}
	}
	if l.form == referenceForm {
		v, ok := b.refs[at]
		if !ok {
			return f.poison("the memory holds no value of this type")
		}
		return v
	}
	f.reserve(int64(l.size))
	return l.ofBits(run.ArrayOfBytes(l.element, b.data[at:at+l.size]).At(0).Int())
}

var byteLayout = sync.OnceValue(func() *layout { return numberLayout(run.Scalar[uint8](0).Element()) })

func bytesLayout(n int) *layout {
	return &layout{form: listForm, inner: byteLayout(), count: int64(n), size: n}
}

// store writes a value at an offset, which is in bounds.
func (f *frame) store(b *buffer, at int, l *layout, v *value) {
	if l.form == wordForm && v.ref == nil {
		if writeWord(b.data[at:], l.size, v.bits); b.marks != nil {
			writeWord(b.marks[at:], l.size, 0)
		}
		return
	}
	if u, ok := v.ref.(*undefined); ok {
		b.mark(at, l.size, u)
		return
	}
	switch l.form {
	case complexForm:
		re, im := l.partsOf(v)
		f.store(b, at, l.inner, &re)
		f.store(b, at+l.inner.size, l.inner, &im)
	case packedForm:
		packed := aggregateOf(f.recast(v.parts(), l.inner, byteLayout(), int64(l.size)))
		f.store(b, at, bytesLayout(l.size), &packed)
	case listForm, structForm:
		for i := range v.parts() {
			member, offset := l.member(i)
			f.store(b, at+offset, member, &v.parts()[i])
		}
	case referenceForm:
		b.setRef(at, *v)
		b.mark(at, l.size, nil)
	default:
		copy(b.data[at:at+l.size], run.OfInt(l.bitsOf(v)).Bytes())
		b.mark(at, l.size, nil)
	}
}

func (b *buffer) setRef(at int, v value) {
	if b.refs == nil {
		b.refs = map[int]value{}
	}
	b.refs[at] = v
}

// firstUndefined returns why one of some bytes is undefined, or nil.
func (b *buffer) firstUndefined(at, size int) *undefined {
	if b.marks != nil {
		for _, mark := range b.marks[at : at+size] {
			if mark != 0 {
				return b.reasons[mark-1]
			}
		}
	}
	return nil
}

// mark makes some bytes undefined for a reason, or defined if that is nil.
func (b *buffer) mark(at, size int, u *undefined) {
	if u == nil {
		if b.marks != nil {
			clear(b.marks[at : at+size])
		}
		return
	}
	mark := b.markFor(u)
	for i := range b.marks[at : at+size] {
		b.marks[at+i] = mark
	}
}

// markFor returns the mark of a reason. Once the marks run out, the last stands for all others.
func (b *buffer) markFor(u *undefined) byte {
	if b.marks == nil {
		b.marks = make([]byte, len(b.data))
	}
	i := slices.IndexFunc(b.reasons, func(known *undefined) bool { return *known == *u })
	if i < 0 && len(b.reasons) < math.MaxUint8 {
		b.reasons = append(b.reasons, u)
	}
	if i < 0 {
		return byte(len(b.reasons))
	}
	return byte(i + 1)
}

// copyFrom copies bytes with all that is known of them. The two ranges may overlap.
func (b *buffer) copyFrom(at int, source *buffer, from, size int) {
	copy(b.data[at:at+size], source.data[from:from+size])
	switch {
	case source.firstUndefined(from, size) == nil:
		b.mark(at, size, nil)
	case source == b:
		copy(b.marks[at:at+size], b.marks[from:from+size])
	default:
		var theirs, ours byte
		b.markFor(source.firstUndefined(from, size))
		for i, mark := range source.marks[from : from+size] {
			if mark != theirs {
				if theirs, ours = mark, 0; mark != 0 {
					ours = b.markFor(source.reasons[mark-1])
				}
			}
			b.marks[at+i] = ours
		}
	}
	if source.refs != nil {
		moved := map[int]value{}
		for i := range size {
			if v, ok := source.refs[from+i]; ok {
				moved[at+i] = v
			}
		}
		for i, v := range moved {
			b.setRef(i, v)
		}
	}
}

// within faults unless size bytes at an offset are in b, and returns the offset.
func (f *frame) within(b *buffer, at int64, size int64) int {
	if at < 0 || size < 0 || at > int64(len(b.data))-size || b.isFreed {
		f.outside(b, at, size)
	}
	return int(at)
}

func (f *frame) outside(b *buffer, at, size int64) {
	f.alive(b)
	d := f.diagnostic("%d bytes at offset %d are outside an allocation of %d", size, at, len(b.data))
	f.raise(run.ErrBounds, f.note(d, b.origin, "it comes from here"))
}

// alive faults if b has been freed.
func (f *frame) alive(b *buffer) {
	if b.isFreed {
		f.raise(run.ErrFreed, f.note(f.note(f.diagnostic("%v", run.ErrFreed), b.end, "the memory was freed here"), b.origin, "it comes from here"))
	}
}

// writable faults if b is a constant.
func (f *frame) writable(b *buffer) {
	if b.readOnly {
		f.raise(run.ErrUndefined, f.note(f.diagnostic("it writes to a constant"), b.origin, "that comes from here"))
	}
}
