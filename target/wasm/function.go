package wasm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// A function is one that is being built.
type function struct {
	*compiler
	*ssa.Func
	values map[*ir.Value]value
	blocks map[*ir.Block]*ssa.Block
	// savedStack, unless it is nil, must be put back before it returns.
	savedStack *ssa.Value
}

// A value is how one of the llvm dialect is held.
type value struct {
	parts []*ssa.Value
	// mask is a vector of i1 again, where it came from comparing chunks: as chunks whose lanes
	// are all ones or all zeros.
	mask []*ssa.Value
}

func (f *function) parts(v *ir.Value) []*ssa.Value { return f.values[v].parts }

// one returns the only part of a value.
func (f *function) one(v *ir.Value) *ssa.Value { return f.values[v].parts[0] }

func (f *function) all(values []*ir.Value) (parts []*ssa.Value) {
	for _, v := range values {
		parts = append(parts, f.parts(v)...)
	}
	return parts
}

func (f *function) shape(v *ir.Value) *shape { return f.shapeOf(v.Type()) }

// give says how the result of the op being compiled is held.
func (f *function) give(parts ...*ssa.Value) { f.values[f.op.Result(0)] = value{parts: parts} }

// bind has values be held in the parts, in order.
func (f *function) bind(values []*ir.Value, parts []*ssa.Value) {
	for _, v := range values {
		n := f.shape(v).parts
		f.values[v], parts = value{parts: parts[:n:n]}, parts[n:]
	}
}

func (f *function) i32(n int64) *ssa.Value { return f.Int(ssa.I32, n) }

func (f *function) trapIf(condition *ssa.Value, fault Fault) {
	if bits, constant := condition.Constant(); !constant || bits != 0 {
		f.TrapIf(condition, int(fault), f.site(""))
	}
}

func (f *function) body(op llvm.FuncOp, params []*ssa.Value) {
	body := op.Body()
	f.values, f.blocks = make(map[*ir.Value]value), make(map[*ir.Block]*ssa.Block)
	f.bind(body.Entry().Args(), params)
	f.enter(body)
	f.copyByValue(op)
	// A block comes after those that dominate it, so a value is met before its uses.
	tree := dominance.NewTree(body)
	for pending := []*ir.Block{body.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = slices.AppendSeq(pending[:len(pending)-1], tree.Children(b))
		if !b.IsEntry() {
			f.In(f.block(b))
			f.bind(b.Args(), f.block(b).Params)
		}
		f.statements(b)
	}
}

// statements compiles a block. From its first call to its last, one call fewer may nest.
func (f *function) statements(b *ir.Block) {
	last := b.Last()
	for last != nil && !f.nests(last) {
		last = last.Prev()
	}
	var depth *ssa.Value
	for op := range b.Ops() {
		if depth == nil && f.nests(op) {
			f.op, depth = op, f.Get(f.depth)
			f.trapIf(f.With(ssa.LeS, depth, 1), FaultDepth)
			f.Set(f.depth, f.With(ssa.Sub, depth, 1))
		}
		f.translate(op)
		if op == last {
			f.Set(f.depth, depth)
		}
	}
}

// nests reports whether op may call a function that the module defines.
func (f *function) nests(op *ir.Operation) bool {
	call, ok := ir.As[llvm.CallOp](op)
	return ok && f.declared(call) == nil
}

// enter begins a function that may use the stack.
func (f *function) enter(body *ir.Region) {
	for op := range body.Walk() {
		if op.Name() == "llvm.alloca" && f.savedStack == nil {
			f.savedStack = f.Get(f.stack)
		}
	}
}

// copyByValue gives a function its own copy of what each argument with llvm.byval points at.
func (f *function) copyByValue(op llvm.FuncOp) {
	for i, attributes := range op.ArgAttrs() {
		if t, ok := attributes.Lookup("llvm.byval").(*attr.Type); ok {
			if f.savedStack == nil {
				f.savedStack = f.Get(f.stack)
			}
			arg, s := op.Body().Entry().Arg(i), f.shapeOf(t.Value())
			own := f.push(f.Int(ssa.I64, s.size), s.align)
			f.Copy(own, f.one(arg), f.i32(s.size))
			f.values[arg] = value{parts: []*ssa.Value{own}}
		}
	}
}

func (f *function) ret(op *ir.Operation) {
	if f.savedStack != nil {
		f.Set(f.stack, f.savedStack)
	}
	f.Return(f.all(op.Operands())...)
}

func (f *function) block(b *ir.Block) *ssa.Block {
	if f.blocks[b] == nil {
		f.blocks[b] = f.NewBlock(f.holders(false, b.ArgTypes()...)...)
	}
	return f.blocks[b]
}

func (f *function) targets(op *ir.Operation) []ssa.Target {
	passed, _ := define.AllSuccessorOperands(op)
	targets := make([]ssa.Target, len(passed))
	for i, values := range passed {
		targets[i] = ssa.Target{Block: f.block(op.Successor(i)), Args: f.all(values)}
	}
	return targets
}

func (f *function) switchOn(op *ir.Operation) {
	s, x, targets := f.shape(op.Operand(0)), f.parts(op.Operand(0)), f.targets(op)
	cases := make([][]*ssa.Value, len(targets)-1)
	lowest, highest := ^uint64(0), uint64(0)
	for i := range cases {
		cases[i] = f.constant(op.Property("case_values").(*attr.Dense).At(int64(i)), s)
		n, _ := cases[i][0].Constant()
		lowest, highest = min(lowest, n), max(highest, n)
	}
	if len(cases) < 4 || s.isWide() || highest-lowest > 8*uint64(len(cases)) {
		for i, c := range cases {
			next := f.NewBlock()
			f.Branch(f.compareLimbs(ssa.Eq, s, x, c), targets[i+1], ssa.Target{Block: next})
			f.In(next)
		}
		f.Jump(targets[0])
		return
	}
	table := slices.Repeat(targets[:1], int(highest-lowest)+2)
	for i, c := range slices.Backward(cases) {
		n, _ := c[0].Constant()
		table[n-lowest] = targets[i+1]
	}
	index, last := f.With(ssa.Sub, x[0], int64(lowest)), int64(len(table)-1)
	f.Switch(f.Select(f.With(ssa.LtU, index, last), f.Convert(index, ssa.I32, false), f.i32(last)), table...)
}

// A handler compiles one kind of op.
type handler func(f *function, op *ir.Operation)

func (f *function) translate(op *ir.Operation) {
	f.op = op
	h, known := f.handlers[op.OpName()]
	if name, ok := strings.CutPrefix(op.Name(), "llvm."); !known && ok {
		h = castHandler(name) // first, since an intrinsic is named trunc too
		name = strings.TrimPrefix(name, "intr.")
		for _, find := range [...]func(string) handler{controlHandler, arithmeticHandler, memoryHandler, laneHandler, predicatedHandler} {
			if h == nil {
				h = find(name)
			}
		}
		f.handlers[op.OpName()] = h
	}
	if h == nil || op.HasUnknownProperties() {
		f.refuse("cannot be compiled to WebAssembly")
	}
	h(f, op)
}

func controlHandler(name string) handler {
	switch name {
	case "return":
		return (*function).ret
	case "br":
		return func(f *function, op *ir.Operation) { f.Jump(f.targets(op)[0]) }
	case "cond_br":
		return func(f *function, op *ir.Operation) {
			targets := f.targets(op)
			f.Branch(f.one(op.Operand(0)), targets[0], targets[1])
		}
	case "switch":
		return (*function).switchOn
	case "unreachable":
		return func(f *function, _ *ir.Operation) { f.trapIf(f.i32(1), FaultUnreachable) }
	case "trap", "debugtrap", "ubsantrap":
		return func(f *function, _ *ir.Operation) { f.trapIf(f.i32(1), FaultAssertion) }
	case "call":
		return (*function).callOp
	case "call_intrinsic":
		return (*function).assert
	case "mlir.constant":
		return func(f *function, op *ir.Operation) {
			f.give(f.constant(op.Property("value"), f.shape(op.Result(0)))...)
		}
	case "mlir.zero", "mlir.undef", "mlir.poison":
		return func(f *function, op *ir.Operation) { f.give(f.zeros(f.shape(op.Result(0)))...) }
	case "mlir.addressof":
		return func(f *function, op *ir.Operation) { f.give(f.constant(op.Property("global_name"), nil)...) }
	case "vscale":
		return func(f *function, op *ir.Operation) {
			f.give(f.constant(attr.I64(op.Context(), 1), f.shape(op.Result(0)))...)
		}
	case "freeze", "expect", "expect.with.probability", "ssa.copy", "addrspacecast", "threadlocal.address":
		return func(f *function, op *ir.Operation) { f.values[op.Result(0)] = f.values[op.Operand(0)] }
	case "assume", "prefetch", "fence", "lifetime.start", "lifetime.end", "experimental.noalias.scope.decl", "dbg.value", "dbg.declare", "dbg.label":
		return func(*function, *ir.Operation) {}
	}
	return nil
}

func (f *function) assert(op *ir.Operation) {
	message, ok := op.Attribute(messageAttribute).(*attr.String)
	if call, _ := ir.As[llvm.CallIntrinsicOp](op); !ok || call.Intrin() != assertIntrinsic || op.NumOperands() != 1 {
		f.refuse("%s cannot be compiled to WebAssembly", call.Intrin())
	}
	f.TrapIf(f.Not(f.one(op.Operand(0))), int(FaultAssertion), f.site(message.Value()))
}
