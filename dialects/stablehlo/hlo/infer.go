package hlo

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/sdy"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// op refines one op, whose operands have been refined. If it gives sizes, it is folded.
func (r *refiner) op(op *ir.Operation) (err error) {
	if targetOf(op) == assertion {
		return checkAssertion(op)
	}
	if op.Has(ir.Terminator) {
		return nil
	}
	if op, err = r.makeStatic(op); err != nil {
		return err
	}
	if f := r.callee(op); f != nil {
		err = r.call(op, f)
	} else {
		err = r.infer(op)
	}
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(op.ResultTypes(), isDynamic); i >= 0 {
		return op.Errorf("expected the shapes of the arguments to decide that of result %d, found %v", i, op.Result(i).Type())
	}
	if op.NumResults() != 1 || op.NumRegions() > 0 || cannotBeSizes(op.Result(0).Type()) {
		return nil
	}
	if err := verify.Op(op); err != nil {
		return err
	}
	for _, p := range r.patterns[op.Name()] {
		if r.before(op); r.rewriter.Try(p, op) && op.Erased() {
			break
		}
	}
	return r.rewriter.Err()
}

// infer refines the regions of op, and then the types of its results.
func (r *refiner) infer(op *ir.Operation) error {
	var arguments []ir.Type
	manual, isManual := ir.As[sdy.ManualComputationOp](op)
	if isManual {
		arguments = manual.PartTypes()
	} else if op.Name() == "stablehlo.while" || op.Name() == "sdy.named_computation" {
		arguments = op.OperandTypes()
	}
	if arguments != nil && op.Has(ir.IsolatedFromAbove) { // sizes come in as operands
		constants := make([]*attr.Dense, len(arguments))
		for i, v := range op.Operands() {
			if v.Type() == arguments[i] { // each device has the whole
				constants[i] = sizesOf(v)
			}
		}
		r.bind(op, constants)
	}
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			if err := r.block(b, arguments); err != nil {
				return err
			}
		}
	}
	switch declared := define.OpDeclarationOf(op); {
	case targetOf(op) != "":
		return takeShapeOperands(op)
	case declared == nil || !slices.ContainsFunc(op.ResultTypes(), isDynamic):
		return nil
	case isManual:
		return narrow(op, op.Results(), manual.WholeTypes())
	case declared.Infer != nil:
		inferred, err := declared.Infer(op)
		if err != nil {
			return err
		}
		return narrow(op, op.Results(), inferred)
	case op.NumResults() == 1 && op.NumOperands() > 0 && keepsShape(op):
		return narrow(op, op.Results(), []ir.Type{withSizesOf(op.Result(0).Type(), op.Operand(0).Type())})
	}
	return nil
}

// keepsShape reports whether op's result has the sizes of its first operand, in the
// dimensions that both have.
func keepsShape(op *ir.Operation) bool {
	return define.Has(op, define.SameOperandsAndResultType) || define.Has(op, define.SameOperandsAndResultShape) ||
		slices.Contains([]string{"stablehlo.convert", "stablehlo.bitcast_convert", "stablehlo.uniform_quantize"}, op.Name())
}

func withSizesOf(t, like ir.Type) ir.Type {
	own, ranked := t.(*types.Tensor)
	other, known := like.(*types.Tensor)
	if !ranked || !known {
		return like
	}
	shape := slices.Clone(own.Shape())
	copy(shape, other.Shape())
	return types.TensorOf(own.Element(), shape...)
}

// takeShapeOperands gives a custom call's results the shapes that its last operands hold, as
// JAX marks them, and drops those.
func takeShapeOperands(op *ir.Operation) error {
	const marker = "indices_of_shape_operands"
	at := stored.Numbers[int64](op.Attribute(marker))
	if at == nil {
		return nil
	}
	rest, shapes := op.NumOperands()-len(at), make([]ir.Type, len(at))
	for i, position := range at {
		var sizes []int64
		if rest >= 0 && position == int64(rest+i) {
			sizes = numbersOf(op.Operand(rest + i))
		}
		if sizes == nil || len(sizes) > 0 && slices.Min(sizes) < 0 {
			return op.Errorf("expected its last operands to be shapes that those of the arguments decide")
		}
		shapes[i] = types.TensorOf(types.F32(op.Context()), sizes...)
	}
	if op.NumResults() == 1 {
		if _, ok := op.Result(0).Type().(*types.Tuple); ok {
			shapes = []ir.Type{types.TupleOf(op.Context(), shapes...)}
		}
	}
	op.SetAttribute(marker, nil)
	keepOperands(op, rest)
	return narrow(op, op.Results(), shapes)
}

// keepOperands drops all but the first n operands of a custom call.
func keepOperands(op *ir.Operation, n int) {
	op.SetOperands(op.Operands()[:n]...)
	if layouts := stored.List(op.Property("operand_layouts"), stored.As[ir.Attribute]); len(layouts) > n {
		op.SetProperty("operand_layouts", stored.OfList(op.Context(), layouts[:n], stored.As[ir.Attribute]))
	}
}

// isDynamic reports whether t has a dynamic size that has no bound.
func isDynamic(t ir.Type) bool {
	switch t := t.(type) {
	case *types.Tuple:
		return slices.ContainsFunc(t.Types(), isDynamic)
	case *types.Tensor:
		bounds := stored.Value[[]int64](t.Encoding())
		for i, size := range t.Shape() {
			if size == types.Dynamic && (i >= len(bounds) || bounds[i] == types.Dynamic) {
				return true
			}
		}
	case *types.UnrankedTensor:
		return true
	}
	return false
}

// narrow gives values of op the shapes of the types.
func narrow(op *ir.Operation, values []*ir.Value, like []ir.Type) error {
	if len(values) != len(like) {
		return op.Errorf("expected a shape for each of %d values, found %d", len(values), len(like))
	}
	for i, v := range values {
		t, ok := narrowed(v.Type(), like[i])
		if !ok {
			return op.Errorf("expected a %v, found one of the shape of %v", v.Type(), like[i])
		}
		v.SetType(t)
	}
	return nil
}

// narrowed returns t with each size that like knows. It reports false if they disagree.
func narrowed(t, like ir.Type) (_ ir.Type, ok bool) {
	if t == like {
		return t, true
	}
	switch like := like.(type) {
	case *types.Tuple:
		tuple, ok := t.(*types.Tuple)
		if !ok || tuple.Len() != like.Len() {
			return t, false
		}
		members := slices.Clone(tuple.Types())
		for i := 0; ok && i < len(members); i++ {
			members[i], ok = narrowed(members[i], like.At(i))
		}
		return types.TupleOf(t.Context(), members...), ok
	case *types.Tensor:
		if !stablehlo.IsTensor(t) || !stablehlo.Compatible(t, types.WithElement(like, types.ElementOf(t))) {
			return t, false
		}
		shape, encoding := slices.Clone(like.Shape()), like.Encoding()
		if own, ranked := t.(*types.Tensor); ranked {
			for i, size := range own.Shape() {
				shape[i] = max(shape[i], size) // a dynamic one is negative
			}
			encoding = own.Encoding()
		}
		if _, bounded := encoding.(*stablehlo.BoundsAttr); bounded && slices.Contains(shape, types.Dynamic) {
			return t, true
		} else if bounded {
			encoding = nil
		}
		return types.TensorOf(types.ElementOf(t), shape...).WithEncoding(encoding), true
	}
	return t, true
}
