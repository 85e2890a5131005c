// Package vhlo reads and writes StableHLO's portable artifacts, the one form of a model
// that later and earlier versions of XLA promise to open. jax.export stores one.
//
// An artifact is bytecode in VHLO, a copy of StableHLO in which each op has a version and
// never changes. Here that is only a file format. A Context that has [Dialect] reads an
// artifact as plain StableHLO, and [Write] makes one of plain StableHLO:
//
//	module, err := parser.ParseFile(ir.NewContext(vhlo.Dialect, sdy.Dialect), "model.mlirbc")
//	…
//	err = vhlo.Write(file, module, "1.13.0")
package vhlo

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
)

// Dialect is the vhlo dialect. It brings stablehlo and func with it.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "vhlo" }
func (dialect) Requires() []ir.Dialect { return []ir.Dialect{stablehlo.Dialect, fn.Dialect} }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	d := &define.Dialect{
		Types:      []define.Type{declareStoredType()},
		Attributes: []define.Attribute{declareStoredAttr()},
		Bytecode: define.Encoding{
			ReadType: readType, ReadAttribute: readAttribute, WriteType: writeType, WriteAttribute: writeAttribute, Upgrade: upgrade,
		},
	}
	for _, f := range forms().all {
		d.Ops = append(d.Ops, f.declare())
	}
	return d.Define(ctx, "vhlo")
}

func (f *form) declare() define.Op {
	op := define.Op{
		Name:     f.mnemonic,
		Operands: []define.Value{{Name: "operands", Arity: define.Variadic}},
		Results:  []define.Value{{Name: "results", Arity: define.Variadic}},
		Regions:  []define.Region{{Name: "regions", Variadic: true}},
		Verify: func(op *ir.Operation) error {
			return op.Errorf("expected plain StableHLO, since VHLO is read only from the bytecode of a portable artifact")
		},
	}
	if f.name == "func" {
		op.Core = ir.IsolatedFromAbove
	}
	for _, field := range f.fields {
		for _, p := range field.parts {
			if f.has(p) {
				op.Properties = append(op.Properties, define.Property{Name: p.name})
			}
		}
	}
	return op
}
