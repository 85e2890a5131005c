package shape

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A size, a shape or a value's shape may be an error. An op that is given one must
// be able to pass that on, and so have a result of this dialect's types too.

func complete(d *define.Dialect) {
	for _, name := range []string{"add", "div", "get_extent", "mul", "num_elements", "rank"} {
		op := d.Op(name)
		op.Infer, op.Compatible, op.Verify = inferSize, bothSizes, verifyCarriesErrors
	}
	for _, name := range []string{"max", "min"} {
		op := d.Op(name)
		op.Infer, op.Compatible = inferExtreme, slices.Equal
	}
}

func isSize(t ir.Type) bool { return is.Kind[*SizeType]().Holds(t) }

func isShape(t ir.Type) bool { return is.Kind[*ShapeType]().Holds(t) }

func mayBeError(t ir.Type) bool {
	return isSize(t) || isShape(t) || is.Kind[*ValueShapeType]().Holds(t)
}

func verifyCarriesErrors(op *ir.Operation) error {
	if t := op.Result(0).Type(); slices.ContainsFunc(op.OperandTypes(), mayBeError) && !mayBeError(t) {
		return op.Errorf("expected a result that can be an error, as an operand can, found %v", t)
	}
	return nil
}

func inferSize(op *ir.Operation) ([]ir.Type, error) {
	if slices.ContainsFunc(op.OperandTypes(), mayBeError) {
		return []ir.Type{SizeTypeOf(op.Context())}, nil
	}
	return []ir.Type{types.Index(op.Context())}, nil
}

// bothSizes lets either of index and !shape.size stand for the other.
func bothSizes(_, stated []ir.Type) bool {
	return len(stated) == 1 && (isSize(stated[0]) || is.Index.Holds(stated[0]))
}

func inferExtreme(op *ir.Operation) ([]ir.Type, error) {
	if t := op.Operand(0).Type(); t == op.Operand(1).Type() {
		return []ir.Type{t}, nil
	}
	return []ir.Type{SizeTypeOf(op.Context())}, nil
}

func inferDim(op DimOp) ([]ir.Type, error) { return []ir.Type{op.Index().Type()}, nil }

func compatibleDim(inferred, stated []ir.Type) bool { return bothSizes(inferred, stated) }

func nameConstSizeResults(op ConstSizeOp, name func(*ir.Value, string)) {
	name(op.Result(), "c"+strconv.FormatInt(op.Value(), 10))
}

func inferMeet(op *ir.Operation) ([]ir.Type, error) {
	a, b := op.Operand(0).Type(), op.Operand(1).Type()
	if !mayBeError(a) {
		a, b = b, a
	}
	if !compatibleMeet([]ir.Type{a}, []ir.Type{b}) {
		return nil, op.Errorf("expected two sizes, or two shapes that can have one rank, found %v", op.OperandTypes())
	}
	return []ir.Type{a}, nil
}

func compatibleMeet(inferred, stated []ir.Type) bool {
	if t := inferred[0]; isSize(t) || is.Index.Holds(t) {
		return bothSizes(inferred, stated)
	}
	return compatibleShapeOf(inferred, stated)
}
