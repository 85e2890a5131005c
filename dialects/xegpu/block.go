package xegpu

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// directiveOptionalDynamicIndexList is a list of numbers and values in brackets, or nothing.
func directiveOptionalDynamicIndexList() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			if p.At("[") {
				var list asm.IndexList
				slots[0].Operands, _ = p.IndexList("[]", &list)
				slots[1].Attribute = attr.I64Array(p.Context(), list.Static...)
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			if static := stored.Numbers[int64](slots[1].Attribute); len(static) > 0 {
				p.IndexList("[]", asm.IndexList{Static: static}, slots[0].Values)
			}
		},
	}
}

// verifyList checks that one of op's lists has n items, or none if it is optional.
func verifyList(op *ir.Operation, name string, n int, optional bool) error {
	static, values := stored.Numbers[int64](op.Property("const_"+name)), define.Operands(op, name)
	if optional && len(static) == 0 {
		return nil
	}
	return device.VerifyList(op, name, n, static, values)
}

func verifyCreateNdTdesc(view CreateNdTdescOp) error {
	op, rank := view.Op(), len(view.ConstShape())
	t, err := descriptorOf(op, view.TensorDesc(), false)
	memref, isMemRef := view.Source().Type().(*types.MemRef)
	if isMemRef && rank == 0 {
		rank = memref.Rank()
	}
	switch {
	case err != nil:
		return err
	case isMemRef && memref.Element() != t.Element():
		return op.Errorf("expected a descriptor of %v, as the source is, found %v", memref.Element(), t)
	case t.Rank() > rank:
		return op.Errorf("expected a source with a shape of at least %d dimensions, found %d", t.Rank(), rank)
	}
	return cmp.Or(verifyMemorySpace(op, view.Source(), t), verifyList(op, "offsets", rank, true),
		verifyList(op, "shape", rank, true), verifyList(op, "strides", rank, isMemRef && rank == memref.Rank()))
}

func verifyUpdateNdOffset(op UpdateNdOffsetOp) error {
	t, err := descriptorOf(op.Op(), op.TensorDesc(), false)
	return cmp.Or(err, verifyList(op.Op(), "offsets", t.Rank(), false))
}

func verifyPrefetchNd(op PrefetchNdOp) error {
	t, err := descriptorOf(op.Op(), op.TensorDesc(), false)
	return cmp.Or(err, verifyHints(op.Op(), false), verifyList(op.Op(), "offsets", t.Rank(), true))
}

func verifyLoadNd(op LoadNdOp) error {
	t, err := descriptorOf(op.Op(), op.TensorDesc(), false)
	shape := t.Shape()
	if order := op.Transpose(); len(order) > 0 && len(order) <= len(shape) && slices.Min(order) >= 0 && slices.Max(order) < int64(len(shape)) {
		for i, dim := range order {
			shape[i] = t.Shape()[dim]
		}
	}
	if found := shapeOf(op.Value()); op.Packed() && len(shape) == 2 && len(found) > 0 {
		packing := found[len(found)-1]
		shape = []int64{shape[0] / packing, shape[1], packing}
	}
	if t.arrayLength() > 1 {
		shape = slices.Insert(shape, 0, t.arrayLength())
	}
	return cmp.Or(err, verifyHints(op.Op(), false), verifyBlock(op.Op(), t, op.Value(), shape))
}

func verifyStoreNd(op StoreNdOp) error {
	t, err := descriptorOf(op.Op(), op.TensorDesc(), false)
	if t.arrayLength() > 1 {
		return op.Op().Errorf("expected one block to store, found an array of %d", t.arrayLength())
	}
	return cmp.Or(err, verifyHints(op.Op(), true), verifyBlock(op.Op(), t, op.Value(), t.Shape()))
}

// verifyBlock checks a value that is moved to or from a block. It is the whole, of
// the given shape, or else one lane's share as a flat vector.
func verifyBlock(op *ir.Operation, t *TensorDescType, value *ir.Value, shape []int64) error {
	total, found := t.arrayLength(), shapeOf(value)
	for _, size := range t.Shape() {
		total *= size
	}
	switch share := len(found) == 1 && found[0] < total; {
	case t.Rank() > 2:
		return op.Errorf("expected a block of one or two dimensions, found %v", t)
	case share && t.Layout() != nil:
		return op.Errorf("expected no layout where the value is one lane's share, found %v", t.Layout())
	case share && total%found[0] == 0:
		return nil
	case !slices.Equal(found, shape):
		return op.Errorf("expected a vector of the shape %v, or an even share of that, found %v", shape, value.Type())
	}
	return verifyList(op, "offsets", t.Rank(), true)
}

func verifyDpas(view DpasOp) error {
	op, a, b, c := view.Op(), shapeOf(view.Lhs()), shapeOf(view.Rhs()), shapeOf(view.Result())
	if acc := view.Acc(); acc != nil && acc.Type() != view.Result().Type() {
		return op.Errorf("expected the accumulator to have the result's type, %v, found %v", view.Result().Type(), acc.Type())
	}
	if len(a) == 1 && len(b) == 1 && len(c) == 1 { // one lane's shares
		if packed := max(32/max(device.Bits(view.Rhs().Type()), 1), 1); b[0]%packed != 0 {
			return op.Errorf("expected the second operand to fill words of 32 bits, found %v", view.Rhs().Type())
		}
		return nil
	}
	if len(b) == 3 { // packed
		b = []int64{b[0] * b[2], b[1]}
	}
	if len(a) != 2 || len(b) != 2 || len(c) != 2 || a[1] != b[0] || a[0] != c[0] || b[1] != c[1] {
		return op.Errorf("expected the shapes MxK, KxN and MxN, found %v, %v and %v", a, b, c)
	}
	return nil
}
