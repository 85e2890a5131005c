package ssa

import (
	"math"
	"slices"
)

// A Func is a function that is being built. Its methods add to the end of one block.
type Func struct {
	// Lacking is set once an operation is asked for that vectors of its type do not have. The
	// Value that is returned then must not be used.
	Lacking bool

	module  *Module
	blocks  []*Block // the entry first
	current *Block
	known   map[key]*Value
	version int
}

type key struct {
	op   Op
	t    Type
	args [3]*Value
	imm  [2]uint64
}

// NewFunc begins a function of m, and returns it with its parameters.
func (m *Module) NewFunc(params ...Type) (*Func, []*Value) {
	f := &Func{module: m, known: make(map[key]*Value), version: 1}
	f.current = f.NewBlock(params...)
	return f, f.current.Params
}

// NewBlock returns a block with parameters of the types.
func (f *Func) NewBlock(params ...Type) *Block {
	b := new(Block)
	for _, t := range params {
		b.addParam(t)
	}
	f.blocks = append(f.blocks, b)
	return b
}

func (b *Block) addParam(t Type) *Value {
	v := &Value{op: opParam, Type: t, imm: [2]uint64{uint64(len(b.Params))}, pinned: true, block: b}
	b.Params = append(b.Params, v)
	return v
}

// In has f add to b from now on.
func (f *Func) In(b *Block) { f.current = b }

// float returns the one value that does this, or a simpler one.
func (f *Func) float(op Op, t Type, imm [2]uint64, args ...*Value) *Value {
	k := key{op: op, t: t, imm: imm}
	copy(k.args[:], args)
	v := f.known[k]
	if v == nil {
		if v = f.simplify(k); v == nil {
			v = &Value{op: op, Type: t, imm: imm, args: slices.Clone(args)}
		}
		f.known[k] = v
	}
	return v
}

func (f *Func) pin(op Op, t Type, imm [2]uint64, args ...*Value) *Value {
	v := &Value{op: op, Type: t, imm: imm, args: slices.Clone(args), pinned: true, block: f.current}
	f.current.pinned = append(f.current.pinned, v)
	return v
}

// Const returns the constant with the low bits of bits, in every lane if t is a vector.
func (f *Func) Const(t Type, bits uint64) *Value {
	if t.IsVector() {
		return f.float(opConst, t, repeated(t, bits))
	}
	return f.float(opConst, t, [2]uint64{bits & ones(t.Bits())})
}

// Int is [Func.Const] for a signed number.
func (f *Func) Int(t Type, n int64) *Value { return f.Const(t, uint64(n)) }

// Float returns x as a constant of a float type.
func (f *Func) Float(t Type, x float64) *Value {
	if t.Bits() == 32 {
		return f.Const(t, uint64(math.Float32bits(float32(x))))
	}
	return f.Const(t, math.Float64bits(x))
}

// Op returns the result of an operation on one or two values of one type.
func (f *Func) Op(op Op, args ...*Value) *Value {
	t := args[0].Type
	if t.IsVector() && op >= Shl && op <= ShrU {
		args = []*Value{args[0], f.uniform(args[1])}
	}
	if !Has(op, t) {
		if !t.IsVector() {
			panic("ssa: no such operation on a scalar")
		}
		f.Lacking = true
	}
	switch n, constant := args[len(args)-1].Constant(); {
	case op.compares() && t.IsVector():
		t = t.Integer()
	case op.compares():
		t = I32
	case (op == DivS || op == DivU) && t <= I64 && (!constant || n == 0 || n == ones(t.Bits())):
		return f.pin(op, t, [2]uint64{}, args...)
	}
	return f.float(op, t, [2]uint64{}, args...)
}

// Rem returns the remainder of a division of scalar integers, which is [DivS] or [DivU]. That of
// a division by -1 is 0, for the least integer too.
func (f *Func) Rem(division Op, x, y *Value) *Value {
	if n, constant := y.Constant(); constant && division == DivU && n != 0 && n&(n-1) == 0 {
		return f.With(And, x, int64(n-1))
	}
	if division == DivS {
		y = f.Select(f.With(Eq, y, -1), f.Int(y.Type, 1), y)
	}
	return f.Op(Sub, x, f.Op(Mul, f.Op(division, x, y), y))
}

// With is [Func.Op] on a value and an integer.
func (f *Func) With(op Op, x *Value, n int64) *Value { return f.Op(op, x, f.Int(x.Type, n)) }

// uniform returns, as an I32, what every lane of v has.
func (f *Func) uniform(v *Value) *Value {
	if bits, ok := v.Constant(); ok {
		return f.Const(I32, bits)
	}
	f.Lacking = f.Lacking || v.op != opSplat
	return f.Convert(f.Extract(v, 0), I32, false)
}

// Not returns the opposite of a comparison.
func (f *Func) Not(condition *Value) *Value {
	if condition.Type.IsVector() {
		return f.With(Xor, condition, -1)
	}
	return f.With(Eq, condition, 0)
}

// Select returns x where a comparison holds, and otherwise y.
func (f *Func) Select(condition, x, y *Value) *Value {
	t, bits := x.Type, x.Type.Integer()
	x, y = f.Bitcast(x, bits), f.Bitcast(y, bits)
	if !t.IsVector() {
		return f.Bitcast(f.float(opSelect, bits, [2]uint64{}, x, y, condition), t)
	}
	if !condition.Type.IsVector() {
		condition = f.Pack(I32x4, slices.Repeat([]*Value{f.Select(condition, f.Int(I32, -1), f.Int(I32, 0))}, 4))
	}
	return f.Bitcast(f.blend(f.Bitcast(condition, bits), x, y), t)
}

// blend returns the bits of x where mask has ones, and elsewhere those of y.
func (f *Func) blend(mask, x, y *Value) *Value {
	if y.is(0) {
		return f.Op(And, x, mask)
	}
	return f.Op(Xor, f.Op(And, f.Op(Xor, x, y), mask), y)
}

// Copysign returns the float x with the sign of y.
func (f *Func) Copysign(x, y *Value) *Value {
	bits := x.Type.Integer()
	return f.Bitcast(f.blend(f.Const(bits, 1<<(bits.Bits()-1)), f.Bitcast(y, bits), f.Bitcast(x, bits)), x.Type)
}

// Convert returns the number x as a t. A float that is too large for an integer gives the nearest.
func (f *Func) Convert(x *Value, t Type, isSigned bool) *Value {
	if x.Type == t {
		return x
	}
	pair, ok := conversions[[2]Type{x.Type, t}]
	if f.Lacking = f.Lacking || !ok; !isSigned {
		pair[0] = pair[1]
	}
	return f.float(opConvert, t, [2]uint64{uint64(pair[0])}, x)
}

// Bitcast returns the bits of x as a type of the same size.
func (f *Func) Bitcast(x *Value, t Type) *Value {
	switch {
	case x.Type == t:
		return x
	case x.op == opConst:
		return f.float(opConst, t, x.imm)
	case t.IsVector():
		return f.float(opRetype, t, [2]uint64{}, x)
	}
	return f.float(opConvert, t, [2]uint64{uint64(reinterpret) + uint64(t)}, x)
}

// Address returns the low 32 bits of an index. It narrows the arithmetic that gave the index
// too, which brings its constant part to light.
func (f *Func) Address(index *Value) *Value { return f.narrow(index, 6) }

func (f *Func) narrow(v *Value, depth int) *Value {
	if depth > 0 && v.Type == I64 && (v.op == Add || v.op == Sub || v.op == Mul) {
		return f.Op(v.op, f.narrow(v.args[0], depth-1), f.narrow(v.args[1], depth-1))
	}
	return f.Convert(v, I32, false)
}

// Load reads so many bytes as a t.
func (f *Func) Load(t Type, bytes int, address *Value) *Value {
	return f.pin(opLoad, t, [2]uint64{uint64(bytes)}, address)
}

// Store writes the low bytes of v.
func (f *Func) Store(v *Value, bytes int, address *Value) {
	f.pin(opStore, none, [2]uint64{uint64(bytes)}, address, v)
}

// Copy copies n bytes, which may overlap.
func (f *Func) Copy(to, from, n *Value) { f.pin(opRaw, none, [2]uint64{0x0AFC, 4}, to, from, n) }

// Fill sets n bytes.
func (f *Func) Fill(to, with, n *Value) { f.pin(opRaw, none, [2]uint64{0x0BFC, 3}, to, with, n) }

// Grow adds pages to the memory. It returns how many there were, or -1 if there is no room.
func (f *Func) Grow(pages *Value) *Value { return f.pin(opRaw, I32, [2]uint64{0x40, 2}, pages) }

// Pages returns how many pages the memory has.
func (f *Func) Pages() *Value { return f.pin(opRaw, I32, [2]uint64{0x3F, 2}) }

// Get reads a global.
func (f *Func) Get(g Global) *Value { return f.pin(opGet, I32, [2]uint64{uint64(g)}) }

// Set writes a global.
func (f *Func) Set(g Global, v *Value) { f.pin(opSet, none, [2]uint64{uint64(g)}, v) }

// TrapIf ends the program if a comparison holds, with the fault in [Module.Fault]. Unless the
// site is 0, it puts that in [Module.Site].
func (f *Func) TrapIf(condition *Value, fault, site int) {
	if !condition.is(0) {
		f.pin(opTrapIf, none, [2]uint64{uint64(fault), uint64(site)}, condition)
	}
}

// Call calls a function, and returns its results.
func (f *Func) Call(callee *Function, args ...*Value) []*Value {
	return f.pin(opCall, none, [2]uint64{uint64(callee.number)}, args...).returns(callee.Results)
}

// CallIndirect calls the function that [Module.Slot] has numbered.
func (f *Func) CallIndirect(slot *Value, s Signature, args ...*Value) []*Value {
	return f.pin(opCallIndirect, none, [2]uint64{uint64(f.module.signature(s))}, append(slices.Clip(args), slot)...).returns(s.Results)
}

func (v *Value) returns(types []Type) []*Value {
	for _, t := range types {
		v.results = append(v.results, &Value{op: opResult, Type: t, pinned: true, block: v.block})
	}
	return slices.Clone(v.results)
}

func (f *Func) finish(end ending, inputs []*Value, targets ...Target) {
	b := f.current
	b.end, b.inputs = end, slices.Clone(inputs)
	for _, t := range targets {
		b.edges = append(b.edges, &edge{b, t.Block, slices.Clone(t.Args)})
	}
}

// Return ends the block. One that nothing ends traps.
func (f *Func) Return(results ...*Value) { f.finish(returning, results) }

// Jump ends the block.
func (f *Func) Jump(to Target) { f.finish(jumping, nil, to) }

// Branch ends the block with a choice by a comparison.
func (f *Func) Branch(condition *Value, yes, no Target) {
	switch bits, constant := condition.Constant(); {
	case !constant:
		f.finish(branching, []*Value{condition}, yes, no)
	case bits != 0:
		f.Jump(yes)
	default:
		f.Jump(no)
	}
}

// Switch ends the block with a jump to the target that index numbers, or else to the last.
func (f *Func) Switch(index *Value, targets ...Target) {
	f.finish(switching, []*Value{index}, targets...)
}

// If adds what then builds, to be run if a comparison holds. That may return, and what it
// builds cannot be used afterwards.
func (f *Func) If(condition *Value, then func()) {
	inner, after := f.NewBlock(), f.NewBlock()
	f.Branch(condition, Target{Block: inner}, Target{Block: after})
	f.In(inner)
	if then(); f.current.end == trapping {
		f.Jump(Target{Block: after})
	}
	f.In(after)
}
