package vector

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func impliedReductionDest(vector *ir.Value) ir.Type { return types.ElementOf(vector.Type()) }

func verifyReduction(op ReductionOp) error {
	if t := typeOf(op.Vector()); t.Rank() > 1 {
		return op.Op().Errorf("expected a vector of at most one dimension, found %v", t)
	}
	return verifyKind(op.Op(), op.Kind(), op.Dest().Type())
}

func inferMultiReduction(op MultiReductionOp) ([]ir.Type, error) {
	return []ir.Type{op.Acc().Type()}, nil
}

func verifyMultiReduction(op MultiReductionOp) error {
	var kept []dim
	source, reduced := typeOf(op.Source()), op.ReductionDims()
	for i, d := range dimsOf(source) {
		if !slices.Contains(reduced, int64(i)) {
			kept = append(kept, d)
		}
	}
	return verifyResult(op.Op(), vectorOrScalar(source.Element(), kept))
}

func verifyScan(op ScanOp) error {
	source, initial, along := typeOf(op.Source()), typeOf(op.InitialValue()), op.ReductionDim()
	if along < 0 || along >= int64(source.Rank()) {
		return op.Op().Errorf("expected a dimension of %v to scan along, found %d", source, along)
	}
	if want := slices.Delete(source.Shape(), int(along), int(along)+1); !slices.Equal(want, initial.Shape()) {
		return op.Op().Errorf("expected an initial value of the shape %v, found %v", want, initial)
	}
	return verifyKind(op.Op(), op.Kind(), source.Element())
}

func impliedOuterProductResult(lhs, rhs *ir.Value) ir.Type { return productOf(lhs.Type(), rhs.Type()) }

// productOf returns the type of an outer product. The second factor may be a scalar.
func productOf(lhs, rhs ir.Type) ir.Type {
	rows, columns := dimsOf(lhs), dimsOf(rhs)
	return vectorOrScalar(types.ElementOf(lhs), slices.Concat(rows[:min(1, len(rows))], columns[:min(1, len(columns))]))
}

// %lhs, %rhs (, %acc)? {…}? : type, type
func parseOuterProduct(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	p.Attributes(parts)
	p.Expect(":")
	lhs := asm.TypeOf[*types.Vector](p, "a vector type")
	p.Expect(",")
	rhs := p.Type()
	if _, isVector := rhs.(*types.Vector); len(operands) < 2 || len(operands) > 3 || lhs.Rank() == 0 || isVector && len(dimsOf(rhs)) == 0 {
		p.Failf(p.OpPos(), "expected two or three operands, and vectors of one dimension")
	}
	result := productOf(lhs, rhs)
	p.ResolveEach(parts, []ir.Type{lhs, rhs, result}[:len(operands)], operands)
	parts.Results = append(parts.Results, result)
}

func printOuterProduct(p *asm.Printer, op OuterProductOp) {
	p.Print(" ", op.Op().Operands())
	if op.Acc() != nil {
		p.Attributes(op.Op())
	}
	p.Print(" : ", op.Lhs().Type(), ", ", op.Rhs().Type())
}

func verifyOuterProduct(op OuterProductOp) error {
	lhs, rhs, result := dimsOf(op.Lhs().Type()), dimsOf(op.Rhs().Type()), typeOf(op.Result())
	want := typeOf(op.Lhs()).Shape()
	if v, ok := op.Rhs().Type().(*types.Vector); ok {
		if len(rhs) != 1 || len(lhs) == 1 && lhs[0].scalable && !rhs[0].scalable {
			return op.Op().Errorf("expected a second vector of one dimension, scalable if the first is, found %v", v)
		}
		want = append(want, v.Dim(0))
	}
	if len(lhs) != 1 || !slices.Equal(result.Shape(), want) {
		return op.Op().Errorf("expected a first vector of one dimension and a result of the shape %v, found %v and %v", want, op.Lhs().Type(), result)
	}
	if acc := op.Acc(); acc != nil && acc.Type() != ir.Type(result) {
		return op.Op().Errorf("expected an accumulator of type %v, found %v", result, acc.Type())
	}
	return verifyKind(op.Op(), op.Kind(), result.Element())
}
