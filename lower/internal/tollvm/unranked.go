package tollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An unranked memref is a rank and the address of a descriptor, which lies on the stack but
// while a function returns it.
type unranked struct {
	l             *Lowering
	rank, address *ir.Value
	pointer       ir.Type // of its elements
}

func (l *Lowering) unrankedOf(v *ir.Value) unranked {
	return l.openUnranked(v.Type().(*types.UnrankedMemRef), l.r.Value(v))
}

func (l *Lowering) openUnranked(t *types.UnrankedMemRef, converted *ir.Value) unranked {
	parts := l.members(converted, 2)
	return unranked{l, parts[0], parts[1], l.pointerIn(t.MemorySpace())}
}

// newUnranked returns one whose descriptor is on the stack, and not yet filled.
func (l *Lowering) newUnranked(t *types.UnrankedMemRef, rank *ir.Value) unranked {
	u := unranked{l: l, rank: rank, pointer: l.pointerIn(t.MemorySpace())}
	u.address = llvm.BuildAlloca(l.b).ArraySize(u.bytes()).ElemType(types.I8(l.ctx)).Alignment(16).Build().Res()
	return u
}

func (u unranked) value() *ir.Value {
	return u.l.aggregate(llvm.StructTypeOf(u.l.ctx, u.l.index, u.l.ptr), u.rank, u.address)
}

// field returns the address of one of the first fields of the descriptor.
func (u unranked) field(i int32) *ir.Value {
	l := u.l
	return llvm.GetElementPtr(l.b, u.address, nil, []int32{0, i}, llvm.StructTypeOf(l.ctx, u.pointer, u.pointer, l.index, l.index))
}

func (u unranked) load(field int32) *ir.Value {
	if field == offsetField {
		return llvm.Load(u.l.b, u.l.index, u.field(field))
	}
	return llvm.Load(u.l.b, u.pointer, u.field(field))
}

// size returns the address of the i'th size.
func (u unranked) size(i *ir.Value) *ir.Value {
	return u.l.advance(u.field(sizesField), u.l.index, i, llvm.GEPNoWrapNone)
}

// stride returns the address of the i'th stride.
func (u unranked) stride(i *ir.Value) *ir.Value { return u.size(llvm.Add(u.l.b, u.rank, i)) }

// bytes returns the size of the descriptor.
func (u unranked) bytes() *ir.Value {
	u.address = llvm.MlirZero(u.l.b, u.l.ptr)
	return llvm.PtrToInt(u.l.b, u.l.index, u.stride(u.rank))
}

func (l *Lowering) descriptorToHeap(t *types.UnrankedMemRef, converted *ir.Value) *ir.Value {
	u := l.openUnranked(t, converted)
	bytes, from := u.bytes(), u.address
	u.address = l.callRuntime("malloc", l.ptr, bytes)
	llvm.IntrMemcpy(l.b, u.address, from, bytes, false)
	return u.value()
}

func (l *Lowering) descriptorToStack(t *types.UnrankedMemRef, converted *ir.Value) *ir.Value {
	from := l.openUnranked(t, converted)
	to := l.newUnranked(t, from.rank)
	llvm.IntrMemcpy(l.b, to.address, from.address, from.bytes(), false)
	l.callRuntime("free", nil, from.address)
	return to.value()
}

// count runs body for each number below n, and returns what the last run gave.
func (l *Lowering) count(n *ir.Value, initial []*ir.Value, body func(i *ir.Value, carried []*ir.Value) []*ir.Value) []*ir.Value {
	return scf.LoopWith(l.b, l.value(known(0)), n, l.value(known(1)), initial, body)
}

// inward is like count for the dimensions of u, from the last to the first.
func (u unranked) inward(initial []*ir.Value, body func(dim *ir.Value, carried []*ir.Value) []*ir.Value) []*ir.Value {
	l := u.l
	last := llvm.Sub(l.b, u.rank, l.value(known(1)))
	return l.count(u.rank, initial, func(i *ir.Value, carried []*ir.Value) []*ir.Value { return body(llvm.Sub(l.b, last, i), carried) })
}

func (l *Lowering) reshapeToUnranked(op memref.ReshapeOp, t *types.UnrankedMemRef) bool {
	source, shape := l.viewOf(op.Source()), l.viewOf(op.Shape())
	u := l.newUnranked(t, l.value(shape.sizes[0]))
	llvm.Store(l.b, source.allocated, u.field(allocatedField))
	llvm.Store(l.b, l.start(op.Source(), source), u.field(alignedField))
	llvm.Store(l.b, l.value(known(0)), u.field(offsetField))
	u.inward([]*ir.Value{l.value(known(1))}, func(dim *ir.Value, stride []*ir.Value) []*ir.Value {
		size := l.sizeIn(shape, amount{value: dim})
		llvm.Store(l.b, size, u.size(dim))
		llvm.Store(l.b, stride[0], u.stride(dim))
		return []*ir.Value{llvm.Mul(l.b, stride[0], size)}
	})
	return l.replace(u.value())
}

// start returns the address of the first element of a memref whose view is w.
func (l *Lowering) start(v *ir.Value, w view) *ir.Value {
	if _, ok := v.Type().(*types.UnrankedMemRef); ok {
		w.offset = amount{value: l.unrankedOf(v).load(offsetField)}
	}
	return l.address(w, nil, llvm.GEPNoWrapNone)
}

func (l *Lowering) castUnrankedSpace(source *ir.Value, t *types.UnrankedMemRef) bool {
	from := l.unrankedOf(source)
	to := l.newUnranked(t, from.rank)
	for _, field := range [...]int32{allocatedField, alignedField} {
		llvm.Store(l.b, l.inSpace(to.pointer, from.load(field)), to.field(field))
	}
	numbers := l.add(l.mul(amountOf(from.rank), known(2)), known(1))
	llvm.IntrMemcpy(l.b, to.field(offsetField), from.field(offsetField), l.value(l.bytes(l.index, numbers)), false)
	return l.replace(to.value())
}

// copyUnranked finds the place of each element from its number.
func (l *Lowering) copyUnranked(op memref.CopyOp) bool {
	from, to := l.unrankedOf(op.Source()), l.unrankedOf(op.Target())
	element := l.r.Type(types.ElementOf(op.Source().Type()))
	read := func(address *ir.Value) *ir.Value { return llvm.Load(l.b, l.index, address) }
	total := from.inward([]*ir.Value{l.value(known(1))}, func(dim *ir.Value, product []*ir.Value) []*ir.Value {
		return []*ir.Value{llvm.Mul(l.b, product[0], read(from.size(dim)))}
	})
	l.count(total[0], nil, func(n *ir.Value, _ []*ir.Value) []*ir.Value {
		at := from.inward([]*ir.Value{n, from.load(offsetField), to.load(offsetField)}, func(dim *ir.Value, x []*ir.Value) []*ir.Value {
			size := read(from.size(dim))
			i := llvm.URem(l.b, x[0], size)
			return []*ir.Value{
				llvm.UDiv(l.b, x[0], size),
				llvm.Add(l.b, x[1], llvm.Mul(l.b, i, read(from.stride(dim)))),
				llvm.Add(l.b, x[2], llvm.Mul(l.b, i, read(to.stride(dim)))),
			}
		})
		v := l.load(element, l.advance(from.load(alignedField), element, at[1], llvm.GEPNoWrapInbounds))
		l.store(v, l.advance(to.load(alignedField), element, at[2], llvm.GEPNoWrapInbounds))
		return nil
	})
	return l.replace()
}
