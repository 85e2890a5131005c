package tollvm

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A view is a descriptor taken apart.
type view struct {
	element            ir.Type // converted
	allocated, aligned *ir.Value
	offset             amount
	sizes, strides     []amount
}

// viewOf takes apart a memref that is not yet converted. Of an unranked one it gives only the pointers.
func (l *Lowering) viewOf(v *ir.Value) view {
	element := l.r.Type(types.ElementOf(v.Type()))
	t, ranked := v.Type().(*types.MemRef)
	if !ranked {
		u := l.unrankedOf(v)
		return view{element: element, allocated: u.load(allocatedField), aligned: u.load(alignedField)}
	}
	descriptor := l.r.Value(v)
	field := func(static int64, position ...int64) amount {
		if static != types.Dynamic {
			return known(static)
		}
		return amountOf(l.member(descriptor, position...))
	}
	strides, offset, _ := memref.Strides(t)
	w := view{
		element: element, allocated: l.member(descriptor, allocatedField), aligned: l.member(descriptor, alignedField),
		offset: field(offset, offsetField), sizes: make([]amount, t.Rank()), strides: make([]amount, t.Rank()),
	}
	for i, stride := range strides {
		w.sizes[i], w.strides[i] = field(t.Dim(i), sizesField, int64(i)), field(stride, stridesField, int64(i))
	}
	return w
}

// The fields of a descriptor.
const (
	allocatedField = iota
	alignedField
	offsetField
	sizesField
	stridesField
)

// descriptor puts w together as a memref of type t, whose static parts prevail.
func (l *Lowering) descriptor(t *types.MemRef, w view) *ir.Value {
	strides, offset, _ := memref.Strides(t)
	parts, amounts := []*ir.Value{w.allocated, w.aligned}, slices.Concat([]amount{w.offset}, w.sizes, w.strides)
	for i, static := range slices.Concat([]int64{offset}, t.Shape(), strides) {
		if static != types.Dynamic {
			amounts[i] = known(static)
		}
		parts = append(parts, l.value(amounts[i]))
	}
	return l.repack(t, parts)
}

// replaceView replaces an op whose result is a ranked memref, and returns true.
func (l *Lowering) replaceView(w view) bool {
	return l.replace(l.descriptor(l.op.Result(0).Type().(*types.MemRef), w))
}

// contiguous returns the strides of an array with no gaps.
func (l *Lowering) contiguous(sizes []amount) []amount {
	strides := slices.Repeat([]amount{known(1)}, len(sizes))
	for i := len(sizes) - 2; i >= 0; i-- {
		strides[i] = l.mul(strides[i+1], sizes[i+1])
	}
	return strides
}

// offsetOf returns how many elements from w's aligned pointer the one with the indices lies.
func (l *Lowering) offsetOf(w view, indices []amount) amount {
	offset := w.offset
	for i, index := range indices {
		offset = l.add(offset, l.mul(index, w.strides[i]))
	}
	return offset
}

func (l *Lowering) address(w view, indices []amount, flags llvm.GEPNoWrapFlags) *ir.Value {
	offset := l.offsetOf(w, indices)
	if offset.is(0) {
		return w.aligned
	}
	return l.advance(w.aligned, w.element, l.value(offset), flags)
}

// dynamicIndex marks an index of llvm.getelementptr that is an operand.
const dynamicIndex = math.MinInt32

// advance returns the address n elements after base, or a row of them if n is a row.
func (l *Lowering) advance(base *ir.Value, element ir.Type, n *ir.Value, flags llvm.GEPNoWrapFlags) *ir.Value {
	return llvm.BuildGetElementPtr(l.b).Base(base).DynamicIndices(n).RawConstantIndices([]int32{dynamicIndex}).ElemType(element).
		Res(types.WithElement(n.Type(), base.Type())).NoWrapFlags(flags).Build().Res()
}

// bytes returns the size of an array of n elements. Where that depends on the target, LLVM
// works it out from an address.
func (l *Lowering) bytes(element ir.Type, n amount) amount {
	if width, scalar := types.Width(element); scalar && width <= 64 {
		return l.mul(n, known(ceilPowerOf2(int64(width+7)/8)))
	}
	return amount{value: llvm.PtrToInt(l.b, l.index, l.advance(llvm.MlirZero(l.b, l.ptr), element, l.value(n), llvm.GEPNoWrapNone))}
}

// inSpace returns a pointer as one of type t.
func (l *Lowering) inSpace(t ir.Type, pointer *ir.Value) *ir.Value {
	if pointer.Type() == t {
		return pointer
	}
	return llvm.AddrSpaceCast(l.b, t, pointer)
}
