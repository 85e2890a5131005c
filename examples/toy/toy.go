// Package toy is the smallest example of a dialect of one's own: one op, with a
// fold, a meaning, a pattern and a pass. The command toy-opt runs them.
package toy

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
)

//go:generate go run ../../cmd/gomlir-gen -go

// Dialect is the toy dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "toy" }
func (dialect) Requires() []ir.Dialect { return []ir.Dialect{arith.Dialect} }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	d := &define.Dialect{Constant: arith.Materialize, Inlinable: true, Ops: []define.Op{{
		Name:     "square",
		Operands: []define.Value{{Name: "input", Is: is.SignlessInteger()}},
		Results:  []define.Value{{Name: "result"}},
		Traits:   []define.Trait{define.SameOperandsAndResultType, define.AlwaysSpeculatable},
		Effects:  define.NoEffect,
		Format:   "$input attr-dict `:` type($result)",
		Fold:     foldSquare,
	}}}
	return d.Define(ctx, "toy")
}

func foldSquare(op *ir.Operation) []define.Folded {
	c, ok := define.ConstantOf(op.Operand(0)).(*attr.Integer)
	if !ok {
		return nil
	}
	x := number.IntOfAttribute(c)
	return define.FoldToConstant(x.Mul(x).Attribute(c.Type()))
}

// Evaluate makes the op a [run.Evaluator], which the interpreter can run.
func (SquareOp) Evaluate(_ run.Machine, operands []run.Value) ([]run.Value, error) {
	x := operands[0].Int()
	return []run.Value{run.OfInt(x.Mul(x))}, nil
}
