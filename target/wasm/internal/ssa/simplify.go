package ssa

import "math/bits"

// simplify returns a simpler value than the one that k describes, or nil. It keeps the constant
// part of a sum outermost, and has a shift to the left be a product.
func (f *Func) simplify(k key) *Value {
	x, y := k.args[0], k.args[1]
	switch {
	case k.op == opSelect:
		if condition := k.args[2]; condition.is(0) || x == y {
			return y
		} else if condition.op == opConst {
			return x
		}
	case k.op == opExtract:
		return f.simplifyExtract(x, int(k.imm[0]))
	case k.op == opRetype && x.op == opRetype:
		return f.Bitcast(x.args[0], k.t)
	case k.op == opConvert:
		return f.simplifyConversion(opcode(k.imm[0]), x, k.t)
	case k.op > ShrU || x.Type > I64:
	case x.op == opConst && y.op == opConst:
		return f.Const(k.t, evaluate(k.op, x.Type, x.imm[0], y.imm[0]))
	case x.op == opConst && (k.op == Add || k.op == Mul || k.op >= And && k.op <= Xor):
		return f.Op(k.op, y, x)
	case y.op == opConst:
		return f.simplifyWith(k.op, x, y.imm[0])
	case k.op == Add || k.op == Sub:
		if rest, n := x.split(); n != 0 {
			return f.With(Add, f.Op(k.op, rest, y), n)
		} else if rest, n := y.split(); n != 0 {
			return f.With(k.op, f.Op(k.op, x, rest), n)
		}
	}
	return nil
}

// split returns an integer as another, and a constant that is added to that.
func (v *Value) split() (rest *Value, n int64) {
	if v.op == Add && v.args[1].op == opConst {
		return v.args[0], signed(v.Type, v.args[1].imm[0])
	}
	return v, 0
}

func (f *Func) simplifyConversion(code opcode, x *Value, t Type) *Value {
	undoes := x.op == opConvert && x.args[0].Type == t
	switch inner := opcode(x.imm[0]); {
	case x.op == opConst && (code == wrap || code == extendU):
		return f.Const(t, x.imm[0])
	case x.op == opConst && code == extendS:
		return f.Int(t, signed(I32, x.imm[0]))
	case undoes && code == wrap, undoes && code-reinterpret < 4 && inner-reinterpret < 4:
		return x.args[0]
	}
	return nil
}

// simplifyWith simplifies an operation whose second operand is a constant.
func (f *Func) simplifyWith(op Op, x *Value, n uint64) *Value {
	t := x.Type
	all, power, shift := ones(t.Bits()), n&(n-1) == 0 && signed(t, n) > 0, int64(bits.TrailingZeros64(n))
	rest, part := x.split()
	switch {
	case n == 0 && (op == Add || op == Sub || op >= Or), n == 1 && (op == Mul || op == DivS || op == DivU), n == all && op == And:
		return x
	case n == 0 && (op == Mul || op == And):
		return f.Const(t, 0)
	case op == Sub:
		return f.With(Add, x, -int64(n))
	case op == Shl:
		return f.With(Mul, x, 1<<(n%uint64(t.Bits())))
	case op == Add && part != 0:
		return f.With(Add, rest, part+int64(n))
	case op == Mul && part != 0:
		return f.With(Add, f.With(Mul, rest, int64(n)), part*int64(n))
	case (op == Mul || op == And) && x.op == op && x.args[1].op == opConst:
		return f.Op(op, x.args[0], f.Const(t, evaluate(op, t, x.args[1].imm[0], n)))
	case power && op == DivU:
		return f.With(ShrU, x, shift)
	case power && op == DivS: // a negative number is first brought up to a multiple
		return f.With(ShrS, f.Op(Add, x, f.With(And, f.With(ShrS, x, int64(t.Bits()-1)), int64(n-1))), shift)
	}
	return nil
}

// evaluate does an operation on integers. It is never given a divisor of 0 or -1.
func evaluate(op Op, t Type, x, y uint64) uint64 {
	a, b, count := signed(t, x), signed(t, y), y%uint64(t.Bits())
	if op.compares() {
		if [...]bool{x == y, x != y, a < b, x < y, a > b, x > y, a <= b, x <= y, a >= b, x >= y}[op] {
			return 1
		}
		return 0
	}
	switch op {
	case DivS:
		return uint64(a / b)
	case DivU:
		return x / y
	}
	return [...]uint64{Add: x + y, x - y, x * y, And: x & y, x | y, x ^ y, x << count, uint64(a >> count), x >> count}[op]
}

// removeTrivialParams replaces each parameter that is only ever given one value besides itself.
// It stays in its block, unused.
func (f *Func) removeTrivialParams() {
	removed := false
	for again := true; again; {
		again = false
		for _, b := range f.blocks[1:] {
			for i, param := range b.Params {
				if param.becomes == nil {
					param.becomes = b.onlyArgument(i)
					again = again || param.becomes != nil
				}
			}
		}
		removed = removed || again
	}
	if f.version++; removed {
		f.eachUse(func(v *Value) *Value { return f.rebuild(v) })
	}
}

func (b *Block) onlyArgument(i int) (only *Value) {
	for _, e := range b.preds {
		arg := e.args[i]
		for arg.op == opParam && arg.becomes != nil {
			arg = arg.becomes
		}
		if arg != b.Params[i] && only != nil && arg != only {
			return nil
		} else if arg != b.Params[i] {
			only = arg
		}
	}
	return only
}

// rebuild returns v with the parameters that it is made of replaced.
func (f *Func) rebuild(v *Value) *Value {
	switch {
	case v.version == f.version:
		return v.becomes
	case v.pinned && v.becomes == nil:
		return v
	case v.pinned:
		v.becomes = f.rebuild(v.becomes)
	default:
		var args [3]*Value
		for i, arg := range v.args {
			args[i] = f.rebuild(arg)
		}
		v.becomes = f.float(v.op, v.Type, v.imm, args[:len(v.args)]...)
	}
	v.version = f.version
	return v.becomes
}

// eachUse replaces each value that something pinned uses.
func (f *Func) eachUse(replace func(*Value) *Value) {
	all := func(values []*Value) {
		for i, v := range values {
			values[i] = replace(v)
		}
	}
	for _, b := range f.blocks {
		for _, v := range b.pinned {
			all(v.args)
		}
		all(b.inputs)
		for _, e := range b.edges {
			all(e.args)
		}
	}
}
