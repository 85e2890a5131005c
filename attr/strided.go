package attr

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Strided is the layout of a memref whose elements lie at an offset plus a
// stride for each dimension, such as strided<[?, 1], offset: 8>. Both count
// elements, and may be types.Dynamic.
type Strided struct {
	base
	offset  int64
	strides []int64
}

// StridedOf returns the layout with the offset and strides.
func StridedOf(ctx *ir.Context, offset int64, strides ...int64) *Strided {
	k := core.NewKey(ctx)
	k.Int(offset)
	k.Ints(strides)
	return core.Intern(&k, &syntax,
		func(a *Strided) bool { return a.offset == offset && slices.Equal(a.strides, strides) },
		func() *Strided { return &Strided{offset: offset, strides: slices.Clone(strides)} })
}

// Offset returns the position of the first element.
func (a *Strided) Offset() int64 { return a.offset }

// Strides returns the stride of each dimension.
func (a *Strided) Strides() []int64 { return slices.Clone(a.strides) }

// AffineMap returns the layout as a map, with a symbol for each dynamic value.
func (a *Strided) AffineMap() *affinemap.Map {
	ctx, symbols := a.Context(), 0
	term := func(v int64) *affinemap.Expr {
		if v != types.Dynamic {
			return affinemap.Constant(ctx, v)
		}
		symbols++
		return affinemap.Symbol(ctx, symbols-1)
	}
	sum := term(a.offset)
	for i, stride := range a.strides {
		sum = sum.Add(affinemap.Dim(ctx, i).Mul(term(stride)))
	}
	return affinemap.MapOf(ctx, len(a.strides), symbols, sum)
}

func (a *Strided) write(w *core.Writer) {
	number := func(v int64) {
		if v == types.Dynamic {
			w.Byte('?')
		} else {
			w.Int(v)
		}
	}
	w.Text("strided<[")
	for i, stride := range a.strides {
		w.Comma(i)
		number(stride)
	}
	w.Byte(']')
	if a.offset != 0 {
		w.Text(", offset: ")
		number(a.offset)
	}
	w.Byte('>')
}
