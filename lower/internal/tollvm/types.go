package tollvm

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Types returns the rules for what types become in llvm.
func (l *Lowering) Types() []convert.TypeRule {
	return []convert.TypeRule{convert.Type(l.lowerType)}
}

func (l *Lowering) lowerType(c *convert.Types, t ir.Type) ir.Type {
	switch t := t.(type) {
	case *types.IndexType:
		return l.index
	case *types.Integer:
		if t.Width() == 0 {
			return nil
		}
		return l.integer(t.Width())
	case *types.Float:
		if !llvm.IsCompatibleFloatingPointType(t) {
			return l.integer(t.Width()) // LLVM can only move it about
		}
	case *types.Complex:
		if part := c.One(t.Element()); part != nil {
			return llvm.StructTypeOf(l.ctx, part, part)
		}
	case *types.Function:
		return l.ptr
	case *types.Vector:
		return l.lowerVector(c, t)
	case *types.MemRef:
		return l.lowerMemRef(c, t)
	case *types.UnrankedMemRef:
		if l.pointerIn(t.MemorySpace()) != nil && c.One(t.Element()) != nil {
			return llvm.StructTypeOf(l.ctx, l.index, l.ptr)
		}
	}
	if llvm.IsCompatibleType(t) {
		return t
	}
	return nil
}

// mostElements bounds a vector, which is lowered to an op for each row or even each element.
const mostElements = 1 << 20

// HasRows reports whether t can be taken a row at a time.
func HasRows(t *types.Vector) bool {
	n, counted := types.NumElements(t)
	return counted && n <= mostElements && (!t.IsScalable() || !slices.Contains(t.ScalableDims()[:t.Rank()-1], true))
}

func (l *Lowering) lowerVector(c *convert.Types, t *types.Vector) ir.Type {
	element, outer := c.One(t.Element()), outerShape(t)
	if element == nil || !HasRows(t) {
		return nil
	}
	var lowered ir.Type = types.VectorOf(element, lanes(t))
	if t.IsScalable() {
		lowered = types.ScalableVectorOf(element, []int64{lanes(t)}, []bool{true})
	}
	return l.arrayOf(lowered, outer)
}

func (l *Lowering) lowerMemRef(c *convert.Types, t *types.MemRef) ir.Type {
	pointer := l.pointerIn(t.MemorySpace())
	strides, offset, strided := memref.Strides(t)
	if pointer == nil || !strided || c.One(t.Element()) == nil ||
		slices.ContainsFunc(slices.Concat(t.Shape(), strides, []int64{offset}), func(n int64) bool { return n != types.Dynamic && !l.fits(n) }) {
		return nil
	}
	if t.Rank() == 0 {
		return llvm.StructTypeOf(l.ctx, pointer, pointer, l.index)
	}
	list := l.arrayOf(l.index, []int64{int64(t.Rank())})
	return llvm.StructTypeOf(l.ctx, pointer, pointer, l.index, list, list)
}

// fits reports whether an index of the target can hold n.
func (l *Lowering) fits(n int64) bool { return l.wrap(n) == n }

// wrap returns n as an index of the target holds it.
func (l *Lowering) wrap(n int64) int64 {
	spare := max(64-l.index.Width(), 0)
	return n << spare >> spare
}

// pointerIn returns the type of pointers into a memref's memory space, or nil.
func (l *Lowering) pointerIn(space ir.Attribute) ir.Type {
	switch space := space.(type) {
	case nil:
		return l.ptr
	case *llvm.AddressSpaceAttr:
		return llvm.PtrTypeOf(l.ctx, space.AddressSpace())
	case *attr.Integer:
		if n := space.Int64(); space.IsInt64() && n >= 0 && n <= math.MaxUint32 {
			return llvm.PtrTypeOf(l.ctx, uint32(n))
		}
	}
	return nil
}

func (l *Lowering) integer(width int) ir.Type { return types.IntegerOf(l.ctx, width, types.Signless) }

// arrayOf returns nested arrays of the shape, which for no dimensions is the element.
func (l *Lowering) arrayOf(element ir.Type, shape []int64) ir.Type {
	for _, n := range slices.Backward(shape) {
		element = llvm.ArrayTypeOf(l.ctx, element, uint64(n))
	}
	return element
}

// outerShape returns all the dimensions of t but the last.
func outerShape(t *types.Vector) []int64 { return t.Shape()[:max(t.Rank()-1, 0)] }

// lanes returns how many elements a row of t has.
func lanes(t *types.Vector) int64 {
	if t.Rank() == 0 {
		return 1
	}
	return t.Dim(t.Rank() - 1)
}

// rowType returns what nested arrays hold, and any other type itself.
func rowType(t ir.Type) ir.Type {
	for {
		array, ok := t.(*llvm.ArrayType)
		if !ok {
			return t
		}
		t = array.Element()
	}
}

// widthOf returns the bits in a scalar, or in each element of a row. It is 0 for a pointer.
func widthOf(t ir.Type) int {
	width, _ := types.Width(types.ElementOf(t))
	return width
}

// packs reports whether a row of such scalars lies in memory as an array of them does.
func packs(scalar ir.Type) bool {
	width := widthOf(scalar)
	return width == 0 || width >= 8 && bits.OnesCount(uint(width)) == 1
}

// alignmentOf returns an alignment that any array of such scalars has, on any target.
func alignmentOf(scalar ir.Type) int64 {
	return min(ceilPowerOf2(int64(widthOf(scalar)+7)/8), 4)
}

func ceilPowerOf2(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

// IsEmulated reports whether t, or its element, is a float that LLVM has no arithmetic for.
func IsEmulated(t ir.Type) bool {
	f, ok := types.ElementOf(t).(*types.Float)
	return ok && !llvm.IsCompatibleFloatingPointType(f)
}
