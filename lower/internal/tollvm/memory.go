package tollvm

import (
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

func (l *Lowering) memoryPatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, l.alloc), on(l, l.alloca), on(l, l.allocaScope), on(l, l.global), on(l, l.getGlobal),
		on(l, l.copyOp), on(l, l.atomic), on(l, l.atomicLoop),
		on(l, func(op memref.DeallocOp) bool {
			l.callRuntime("free", nil, l.inSpace(l.ptr, l.viewOf(op.Memref()).allocated))
			return l.replace()
		}),
		on(l, func(op memref.LoadOp) bool {
			return l.replace(l.load(l.resultType(), l.elementAddress(op.Memref(), op.Indices())))
		}),
		on(l, func(op memref.StoreOp) bool {
			l.store(l.r.Value(op.Value()), l.elementAddress(op.Memref(), op.Indices()))
			return l.replace()
		}),
		on(l, func(op memref.PrefetchOp) bool {
			flag := map[bool]int32{true: 1}
			address := l.address(l.viewOf(op.Memref()), l.amounts(op.Indices()), llvm.GEPNoWrapNone)
			llvm.IntrPrefetch(l.b, address, flag[op.IsWrite()], op.LocalityHint(), flag[op.IsDataCache()])
			return l.replace()
		}),
	}
}

func (l *Lowering) elementAddress(buffer *ir.Value, indices []*ir.Value) *ir.Value {
	return l.address(l.viewOf(buffer), l.amounts(indices), llvm.GEPNoWrapInbounds)
}

func (l *Lowering) load(t ir.Type, address *ir.Value) *ir.Value {
	v := llvm.Load(l.b, t, address)
	l.qualify(v.DefiningOp(), t)
	return v
}

func (l *Lowering) store(v, address *ir.Value) { l.qualify(llvm.Store(l.b, v, address).Op(), v.Type()) }

// qualify gives an access to a value of type t the hints of the op that is being lowered. A
// vector is aligned only as its elements are, unless that op says more.
func (l *Lowering) qualify(access *ir.Operation, t ir.Type) {
	if row, ok := rowType(t).(*types.Vector); ok {
		access.SetProperty("alignment", attr.I64(l.ctx, l.alignment(row.Element())))
	} else if alignment := l.op.Property("alignment"); alignment != nil {
		access.SetProperty("alignment", alignment)
	}
	if hint, ok := l.op.Property("nontemporal").(*attr.Integer); ok && hint.Bool() {
		access.SetProperty("nontemporal", attr.Unit(l.ctx))
	}
}

// alignment returns that of an access to a row of scalars by the op that is being lowered.
func (l *Lowering) alignment(scalar ir.Type) int64 {
	several := func(v *ir.Value) bool { return numRows(v.Type()) > 1 } // then it holds only for the first
	if given, ok := l.op.Property("alignment").(*attr.Integer); ok && !slices.ContainsFunc(append(l.op.Operands(), l.op.Results()...), several) {
		return min(given.Int64(), 1<<30)
	}
	return alignmentOf(scalar)
}

// layOut returns the view of a new buffer of type t, less its pointers, and how many elements it spans.
func (l *Lowering) layOut(t *types.MemRef, dynamicSizes, symbols []*ir.Value) (w view, span amount, ok bool) {
	w = view{element: l.r.Type(t.Element()), sizes: l.mixed(t.Shape(), dynamicSizes)}
	least := big.NewInt(int64(widthOf(rowType(w.element))+7) / 8)
	for _, size := range w.sizes {
		if size.value == nil {
			least.Mul(least, big.NewInt(size.n))
		}
	}
	if least.BitLen() >= l.index.Width() {
		return w, span, l.r.Decline("%v is too large for an index of %d bits", t, l.index.Width())
	}
	if memref.HasDefaultLayout(t) {
		w.strides = l.contiguous(w.sizes)
		return w, l.product(w.sizes), true
	}
	// The layout is linear, so one step along each dimension tells its stride.
	layout, at := t.LayoutMap().Result(0).Simplify(), l.amounts(symbols)
	w.offset = l.evaluate(layout, -1, at)
	span = l.add(w.offset, known(1))
	for dim, size := range w.sizes {
		stride := l.add(l.evaluate(layout, dim, at), l.mul(w.offset, known(-1)))
		forward := known(max(stride.n, 0))
		if stride.value != nil {
			forward.value = llvm.IntrSMax(l.b, stride.value, l.value(known(0)))
		}
		w.strides, span = append(w.strides, stride), l.add(span, l.mul(size, forward))
	}
	return w, span, true
}

// evaluate computes a layout where one dimension is 1, and the others are 0.
func (l *Lowering) evaluate(e *affinemap.Expr, dim int, symbols []amount) amount {
	switch kind := e.Kind(); {
	case kind == affinemap.KindAdd:
		return l.add(l.evaluate(e.LHS(), dim, symbols), l.evaluate(e.RHS(), dim, symbols))
	case kind == affinemap.KindMul:
		return l.mul(l.evaluate(e.LHS(), dim, symbols), l.evaluate(e.RHS(), dim, symbols))
	case kind == affinemap.KindConstant:
		return known(e.Value())
	case kind == affinemap.KindSymbol && e.Position() < len(symbols):
		return symbols[e.Position()]
	case kind != affinemap.KindDim:
		l.r.Fail(l.op.Errorf("the %v in its layout does not tell how much memory it needs", e))
	case e.Position() == dim:
		return known(1)
	}
	return known(0)
}

func (l *Lowering) alloc(op memref.AllocOp) bool {
	t := op.Memref().Type().(*types.MemRef)
	w, span, ok := l.layOut(t, op.DynamicSizes(), op.SymbolOperands())
	if !ok {
		return false
	}
	alignment, _ := op.Alignment()
	if row, ok := rowType(w.element).(*types.Vector); ok { // as code from MLIR expects
		alignment = max(alignment, ceilPowerOf2((lanes(row)*int64(widthOf(row))+7)/8))
	}
	spare := known(ceilPowerOf2(alignment) - 1)
	w.allocated = l.inSpace(l.pointerIn(t.MemorySpace()), l.callRuntime("malloc", l.ptr, l.value(l.add(l.bytes(w.element, span), spare))))
	if w.aligned = w.allocated; !spare.is(0) {
		gap := llvm.And(l.b, llvm.Sub(l.b, l.value(known(0)), llvm.PtrToInt(l.b, l.index, w.allocated)), l.value(spare))
		w.aligned = l.advance(w.allocated, types.I8(l.ctx), gap, llvm.GEPNoWrapNone)
	}
	return l.replaceView(w)
}

func (l *Lowering) alloca(op memref.AllocaOp) bool {
	t := op.Memref().Type().(*types.MemRef)
	w, span, ok := l.layOut(t, op.DynamicSizes(), op.SymbolOperands())
	if !ok {
		return false
	}
	slot := llvm.BuildAlloca(l.b).ArraySize(l.value(span)).ElemType(w.element).Res(l.pointerIn(t.MemorySpace()))
	if alignment, _ := op.Alignment(); alignment > 0 {
		slot = slot.Alignment(ceilPowerOf2(alignment))
	}
	w.allocated = slot.Build().Res()
	w.aligned = w.allocated
	return l.replaceView(w)
}

func (l *Lowering) global(op memref.GlobalOp) bool {
	t := op.Type()
	if l.r.Type(t) == nil || !memref.HasDefaultLayout(t) {
		return l.r.Decline("a global cannot have the type %v", t)
	}
	element := l.r.Type(t.Element())
	array, linkage, value := l.arrayOf(element, t.Shape()), llvm.LinkageExternal, op.InitialValue()
	if value != nil && symbol.VisibilityOf(op.Op()) != symbol.Public {
		linkage = llvm.LinkagePrivate
	}
	var initializer func(*ir.Block)
	_, uninitialized := value.(*attr.UnitAttr)
	switch n, _ := types.NumElements(t); {
	case value == nil:
	case uninitialized || n == 0:
		value, initializer = nil, func(*ir.Block) { llvm.Return(l.b, llvm.MlirZero(l.b, array)) }
	default:
		if value = initialValue(t, element, value); value == nil {
			return l.r.Decline("its elements are not at hand")
		}
	}
	global := llvm.BuildMlirGlobal(l.b).GlobalType(array).SymName(op.SymName()).Linkage(linkage).Initializer(initializer).
		Constant(op.Constant()).AddrSpace(int32(l.pointerIn(t.MemorySpace()).(*llvm.PtrType).AddressSpace())).Build().Op()
	global.SetProperty("value", value)
	global.SetProperty("alignment", op.Op().Property("alignment"))
	return l.replace()
}

// initialValue returns the elements of a global of type t as llvm.mlir.global takes them, or nil.
func initialValue(t *types.MemRef, element ir.Type, value ir.Attribute) ir.Attribute {
	if _, resource := value.(*attr.DenseResource); resource && element == t.Element() && t.Rank() > 0 {
		return value
	}
	dense := inline(value)
	if dense == nil {
		return nil
	}
	if _, isComplex := t.Element().(*types.Complex); isComplex && t.Rank() > 0 {
		return dense
	}
	if t.Rank() == 0 {
		return scalarAs(element, dense.At(0))
	}
	return denseAs(types.TensorOf(element, t.Shape()...), dense, 0)
}

func (l *Lowering) getGlobal(op memref.GetGlobalOp) bool {
	t := op.Result().Type().(*types.MemRef)
	w, _, ok := l.layOut(t, nil, nil)
	if !ok {
		return false
	}
	w.aligned = llvm.MlirAddressOf(l.b, l.pointerIn(t.MemorySpace()), op.Name())
	w.allocated = w.aligned
	return l.replaceView(w)
}

func (l *Lowering) copyOp(op memref.CopyOp) bool {
	source, rankedSource := op.Source().Type().(*types.MemRef)
	target, rankedTarget := op.Target().Type().(*types.MemRef)
	if !rankedSource && !rankedTarget {
		return l.copyUnranked(op)
	}
	if !rankedSource || !rankedTarget || !IsContiguous(source) || !IsContiguous(target) {
		return l.r.Decline("the elements do not lie side by side")
	}
	from, to := l.viewOf(op.Source()), l.viewOf(op.Target())
	llvm.IntrMemmove(l.b, l.start(op.Target(), to), l.start(op.Source(), from), l.value(l.bytes(from.element, l.product(from.sizes))), false)
	return l.replace()
}

// IsContiguous reports whether the elements of t lie in order, with no gaps.
func IsContiguous(t *types.MemRef) bool {
	strides, _, ok := memref.Strides(t)
	if !ok || memref.HasDefaultLayout(t) {
		return ok
	}
	next := int64(1)
	for i, stride := range slices.Backward(strides) {
		if t.Dim(i) != 1 && (stride != next || next == types.Dynamic) {
			return false
		}
		if t.Dim(i) == types.Dynamic {
			next = types.Dynamic
		} else if t.Dim(i) != 1 {
			next *= t.Dim(i)
		}
	}
	return true
}

func (l *Lowering) atomic(op memref.AtomicRMWOp) bool {
	kind, ok := map[arith.AtomicRMWKind]llvm.AtomicBinOp{
		arith.AtomicRMWAssign: llvm.AtomicBinOpXchg, arith.AtomicRMWAddi: llvm.AtomicBinOpAdd, arith.AtomicRMWAddf: llvm.AtomicBinOpFadd,
		arith.AtomicRMWAndi: llvm.AtomicBinOpAnd, arith.AtomicRMWOri: llvm.AtomicBinOpOr, arith.AtomicRMWXori: llvm.AtomicBinOpXor,
		arith.AtomicRMWMaxs: llvm.AtomicBinOpMax, arith.AtomicRMWMins: llvm.AtomicBinOpMin,
		arith.AtomicRMWMaxu: llvm.AtomicBinOpUmax, arith.AtomicRMWMinu: llvm.AtomicBinOpUmin,
		arith.AtomicRMWMaxnumf: llvm.AtomicBinOpFmax, arith.AtomicRMWMinnumf: llvm.AtomicBinOpFmin,
		arith.AtomicRMWMaximumf: llvm.AtomicBinOpFmaximum, arith.AtomicRMWMinimumf: llvm.AtomicBinOpFminimum,
	}[op.Kind()]
	if t := op.Value().Type(); !ok || IsEmulated(t) || !packs(l.r.Type(t)) {
		return l.r.Decline("LLVM has no atomic %v of %v", op.Kind(), t)
	}
	return l.replace(llvm.AtomicRMW(l.b, kind, l.elementAddress(op.Memref(), op.Indices()), l.r.Value(op.Value()), llvm.AtomicOrderingAcqRel))
}
