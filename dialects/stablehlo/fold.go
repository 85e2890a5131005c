package stablehlo

import (
	"context"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// The folds are patterns, and not the ops' own, so that a program which never
// canonicalizes does not link the kernels.

const (
	maxFolded  = 1024    // elements in a constant that is read or made, unless all are alike
	foldMemory = 1 << 17 // bytes
)

// A computation gives the result of an op from its constant operands. It has the element and the shape of that.
type computation[V any] func(c *folding, op V, x []*kernel.Array) *kernel.Array

type folding struct {
	kernel.Machine
	element kernel.Element
	shape   []int
}

func (c *folding) each(x []*kernel.Array, term func(f *kernel.Formula, args []kernel.Term) kernel.Term) *kernel.Array {
	f, args := new(kernel.Formula), make([]kernel.Term, len(x))
	for i := range x {
		args[i] = f.Input(x[i].Element)
	}
	return c.Map(f.Yield(term(f, args)), x, nil)
}

func foldPatterns() []rewrite.Pattern {
	type array = *kernel.Array
	type term = kernel.Term
	return slices.Concat(
		match.Each("fold", "stablehlo", kernel.Elementwise, func(r *rewrite.Rewriter, op *ir.Operation) bool {
			return fold(r, op, func(c *folding, x []array) array {
				return c.each(x, func(f *kernel.Formula, args []term) term {
					return f.Apply(strings.TrimPrefix(op.Name(), "stablehlo."), args...)
				})
			})
		}),
		[]rewrite.Pattern{
			folds(func(c *folding, op CompareOp, x []array) array {
				kind, _ := op.CompareType()
				return c.each(x, func(f *kernel.Formula, args []term) term {
					return f.Compare(kernel.Direction(op.ComparisonDirection()), kernel.Comparison(kind), args[0], args[1])
				})
			}),
			folds(func(c *folding, op ReducePrecisionOp, x []array) array {
				return c.each(x, func(f *kernel.Formula, args []term) term {
					return f.ReducePrecision(args[0], int(op.ExponentBits()), int(op.MantissaBits()))
				})
			}),
			folds(func(c *folding, _ ConvertOp, x []array) array { return c.Convert(x[0], c.element) }),
			folds(func(c *folding, _ BitcastConvertOp, x []array) array { return c.Bitcast(x[0], c.element) }),
			folds(func(c *folding, op IotaOp, _ []array) array {
				return c.Iota(c.element, c.shape, kernel.Int(op.IotaDimension()))
			}),
			folds(func(c *folding, _ ReshapeOp, x []array) array { return c.Reshape(x[0], c.shape) }),
			folds(func(c *folding, op BroadcastInDimOp, x []array) array {
				return x[0].Broadcast(c.shape, kernel.Ints(op.BroadcastDimensions()))
			}),
			folds(func(_ *folding, op TransposeOp, x []array) array {
				return x[0].Transpose(kernel.Ints(op.Permutation()))
			}),
			folds(func(_ *folding, op ReverseOp, x []array) array { return x[0].Reverse(kernel.Ints(op.Dimensions())) }),
			folds(func(_ *folding, op SliceOp, x []array) array {
				return x[0].Slice(kernel.Ints(op.StartIndices()), kernel.Ints(op.LimitIndices()), kernel.Ints(op.Strides()))
			}),
			folds(func(c *folding, _ DynamicSliceOp, x []array) array { return x[0].Window(c.Starts(x[1:]), c.shape) }),
			folds(func(c *folding, op ConcatenateOp, x []array) array {
				return c.Concatenate(x, kernel.Int(op.Dimension()))
			}),
			folds(func(c *folding, op PadOp, x []array) array {
				return c.Pad(x[0], x[1], kernel.Ints(op.EdgePaddingLow()), kernel.Ints(op.EdgePaddingHigh()), kernel.Ints(op.InteriorPadding()))
			}),
		})
}

func folds[V ir.Viewer](compute computation[V]) rewrite.Pattern {
	var view V
	return rewrite.Pattern{Name: "fold", Op: view.OpName(), Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		view, _ := ir.As[V](op)
		return fold(r, op, func(c *folding, x []*kernel.Array) *kernel.Array { return compute(c, view, x) })
	}}
}

// fold replaces an op by a constant, if its operands are constants and all are small.
// An op that a kernel refuses is left for the run to report.
func fold(r *rewrite.Rewriter, op *ir.Operation, compute func(c *folding, x []*kernel.Array) *kernel.Array) bool {
	t, ranked := op.Result(0).Type().(*types.Tensor)
	if !ranked || !types.HasStaticShape(t) || slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return define.ConstantOf(v) == nil }) {
		return false
	}
	var value *attr.Dense
	c := new(folding)
	c.Start(context.Background(), foldMemory)
	_ = kernel.Catch(func() {
		x := make([]*kernel.Array, op.NumOperands())
		for i, v := range op.Operands() {
			if x[i] = constantArray(v); x[i] == nil || !isSmall(x[i]) {
				return
			}
		}
		var ok bool
		if c.element, ok = kernel.ElementOf(t.Element()); ok {
			c.shape = kernel.Ints(t.Shape())
			if z := compute(c, x); isSmall(z) && z.Element == c.element && slices.Equal(z.Shape, c.shape) {
				value = c.Attribute(z, t)
			}
		}
	})
	if c.Finish(); value != nil {
		r.Replace(op, Constant(r.Builder, value))
	}
	return value != nil
}

func isSmall(x *kernel.Array) bool { return x.Len() <= maxFolded || x.IsUniform() }

// constantArray returns the value of v if that is a dense constant and is not quantized, or nil.
func constantArray(v *ir.Value) *kernel.Array {
	value := match.Dense(v)
	e, ok := kernel.ElementOf(types.ElementOf(v.Type()))
	if value == nil || !ok {
		return nil
	}
	x, _ := kernel.Constant(value, e)
	return x
}
