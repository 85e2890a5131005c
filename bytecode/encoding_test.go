package bytecode_test

import (
	"bytes"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
)

// paint is a dialect that stores short swatches in an encoding of its own.
type paint struct{}

type swatch struct{ define.AttributeBase }

func (paint) Name() string           { return "paint" }
func (paint) Requires() []ir.Dialect { return nil }

func (paint) Define(ctx *ir.Context) ir.DialectDefinition {
	d := &define.Dialect{
		Attributes: []define.Attribute{{
			Name:       "swatch",
			Parameters: []define.Parameter{{Name: "pixels", Is: is.StringAttr}, {Name: "under", Optional: true}},
			New:        func() ir.Attribute { return new(swatch) },
			Format:     "`<` $pixels (`,` $under^)? `>`",
		}},
		Ops: []define.Op{{Name: "stroke", Properties: []define.Property{
			{Name: "width", Default: "1 : i16", Native: true},
			{Name: "brush", Default: `"round"`, Native: true},
			{Name: "points", Default: "[]", Native: true},
			{Name: "wet", Is: is.AnyOf(is.UnitAttr, is.BoolAttr), Default: "false", Native: true},
			{Name: "layer", Is: is.Length(is.AtMost(1)), Default: "[]", Native: true},
			{Name: "with"},
		}}},
		Bytecode: define.Encoding{
			WriteAttribute: func(e define.Encoder, a ir.Attribute) bool {
				pixels := stored.String(define.ParameterOf(a.(*swatch), 0))
				e.Blob(pixels)
				e.OptionalAttribute(define.ParameterOf(a.(*swatch), 1))
				return len(pixels) < 5
			},
			ReadAttribute: func(d define.Decoder) ir.Attribute {
				return define.NewAttribute(ctx, paint{}, "swatch", attr.StringOf(ctx, d.Blob()), d.OptionalAttribute())
			},
		},
	}
	return d.Define(ctx, "paint")
}

func TestADialectsOwnEncoding(t *testing.T) {
	root := irtest.Parse(t, ir.NewContext(paint{}), `
"paint.stroke"() <{with = #paint.swatch<"red", #paint.swatch<"yellow", 1>>, width = -2 : i16, brush = "flat", points = [1, 2], wet, layer = [-7]}> : () -> ()
"paint.stroke"() <{with = #paint.swatch<"blue">}> : () -> ()`)
	data := write(t, root)
	if n := bytes.Count(data, []byte("#paint.swatch")); n != 1 {
		t.Errorf("%d swatches are stored as text, want only the long one", n)
	}
	back, err := bytecode.Read(ir.NewContext(paint{}), data)
	if err != nil {
		t.Fatal(err)
	}
	same(t, textOf(root), textOf(back))
}
