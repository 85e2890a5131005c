package datalayout

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Layout gives the sizes of types at one place in the IR. The zero Layout has MLIR's defaults.
type Layout struct{ place *ir.Operation }

// At returns the layout that holds for op: that of the ops around it.
func At(op *ir.Operation) Layout { return Layout{op} }

// A Size is how a value lies in memory.
type Size struct {
	// Bits is how many hold the value, with no padding after it.
	Bits int64
	// Alignment is what its address must be a multiple of, in bytes.
	Alignment int64
}

// Bytes returns the number of bytes that a load or a store touches.
func (s Size) Bytes() int64 { return (s.Bits + 7) / 8 }

// Stride returns the distance in bytes between two values in an array.
func (s Size) Stride() int64 { return (s.Bytes() + s.Alignment - 1) / s.Alignment * s.Alignment }

// Repeat returns the size of n values in a row, and false if that is beyond counting.
func (s Size) Repeat(n int64) (Size, bool) {
	high, low := bits.Mul64(uint64(s.Stride()), uint64(n))
	return Size{int64(low) * 8, s.Alignment}, high == 0 && low < maxBytes
}

const maxBytes = 1 << 56

// A Sized type is a dialect's type that has a size. Give this to another's type with
// [define.AttachToType].
type Sized interface {
	// SizeIn returns the size, and false if this type has none.
	SizeIn(l Layout) (Size, bool)
}

// Entry returns the value that the layout has for a type, or nil.
func (l Layout) Entry(t ir.Type) ir.Attribute {
	if l.place == nil {
		return nil
	}
	return Lookup(l.place, t)
}

// SizeOf returns the size of t, and false if it has none that is fixed, as a tensor or a
// scalable vector has not.
func (l Layout) SizeOf(t ir.Type) (Size, bool) {
	if sized, ok := define.TypeAs[Sized](t); ok {
		return sized.SizeIn(l)
	}
	switch t := t.(type) {
	case *types.IndexType:
		width := 64
		if stated, ok := l.Entry(t).(*attr.Integer); ok && stated.Uint64() < 1<<24 {
			width = int(stated.Int64())
		}
		return l.SizeOf(types.IntegerOf(t.Context(), width, types.Signless))
	case *types.Integer:
		s := Size{Bits: int64(t.Width()), Alignment: 4}
		if s.Bits < 64 {
			s.Alignment = powerOfTwo(s.Bytes())
		}
		return aligned(s, l.integerEntry(t.Width())), true
	case *types.Float:
		s := Size{Bits: int64(t.Width())}
		s.Alignment = powerOfTwo(s.Bytes())
		return aligned(s, l.Entry(t)), true
	case *types.Complex:
		part, ok := l.SizeOf(t.Element())
		return Size{part.Stride()*8 + part.Bits, part.Alignment}, ok
	case *types.Vector:
		return l.ofVector(t)
	}
	return Size{}, false
}

// ofVector rounds the length of a row up to a power of two.
func (l Layout) ofVector(t *types.Vector) (Size, bool) {
	element, ok := l.SizeOf(t.Element())
	s := Size{element.Bytes() * 8, 1}
	for i, n := range slices.Backward(t.Shape()) {
		if i == t.Rank()-1 {
			n = powerOfTwo(n)
		}
		if ok {
			s, ok = s.Repeat(n)
		}
	}
	s.Alignment = powerOfTwo(s.Bytes())
	return s, ok && !t.IsScalable()
}

// integerEntry returns the value for the narrowest integer that is wide enough, or else
// for the widest, in the nearest layout that has any.
func (l Layout) integerEntry(width int) (value ir.Attribute) {
	for scope := l.place; scope != nil && value == nil; scope = scope.Parent() {
		best := 0
		for _, e := range entriesOf(scope.Parent()) {
			if t := stored.Type[*types.Integer](e.Key()); t != nil {
				if w := t.Width(); best < width && w > best || w >= width && w < best {
					best, value = w, e.Value()
				}
			}
		}
	}
	return value
}

func aligned(s Size, entry ir.Attribute) Size {
	if numbers, err := Numbers(entry, 1, 2); entry != nil && err == nil && numbers[0] >= 8 {
		s.Alignment = numbers[0] / 8
	}
	return s
}

// powerOfTwo returns the least that is at least n.
func powerOfTwo(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

// BigEndian reports whether a number's most significant byte comes first.
func (l Layout) BigEndian() bool {
	return l.place != nil && stored.String(lookup(l.place, attr.StringOf(l.place.Context(), "dlti.endianness"))) == "big"
}
