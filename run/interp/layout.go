package interp

import (
	"math"
	"math/bits"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// A layout says what a value of some type is made of, and how it lies in memory.
type layout struct {
	form    form
	size    int // the bytes that a store writes, and from one element of a memref to the next
	element run.Element
	width   int
	format  types.FloatFormat
	mask    uint64 // of the bits of a word

	inner   *layout // of lanes, an array's members, or the parts of a complex number
	count   int64   // of lanes or members
	members []member

	stride, align int64 // as LLVM has them, with padding
}

type member struct {
	*layout
	offset int
}

type form uint8

const (
	wordForm      form = iota // a number or a pointer of at most 64 bits
	wideForm                  // any larger integer or float
	complexForm               // two parts
	listForm                  // a vector, or an array of llvm
	packedForm                // a vector of llvm whose lanes are not whole bytes
	structForm                // members of their own layouts
	referenceForm             // all else, which memory holds beside its bytes
)

// maxSize keeps the arithmetic of sizes from overflowing. Nothing so large can be allocated.
const maxSize = math.MaxInt / 2

type layoutKey struct {
	t    ir.Type
	llvm bool
}

// layout returns the layout of t in a memref or a tensor.
func (c *compiler) layout(t ir.Type) *layout { return c.layoutOf(layoutKey{t, false}) }

// llvmLayout returns the layout of t behind a pointer.
func (c *compiler) llvmLayout(t ir.Type) *layout { return c.layoutOf(layoutKey{t, true}) }

// scalars returns the layout of a scalar, or of the elements of a shaped value.
func (c *compiler) scalars(v *ir.Value) *layout { return c.layout(types.ElementOf(v.Type())) }

func (c *compiler) layoutOf(key layoutKey) *layout {
	l, known := c.layouts[key]
	if known && l == nil {
		refuse(c.op, "%v holds itself", key.t)
	}
	if !known {
		c.layouts[key] = nil
		l = c.newLayout(key)
		c.layouts[key] = l
	}
	return l
}

func (c *compiler) newLayout(key layoutKey) *layout {
	switch t := key.t.(type) {
	case *types.Vector:
		n, ok := types.NumElements(t)
		if !ok {
			n = maxSize
		}
		l := c.listLayout(c.layout(t.Element()), n)
		if key.llvm && l.inner.width != 8*l.inner.size {
			l.form, l.size = packedForm, int((n*int64(l.inner.width)+7)/8)
		}
		l.stride = 1 << bits.Len(uint(max(l.size, 1)-1))
		l.align = l.stride
		return l
	case *llvm.ArrayType:
		inner := c.llvmLayout(t.Element())
		l := c.listLayout(inner, int64(min(t.NumElements(), maxSize)))
		l.size = int(l.stride)
		return l
	case *llvm.StructType:
		l := &layout{form: structForm, align: 1, count: int64(len(t.Members()))}
		for _, field := range t.Members() {
			m := c.llvmLayout(field)
			if !t.IsPacked() {
				l.stride, l.align = roundUp(l.stride, m.align), max(l.align, m.align)
			}
			l.members = append(l.members, member{m, int(l.stride)})
			if l.stride += m.stride; l.stride >= maxSize {
				refuse(c.op, "%v is too large", t)
			}
		}
		l.stride = roundUp(l.stride, l.align)
		l.size = int(l.stride)
		return l
	case *llvm.PtrType:
		return c.layout(types.I64(t.Context()))
	}
	if e, ok := run.ElementOf(key.t); ok {
		return numberLayout(e)
	}
	return &layout{form: referenceForm, size: 8, stride: 8, align: 8}
}

func (c *compiler) listLayout(inner *layout, n int64) *layout {
	if n >= maxSize/max(inner.stride, 1) {
		refuse(c.op, "a vector or an array of %d elements is too large", n)
	}
	return &layout{form: listForm, inner: inner, count: n, size: int(n) * inner.size, stride: n * inner.stride, align: inner.align}
}

func numberLayout(e run.Element) *layout {
	l := &layout{element: e, size: e.Size(), width: e.Width(), format: e.Format(), mask: math.MaxUint64}
	l.stride, l.align = int64(l.size), int64(min(e.Part().Size(), 16))
	switch {
	case e.IsComplex():
		l.form, l.inner = complexForm, numberLayout(e.Part())
	case l.width > 64:
		l.form = wideForm
	default:
		l.mask >>= 64 - l.width
	}
	return l
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func (l *layout) hasParts() bool {
	return l.form == listForm || l.form == packedForm || l.form == structForm
}

// leaves returns the layout and the number of the innermost lanes or members of a list.
func (l *layout) leaves() (*layout, int64) {
	n := int64(1)
	for ; l.form == listForm; l = l.inner {
		n *= l.count
	}
	return l, n
}

// member returns the layout and the offset of a lane or a member.
func (l *layout) member(i int) (*layout, int) {
	if l.form == structForm {
		return l.members[i].layout, l.members[i].offset
	}
	return l.inner, i * int(l.inner.stride)
}

// bitsOf returns the bits of a defined integer or float.
func (l *layout) bitsOf(v *value) number.Int {
	if l.element.IsFloat() {
		return v.float(l.format).Bitcast()
	}
	return v.int(l.width)
}

// ofBits is the inverse of bitsOf.
func (l *layout) ofBits(x number.Int) value {
	if l.element.IsFloat() {
		return floatValue(x.Bitcast(l.format))
	}
	return intValue(x)
}

func (l *layout) complexOf(re, im value) value {
	if u := spoiled(&re, &im, &im); u != nil {
		return *u
	}
	if l.width > 64 {
		return aggregateOf([]value{re, im})
	}
	return value{bits: re.bits, high: im.bits}
}

func (l *layout) partsOf(z *value) (re, im value) {
	switch {
	case z.isUndefined():
		return *z, *z
	case l.width > 64:
		return z.parts()[0], z.parts()[1]
	}
	return value{bits: z.bits}, value{bits: z.high}
}

// recast cuts the bits of some lanes into n lanes of another layout, the lowest first.
// A lane is undefined if any of its bits are.
func (f *frame) recast(lanes []value, from, to *layout, n int64) []value {
	result, both := f.newLanes(n), from.width+to.width
	if both > 64 && max(from.width, to.width) <= 64 {
		both = 64
	}
	for i := range result {
		start, all := int64(i)*int64(to.width), number.IntOf(0, both)
		for j := start / int64(max(from.width, 1)); j < int64(len(lanes)) && j*int64(from.width) < start+int64(to.width); j++ {
			if lanes[j].isUndefined() {
				result[i] = lanes[j]
				break
			}
			piece, offset := from.bitsOf(&lanes[j]).ResizeU(both), j*int64(from.width)-start
			if offset < 0 {
				piece, _ = piece.ShrU(number.IntOf(-offset, both))
			} else {
				piece, _ = piece.Shl(number.IntOf(offset, both))
			}
			all = all.Or(piece)
		}
		if !result[i].isUndefined() {
			result[i] = to.ofBits(all.ResizeU(to.width))
		}
	}
	return result
}
