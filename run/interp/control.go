package interp

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

func addControl(t table) {
	t.share("cf.br llvm.br", func(c *compiler, op *ir.Operation) step { return c.edge(op.Successor(0), op.Operands()) })
	on(t, prepareCondBr[cf.CondBrOp])
	on(t, prepareCondBr[llvm.CondBrOp])
	on(t, prepareSwitch[cf.SwitchOp])
	on(t, prepareSwitch[llvm.SwitchOp])
	on(t, func(c *compiler, op cf.AssertOp) step {
		holds, message := c.slot(op.Arg()), op.Msg()
		return func(f *frame) {
			if !f.truth(holds) {
				f.fault(run.ErrAssertion, "%s", message)
			}
		}
	})
	t.share("ub.unreachable llvm.unreachable", func(*compiler, *ir.Operation) step {
		return func(f *frame) { f.fault(run.ErrUndefined, "the program has come here") }
	})
	on(t, func(c *compiler, op fn.ConstantOp) step {
		callee := value{ref: c.function(c.resolve(op.Value()), c.op)}
		return c.computing(func(*frame) value { return callee })
	})
	t["builtin.unrealized_conversion_cast"] = prepareUnrealizedCast
}

// prepareUnrealizedCast gives a meaning to the casts between types that are made of the
// same numbers, such as index and i64, or a vector and an array of its rows.
func prepareUnrealizedCast(c *compiler, op *ir.Operation) step {
	if slices.Equal(op.OperandTypes(), op.ResultTypes()) {
		return forward(c, op)
	}
	if op.NumOperands() == 1 && op.NumResults() == 1 {
		source, from, to := c.operand(0), c.layout(op.Operand(0).Type()), c.layout(op.Result(0).Type())
		a, n := from.leaves()
		if b, m := to.leaves(); a.form <= wideForm && b.form <= wideForm && a.width == b.width && n == m {
			return c.computing(func(f *frame) value {
				rest := f.recast(appendLeaves(nil, f.slots[source]), a, b, n)
				return f.assemble(to, func(*layout) (next value) {
					next, rest = rest[0], rest[1:]
					return next
				})
			})
		}
	}
	refuse(op, "the interpreter casts only between types that are made of the same numbers")
	return nil
}

// resolve returns the symbol that the op being prepared names.
func (c *compiler) resolve(name string) *ir.Operation {
	return c.resolveRef(attr.SymbolRefOf(c.op.Context(), name))
}

func (c *compiler) resolveRef(ref *attr.SymbolRef) *ir.Operation {
	op := c.symbols.Resolve(c.op, ref)
	if op == nil {
		refuse(c.op, "there is no %v", ref)
	}
	return op
}

// edge returns the step that goes to a block with some arguments.
func (c *compiler) edge(to *ir.Block, operands []*ir.Value) step {
	target, args := c.block(to), c.list(operands)
	return func(f *frame) {
		f.move(target.args, args)
		f.next = target
	}
}

type condBr interface {
	ir.Viewer
	TrueDestOperands() []*ir.Value
	FalseDestOperands() []*ir.Value
}

func prepareCondBr[V condBr](c *compiler, op V) step {
	condition := c.operand(0)
	then, otherwise := c.edge(c.op.Successor(0), op.TrueDestOperands()), c.edge(c.op.Successor(1), op.FalseDestOperands())
	return func(f *frame) {
		if f.truth(condition) {
			then(f)
		} else {
			otherwise(f)
		}
	}
}

type switcher interface {
	ir.Viewer
	DefaultOperands() []*ir.Value
	CaseOperands() [][]*ir.Value
	CaseValues() *attr.Dense
}

func prepareSwitch[V switcher](c *compiler, op V) step {
	flag, width := c.operand(0), c.scalars(c.op.Operand(0)).width
	otherwise := c.edge(c.op.Successor(0), op.DefaultOperands())
	type arm struct {
		value number.Int
		edge  step
	}
	arms := map[uint64][]arm{} // by the low bits
	for i, operands := range op.CaseOperands() {
		v := number.IntOfAttribute(op.CaseValues().At(int64(i)).(*attr.Integer)).ResizeS(width)
		arms[v.Uint64()] = append(arms[v.Uint64()], arm{v, c.edge(c.op.Successor(i+1), operands)})
	}
	return func(f *frame) {
		f.observe(&f.slots[flag])
		v := f.slots[flag].int(width)
		for _, arm := range arms[v.Uint64()] {
			if arm.value.Equal(v) {
				arm.edge(f)
				return
			}
		}
		otherwise(f)
	}
}

func (c *compiler) call(op define.Call) step {
	ref, pointer := op.CallTarget()
	args, results := c.list(op.CallArguments()), c.list(c.op.Results())
	inputs, outputs := ir.TypesOf(op.CallArguments()), c.op.ResultTypes()
	fits := func(callee *function) bool {
		given := inputs
		if callee.variadic {
			given = given[:min(len(given), len(callee.inputs))]
		}
		return slices.EqualFunc(given, callee.inputs, interchangeable) && slices.EqualFunc(outputs, callee.results, interchangeable)
	}
	if ref != nil {
		callee := c.function(c.resolveRef(ref), c.op)
		if !fits(callee) {
			refuse(c.op, "its types are not those of @%s", callee.name)
		}
		return func(f *frame) { f.call(callee, args, results) }
	}
	target := c.slot(pointer)
	return func(f *frame) {
		callee, _ := f.slots[target].ref.(*function)
		if i := f.word(&f.slots[target]) - functionAddress(0); callee == nil && i < uint64(len(f.program.functions)) {
			callee = f.program.functions[i]
		}
		if callee == nil || !fits(callee) {
			f.fault(run.ErrUndefined, "what it calls is no function of its type")
		}
		f.call(callee, args, results)
	}
}

// interchangeable reports whether two types are equal, or are tensors that differ only
// in what they leave unknown, as the calls of some dialects allow.
func interchangeable(a, b ir.Type) bool {
	return a == b || isTensor(a) && isTensor(b) && types.ElementOf(a) == types.ElementOf(b) && types.CompatibleShapes(a, b)
}
