package define

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/ir"
)

// A Folded is what a result is known to be: a value that exists, or else a constant.
type Folded struct {
	Value    *ir.Value
	Constant ir.Attribute
}

// FoldTo returns what [Op.Fold] does for an op whose one result is v. It returns
// nil if v is nil.
func FoldTo(v *ir.Value) []Folded {
	if v == nil {
		return nil
	}
	return []Folded{{Value: v}}
}

// FoldToConstant is like [FoldTo] for a constant.
func FoldToConstant(value ir.Attribute) []Folded {
	if value == nil {
		return nil
	}
	return []Folded{{Constant: value}}
}

// FoldWith returns what op's results would fold to if its operands had the values that
// known gives. It leaves op as it is, but makes and erases ops beside it, so nothing else
// may be reading the IR. An op with regions or successors is folded only as it stands.
func FoldWith(op *ir.Operation, known Constants) []Folded {
	d := declared(op.Definition())
	if d == nil || d.Fold == nil || op.HasUnknownProperties() {
		return nil
	}
	var b *ir.Builder
	var operands []*ir.Value
	for i := 0; i < op.NumOperands() && op.NumRegions()+op.NumSuccessors() == 0; i++ {
		v := op.Operand(i)
		if value := known(v); value != nil && value != ConstantOf(v) {
			if b == nil {
				b, operands = ir.NewBuilder(op.Context()), op.Operands()
				if op.Block() != nil {
					b.Before(op)
				}
			}
			standIn := b.Create(standInName(op.Context()), ir.Parts{Results: []ir.Type{v.Type()}, Properties: []ir.NamedAttribute{{Name: "value", Value: value}}})
			defer standIn.Erase()
			operands[i] = standIn.Result(0)
		}
	}
	if b == nil {
		return d.Fold(op)
	}
	draft := b.Create(op.OpName(), ir.Parts{Operands: operands, Results: op.ResultTypes()})
	defer draft.Erase()
	draft.CopyAttributes(op)
	folded := d.Fold(draft)
	for i, f := range folded {
		if j := slices.Index(operands, f.Value); j >= 0 {
			folded[i].Value = op.Operand(j)
		}
	}
	return folded
}

// A standIn is the definition of the constants that [FoldWith] supplies.
type standIn struct {
	once sync.Once
	name *ir.OpName
}

func standInName(ctx *ir.Context) *ir.OpName {
	s := ir.Local[standIn](ctx)
	s.once.Do(func() { s.name = ctx.PrivateOpName("supplied_constant", s) })
	return s.name
}

func (*standIn) Traits() ir.Trait                  { return ir.ConstantLike }
func (*standIn) Properties() []ir.NamedAttribute   { return []ir.NamedAttribute{{Name: "value"}} }
func (*standIn) Verify(*ir.Operation) error        { return nil }
func (*standIn) VerifyRegions(*ir.Operation) error { return nil }
