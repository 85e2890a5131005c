// Package chlo is CHLO, the dialect of the ops that clients of StableHLO use beside
// it, and that XLA expands into it: special functions such as [Erf], [TopK], and
// binary ops that broadcast their operands as NumPy does, such as [BroadcastAdd].
// JAX mixes them into its exports.
//
// Its types, enums and rules are those of package stablehlo, except that most of
// its ops also take tensors with no rank.
package chlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

//go:generate go run ../../cmd/gomlir-gen -go

// Dialect is the chlo dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "chlo" }
func (dialect) Requires() []ir.Dialect { return []ir.Dialect{stablehlo.Dialect} }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	d := &define.Dialect{
		Ops:              slices.Concat(elementwiseOps(), broadcastOps(), []define.Op{declareTopK(), declareRaggedDot(), declareScan()}),
		Attributes:       append(enumAttributes(ctx), declareRaggedDotAttr()),
		Inlinable:        true,
		PortableBooleans: true,
		Bytecode:         define.Encoding{ReadAttribute: readAttribute},
	}
	for i := range d.Ops {
		op := &d.Ops[i]
		if op.Effects = cmp.Or(op.Effects, define.NoEffect); op.Compatible == nil {
			op.Compatible = func(inferred, stated []ir.Type) bool { return slices.EqualFunc(inferred, stated, stablehlo.Compatible) }
		}
	}
	return d.Define(ctx, "chlo")
}

type values = []define.Value

// tensorOf is the constraint on a tensor, with a rank or without, of those of
// StableHLO's elements that satisfy element.
func tensorOf(element is.Type) is.Type {
	return is.AllOf(is.Func("a tensor of StableHLO", stablehlo.IsTensor), is.Element(element))
}

func anyTensor() is.Type { return is.Func("a tensor of StableHLO", stablehlo.IsTensor) }

// named declares fields of one constraint.
func named(c is.Type, names ...string) (fields values) {
	for _, name := range names {
		fields = append(fields, define.Value{Name: name, Is: c})
	}
	return fields
}

func isBoolean() is.Type { return is.SignlessInteger(1) }

func isRankedIntegers() is.Type {
	return is.AllOf(anyTensor(), is.TensorOf(is.AllOf(is.Integer(), is.Not(isBoolean()))))
}

func i64Property(name string, c is.Number) define.Property {
	return define.Property{Name: name, Is: is.AllOf(is.IntegerAttr(is.SignlessInteger(64)), is.Value(c))}
}

func shapedAt(op *ir.Operation, i int) types.Shaped { return op.Operand(i).Type().(types.Shaped) }

func compatibleSizes(a, b int64) bool { return a == b || a == types.Dynamic || b == types.Dynamic }

// anyElements is the Compatible of an op whose results may have other elements than inferred.
func anyElements(inferred, stated []ir.Type) bool {
	return slices.EqualFunc(inferred, stated, func(a, b ir.Type) bool { return types.CompatibleShapes(a, b) })
}
