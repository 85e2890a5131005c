package arith

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func materializeConstant(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	return Materialize(b, value, t)
}

// Materialize creates the op for a constant of type t that a fold has found: an
// arith.constant or a ub.poison. It returns nil if neither can hold the value.
// A dialect whose ops fold to builtin constants can have it as [define.Dialect.Constant].
func Materialize(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	if poison, ok := value.(*ub.PoisonAttr); ok {
		return ub.BuildPoison(b).Result(t).Value(poison).Build().Result()
	}
	typed, ok := value.(attr.Typed)
	if !ok || typed.Type() != t {
		return nil
	}
	if integer, ok := t.(*types.Integer); ok && integer.Signedness() != types.Signless {
		return nil
	}
	return Constant(b, typed)
}

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	patterns := slices.Concat(integerPatterns(), bitwisePatterns(), floatPatterns(), castPatterns(), comparePatterns(), selectPatterns())
	for i, p := range patterns {
		patterns[i].Rewrite = func(r *rewrite.Rewriter, op *ir.Operation) bool { return !mixesTensors(op) && p.Rewrite(r, op) }
	}
	return patterns
}

// mixesTensors reports whether op, or an op that gives it an operand, takes tensors
// that are only compatible with its result, as tensor<4xi8> is with tensor<?xi8>. The
// patterns put one value for another, and so need them to be alike.
func mixesTensors(op *ir.Operation) bool {
	t := op.Result(0).Type()
	switch t.(type) {
	case *types.Tensor, *types.UnrankedTensor:
	default:
		return false
	}
	differs := func(v *ir.Value) bool {
		_, shaped := v.Type().(types.Shaped)
		return shaped && types.WithElement(v.Type(), types.ElementOf(t)) != t
	}
	return slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool {
		source := v.DefiningOp()
		return differs(v) || source != nil && source.OpName().Dialect() == "arith" && slices.ContainsFunc(source.Operands(), differs)
	})
}

// computed folds an op of one result whose operands are constant, or one of them poison.
func computed(op *ir.Operation, f func(fold.Operands) (number.Int, bool)) []define.Folded {
	if folded := computedStrictly(op, f); folded != nil {
		return folded
	}
	return define.FoldToConstant(poisonIn(op))
}

func poisonIn(op *ir.Operation) ir.Attribute {
	for i := range op.NumOperands() {
		if fold.IsPoison(op.Operand(i)) {
			return define.ConstantOf(op.Operand(i))
		}
	}
	return nil
}

// computedStrictly is [computed] for the ops through which MLIR passes no poison.
func computedStrictly(op *ir.Operation, f func(fold.Operands) (number.Int, bool)) []define.Folded {
	var room [3]*ir.Value
	operands := room[:0]
	for i := range op.NumOperands() {
		operands = append(operands, op.Operand(i))
	}
	return define.FoldToConstant(fold.Map(op.Result(0).Type(), f, operands...))
}

// uniform folds an op of one result to v in each element.
func uniform(op *ir.Operation, v int64) []define.Folded {
	return define.FoldToConstant(fold.Splat(op.Result(0).Type(), number.IntOf(v, 64)))
}

// on returns the pattern for the op with the name, for rules that several ops share.
func on(op, name string, f func(*rewrite.Rewriter, *ir.Operation) bool) rewrite.Pattern {
	return rewrite.Pattern{Name: name, Op: "arith." + op, Rewrite: f}
}

// replace gives op's one result the value v, and returns true.
func replace(r *rewrite.Rewriter, op *ir.Operation, v *ir.Value) bool {
	r.Replace(op, v)
	return true
}

// like creates an op of the same kind as model, with default properties.
func like(r *rewrite.Rewriter, model *ir.Operation, t ir.Type, operands ...*ir.Value) *ir.Value {
	return r.Create(model.OpName(), ir.Parts{Operands: operands, Results: []ir.Type{t}}).Result(0)
}

// setOperands changes op in place, and returns true.
func setOperands(r *rewrite.Rewriter, op *ir.Operation, operands ...*ir.Value) bool {
	r.Modify(op, func() { op.SetOperands(operands...) })
	return true
}

// isScalar reports whether v is an integer constant, and not a vector or a tensor.
func isScalar(v *ir.Value) bool {
	_, ok := fold.Integer(v)
	return ok
}

// other returns the operand of a binary op that is not v, or nil if neither is v.
func other(op *ir.Operation, v *ir.Value) *ir.Value {
	switch v {
	case op.Operand(1):
		return op.Operand(0)
	case op.Operand(0):
		return op.Operand(1)
	}
	return nil
}
