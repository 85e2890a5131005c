package stablehlo

import (
	"cmp"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func sliceOps() []define.Op {
	starts, vector := variadic("start_indices", integers.ranked(0), 0), (integers | indices).ranked(1)
	return []define.Op{{
		Name:       "slice",
		Operands:   operand(general),
		Properties: properties{listProperty("start_indices"), listProperty("limit_indices"), listProperty("strides")},
		Results:    result(general),
		Traits:     traits{define.SameOperandsAndResultElementType},
		Infer:      inferSlice,
		Format:     "$operand custom<Ranges>($start_indices, $limit_indices, $strides)" + signature,
	}, {
		Name:       "dynamic_slice",
		Operands:   values{value("operand", general.tensor()), starts},
		Properties: properties{listProperty("slice_sizes")},
		Results:    result(general),
		Traits:     traits{define.SameElements("operand", "result")},
		Infer:      inferDynamicSlice,
		Format:     "$operand `,` custom<ThenComma>($start_indices) `sizes` `=` $slice_sizes" + signature,
	}, {
		Name:     "dynamic_update_slice",
		Operands: values{value("operand", general.tensor()), value("update", general.tensor()), starts},
		Results:  result(general),
		Traits:   traits{define.SameElements("operand", "update", "result")},
		Infer:    inferDynamicUpdateSlice,
		Format:   "operands" + signature,
	}, {
		Name: "real_dynamic_slice",
		Operands: values{
			value("operand", general.tensor()), value("start_indices", vector), value("limit_indices", vector), value("strides", vector),
		},
		Results:    result(general),
		Traits:     traits{define.SameElements("operand", "result"), define.Same("start_indices", "limit_indices", "strides")},
		Infer:      inferRealDynamicSlice,
		Compatible: anyTypes,
		Format:     "operands" + signature,
	}}
}

func sliceOf(op *ir.Operation, starts, limits, strides []int64) ([]ir.Type, error) {
	t := tensorAt(op, 0)
	err := first(op, checkLength("start_indices", len(starts), t.Rank()),
		checkLength("limit_indices", len(limits), t.Rank()), checkLength("strides", len(strides), t.Rank()))
	if err != nil {
		return nil, err
	}
	dims := dimsOf(t)
	for i, d := range dims {
		switch start, limit, stride := starts[i], limits[i], strides[i]; {
		case start < 0 || start > limit || d.exceededBy(limit):
			return nil, op.Errorf("expected a range within dimension %d of %v, found %d:%d", i, t, start, limit)
		case stride <= 0:
			return nil, op.Errorf("expected a positive stride in dimension %d, found %d", i, stride)
		default:
			dims[i] = sized((limit-start)/stride + min((limit-start)%stride, 1))
		}
	}
	return only(withDims(t, dims))
}

func inferSlice(op *ir.Operation) ([]ir.Type, error) {
	return sliceOf(op, list(op, "start_indices"), list(op, "limit_indices"), list(op, "strides"))
}

func inferRealDynamicSlice(op *ir.Operation) ([]ir.Type, error) {
	t := tensorAt(op, 0)
	if err := first(op, checkLength("start_indices", int(tensorAt(op, 1).Dim(0)), t.Rank())); err != nil {
		return nil, err
	}
	starts, _ := constantAt(op, 1)
	limits, _ := constantAt(op, 2)
	strides, _ := constantAt(op, 3)
	if known, err := sliceOf(op, starts, limits, strides); err == nil {
		return known, nil
	}
	return only(tensorOf(t.Element(), dynamicDims(t.Rank())))
}

// verifyWindowAt checks that a slice of the sizes fits into the first operand, and
// that the operands from the given one on say where.
func verifyWindowAt(op *ir.Operation, what string, sizes []int64, from int) error {
	t, starts := tensorAt(op, 0), op.OperandTypes()[from:]
	if err := first(op, checkLength("start_indices", len(starts), t.Rank())); err != nil {
		return err
	}
	return cmp.Or(verifyElements(op, starts...), verifyFits(op, what, sizes))
}

// verifyFits checks that a slice of the sizes fits into the first operand.
func verifyFits(op *ir.Operation, what string, sizes []int64) error {
	t := tensorAt(op, 0)
	if err := first(op, checkLength(what, len(sizes), t.Rank())); err != nil {
		return err
	}
	for i, size := range sizes {
		if sized(t.Dim(i)).exceededBy(size) {
			return op.Errorf("expected %s to fit into %v, found %d in dimension %d", what, t, size, i)
		}
	}
	return nil
}

func inferDynamicSlice(op *ir.Operation) ([]ir.Type, error) {
	sizes := list(op, "slice_sizes")
	if err := cmp.Or(verifySizes(op, "slice_sizes", sizes), verifyWindowAt(op, "slice_sizes", sizes, 1)); err != nil {
		return nil, err
	}
	return only(types.TensorOf(tensorAt(op, 0).Element(), sizes...))
}

func inferDynamicUpdateSlice(op *ir.Operation) ([]ir.Type, error) {
	return []ir.Type{tensorAt(op, 0)}, verifyWindowAt(op, "the shape of update", tensorAt(op, 1).Shape(), 2)
}

// parseRanges reads [start:limit:stride, …], in which a stride of 1 may be left out.
func parseRanges(p *asm.Parser, slots []*define.Slot) {
	var starts, limits, strides []int64
	p.List("[]", func() {
		starts = append(starts, p.Int())
		p.Expect(":")
		limits, strides = append(limits, p.Int()), append(strides, 1)
		if p.Accept(":") {
			strides[len(strides)-1] = p.Int()
		}
	})
	for i, numbers := range [][]int64{starts, limits, strides} {
		slots[i].Attribute = attr.I64Array(p.Context(), numbers...)
	}
}

func printRanges(p *asm.Printer, op *ir.Operation, _ []*define.Slot) {
	limits, strides := list(op, "limit_indices"), list(op, "strides")
	p.Print("[")
	for i, start := range list(op, "start_indices") {
		p.Comma(i)
		if p.Print(start, ":", limits[i]); strides[i] != 1 {
			p.Print(":", strides[i])
		}
	}
	p.Print("]")
}

// parseThenComma reads operands that each have a comma after them. With none, jaxlib
// writes a comma all the same, though it does not read one.
func parseThenComma(p *asm.Parser, slots []*define.Slot) {
	if p.Accept(",") {
		return
	}
	for p.AtOperand() {
		slots[0].Operands = append(slots[0].Operands, p.Operand())
		p.Expect(",")
	}
}

func printThenComma(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
	if len(slots[0].Values) > 0 {
		p.Print(slots[0].Values, ",")
	}
}
