package wasm

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
	"github.com/gomlir/gomlir/types"
)

// A shape says how the values of a type are held: as parts, each of which is a Value of package
// ssa, and in memory.
type shape struct {
	t           ir.Type
	size, align int64 // in memory, with padding
	parts       int64

	// Of a number or a pointer. It is held in one part, with zeros above its bits, or else
	// in an I64 for each 64 of them.
	width            int
	isFloat, pointer bool
	holder           ssa.Type

	// Of a vector or an array. A vector is held in parts of 128 bits if chunked is set, and
	// then holder is their type.
	element         *shape
	count           int64
	vector, chunked bool

	members []member // of a struct
}

type member struct {
	*shape
	offset, firstPart int64
}

const (
	// maxSize is more than any memory has, and keeps the arithmetic of sizes from overflowing.
	maxSize = 1 << 40
	// maxParts is how many parts a value may have that is not in memory.
	maxParts = 1 << 20
)

func (s *shape) isNumber() bool { return s.width > 0 }
func (s *shape) isWide() bool   { return s.width > 64 }
func (s *shape) isHalf() bool   { return s.isFloat && s.width == 16 }

// isPacked reports whether s is a vector whose lanes do not lie in memory as those of an array do.
func (s *shape) isPacked() bool {
	return s.vector && !s.element.pointer && int64(s.element.width) != 8*s.element.size
}

// scalar returns the shape of a vector's lanes, or else s.
func (s *shape) scalar() *shape {
	if s.vector {
		return s.element
	}
	return s
}

// member returns the i'th member of a struct, or element of an array or a vector that is not chunked.
func (s *shape) member(i int64) member {
	if s.element == nil {
		return s.members[i]
	}
	return member{s.element, i * s.element.size, i * s.element.parts}
}

func (c *compiler) shapeOf(t ir.Type) *shape {
	s, known := c.shapes[t]
	if known && s == nil {
		c.refuse("%v holds itself", t)
	}
	if !known {
		c.shapes[t] = nil
		s = c.newShape(t)
		s.t, s.size, s.parts = t, min(s.size, maxSize), min(s.parts, maxSize)
		c.shapes[t] = s
	}
	return s
}

func (c *compiler) newShape(t ir.Type) *shape {
	switch t := t.(type) {
	case *types.Integer:
		if t.Width() > 0 {
			return numberShape(t.Width())
		}
	case *types.Float:
		s := numberShape(t.Width())
		if s.isFloat = llvm.IsCompatibleFloatingPointType(t); s.width == 32 || s.width == 64 {
			s.holder = s.holder.Float()
		}
		return s
	case *llvm.PtrType:
		return &shape{size: 8, align: 8, parts: 1, width: 32, pointer: true}
	case *llvm.VoidType:
		return &shape{align: 1}
	case *types.Vector: // vscale is 1
		count, _ := types.NumElements(t)
		return vectorShape(c.shapeOf(t.Element()), min(count, maxSize))
	case *llvm.ArrayType:
		element, count := c.shapeOf(t.Element()), int64(min(t.NumElements(), maxSize))
		return &shape{element: element, count: count, size: product(count, element.size), align: element.align, parts: product(count, element.parts)}
	case *llvm.StructType:
		s := &shape{align: 1, count: int64(len(t.Members()))}
		for _, field := range t.Members() {
			m := c.shapeOf(field)
			if !t.IsPacked() {
				s.size, s.align = roundUp(s.size, m.align), max(s.align, m.align)
			}
			s.members = append(s.members, member{m, s.size, s.parts})
			s.size, s.parts = min(s.size+m.size, maxSize), min(s.parts+m.parts, maxSize)
		}
		s.size = roundUp(s.size, s.align)
		return s
	}
	c.refuse("WebAssembly has nothing to hold a value of type %v", t)
	return nil
}

func numberShape(width int) *shape {
	s := &shape{width: width, parts: int64(width+63) / 64, size: powerOfTwo(int64(width+7) / 8), holder: ssa.I64}
	if width <= 32 {
		s.holder = ssa.I32
	} else if width > 128 {
		s.size = roundUp(int64(width+7)/8, 16)
	}
	s.align = min(s.size, 16)
	return s
}

func vectorShape(element *shape, count int64) *shape {
	s := &shape{vector: true, element: element, count: count, size: product(count, element.size), parts: product(count, element.parts)}
	if s.isPacked() {
		s.size = (product(count, int64(element.width)) + 7) / 8
	} else if !element.pointer && !element.isWide() && s.size%16 == 0 {
		s.chunked, s.parts, s.holder = true, s.size/16, ssa.I8x16+ssa.Type(bits.TrailingZeros64(uint64(element.size)))
		if element.isFloat && !element.isHalf() {
			s.holder = s.holder.Float()
		}
	}
	s.size = powerOfTwo(s.size)
	s.align = s.size
	return s
}

func product(a, b int64) int64 {
	if b > 0 && a > maxSize/b {
		return maxSize
	}
	return a * b
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func powerOfTwo(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

// leaves calls visit for each number and vector within s, in order.
func (c *compiler) leaves(s *shape, visit func(leaf member)) {
	if s.parts > maxParts {
		c.refuse("a value of type %v is too large to be held outside memory", s.t)
	}
	var walk func(m member)
	walk = func(m member) {
		if m.isNumber() || m.vector {
			visit(m)
			return
		}
		for i := int64(0); i < m.count && m.parts > 0; i++ {
			inner := m.member(i)
			walk(member{inner.shape, m.offset + inner.offset, m.firstPart + inner.firstPart})
		}
	}
	walk(member{shape: s})
}

// holders returns the types of the parts of some values. If flat is set, a vector is held lane by lane.
func (c *compiler) holders(flat bool, list ...ir.Type) (holders []ssa.Type) {
	for _, t := range list {
		c.leaves(c.shapeOf(t), func(leaf member) {
			holder, n := leaf.holder, leaf.parts
			if leaf.vector && (flat || !leaf.chunked) {
				holder, n = leaf.element.holder, leaf.count*leaf.element.parts
			}
			holders = append(holders, slices.Repeat([]ssa.Type{holder}, int(n))...)
		})
	}
	return holders
}
