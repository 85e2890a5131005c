// Package stablehlo is StableHLO, the dialect in which JAX and other frameworks
// hand models to XLA. It follows version 1.17, as jaxlib 0.10.2 has it. The ops are
// specified at https://openxla.org/stablehlo/spec.
//
// Every value is a tensor, a token or a tuple, and a scalar is a tensor of rank 0.
// Nothing broadcasts by itself: use [BroadcastTo], or the ops of package chlo. A
// dimension may be dynamic, and then may have a bound: see [BoundsAttr]. Types need
// only be [Compatible] where the specification has them equal.
//
// A builder infers each result type that the operands decide, and its step
// ResultTypes states another, such as a wider element for [DotGeneral]. A region is
// a Go function that is given the region's arguments and returns what it yields:
//
//	sum := stablehlo.Reduce(b, []*ir.Value{x}, []*ir.Value{zero}, []int64{1},
//		func(total, next []*ir.Value) []*ir.Value {
//			return []*ir.Value{stablehlo.Add(b, total[0], next[0])}
//		}).Results()[0]
//
// [MatMul], [Softmax] and their like build what NumPy has a word for. Package hlo opens,
// changes and begins whole models, and package vhlo writes them as portable artifacts.
//
// Quantized tensors have the types of package quant. To read them, give its
// Dialect to the Context too.
package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

//go:generate go run ../../cmd/gomlir-gen -go

// Dialect is the stablehlo dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "stablehlo" }
func (dialect) Requires() []ir.Dialect { return nil }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	pure := slices.Concat(
		constantOps(), elementwiseOps(), quantizeOps(), broadcastOps(), reshapeOps(), sliceOps(), joinOps(),
		dotOps(), einsumOps(), convolutionOps(), reduceOps(), windowOps(), gatherOps(), scatterOps(),
		controlOps(), sortOps(), tupleOps(), algebraOps(), batchNormOps(),
	)
	for i := range pure {
		if pure[i].Effects = define.NoEffect; len(pure[i].Regions) > 0 {
			pure[i].Effects = define.NestedEffects
		}
	}
	d := &define.Dialect{
		Ops:   slices.Concat(pure, randomOps(), callOps(), collectiveOps(), transferOps(), asyncOps()),
		Types: []define.Type{declareToken(), declareFuture()},
		Attributes: slices.Concat(
			enumAttributes(), boundsAttributes(), dotAttributes(), meshAttributes(),
			[]define.Attribute{declareAccuracy(), declareConv(), declareGather(), declareScatter(), declareChannel(), declareAlias()},
		),
		Directives:       directives(),
		Inlinable:        true,
		PortableBooleans: true,
		Bytecode:         define.Encoding{ReadType: readType, ReadAttribute: readAttribute},
	}
	for i := range d.Ops {
		if op := &d.Ops[i]; op.Compatible == nil {
			op.Compatible = compatibleLists
		}
	}
	return d.Define(ctx, "stablehlo")
}

func directives() map[string]define.Directive {
	return map[string]define.Directive{
		"OneType":      {Parse: parseOneType, Print: printOneType},
		"ComplexType":  {Parse: parseComplexType, Print: printComplexType},
		"SelectType":   {Parse: parseSelectType, Print: printSelectType},
		"TupleType":    {Parse: parseTupleType, Print: printLastTypes},
		"TokenTypes":   {Parse: parseTokenTypes, Print: printLastTypes},
		"PairedTypes":  {Parse: parsePairedTypes, Print: printLastTypes},
		"ThenComma":    {Parse: parseThenComma, Print: printThenComma},
		"FloatFormat":  {Parse: parseFloatFormat, Print: printFloatFormat},
		"Ranges":       {Parse: parseRanges, Print: printRanges},
		"DotOptions":   {Parse: parseDotOptions, Print: printDotOptions},
		"WindowFields": {Parse: parseWindowFields, Print: printWindowFields},
	}
}
