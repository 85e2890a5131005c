package convert

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Rewriter is a [rewrite.Rewriter] that knows what types become.
type Rewriter struct {
	*rewrite.Rewriter
	types  *Types
	caster *ir.OpName
	casts  []*ir.Operation // to be reconciled
	reason string          // given to Decline
}

// Types returns the conversion's types.
func (r *Rewriter) Types() *Types { return r.types }

// Type returns what t becomes, or nil unless that is exactly one type.
func (r *Rewriter) Type(t ir.Type) ir.Type { return r.types.One(t) }

// Decline says why a pattern does not apply, for the error if no other does. It returns
// false, for the pattern to return.
func (r *Rewriter) Decline(format string, args ...any) bool {
	r.reason = fmt.Sprintf(format, args...)
	return false
}

// Value returns v in its converted form, or nil if v is nil, as an absent operand is. It
// panics unless v's type becomes exactly one type.
func (r *Rewriter) Value(v *ir.Value) *ir.Value {
	if v == nil {
		return nil
	}
	from := v.Type()
	switch to := r.types.One(from); to {
	case from:
		return v
	case nil:
		panic(fmt.Sprintf("gomlir: %v does not become one type, so its value needs Values", from))
	default:
		if op := v.DefiningOp(); r.isCast(op) && op.NumOperands() == 1 && op.NumResults() == 1 && op.Operand(0).Type() == to {
			return op.Operand(0)
		}
		return r.cast([]ir.Type{to}, v).Result(0)
	}
}

// Values returns what the values become, in one list. It panics if one's type cannot be converted.
func (r *Rewriter) Values(values ...*ir.Value) []*ir.Value {
	all := make([]*ir.Value, 0, len(values))
	for _, v := range values {
		to := r.mustConvert(v.Type())
		switch op := v.DefiningOp(); {
		case len(to) == 0:
		case len(to) == 1:
			all = append(all, r.Value(v))
		case r.isCast(op) && op.NumResults() == 1 && slices.Equal(op.OperandTypes(), to):
			all = append(all, op.Operands()...)
		default:
			all = append(all, r.cast(to, v).Results()...)
		}
	}
	return all
}

// Operands returns what the operands of op become, in one list.
func (r *Rewriter) Operands(op *ir.Operation) []*ir.Value { return r.Values(op.Operands()...) }

func (r *Rewriter) mustConvert(t ir.Type) []ir.Type {
	answer := r.types.convert(t)
	if !answer.ok {
		panic(fmt.Sprintf("gomlir: the type %v cannot be converted", t))
	}
	return answer.to
}

// Replace erases op, and puts values in place of its results. They are either one for each
// result, of any types, or else all that the results' types become, in one list. They must be
// defined before op.
func (r *Rewriter) Replace(op *ir.Operation, values ...*ir.Value) {
	split := r.splits(op, values)
	for i := range op.NumResults() {
		result, n := op.Result(i), 1
		if split {
			n = len(r.mustConvert(result.Type()))
		}
		if result.HasUses() {
			result.ReplaceAllUses(r.restore(op, result.Type(), values[:n]))
		}
		values = values[n:]
	}
	r.Erase(op)
}

// splits reports whether values are what op's results become, and not one for each.
func (r *Rewriter) splits(op *ir.Operation, values []*ir.Value) bool {
	if op.NumResults() == 1 && len(values) == 1 {
		return false
	}
	to, ok := r.types.All(op.ResultTypes()...)
	if len(values) == op.NumResults() {
		return ok && slices.Equal(to, ir.TypesOf(values))
	}
	if !ok || len(to) != len(values) {
		panic(fmt.Sprintf("gomlir: %d values cannot replace the results of %s, whose types become %v", len(values), op.Name(), to))
	}
	return true
}

// restore returns the parts as one value of the old type, just before op.
func (r *Rewriter) restore(op *ir.Operation, old ir.Type, parts []*ir.Value) *ir.Value {
	if len(parts) == 1 && parts[0].Type() == old {
		return parts[0]
	}
	r.Before(op)
	return r.cast([]ir.Type{old}, parts...).Result(0)
}

// ConvertArgs gives the arguments of block their converted types, and reports whether it
// could. What passes values to the block must be converted too.
func (r *Rewriter) ConvertArgs(block *ir.Block) bool {
	legal := true
	for i := range block.NumArgs() {
		t := block.Arg(i).Type()
		if !r.types.convert(t).ok {
			return r.Decline("the type %v cannot be converted", t)
		}
		legal = legal && r.types.IsLegal(t)
	}
	if !legal {
		r.SplitArgs(block, r.mustConvert, nil)
	}
	return true
}

// SplitArgs replaces each argument of block with arguments of the types that split returns
// for its type, as a calling convention may need. Join makes the converted form of the old
// argument from the new ones, at the start of the block. If it is nil, they are that form.
func (r *Rewriter) SplitArgs(block *ir.Block, split func(ir.Type) []ir.Type, join func(old ir.Type, parts []*ir.Value) []*ir.Value) {
	aside := ir.NewBlock(block.ArgTypes()...) // holds the uses meanwhile
	for i, arg := range slices.Backward(block.Args()) {
		old := aside.Arg(i)
		old.SetLoc(arg.Loc())
		old.SetName(arg.Name())
		arg.ReplaceAllUses(old)
		block.EraseArg(i)
	}
	defer r.SetLoc(r.Loc())
	r.Within(block, func() {
		r.AtStart(block)
		for _, old := range aside.Args() {
			var parts []*ir.Value
			for _, t := range split(old.Type()) {
				parts = append(parts, block.AddArg(t, old.Loc()))
			}
			if len(parts) == 1 && old.Name() != "" {
				parts[0].SetName(old.Name())
			}
			if !old.HasUses() {
				continue
			}
			if r.SetLoc(old.Loc()); join != nil {
				parts = join(old.Type(), parts)
			}
			if len(parts) != 1 || parts[0].Type() != old.Type() {
				parts = r.cast([]ir.Type{old.Type()}, parts...).Results()
			}
			old.ReplaceAllUses(parts[0])
		}
	})
	aside.Erase()
}

func (r *Rewriter) isCast(op *ir.Operation) bool { return op != nil && op.OpName() == r.caster }

func (r *Rewriter) cast(to []ir.Type, from ...*ir.Value) *ir.Operation {
	op := r.Create(r.caster, ir.Parts{Operands: from, Results: to})
	r.casts = append(r.casts, op)
	return op
}
