package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyEmpty(op *ir.Operation) error {
	return slicing.VerifySizes(op, op.Result(0).Type(), op.Operands())
}

func verifySplat(op SplatOp) error {
	return slicing.VerifySizes(op.Op(), op.Aggregate().Type(), op.DynamicSizes())
}

func verifyGenerate(op *ir.Operation) error { return verifyEmpty(op) }

// verifyGenerateRegions checks a body that gives an element of the result from its indices.
func verifyGenerateRegions(op *ir.Operation) error {
	t, body := ranked(op.Result(0)), op.Region(0).Entry()
	if found := body.ArgTypes(); !slices.Equal(found, slices.Repeat([]ir.Type{types.Index(op.Context())}, t.Rank())) {
		return op.Errorf("expected the body to take %d arguments of type index, found %v", t.Rank(), found)
	}
	if found := body.Last().Operand(0).Type(); found != t.Element() {
		return op.Errorf("expected the body to yield %v, found %v", t.Element(), found).Notef(body.Last().Loc(), "it yields here")
	}
	return nil
}

func impliedPadResult(source *ir.Value, staticLow, staticHigh []int64) ir.Type {
	t, ok := source.Type().(*types.Tensor)
	if !ok || len(staticLow) != t.Rank() || len(staticHigh) != t.Rank() {
		return source.Type() // the verifier says why
	}
	return types.TensorOf(t.Element(), padded(t, staticLow, staticHigh)...)
}

func padded(t *types.Tensor, low, high []int64) []int64 {
	shape := make([]int64, t.Rank())
	for i := range shape {
		shape[i] = strided.Add(t.Dim(i), strided.Add(low[i], high[i]))
	}
	return shape
}

func verifyPad(op PadOp) error {
	in, out, low, high := ranked(op.Source()), ranked(op.Result()), op.StaticLow(), op.StaticHigh()
	if len(low) != in.Rank() || len(high) != in.Rank() {
		return op.Op().Errorf("expected a low and a high padding for each of %d dimensions, found %d and %d", in.Rank(), len(low), len(high))
	}
	shape := padded(in, low, high)
	if !slices.EqualFunc(shape, out.Shape(), func(want, found int64) bool { return want == types.Dynamic || want == found }) {
		return op.Op().Errorf("expected a result with the shape of %v, found %v", types.TensorOf(in.Element(), shape...), out)
	}
	return nil
}

func verifyPadRegions(op *ir.Operation) error { return verifyGenerateRegions(op) }

func impliedConcatResult(ctx *ir.Context, dim int64, inputs []*ir.Value) ir.Type {
	var joined *types.Tensor
	for _, input := range inputs {
		switch t, ok := input.Type().(*types.Tensor); {
		case !ok: // the verifier says why
		case joined == nil:
			joined = t
		case t.Rank() == joined.Rank():
			shape := joined.Shape()
			for i, size := range t.Shape() {
				if int64(i) == dim {
					shape[i] = strided.Add(shape[i], size)
				} else if shape[i] == types.Dynamic {
					shape[i] = size
				}
			}
			joined = joined.WithShape(shape...)
		}
	}
	if joined == nil {
		return types.TensorOf(types.I1(ctx))
	}
	return joined
}

func verifyConcat(op ConcatOp) error {
	out, along := ranked(op.Result()), op.Dim()
	if op.Op().NumOperands() == 0 {
		return op.Op().Errorf("expected at least one input, found none")
	}
	if along < 0 || along >= int64(out.Rank()) {
		return op.Op().Errorf("expected one of the result's %d dimensions, found %d", out.Rank(), along)
	}
	shape := slices.Repeat([]int64{types.Dynamic}, out.Rank())
	shape[along] = 0
	for _, input := range op.Inputs() {
		t := ranked(input)
		if t.Rank() != out.Rank() || t.Element() != out.Element() {
			return op.Op().Errorf("expected inputs with the rank and elements of %v, found %v", out, t)
		}
		for i, size := range t.Shape() {
			switch {
			case int64(i) == along:
				shape[i] = strided.Add(shape[i], size)
			case !strided.Agree(shape[i], size):
				return op.Op().Errorf("expected the inputs to agree in dimension %d, found %d and %d", i, shape[i], size)
			case size != types.Dynamic:
				shape[i] = size
			}
		}
	}
	if !types.CompatibleDims(shape, out.Shape()) {
		return op.Op().Errorf("expected a result with the shape of %v, found %v", types.TensorOf(out.Element(), shape...), out)
	}
	return nil
}
