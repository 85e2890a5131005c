package fold

import (
	"math/big"
	"sync"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// These keep a few lines of IR from folding to gigabytes.
const (
	// MaxWidth is the most bits in a number that is computed with.
	MaxWidth = 1 << 15
	// A constant of more than smallConstant bytes is made only in place of another,
	// and may be larger than that only up to widestElement bytes for each element.
	smallConstant = 64 << 10
	widestElement = 16
)

// ValueOf is [define.ConstantOf], but nil where the attribute has another type than v,
// as a float has that an op gives as an integer.
func ValueOf(v *ir.Value) ir.Attribute {
	value := define.ConstantOf(v)
	if typed, ok := value.(attr.Typed); ok && typed.Type() != v.Type() {
		return nil
	}
	return value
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
	if a, ok := ValueOf(v).(*attr.Integer); ok && a.IsInt64() { // with no allocation
		width := Width(a.Type())
		return computable(width) && cut(a.Int64(), width) == cut(n, width)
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
	switch a := ValueOf(v).(type) {
	case *attr.Integer:
		if !computable(Width(a.Type())) {
			return c, false
		}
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
		return c, c.layout.Type == a.ShapedType().Element() && computable(c.layout.Width) // not complex
	}
	return c, c.scalar.Width > 0
}

func computable(width int) bool { return width > 0 && width <= MaxWidth }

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
// or if f returns nil, or if it would be too large. The Numbers are good only until
// f returns.
func Map(t ir.Type, f func(x []Number) *big.Int, operands ...*ir.Value) ir.Attribute {
	for _, v := range operands {
		if op := v.DefiningOp(); op == nil || !op.Has(ir.ConstantLike) {
			return nil
		}
	}
	room := rooms.Get().(*mapRoom)
	defer rooms.Put(room)
	constants, count, allowed := make([]constant, 0, maxOperands), 1, int64(smallConstant)
	for i, v := range operands {
		c, ok := constantOf(v, &room.integers[i])
		if !ok {
			return nil
		}
		if constants = append(constants, c); !c.uniform() {
			if count = int(c.dense.Len()); hasOneUser(v) {
				allowed = max(allowed, int64(len(c.dense.Raw())), widestElement*int64(count))
			}
		}
	}
	if int64(count)*int64((Width(t)+7)/8) > allowed {
		return nil
	}
	x := room.numbers[:len(constants)]
	return build(t, count, func(i int) *big.Int {
		for j := range constants {
			x[j] = constants[j].at(i)
		}
		return f(x)
	})
}

func hasOneUser(v *ir.Value) bool {
	var user *ir.Operation
	for use := range v.Uses() {
		if user != nil && use.Owner() != user {
			return false
		}
		user = use.Owner()
	}
	return true
}

// Splat returns the constant of type t whose elements are all v, or nil if the
// shape of t is not static.
func Splat(t ir.Type, v *big.Int) ir.Attribute { return build(t, 1, func(int) *big.Int { return v }) }

func build(t ir.Type, count int, element func(i int) *big.Int) ir.Attribute {
	if Width(t) > MaxWidth {
		return nil
	}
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
