// Package sdy is Shardy, the dialect in which JAX says how tensors are spread over
// devices. It follows jaxlib 0.10.2, and is described at https://openxla.org/shardy.
//
// A [Mesh] op names a [Grid] of devices. A [Sharding] splits each dimension of a tensor
// along some axes of that grid, and leaves the tensor whole along the others:
//
//	sdy.Mesh(b, "mesh", sdy.Grid{Axes: []sdy.GridAxis{{"data", 4}, {"model", 2}}})
//	…
//	x = sdy.ShardingConstraint(b, x, sdy.Split("mesh", "data", ""))
//
// Any op, and any argument or result of a function, may also have shardings in its
// attribute sdy.sharding. [ShardingOf] finds a value's, wherever it is.
//
// Shardings do not change what a program computes, and types stay those of whole
// tensors. The exception is the body of a [ManualComputation], JAX's shard_map, which
// runs once on each device and sees only that device's part.
package sdy

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
)

//go:generate go run ../../cmd/gomlir-gen -go

// Dialect is the sdy dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "sdy" }
func (dialect) Requires() []ir.Dialect { return []ir.Dialect{stablehlo.Dialect} }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	d := &define.Dialect{
		Ops: slices.Concat([]define.Op{declareMesh(), declareConstant(ctx)}, hintOps(), collectiveOps(), computationOps()),
		Attributes: slices.Concat(meshAttributes(), axisAttributes(), shardingAttributes(), moveAttributes(), ruleAttributes(),
			[]define.Attribute{declareManualAxes(), declareEdges()}),
		Directives:              map[string]define.Directive{"Shardings": {Parse: parseShardings, Print: printShardings}, "Body": {Parse: parseBody, Print: printBody}},
		Inlinable:               true,
		PortableBooleans:        true,
		VerifyAttribute:         verifyAttribute,
		VerifyArgumentAttribute: verifyArgumentAttribute,
		VerifyResultAttribute:   verifyResultAttribute,
		Bytecode:                define.Encoding{ReadAttribute: readAttribute, WriteAttribute: writeAttribute},
	}
	return d.Define(ctx, "sdy")
}

// declareConstant declares StableHLO's constant again, as an op that is never merged
// with another, so that each use may be sharded in its own way.
func declareConstant(ctx *ir.Context) define.Op {
	like := define.DeclarationOf(ctx, "stablehlo").Op("constant")
	return define.Op{
		Name: like.Name, Properties: like.Properties, Results: like.Results, Effects: define.NoEffect,
		Infer: like.Infer, Compatible: like.Compatible, Parse: like.Parse, Print: like.Print,
	}
}
