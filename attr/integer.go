package attr

import (
	"fmt"
	"math"
	"math/big"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Integer is an integer of any size with an integer or index type, such as
// 42 : i32. The booleans true and false are the Integers of type i1.
//
// Its value is unsigned if its type is, and otherwise signed: 255 : i8 is -1.
type Integer struct {
	base
	typ   ir.Type
	small int64    // the value, or its low 64 bits
	large *big.Int // the value, if an int64 cannot hold it
}

// IntegerOf returns v as an attribute of type t. As in a Go conversion, bits
// that t has no room for are dropped.
func IntegerOf(t ir.Type, v int64) *Integer {
	width, unsigned := integerLayout(t)
	switch {
	case unsigned && v < 0 && width >= 64:
		return BigIntegerOf(t, big.NewInt(v))
	case width < 64:
		v = extend(uint64(v), width, unsigned)
	}
	return internInteger(t, v, nil)
}

// BigIntegerOf is like [IntegerOf] for values of any size.
func BigIntegerOf(t ir.Type, v *big.Int) *Integer {
	width, unsigned := integerLayout(t)
	if v = wrap(v, width, unsigned); v.IsInt64() {
		return internInteger(t, v.Int64(), nil)
	}
	return internInteger(t, int64(new(big.Int).And(v, new(big.Int).SetUint64(math.MaxUint64)).Uint64()), v)
}

// I32 returns v : i32.
func I32(ctx *ir.Context, v int32) *Integer { return internInteger(types.I32(ctx), int64(v), nil) }

// I64 returns v : i64.
func I64(ctx *ir.Context, v int64) *Integer { return internInteger(types.I64(ctx), v, nil) }

// Index returns v : index.
func Index(ctx *ir.Context, v int64) *Integer { return internInteger(types.Index(ctx), v, nil) }

// Bool returns true or false.
func Bool(ctx *ir.Context, v bool) *Integer {
	if v {
		return internInteger(types.I1(ctx), -1, nil)
	}
	return internInteger(types.I1(ctx), 0, nil)
}

// integerSyntax asks a new integer, of which folding makes millions, no more than it must.
var integerSyntax = core.Syntax{
	Builtin:     true,
	Write:       func(w *core.Writer, n core.Node) { n.(*Integer).write(w) },
	Check:       func(n core.Node) error { return n.(*Integer).check() },
	MemorySpace: func(n core.Node) (allowed, isDefault bool) { return true, n.(*Integer).IsZero() },
}

func internInteger(t ir.Type, small int64, large *big.Int) *Integer {
	k := core.KeyOf(t)
	k.Last(small)
	if large != nil {
		k.Text(core.Freeze(large.Bytes()))
	}
	return core.Intern(&k, &integerSyntax, func(a *Integer) bool {
		return a.small == small && a.typ == t && (a.large == nil) == (large == nil) && (large == nil || a.large.Cmp(large) == 0)
	}, func() *Integer { return &Integer{typ: t, small: small, large: large} })
}

func integerLayout(t ir.Type) (width int, unsigned bool) {
	if i, ok := t.(*types.Integer); ok && core.Fault(i) == nil {
		return i.Width(), i.Signedness() == types.Unsigned
	}
	return 64, false
}

// extend reads the low width bits of v, where width is at most 64.
func extend(v uint64, width int, unsigned bool) int64 {
	spare := uint(64 - width)
	if unsigned {
		return int64(v << spare >> spare)
	}
	return int64(v<<spare) >> spare
}

// wrap returns a new integer that is the low width bits of v.
func wrap(v *big.Int, width int, unsigned bool) *big.Int {
	if v.BitLen() < width && (v.Sign() >= 0 || !unsigned) {
		return new(big.Int).Set(v)
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
	low := new(big.Int).Sub(modulus, big.NewInt(1))
	if low.And(low, v); !unsigned && width > 0 && low.Bit(width-1) == 1 {
		low.Sub(low, modulus)
	}
	return low
}

// Type returns the attribute's type.
func (a *Integer) Type() ir.Type { return a.typ }

// IsInt64 reports whether an int64 can hold the value.
func (a *Integer) IsInt64() bool { return a.large == nil }

// Int64 returns the value, or its low 64 bits if it is larger. For true it is -1.
func (a *Integer) Int64() int64 { return a.small }

// Uint64 returns the value's low 64 bits, read as unsigned: 255 for -1 : i8.
func (a *Integer) Uint64() uint64 {
	width, _ := integerLayout(a.typ)
	return uint64(extend(uint64(a.small), min(width, 64), true))
}

// Big returns the value.
func (a *Integer) Big() *big.Int {
	if a.large != nil {
		return new(big.Int).Set(a.large)
	}
	return big.NewInt(a.small)
}

// BigUnsigned returns all the value's bits, read as unsigned.
func (a *Integer) BigUnsigned() *big.Int {
	width, _ := integerLayout(a.typ)
	return wrap(a.Big(), width, true)
}

// IsZero reports whether the value is zero, or false.
func (a *Integer) IsZero() bool { return a.small == 0 && a.large == nil }

// Bool reports whether the value is other than zero.
func (a *Integer) Bool() bool { return !a.IsZero() }

func (a *Integer) write(w *core.Writer) {
	switch {
	case types.IsSignless(a.typ, 1):
		writeBool(w, a.Bool())
		return
	case a.large != nil:
		w.Buf = a.large.Append(w.Buf, 10)
	default:
		w.Int(a.small)
	}
	if w.Elision != core.WithoutDefault || !types.IsSignless(a.typ, 64) {
		writeType(w, a.typ)
	}
}

func writeBool(w *core.Writer, v bool) {
	if v {
		w.Text("true")
	} else {
		w.Text("false")
	}
}

func (a *Integer) check() error {
	switch a.typ.(type) {
	case *types.Integer, *types.IndexType:
		return nil
	}
	return fmt.Errorf("expected an integer or index type for an integer, found %v", a.typ)
}
