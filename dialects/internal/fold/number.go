// Package fold computes with constants, for the dialects of arithmetic. It is
// exact at every width, and treats a vector or tensor element by element.
package fold

import (
	"math"
	"math/big"
	"sync"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/core"
	"github.com/gomlir/gomlir/internal/floats"
	"github.com/gomlir/gomlir/internal/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Number is one element of a constant: an integer, or the bits of a float.
type Number struct {
	Signed *big.Int // the bits, in two's complement; never changed
	Width  int
	format floats.Format
}

// Wrap returns the Number that is the low width bits of v.
func Wrap(v *big.Int, width int) Number {
	if v.BitLen() >= width {
		modulus := power(width)
		if v = new(big.Int).Mod(v, modulus); width > 0 && v.Bit(width-1) == 1 {
			v.Sub(v, modulus)
		}
	}
	return Number{Signed: v, Width: width}
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// Unsigned returns the bits of n, read as unsigned.
func (n Number) Unsigned() *big.Int {
	if n.Signed.Sign() >= 0 {
		return n.Signed
	}
	return new(big.Int).Add(n.Signed, power(n.Width))
}

// Is reports whether n has the bits of v, which is cut to n's width.
func (n Number) Is(v int64) bool {
	return n.Signed.IsInt64() && n.Signed.Int64() == cut(v, n.Width)
}

func cut(v int64, width int) int64 {
	spare := max(64-width, 0)
	return v << spare >> spare
}

// IsMin reports whether n is the least signed integer of its width.
func (n Number) IsMin() bool { return n.Signed.Sign() < 0 && n.Signed.BitLen() == n.Width }

// IsMax reports whether n is the greatest signed integer of its width.
func (n Number) IsMax() bool {
	return Number{Signed: new(big.Int).Not(n.Signed), Width: n.Width}.IsMin()
}

// Float returns n, an element of a float type, as a float.
func (n Number) Float() floats.Value {
	return floats.Value{Format: n.format, Bits: bitsOf(n.Unsigned())}
}

func bitsOf(v *big.Int) floats.Bits {
	word := new(big.Int).SetUint64(math.MaxUint64)
	return floats.Bits{Lo: new(big.Int).And(v, word).Uint64(), Hi: word.And(word, new(big.Int).Rsh(v, 64)).Uint64()}
}

// FloatBits returns the bits of v, or nil unless ok.
func FloatBits(v floats.Value, ok bool) *big.Int {
	if !ok {
		return nil
	}
	bits := new(big.Int).SetUint64(v.Bits.Hi)
	return bits.Lsh(bits, 64).Or(bits, new(big.Int).SetUint64(v.Bits.Lo))
}

// Bool returns 1 or 0.
func Bool(v bool) *big.Int {
	if v {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// Width returns the bits in each element of t, of which an index has 64.
func Width(t ir.Type) int {
	if integer, ok := t.(*types.Integer); ok {
		return integer.Width()
	}
	layout, _ := scalar.Of(types.ElementOf(t))
	return layout.Width
}

// Format returns the format of the elements of t, if they are floats.
func Format(t ir.Type) floats.Format {
	if f, ok := types.ElementOf(t).(*types.Float); ok {
		return floats.Format(f.Format())
	}
	return floats.F64
}

// Uniform returns the value of v if that is a constant whose elements are all the same.
func Uniform(v *ir.Value) (Number, bool) {
	c, ok := constantOf(v, new(big.Int))
	if !ok || !c.uniform() {
		return Number{}, false
	}
	return c.at(0), true
}

// Is reports whether v is a constant each of whose elements [Number.Is] n.
func Is(v *ir.Value, n int64) bool {
	if a, ok := define.ConstantOf(v).(*attr.Integer); ok && a.IsInt64() { // with no allocation
		width := Width(a.Type())
		return width > 0 && cut(a.Int64(), width) == cut(n, width)
	}
	c, ok := Uniform(v)
	return ok && c.Is(n)
}

// IsPoison reports whether v is a constant that stands for no value.
func IsPoison(v *ir.Value) bool {
	_, ok := define.ConstantOf(v).(interface{ IsPoisonAttr() })
	return ok
}

// A constant is a scalar, or else dense elements.
type constant struct {
	scalar Number
	dense  *attr.Dense
	layout scalar.Layout
}

// constantOf may keep an integer in room.
func constantOf(v *ir.Value, room *big.Int) (c constant, ok bool) {
	switch a := define.ConstantOf(v).(type) {
	case *attr.Integer:
		if room.SetInt64(a.Int64()); !a.IsInt64() {
			room = a.Big()
		}
		c.scalar = Wrap(room, Width(a.Type()))
	case *attr.Float:
		low, high := a.Bits()
		c.scalar = Wrap(FloatBits(floats.Value{Bits: floats.Bits{Lo: low, Hi: high}}, true), Width(a.Type()))
		c.scalar.format = Format(a.Type())
	case *attr.Dense:
		c.dense, c.scalar.format = a, Format(a.Type())
		c.layout, _ = scalar.Of(a.ShapedType().Element())
		return c, c.layout.Type == a.ShapedType().Element() && c.layout.Width > 0 // not complex
	}
	return c, c.scalar.Width > 0
}

func (c *constant) uniform() bool { return c.dense == nil || c.dense.IsSplat() }

func (c *constant) at(i int) Number {
	if c.dense == nil {
		return c.scalar
	}
	if c.dense.IsSplat() {
		i = 0
	}
	n := Wrap(c.layout.Big(c.dense.Raw(), i), c.layout.Width)
	n.format = c.scalar.format
	return n
}

const maxOperands = 3

// A mapRoom spares [Map] most of its allocations.
type mapRoom struct {
	integers [maxOperands]big.Int
	numbers  [maxOperands]Number
}

var rooms = sync.Pool{New: func() any { return new(mapRoom) }}

// Map returns the constant of type t whose elements f gives, from those of the
// operands, of which there are at most three. It is nil unless they are all constant,
// or if f returns nil. The Numbers are good only until f returns.
func Map(t ir.Type, f func(x []Number) *big.Int, operands ...*ir.Value) ir.Attribute {
	for _, v := range operands {
		if op := v.DefiningOp(); op == nil || !op.Has(ir.ConstantLike) {
			return nil
		}
	}
	room := rooms.Get().(*mapRoom)
	defer rooms.Put(room)
	constants, count := make([]constant, 0, maxOperands), 1
	for i, v := range operands {
		c, ok := constantOf(v, &room.integers[i])
		if !ok {
			return nil
		}
		if constants = append(constants, c); !c.uniform() {
			count = int(c.dense.Len())
		}
	}
	x := room.numbers[:len(constants)]
	return build(t, count, func(i int) *big.Int {
		for j := range constants {
			x[j] = constants[j].at(i)
		}
		return f(x)
	})
}

// Splat returns the constant of type t whose elements are all v, or nil if the
// shape of t is not static.
func Splat(t ir.Type, v *big.Int) ir.Attribute { return build(t, 1, func(int) *big.Int { return v }) }

func build(t ir.Type, count int, element func(i int) *big.Int) ir.Attribute {
	shaped, ok := t.(types.Shaped)
	if !ok {
		switch v := element(0); {
		case v == nil:
			return nil
		case isFloat(t):
			bits := bitsOf(v)
			return attr.FloatOfBits(t, bits.Lo, bits.Hi)
		case v.IsInt64():
			return attr.IntegerOf(t, v.Int64())
		default:
			return attr.BigIntegerOf(t, v)
		}
	}
	n, static := types.NumElements(shaped)
	if _, memref := t.(*types.MemRef); !static || memref || !shaped.HasRank() {
		return nil
	}
	layout, _ := scalar.Of(shaped.Element())
	var data []byte
	for i := range int(min(int64(count), n)) {
		v := element(i)
		if v == nil {
			return nil
		}
		data = layout.AppendBig(data, v)
	}
	return attr.DenseOfRaw(shaped, core.Freeze(data))
}

func isFloat(t ir.Type) bool {
	_, ok := t.(*types.Float)
	return ok
}

// Source returns the view of the op that defines v, if that is of V's kind. It
// does not take an op for its own source, as it can be in a graph or where no path leads.
func Source[V ir.Viewer](user *ir.Operation, v *ir.Value) (view V, ok bool) {
	if v.DefiningOp() == user {
		return view, false
	}
	return ir.As[V](v.DefiningOp())
}
