package define

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// These traits are rules on all the operands, or all the operands and results,
// of which there must be at least one each. Shapes count as the same where they
// could be at run time, as 4x? and ?x8 could.
var (
	// SameOperandsAndResultType also lets formats and [Create] leave out all types but one.
	SameOperandsAndResultType = Trait{Name: "SameOperandsAndResultType", local: true, Verify: verifySameType, attach: func(d *opDef) error {
		d.deriveAmong(false, append(d.operands.all(), d.results.all()...))
		return nil
	}}
	// SameTypeOperands also lets formats leave out the types of all operands but one.
	SameTypeOperands = Trait{Name: "SameTypeOperands", local: true, Verify: verifySameOperands, attach: func(d *opDef) error {
		d.deriveAmong(false, d.operands.all())
		return nil
	}}
	SameOperandsAndResultShape = Trait{Name: "SameOperandsAndResultShape", local: true, Verify: func(op *ir.Operation) error {
		return verifyUniform(op, true, "shape", sameShape)
	}}
	SameOperandsShape = Trait{Name: "SameOperandsShape", local: true, Verify: func(op *ir.Operation) error {
		return verifyUniform(op, false, "shape", sameShape)
	}}
	SameOperandsAndResultElementType = Trait{Name: "SameOperandsAndResultElementType", local: true, Verify: func(op *ir.Operation) error {
		return verifyUniform(op, true, "element type", sameElements)
	}}
	SameOperandsElementType = Trait{Name: "SameOperandsElementType", local: true, Verify: func(op *ir.Operation) error {
		return verifyUniform(op, false, "element type", sameElements)
	}}
	// SameOperandsAndResultRank concerns only the types that have a rank.
	SameOperandsAndResultRank = Trait{Name: "SameOperandsAndResultRank", local: true, Verify: func(op *ir.Operation) error {
		return verifyUniform(op, op.NumResults() > 0, "rank", func(all []ir.Type) bool {
			return allAgree(slices.DeleteFunc(all, func(t ir.Type) bool { return rankOf(t) < 0 }), rankOf)
		})
	}}
)

func (f *valueFields) all() []field {
	list := make([]field, len(f.fields))
	for i := range list {
		list[i] = field{f.kind, i}
	}
	return list
}

// hasOneType reports whether op has operands, and they and, if asked, its results
// have the very same type. That is nearly always so, and satisfies all these rules.
func hasOneType(op *ir.Operation, withResults bool) bool {
	if op.NumOperands() == 0 || withResults && op.NumResults() == 0 {
		return false
	}
	t := op.Operand(0).Type()
	for i := 1; i < op.NumOperands(); i++ {
		if op.Operand(i).Type() != t {
			return false
		}
	}
	for i := 0; withResults && i < op.NumResults(); i++ {
		if op.Result(i).Type() != t {
			return false
		}
	}
	return true
}

func verifyUniform(op *ir.Operation, withResults bool, what string, agree func([]ir.Type) bool) error {
	if hasOneType(op, withResults) {
		return nil
	}
	all, subject := op.OperandTypes(), "operands"
	if withResults {
		all, subject = append(all, op.ResultTypes()...), "operands and results"
	}
	switch {
	case op.NumOperands() == 0:
		return op.Errorf("expected at least one operand, found none")
	case withResults && op.NumResults() == 0:
		return op.Errorf("expected at least one result, found none")
	case !agree(slices.Clone(all)) && (what == "type" || !anyUnparsed(all)):
		return op.Errorf("expected all %s to have the same %s, found %v", subject, what, all)
	}
	return nil
}

func allAgree[K comparable](all []ir.Type, key func(ir.Type) K) bool {
	for i := 1; i < len(all); i++ {
		if key(all[i]) != key(all[0]) {
			return false
		}
	}
	return true
}

func itself(t ir.Type) ir.Type { return t }

func sameElements(all []ir.Type) bool { return allAgree(all, types.ElementOf) }

func sameShape(all []ir.Type) bool {
	scalable := func(t ir.Type) bool { v, ok := t.(*types.Vector); return ok && v.IsScalable() }
	return types.CompatibleShapes(all...) && allAgree(all, scalable)
}

// rankOf returns the rank of t, or -1 if it has none.
func rankOf(t ir.Type) int {
	if s, ok := t.(types.Shaped); ok {
		return s.Rank()
	}
	return -1
}

func verifySameOperands(op *ir.Operation) error {
	if op.NumOperands() == 0 {
		return nil
	}
	return verifyUniform(op, false, "type", func(all []ir.Type) bool { return allAgree(all, itself) })
}

func verifySameType(op *ir.Operation) error {
	if op.NumOperands() > 0 && op.NumResults() > 0 && op.Result(0).Type() != op.Operand(0).Type() {
		if d := declared(op.Definition()); d != nil && d.inference != nil && d.Operands[0].Arity == Single {
			return op.Errorf("expected the same type as the first operand, %v, for the result, found %v", op.Operand(0).Type(), op.Result(0).Type())
		}
	}
	return verifyUniform(op, true, "type", func(all []ir.Type) bool {
		result := all[op.NumOperands()]
		ranked, _ := result.(*types.Tensor)
		return sameElements(all) && !slices.ContainsFunc(all, func(t ir.Type) bool {
			other, ok := t.(*types.Tensor)
			return !types.CompatibleShapes(t, result) ||
				ranked != nil && ranked.Encoding() != nil && (!ok || other.Encoding() != ranked.Encoding())
		})
	})
}

// Elementwise is the rule that an op on vectors or tensors works on each element
// alike: if any operand is one, all results are, of one kind and shape.
var Elementwise = Trait{Name: "Elementwise", local: true, Verify: func(op *ir.Operation) error {
	if hasOneType(op, true) {
		return nil
	}
	var mapped []ir.Type
	for i := range op.NumOperands() {
		if t := op.Operand(i).Type(); isMappable(t) {
			mapped = append(mapped, t)
		}
	}
	operands := len(mapped)
	for i := range op.NumResults() {
		if t := op.Result(i).Type(); isMappable(t) {
			mapped = append(mapped, t)
		}
	}
	isVector := func(t ir.Type) bool { _, ok := t.(*types.Vector); return ok }
	isRanked := func(t ir.Type) bool { return rankOf(t) >= 0 }
	if results := len(mapped) - operands; len(mapped) > 0 && (operands == 0 || results == 0 || results < op.NumResults() ||
		!allAgree(mapped, isVector) || !allAgree(mapped, isRanked) || !sameShape(mapped)) {
		return op.Errorf("expected all scalars, or else results of the same kind and shape as the vector or tensor operands, found %v -> %v",
			op.OperandTypes(), op.ResultTypes())
	}
	return nil
}}

func isMappable(t ir.Type) bool {
	switch t.(type) {
	case *types.Vector, *types.Tensor, *types.UnrankedTensor:
		return true
	}
	return false
}

// ResultsAreFloatLike is the rule that each result is a float, or is made of floats.
var ResultsAreFloatLike = Trait{Name: "ResultsAreFloatLike", local: true, Verify: func(op *ir.Operation) error {
	for i := range op.NumResults() {
		if _, ok := types.ElementOf(op.Result(i).Type()).(*types.Float); !ok {
			return op.Errorf("expected a result of floats, found %v", op.Result(i).Type())
		}
	}
	return nil
}}

// ResultsBroadcastableShape is the rule that the operands' shapes broadcast
// together, as in NumPy, to one that the results could have.
var ResultsBroadcastableShape = Trait{Name: "ResultsBroadcastableShape", local: true, Verify: func(op *ir.Operation) error {
	if hasOneType(op, true) {
		return nil
	}
	operands, results := op.OperandTypes(), op.ResultTypes()
	all := slices.DeleteFunc(slices.Concat(operands, results), func(t ir.Type) bool { return !isMappable(t) })
	if !allAgree(all, func(t ir.Type) bool { _, ok := t.(*types.Vector); return ok }) {
		return op.Errorf("expected vectors or tensors, found both: %v", all)
	}
	var shape []int64
	ranked := false
	for _, t := range operands {
		if t, ok := t.(*types.Tensor); ok {
			if shape, ranked = types.Broadcast(shape, t.Shape()); !ranked {
				return op.Errorf("expected operands whose shapes broadcast together, found %v", operands)
			}
		}
	}
	for _, t := range results {
		if t, ok := t.(*types.Tensor); ok && ranked && !types.CompatibleDims(t.Shape()[max(t.Rank()-len(shape), 0):], shape) {
			return op.Errorf("expected a result of the broadcast shape, as in %v, found %v", t.WithShape(shape...), t)
		}
	}
	return nil
}}
