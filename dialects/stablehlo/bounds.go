package stablehlo

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A BoundsAttr is the encoding of a tensor whose dynamic dimensions have limits:
// tensor<?x4xf32, #stablehlo.bounds<16, ?>> has at most 16 rows.
type BoundsAttr struct{ define.AttributeBase }

// BoundsAttrOf returns the encoding with a bound for each dimension. That is
// types.Dynamic for one that is static or has no limit.
func BoundsAttrOf(ctx *ir.Context, bounds []int64) *BoundsAttr {
	return newAttribute[*BoundsAttr](ctx, "bounds", attr.I64Array(ctx, bounds...))
}

// Value returns the bound of each dimension.
func (a *BoundsAttr) Value() []int64 { return listAt(a, 0) }

// CheckTensor implements [types.Encoding].
func (a *BoundsAttr) CheckTensor(_ ir.Type, shape []int64) error {
	bounds := a.Value()
	if len(bounds) != len(shape) {
		return fmt.Errorf("expected a bound or ? for each of %d dimensions, found %d", len(shape), len(bounds))
	}
	for i, bound := range bounds {
		if bound != types.Dynamic && shape[i] != types.Dynamic {
			return fmt.Errorf("expected no bound for dimension %d, which is static, found %d", i, bound)
		}
	}
	return nil
}

func boundsAttributes() []define.Attribute {
	parseBounds := func(p *asm.Parser, brackets string) ir.Attribute {
		var bounds []int64
		p.List(brackets, func() {
			if p.Accept("?") {
				bounds = append(bounds, types.Dynamic)
			} else {
				bounds = append(bounds, p.Int())
			}
		})
		return BoundsAttrOf(p.Context(), bounds)
	}
	bounds := define.Attribute{
		Name:       "bounds",
		Parameters: []define.Parameter{{Name: "bounds"}},
		New:        func() ir.Attribute { return new(BoundsAttr) },
		Parse:      func(p *asm.Parser, _ ir.Type) ir.Attribute { return parseBounds(p, "<>") },
		Print: func(p *asm.Printer, a ir.Attribute) {
			p.Print("<")
			asm.Each(p, a.(*BoundsAttr).Value(), func(bound int64) { p.Dimensions([]int64{bound}) })
			p.Print(">")
		},
	}
	older := bounds // another spelling, which is only read
	older.Name, older.Parse = "type_extensions", func(p *asm.Parser, _ ir.Type) ir.Attribute {
		p.Expect("<", "bounds", "=")
		a := parseBounds(p, "[]")
		p.Expect(">")
		return a
	}
	return []define.Attribute{bounds, older}
}
