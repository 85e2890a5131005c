package lower

import (
	"cmp"
	"context"
	"flag"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower/internal/bufferize"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/types"
)

// ToBuffers makes memrefs of all the tensors within module, which must be valid. An op
// writes in place where nothing needs the old tensor, and each buffer is freed after its
// last use. A function leaves its arguments as they were, and its caller must free the
// buffers that it returns.
//
// The error is that of ctx, or an [*ir.Diagnostic] at the first op on tensors that it does not know.
func ToBuffers(ctx context.Context, module *ir.Operation) error {
	if !bufferize.Needed(module) {
		return nil
	}
	if err := together(decomposeLinalg(), unmask(), elementwiseToLinalg(), decomposeTensors()).Partial(ctx, module); err != nil {
		return err
	}
	return bufferize.Run(ctx, module)
}

func bufferizePass() pass.Pass {
	return pass.Pass{
		Name: "one-shot-bufferize", Summary: "make buffers of all tensors, and free them", On: "builtin.module", Run: ToBuffers,
		Options: func(flags *flag.FlagSet) pass.Func {
			boundaries := flags.Bool("bufferize-function-boundaries", true, "change the types of functions too, as is always done")
			return func(ctx context.Context, module *ir.Operation) error {
				if !*boundaries {
					return ir.Errorf(module.Loc(), "one-shot-bufferize always changes the types of functions")
				}
				return ToBuffers(ctx, module)
			}
		},
	}
}

// elementwiseToLinalg makes a generic op of each that works on tensors element by element.
func elementwiseToLinalg() step {
	s := step{target: convert.Target{}}
	for _, key := range []string{"arith", "math", "complex", "tensor.bitcast"} {
		s.target[key] = func(_ *convert.Types, op *ir.Operation) bool {
			whole := op.Name() == "arith.select" && !isTensor(op.Operand(0).Type())
			return op.NumOperands() == 0 || whole || !onTensors(op)
		}
		s.patterns = append(s.patterns, named("to generic", key, toGeneric))
	}
	s.patterns = s.guarded()
	return s
}

func toGeneric(r *convert.Rewriter, op *ir.Operation) bool {
	b, inputs := r.Builder, op.Operands()
	var model *ir.Value
	for _, v := range slices.Concat(op.Results(), inputs) {
		if _, unranked := v.Type().(*types.UnrankedTensor); unranked {
			return r.Decline("the rank of %v is not known", v.Type())
		}
		if isTensor(v.Type()) {
			model = v
		}
	}
	// An operand of the right type serves as the destination, so that one that dies here is overwritten.
	free := slices.Clone(inputs)
	slices.SortStableFunc(free, func(x, y *ir.Value) int { return cmp.Compare(reuseRank(y), reuseRank(x)) })
	outputs, elements := make([]*ir.Value, op.NumResults()), op.ResultTypes()
	for i, t := range elements {
		if at := slices.IndexFunc(free, func(v *ir.Value) bool { return v.Type() == t }); at >= 0 {
			outputs[i] = free[at]
			free = slices.DeleteFunc(free, func(v *ir.Value) bool { return v == outputs[i] })
		} else {
			outputs[i] = emptyOf(b, t, func(dim int) *ir.Value { return sizeOf(b, model, dim) })
		}
		elements[i] = types.ElementOf(t)
	}
	rank := model.Type().(types.Shaped).Rank()
	var maps []*affinemap.Map
	for _, v := range slices.Concat(inputs, outputs) {
		if maps = append(maps, affinemap.Identity(b.Context(), rank)); !isTensor(v.Type()) {
			maps[len(maps)-1] = affinemap.MapOf(b.Context(), rank, 0)
		}
	}
	return replace(r, op, linalg.Nest(b, inputs, outputs, maps, make([]linalg.IteratorType, rank), func(in, _ []*ir.Value) []*ir.Value {
		if op.Name() == "tensor.bitcast" {
			return []*ir.Value{sameBits(b, in[0], elements[0])}
		}
		scalar := b.Create(op.OpName(), ir.Parts{Operands: in, Results: elements})
		scalar.CopyAttributes(op)
		return scalar.Results()
	})...)
}

// reuseRank is higher for a tensor that is more likely to be free to overwrite.
func reuseRank(v *ir.Value) int {
	switch source := v.DefiningOp(); {
	case source != nil && source.Has(ir.ConstantLike), !v.HasOneUse():
		return 0
	case source == nil:
		return 1
	}
	return 2
}

// sameBits returns the bits of a number as another type, where either may be an integer with a sign.
func sameBits(b *ir.Builder, v *ir.Value, t ir.Type) *ir.Value {
	signless := func(t ir.Type) ir.Type {
		if integer, ok := t.(*types.Integer); ok {
			return types.IntegerOf(b.Context(), integer.Width(), types.Signless)
		}
		return t
	}
	as := func(v *ir.Value, t ir.Type) *ir.Value {
		if v.Type() == t {
			return v
		}
		return builtin.Cast(b, t, v)
	}
	return as(arith.Bitcast(b, signless(t), as(v, signless(v.Type()))), t)
}
