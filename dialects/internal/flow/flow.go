// Package flow holds what the ops that have regions share: the usual edges of control
// flow, and the usual syntax.
package flow

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// Once returns the edges of an op that runs a region once, and has the results that it yields.
func Once(region string) []define.Edge { return []define.Edge{{To: region}, {From: region}} }

// Counted returns the edges of a loop whose body is named "region", and which carries the
// named operands. Steps says how often it runs, as 0, 1 or 2 for more, if that is known.
func Counted(initial string, steps func(*ir.Operation, define.Constants) (int, bool)) []define.Edge {
	mayRun := func(least, most int) func(define.Path, define.Constants) bool {
		return func(p define.Path, known define.Constants) bool {
			n, ok := steps(p.Op, known)
			return !ok || least <= n && n <= most
		}
	}
	return []define.Edge{
		{To: "region", Operands: initial, Open: mayRun(1, 2)}, {Operands: initial, Open: mayRun(0, 0)},
		{From: "region", To: "region", Open: mayRun(2, 2)}, {From: "region"},
	}
}

// ChooseByCondition is [define.Op.Choose] for a branch to its first successor if its
// first operand is true, and otherwise to its second.
func ChooseByCondition(op *ir.Operation, known define.Constants) (int, bool) {
	c, ok := known(op.Operand(0)).(*attr.Integer)
	if ok && !c.Bool() {
		return 1, true
	}
	return 0, ok
}

// ChooseByCase is [define.Op.Choose] for a switch on its first operand, whose first
// successor is the default, and whose property case_values has a value for each other.
func ChooseByCase(op *ir.Operation, known define.Constants) (int, bool) {
	c, ok := known(op.Operand(0)).(*attr.Integer)
	cases, _ := op.Property("case_values").(*attr.Dense)
	for i := 1; ok && i < op.NumSuccessors(); i++ {
		if cases.At(int64(i-1)).(*attr.Integer).BigUnsigned().Cmp(c.BigUnsigned()) == 0 {
			return i, true
		}
	}
	return 0, ok
}

// Arguments returns the arguments of r's entry block, less the first skip of them.
func Arguments(r *ir.Region, skip int) []*ir.Value {
	if r.Empty() || skip >= r.Entry().NumArgs() {
		return nil
	}
	return r.Entry().Args()[skip:]
}

// Receive adds arguments of the given types to a block that b is filling, and returns them.
func Receive(b *ir.Builder, entry *ir.Block, argumentTypes ...ir.Type) []*ir.Value {
	arguments := make([]*ir.Value, len(argumentTypes))
	for i, t := range argumentTypes {
		arguments[i] = entry.AddArg(t, b.Loc())
	}
	return arguments
}
