package hlo

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A liveness is what the results and the side effects of a model need.
type liveness struct {
	table   *symbol.Table
	ops     map[*ir.Operation]bool
	values  map[*ir.Value]bool
	results map[slot]bool
	// fixed has the functions whose type must stay, since more than calls know it.
	fixed map[*ir.Operation]bool
	// effects has the functions and ops that have a side effect within them.
	effects map[*ir.Operation]bool
	// hints has the ops of Shardy whose results had no use.
	hints   map[*ir.Operation]bool
	named   map[*ir.Operation][]*ir.Operation // the symbols that each op names
	callers map[*ir.Operation][]*ir.Operation // those that are live
	work    []*ir.Value
}

// A slot is one result of a function.
type slot struct {
	function *ir.Operation
	i        int
}

// A kind says how an op's results depend on its operands.
type kind uint8

const (
	whole  kind = iota // each needs all
	call               // as the function that it calls has it
	loop               // each needs its own initial value, and what the body yields for it
	choice             // each needs the first operand, and what each branch yields for it
)

func (l *liveness) kindOf(op *ir.Operation) kind {
	switch name := op.Name(); {
	case op.Attribute(oldShardingName) != nil: // it has an entry for each result, within a string
	case name == "func.call" && !l.fixed[l.callee(op)]:
		return call
	case name == "stablehlo.while":
		return loop
	case name == "stablehlo.case" || name == "stablehlo.if":
		return choice
	}
	return whole
}

func (l *liveness) callee(op *ir.Operation) *ir.Operation {
	return l.table.Lookup(stored.String(op.Property("callee")))
}

// yieldsOf returns the terminators that give the results of a loop or a choice.
func yieldsOf(op *ir.Operation) (ends []*ir.Operation) {
	for i, r := range op.Regions() {
		if i > 0 || op.Name() != "stablehlo.while" {
			ends = append(ends, r.Entry().Last())
		}
	}
	return ends
}

// hasEffect reports whether op must run, whatever uses its results. As for XLA, no collective
// op must, nor a custom call that does not say so.
func hasEffect(op *ir.Operation) bool {
	switch op.Name() {
	case "stablehlo.custom_call":
		return stored.Bool(op.Property("has_side_effect"))
	case "stablehlo.infeed", "stablehlo.outfeed", "stablehlo.send", "stablehlo.recv":
		return true
	case "func.func", "func.call", "func.return":
		return false
	}
	if dialect := op.OpName().Dialect(); op.Definition() != nil && (dialect == "stablehlo" || dialect == "sdy") {
		return false
	}
	accesses, known := define.OwnEffectsOf(op)
	return !known || len(accesses) > 0
}

// isHint reports whether op only says how a value that is needed should be sharded.
func (l *liveness) isHint(op *ir.Operation) bool { return l.hints[op] && l.values[op.Operand(0)] }

func findLive(module, main *ir.Operation) *liveness {
	l := &liveness{
		table: symbol.NewTable(module), ops: make(map[*ir.Operation]bool), values: make(map[*ir.Value]bool), results: make(map[slot]bool),
		fixed: make(map[*ir.Operation]bool), effects: make(map[*ir.Operation]bool), hints: make(map[*ir.Operation]bool),
		named: make(map[*ir.Operation][]*ir.Operation), callers: make(map[*ir.Operation][]*ir.Operation),
	}
	users := make(map[*ir.Operation][]*ir.Operation)
	for use := range symbol.Uses(module) {
		if f := l.table.Lookup(use.Ref.Root()); f != nil {
			users[f], l.named[use.Op] = append(users[f], use.Op), append(l.named[use.Op], f)
			l.fixed[f] = l.fixed[f] || use.Op.Name() != "func.call" || use.Op.Attribute(oldShardingName) != nil
		}
	}
	var roots []*ir.Operation
	for op := range bodyOf(module).Ops() {
		if op == main || op.Name() != "func.func" || symbol.VisibilityOf(op) != symbol.Private {
			roots = append(roots, op)
			l.fixed[op] = true
		} else if !isPlain(op) {
			l.fixed[op] = true
		}
		for inner := range op.Walk() {
			if hasEffect(inner) || inner.Name() == "func.func" && !isPlain(inner) {
				l.noteEffect(inner, users)
			}
			if inner.OpName().Dialect() == "sdy" && inner.NumOperands() == 1 && inner.NumRegions() == 0 && !inner.HasUses() {
				l.hints[inner] = true
			}
		}
	}
	for op := range bodyOf(module).Ops() {
		if op.Name() != "func.func" || !isPlain(op) { // what it holds is not looked into
			l.fixAllWithin(op)
		}
	}
	for _, op := range roots {
		l.markOp(op)
	}
	for len(l.work) > 0 {
		v := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		l.follow(v)
	}
	return l
}

func (l *liveness) fixAllWithin(op *ir.Operation) {
	for use := range symbol.Uses(op) {
		l.fixed[l.table.Lookup(use.Ref.Root())] = true
	}
}

// noteEffect notes that op has an effect, and so all that holds it or calls what does.
func (l *liveness) noteEffect(op *ir.Operation, users map[*ir.Operation][]*ir.Operation) {
	for ; op != nil && !l.effects[op]; op = op.Parent() {
		l.effects[op] = true
		for _, user := range users[op] {
			l.noteEffect(user, users)
		}
	}
}

func (l *liveness) mark(values ...*ir.Value) {
	for _, v := range values {
		if !l.values[v] {
			l.values[v], l.work = true, append(l.work, v)
		}
	}
}

// markOp marks an op, and what it needs whichever of its results are needed.
func (l *liveness) markOp(op *ir.Operation) {
	if l.ops[op] {
		return
	}
	l.ops[op] = true
	k := l.kindOf(op)
	switch k {
	case call:
		f := l.callee(op)
		l.callers[f] = append(l.callers[f], op)
		l.mark(kept(op.Operands(), func(i int) bool { return l.values[bodyOf(f).Arg(i)] })...)
	case loop:
		l.mark(bodyOf(op).Last().Operands()...)
	case choice, whole:
		l.mark(op.Operands()...)
	}
	for _, f := range l.named[op] {
		l.markOp(f)
	}
	yields := k == whole && (op.Name() != "func.func" || l.fixed[op])
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			for inner := range b.Ops() {
				if l.effects[inner] || yields && inner.Has(ir.Terminator) || !r.HasOneBlock() {
					l.markOp(inner)
				}
			}
		}
	}
}

// follow marks what gives v its value.
func (l *liveness) follow(v *ir.Value) {
	op, i := v.DefiningOp(), v.Index()
	if op != nil {
		l.markOp(op)
	} else {
		op = v.Block().Parent()
		for _, caller := range l.callers[op] {
			l.mark(caller.Operand(i))
		}
	}
	switch l.kindOf(op) {
	case call:
		f := l.callee(op)
		l.results[slot{f, i}] = true
		l.mark(bodyOf(f).Last().Operand(i))
	case loop:
		l.mark(op.Operand(i), op.Result(i), op.Region(0).Entry().Arg(i), op.Region(1).Entry().Arg(i))
		fallthrough
	case choice:
		for _, end := range yieldsOf(op) {
			l.mark(end.Operand(i))
		}
	case whole:
	}
}
