package types

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
)

// A FloatFormat is a way of encoding floating-point numbers. In the names of the
// narrow ones, E and M count the bits of exponent and mantissa, FN means that
// there is no infinity, UZ no negative zero, and U no sign.
type FloatFormat uint8

// The float formats.
const (
	FormatF4E2M1FN      = FloatFormat(floats.F4E2M1FN)
	FormatF6E2M3FN      = FloatFormat(floats.F6E2M3FN)
	FormatF6E3M2FN      = FloatFormat(floats.F6E3M2FN)
	FormatF8E5M2        = FloatFormat(floats.F8E5M2)
	FormatF8E4M3        = FloatFormat(floats.F8E4M3)
	FormatF8E4M3FN      = FloatFormat(floats.F8E4M3FN)
	FormatF8E5M2FNUZ    = FloatFormat(floats.F8E5M2FNUZ)
	FormatF8E4M3FNUZ    = FloatFormat(floats.F8E4M3FNUZ)
	FormatF8E4M3B11FNUZ = FloatFormat(floats.F8E4M3B11FNUZ)
	FormatF8E3M4        = FloatFormat(floats.F8E3M4)
	FormatF8E8M0FNU     = FloatFormat(floats.F8E8M0FNU)
	FormatBF16          = FloatFormat(floats.BF16)
	FormatF16           = FloatFormat(floats.F16)
	FormatTF32          = FloatFormat(floats.TF32)
	FormatF32           = FloatFormat(floats.F32)
	FormatF64           = FloatFormat(floats.F64)
	FormatF80           = FloatFormat(floats.F80)
	FormatF128          = FloatFormat(floats.F128)
)

// A Float is a floating-point type, such as f32 or f8E4M3FN.
type Float struct {
	base
	format floats.Format
}

// FloatOf returns the float type of the format. It panics if that is not one of
// the constants.
func FloatOf(ctx *ir.Context, format FloatFormat) *Float {
	if int(format) >= int(floats.Count) {
		panic(fmt.Sprintf("gomlir: %d is not a FloatFormat", format))
	}
	k := core.NewKey(ctx)
	k.Int(int64(format)<<2 | 3)
	return core.Intern(&k, &syntax,
		func(t *Float) bool { return t.Format() == format },
		func() *Float { return &Float{format: floats.Format(format)} })
}

// BF16 returns the type bf16.
func BF16(ctx *ir.Context) *Float { return FloatOf(ctx, FormatBF16) }

// F16 returns the type f16.
func F16(ctx *ir.Context) *Float { return FloatOf(ctx, FormatF16) }

// F32 returns the type f32.
func F32(ctx *ir.Context) *Float { return FloatOf(ctx, FormatF32) }

// F64 returns the type f64.
func F64(ctx *ir.Context) *Float { return FloatOf(ctx, FormatF64) }

// Format returns the type's format.
func (t *Float) Format() FloatFormat { return FloatFormat(t.format) }

// Width returns the number of bits in a value: 19 for tf32.
func (t *Float) Width() int { return t.format.Width() }

// Precision returns the number of bits in the significand, the hidden one included.
func (t *Float) Precision() int { return t.format.Precision() }

// IsFloat reports whether t is the float type of the format.
func IsFloat(t ir.Type, format FloatFormat) bool {
	f, ok := t.(*Float)
	return ok && f.Format() == format
}

func (t *Float) write(w *core.Writer) { w.Text(t.format.String()) }
