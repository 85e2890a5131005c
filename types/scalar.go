package types

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Signedness says how an integer type's bits are read.
type Signedness uint8

// The kinds of integer. Most dialects use signless ones, and leave it to each op.
const (
	Signless Signedness = iota // i32
	Signed                     // si32
	Unsigned                   // ui32
)

// MaxWidth is the most bits that an integer type can have.
const MaxWidth = 1<<24 - 1

// An Integer is an integer type of any width, such as i1, si8 or ui128.
type Integer struct {
	base
	width      int
	signedness Signedness
}

// IntegerOf returns the integer type of the width and signedness.
func IntegerOf(ctx *ir.Context, width int, signedness Signedness) *Integer {
	k := core.NewKey(ctx)
	k.Int(int64(width)<<2 | int64(signedness))
	return core.Intern(&k, &syntax,
		func(t *Integer) bool { return t.width == width && t.signedness == signedness },
		func() *Integer { return &Integer{width: width, signedness: signedness} })
}

// I1 returns the type of booleans.
func I1(ctx *ir.Context) *Integer { return IntegerOf(ctx, 1, Signless) }

// I8 returns the signless 8-bit integer type.
func I8(ctx *ir.Context) *Integer { return IntegerOf(ctx, 8, Signless) }

// I16 returns the signless 16-bit integer type.
func I16(ctx *ir.Context) *Integer { return IntegerOf(ctx, 16, Signless) }

// I32 returns the signless 32-bit integer type.
func I32(ctx *ir.Context) *Integer { return IntegerOf(ctx, 32, Signless) }

// I64 returns the signless 64-bit integer type.
func I64(ctx *ir.Context) *Integer { return IntegerOf(ctx, 64, Signless) }

// Width returns the number of bits.
func (t *Integer) Width() int { return t.width }

// Signedness returns how the bits are read.
func (t *Integer) Signedness() Signedness { return t.signedness }

// IsSignless reports whether t is the signless integer type of the width.
func IsSignless(t ir.Type, width int) bool {
	i, ok := t.(*Integer)
	return ok && i.width == width && i.signedness == Signless
}

func (t *Integer) write(w *core.Writer) {
	switch t.signedness {
	case Signed:
		w.Byte('s')
	case Unsigned:
		w.Byte('u')
	}
	w.Byte('i')
	w.Int(int64(t.width))
}

func (t *Integer) check() error {
	if t.width < 0 || t.width > MaxWidth {
		return fmt.Errorf("expected an integer width from 0 to %d, found %d", MaxWidth, t.width)
	}
	if t.signedness > Unsigned {
		return fmt.Errorf("%d is not a signedness", t.signedness)
	}
	return nil
}

// An IndexType is the type index: an integer as wide as the target's addresses.
// Its attributes hold 64 bits.
type IndexType struct{ base }

// Index returns the type index.
func Index(ctx *ir.Context) *IndexType { return singleton[IndexType](ctx, -1) }

func (*IndexType) write(w *core.Writer) { w.Text("index") }

// A NoneType is the type none, which has one value that carries nothing.
type NoneType struct{ base }

// None returns the type none.
func None(ctx *ir.Context) *NoneType { return singleton[NoneType](ctx, -2) }

func (*NoneType) write(w *core.Writer) { w.Text("none") }

func singleton[T any, P interface {
	*T
	builtin
}](ctx *ir.Context, hash int64) P {
	k := core.NewKey(ctx)
	k.Int(hash)
	return core.Intern(&k, &syntax, func(P) bool { return true }, func() P { return new(T) })
}

// A Complex is the type of a pair of integers or floats, such as complex<f32>.
type Complex struct {
	base
	element ir.Type
}

// ComplexOf returns the complex type whose parts have the element type.
func ComplexOf(element ir.Type) *Complex {
	k := core.KeyOf(element)
	return core.Intern(&k, &syntax,
		func(t *Complex) bool { return t.element == element },
		func() *Complex { return &Complex{element: element} })
}

// Element returns the type of the real and imaginary parts.
func (t *Complex) Element() ir.Type { return t.element }

func (t *Complex) write(w *core.Writer) {
	w.Text("complex<")
	w.Node(t.element)
	w.Byte('>')
}

func (t *Complex) check() error {
	switch t.element.(type) {
	case *Integer, *Float:
		return nil
	}
	return fmt.Errorf("expected an integer or float type in a complex type, found %v", t.element)
}

// Width returns the number of bits in an integer or float type, and false for
// any other type, index included.
func Width(t ir.Type) (bits int, ok bool) {
	switch t := t.(type) {
	case *Integer:
		return t.width, true
	case *Float:
		return t.Width(), true
	}
	return 0, false
}
