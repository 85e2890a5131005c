// Package hlo works on whole models in StableHLO: modules whose function main is the
// model, as JAX exports them.
//
//	module, err := parser.ParseFile(ir.NewContext(hlo.Dialects()...), "model.jaxexport")
//	err = hlo.Refine(module, []int64{8, 128}) // give main's argument a static shape
//	err = hlo.Prune(module, 0)                // keep only its first result
//	err = vhlo.Write(file, module, vhlo.Newest)
//
// [Build] makes a new model. Where a module has no function named main, its one public
// function stands for it.
package hlo

import (
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/sdy"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/vhlo"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/verify"
)

// Dialects returns those that a Context needs to open whatever JAX writes.
func Dialects() []ir.Dialect {
	return []ir.Dialect{stablehlo.Dialect, chlo.Dialect, sdy.Dialect, vhlo.Dialect, fn.Dialect, quant.Dialect}
}

// Build returns a module whose function main takes the inputs, and returns what body does.
// The location of each op is the line of Go that created it. The error is that of the first
// op that is not valid or fails [stablehlo.CheckStrictly], and so names the line of the mistake.
func Build(ctx *ir.Context, inputs []ir.Type, body func(b *ir.Builder, args []*ir.Value) []*ir.Value) (*ir.Operation, error) {
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx, ir.RecordCallers())
	b.AtEnd(module.Body())
	fn.Returning(b, "main", inputs, func(args []*ir.Value) []*ir.Value { return body(b, args) })
	err := check(module.Op())
	if err == nil {
		return module.Op(), nil
	}
	for op := range module.Op().WalkPostOrder() { // the verifier begins with the op around a mistake
		if first := check(op); first != nil {
			return nil, first
		}
	}
	return nil, err
}

func check(op *ir.Operation) error {
	if err := verify.Op(op); err != nil {
		return err
	}
	return stablehlo.CheckStrictly(op)
}

// Main returns the function of a module that is the model.
func Main(module *ir.Operation) (fn.FuncOp, error) {
	var public []fn.FuncOp
	if m, ok := ir.As[builtin.ModuleOp](module); ok && !module.Region(0).Empty() {
		for op := range m.Body().Ops() {
			if f, ok := ir.As[fn.FuncOp](op); ok && isPlain(op) && f.SymName() == "main" {
				return f, nil
			} else if ok && isPlain(op) && symbol.VisibilityOf(op) == symbol.Public {
				public = append(public, f)
			}
		}
	}
	if len(public) != 1 {
		return fn.FuncOp{}, module.Errorf("expected a module with a function main, or one public function, that has one block")
	}
	return public[0], nil
}

// The attributes in which an op has a sharding for each result: Shardy's, and the string that it replaced.
const shardingName, oldShardingName = "sdy.sharding", "mhlo.sharding"

// isPlain reports whether op is a function of one block, which ends by returning.
func isPlain(op *ir.Operation) bool {
	return op != nil && op.Name() == "func.func" && op.Region(0).HasOneBlock() && bodyOf(op).Last() != nil
}

func bodyOf(op *ir.Operation) *ir.Block { return op.Region(0).Entry() }

func definitionOf(op *ir.Operation) function.Definition {
	f, _ := function.Of(op) // it is a func.func
	return f
}

// restate gives a function the type that its arguments and what it returns now have.
func restate(f *ir.Operation) {
	definitionOf(f).SetSignature(bodyOf(f).ArgTypes(), bodyOf(f).Last().OperandTypes())
}

// partsOf returns the parts of an op of another kind that is to take op's place: op's
// attributes, and those of its properties that the kind has. It has no regions.
func partsOf(op *ir.Operation, kind *ir.OpName) ir.Parts {
	parts := ir.Parts{Operands: op.Operands(), Results: op.ResultTypes()}
	for name, value := range op.Properties() {
		if kind.HasProperty(name) {
			parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: name, Value: value})
		}
	}
	for name, value := range op.Attributes() {
		if a := (ir.NamedAttribute{Name: name, Value: value}); kind.Reserves(name) {
			parts.Properties = append(parts.Properties, a)
		} else {
			parts.Attributes = append(parts.Attributes, a)
		}
	}
	return parts
}
