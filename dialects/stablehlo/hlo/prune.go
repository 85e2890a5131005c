package hlo

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/sdy"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// Prune makes a valid model return only the given results, of which there must be some, in
// the order given. All that only the others needed goes: ops, calls and private functions, and
// what loops, branches and those functions take and give. Main keeps its arguments. Callbacks
// and other ops with side effects stay. After an error the module is as it was.
func Prune(module *ir.Operation, keep ...int) error {
	main, err := Main(module)
	if err != nil {
		return err
	}
	f, end := definitionOf(main.Op()), bodyOf(main.Op()).Last()
	for use := range symbol.UsesOf(main.Op(), module) {
		return use.Op.Errorf("expected nothing to call the model, since its results are to change")
	}
	if len(keep) == 0 || slices.Min(keep) < 0 || slices.Max(keep) >= end.NumOperands() {
		return main.Op().Errorf("expected one or more of its %d results to keep, counted from 0, found %v", end.NumOperands(), keep)
	}
	results, attributes := make([]*ir.Value, len(keep)), make([]*attr.Dictionary, len(keep))
	for i, k := range keep {
		results[i], attributes[i] = end.Operand(k), f.ResultAttributes(k)
	}
	end.SetOperands(results...)
	main.Op().SetProperty("res_attrs", nil)
	restate(main.Op())
	for i, a := range attributes {
		f.SetResultAttributes(i, a)
	}
	sweep(module, main.Op())
	return nil
}

// sweep erases all that neither main nor a public function needs.
func sweep(module, main *ir.Operation) {
	l := findLive(module, main)
	var functions []*ir.Operation
	for _, op := range slices.Collect(bodyOf(module).Ops()) {
		switch {
		case op.Name() != "func.func":
		case !l.ops[op]:
			op.Erase()
		case isPlain(op):
			functions = append(functions, op)
		}
	}
	for _, f := range functions {
		l.dropOperands(f)
		l.eraseWithin(f)
	}
	b := ir.NewBuilder(module.Context())
	for _, f := range functions {
		for op := range f.WalkPostOrder() {
			l.dropResults(b, op)
		}
	}
	for _, f := range functions {
		if !l.fixed[f] {
			args := bodyOf(f).Args()
			definitionOf(f).EraseArguments(func(i int) bool { return !l.values[args[i]] })
			definitionOf(f).EraseResults(func(i int) bool { return !l.results[slot{f, i}] })
		}
	}
}

// kept returns the items at the positions of which live is true.
func kept[T any](items []T, live func(i int) bool) (rest []T) {
	for i, item := range items {
		if live(i) {
			rest = append(rest, item)
		}
	}
	return rest
}

// dropOperands stops passing on what is not needed where it arrives.
func (l *liveness) dropOperands(f *ir.Operation) {
	if end := bodyOf(f).Last(); !l.fixed[f] {
		end.SetOperands(kept(end.Operands(), func(i int) bool { return l.results[slot{f, i}] })...)
	}
	for op := range f.Walk() {
		if !l.ops[op] {
			continue
		}
		live := func(i int) bool { return l.values[op.Result(i)] }
		switch l.kindOf(op) {
		case call:
			c, _ := function.CallOf(op) // it is a func.call
			c.EraseArguments(func(i int) bool { return !l.values[bodyOf(l.callee(op)).Arg(i)] })
		case loop:
			op.SetOperands(kept(op.Operands(), live)...)
			fallthrough
		case choice:
			for _, end := range yieldsOf(op) {
				end.SetOperands(kept(end.Operands(), live)...)
			}
		case whole:
		}
	}
}

func (l *liveness) eraseWithin(op *ir.Operation) {
	for _, r := range op.Regions() {
		if !r.HasOneBlock() {
			continue
		}
		for _, inner := range slices.Collect(r.Entry().Backward()) {
			if l.ops[inner] || inner.Has(ir.Terminator) || l.isHint(inner) {
				l.eraseWithin(inner)
			} else {
				inner.Erase()
			}
		}
	}
}

// dropResults replaces op with one that lacks the results that are not needed.
func (l *liveness) dropResults(b *ir.Builder, op *ir.Operation) {
	k, results := l.kindOf(op), op.Results()
	live := func(i int) bool { return l.values[results[i]] }
	if k == call {
		live = func(i int) bool { return l.results[slot{l.callee(op), i}] }
	}
	needed := kept(results, live)
	if k == whole || len(needed) == len(results) {
		return
	}
	if each, ok := op.Attribute(shardingName).(*sdy.ShardingPerValueAttr); ok {
		op.SetAttribute(shardingName, sdy.ShardingPerValueAttrOf(op.Context(), kept(each.Value(), live)))
	}
	if c, ok := function.CallOf(op); ok {
		dead := make([]bool, len(results))
		for i := range dead {
			dead[i] = !live(i)
		}
		c.EraseResults(func(i int) bool { return dead[i] })
		return
	}
	parts := partsOf(op, op.OpName())
	parts.Results, parts.Regions = ir.TypesOf(needed), make([]*ir.Region, op.NumRegions())
	b.Before(op)
	b.SetLoc(op.Loc())
	smaller := b.Create(op.OpName(), parts)
	for i, r := range op.Regions() {
		for j := r.Entry().NumArgs() - 1; j >= 0; j-- {
			if !live(j) {
				r.Entry().EraseArg(j)
			}
		}
		smaller.Region(i).TakeBlocks(r)
	}
	for i, v := range needed {
		v.ReplaceAllUses(smaller.Result(i))
	}
	op.Erase()
}
