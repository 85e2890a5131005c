package linalg

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/speculate"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/ir"
)

// Requires returns the dialects of which the named ops' bodies are made.
func (dialect) Requires() []ir.Dialect {
	return []ir.Dialect{arith.Dialect, complexops.Dialect, mathops.Dialect}
}

func complete(d *define.Dialect) {
	for i := range d.Ops {
		op := &d.Ops[i]
		if op.Has(traitLinalgOp()) {
			op.Accesses, op.Speculatable = accessesStructured, speculate.OnTensors
		}
		if _, ok := namedOps[op.Name]; ok {
			op.Parse, op.Print, op.AfterParse = parseNamed, printNamed, memoize
			op.Prepare = func(b *ir.Builder, parts *ir.Parts) { prepareNamed(b, op.Name, parts) }
		}
	}
	for op, name := range map[string]string{
		"broadcast": "broadcasted", "map": "mapped", "pack": "pack", "reduce": "reduced", "transpose": "transposed", "unpack": "unpack",
	} {
		d.Op(op).NameResults = define.ResultNames(name)
	}
	for op, name := range map[string]string{"generic": "out", "map": "init", "reduce": "init"} {
		d.Op(op).NameArguments = nameArguments(name)
	}
}

// Each output that is a tensor gives a result, whatever the op calls them.

func impliedResultTensors(outputs []*ir.Value) []ir.Type { return destination.Results(outputs) }

func impliedResults(inits []*ir.Value) []ir.Type { return destination.Results(inits) }

func impliedResult(init *ir.Value) []ir.Type { return destination.Results([]*ir.Value{init}) }

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if a.Name != memoized {
		return op.Errorf("expected an attribute that the linalg dialect has, found %s", a.Name)
	}
	return nil
}
