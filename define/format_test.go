package define_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

var (
	i32    = is.SignlessInteger(32)
	number = is.IntegerAttr(i32)
	colour = &define.Enum{Name: "Colour", Cases: []define.Case{{Spelling: "red"}, {Value: 1, Spelling: "dark blue"}}}
	access = &define.Enum{Name: "Access", Separator: "|", Groups: true, Cases: []define.Case{
		{Spelling: "none"}, {Value: 1, Spelling: "r"}, {Value: 2, Spelling: "w"}, {Value: 4, Spelling: "x"}, {Value: 3, Spelling: "rw"},
	}}
)

func TestOpFormats(t *testing.T) {
	for _, tt := range []struct {
		name    string
		op      define.Op
		custom  []string // each is printed as it is written
		generic string   // of the first
	}{{
		name: "types that follow",
		op: define.Op{
			Operands: []define.Value{{Name: "a"}, {Name: "i", Is: i32}},
			Results:  []define.Value{{Name: "r"}},
			Traits:   []define.Trait{define.Derived("a", "r", "its element type", types.ElementOf)},
			Format:   "$a `[` $i `]` attr-dict `:` type($a)",
		},
		custom:  []string{`%1 = s.op %0#3[%0#0] {k} : tensor<2xf32>`},
		generic: `%1 = "s.op"(%0#3, %0#0) {k} : (tensor<2xf32>, i32) -> f32`,
	}, {
		name: "segments and groups",
		op: define.Op{
			Operands:     []define.Value{{Name: "a", Arity: define.Optional, Is: i32}, {Name: "b", Arity: define.Variadic}},
			OperandSizes: define.BySegments,
			Format:       "(`at` $a^) : (`anywhere`)? (`(` $b^ `:` type($b) `)`)? attr-dict",
		},
		custom:  []string{`s.op anywhere(%0#0, %0#2 : i32, f32)`, `s.op at %0#1`},
		generic: `"s.op"(%0#0, %0#2) <{operandSegmentSizes = array<i32: 0, 2>}> : (i32, f32) -> ()`,
	}, {
		name: "clauses, flags and defaults",
		op: define.Op{
			Properties: []define.Property{
				{Name: "n", Is: number, Default: "1 : i32"}, {Name: "quick", Is: is.UnitAttr, Optional: true},
				{Name: "c", Is: colour.Is(32), Optional: true, Notation: colour.Property(32)},
			},
			Format: "oilist(`times` `(` $n `)` | `quickly` $quick | `in` $c) attr-dict",
		},
		custom:  []string{`s.op quickly in "dark blue"`, `s.op times(3) in red`, `s.op`},
		generic: `"s.op"() <{c = 1 : i32, n = 1 : i32, quick}> : () -> ()`,
	}, {
		name: "dictionaries",
		op: define.Op{
			Operands:   []define.Value{{Name: "a", Arity: define.Variadic}},
			Results:    []define.Value{{Name: "r", Arity: define.Variadic}},
			Properties: []define.Property{{Name: "n", Is: number}},
			Format:     "operands attr-dict-with-keyword `:` functional-type(operands, results)",
		},
		custom:  []string{`%1:2 = s.op %0#0 attributes {a, n = 2 : i32} : (i32) -> (i1, i1)`},
		generic: `%1:2 = "s.op"(%0#0) <{n = 2 : i32}> {a} : (i32) -> (i1, i1)`,
	}, {
		name: "groups of operands",
		op: define.Op{
			Operands:   []define.Value{{Name: "a", Arity: define.Variadic, GroupedBy: "sizes"}},
			Properties: []define.Property{{Name: "sizes", Is: is.DenseArrayAttr(i32)}},
			Format:     "$a `:` type($a) attr-dict",
		},
		custom:  []string{`s.op (%0#0), (), (%0#1, %0#2) : (i32), (), (i32, f32)`},
		generic: `"s.op"(%0#0, %0#1, %0#2) <{sizes = array<i32: 1, 0, 2>}> : (i32, i32, f32) -> ()`,
	}, {
		name: "index list",
		op: define.Op{
			Operands:   []define.Value{{Name: "a", Arity: define.Variadic, Is: i32}},
			Properties: []define.Property{{Name: "static"}},
			Format:     "`` custom<DynamicIndexList>($a, $static) attr-dict",
		},
		custom:  []string{`s.op[4, %0#0]`},
		generic: `"s.op"(%0#0) <{static = array<i64: 4, -9223372036854775808>}> : (i32) -> ()`,
	}} {
		t.Run(tt.name, func(t *testing.T) {
			s := withOp(tt.op)
			if err := define.Check(s); err != nil {
				t.Fatal(err)
			}
			for _, text := range tt.custom {
				if diff := cmp.Diff(text, s.reprint(t, s.reprint(t, text, printer.Generic()))); diff != "" {
					t.Errorf("by way of the generic form (-want +got):\n%s", diff)
				}
			}
			if diff := cmp.Diff(tt.generic, s.reprint(t, tt.custom[0], printer.Generic())); diff != "" {
				t.Errorf("the generic form (-want +got):\n%s", diff)
			}
		})
	}
}

type sampleAttr struct{ define.AttributeBase }

func TestParameterFormats(t *testing.T) {
	twice := define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) { s[0].Attribute = attr.I64(p.Context(), p.Int()/2) },
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(s[0].Attribute.(*attr.Integer).Int64() * 2)
		},
	}
	parameters := []define.Parameter{
		{Name: "n", Notation: notation.Int(8)},
		{Name: "mode", Notation: access.Parameter(), Default: "0"},
		{Name: "names", Notation: notation.List(define.AsString()), Optional: true},
	}
	for _, tt := range []struct{ format, text, want, fault string }{
		{"`<` struct(params) `>`", `#s.a<mode = x|w|r, n = -1>`, `#s.a<n = -1, mode = rw|x>`, ""},
		{"`<` struct(params) `>`", `#s.a<n = 1, mode = none>`, `#s.a<n = 1>`, ""},
		{"`<` struct(params) `>`", `#s.a<mode = r>`, "", "the parameter n, which is missing"},
		{"`<` struct(params) `>`", `#s.a<n = 1, n = 2>`, "", "given twice"},
		{"`<` params `>`", `#s.a<1, w, "a", "b">`, `#s.a<1, w, "a", "b">`, ""},
		{"`<` params `>`", `#s.a<300>`, "", "at most 8 bits"},
		{"$n (`as` $mode^)? (`[` $names^ `]`)?", `#s<a 1 as r []>`, `#s<a 1 as r>`, ""},
		{"`<` custom<Twice>($n) `,` $mode $names `>`", `#s.a<8, q>`, "", "expected '>'"},
		{"`<` custom<Twice>($n) `,` $mode $names `>`", `#s.a<8, r>`, `#s.a<8, r>`, ""},
	} {
		ctx := ir.NewContext(sample{&define.Dialect{
			Attributes: []define.Attribute{{Name: "a", Parameters: parameters, Format: tt.format, New: func() ir.Attribute { return new(sampleAttr) }}},
			Directives: map[string]define.Directive{"Twice": twice},
		}})
		if a, err := parser.ParseAttribute(ctx, tt.text); tt.fault != "" {
			wantError(t, err, tt.fault)
		} else if err != nil || a.String() != tt.want {
			t.Errorf("%s gives %v, %v; want %s", tt.text, a, err, tt.want)
		}
	}
}

func TestFaultyDeclarations(t *testing.T) {
	one, many := []define.Value{{Name: "a"}}, define.Variadic
	for want, op := range map[string]define.Op{
		"field a: another field has that name":         {Operands: one, Results: one},
		"field b: with more than one optional":         {Operands: []define.Value{{Name: "a", Arity: many}, {Name: "b", Arity: many}}},
		"field n: the default":                         {Properties: []define.Property{{Name: "n", Default: "1 :"}}},
		"trait Same(a, b): field b":                    {Operands: one, Traits: []define.Trait{define.Same("a", "b")}},
		"format: field b: the op has no field":         {Operands: one, Format: "$b attr-dict"},
		"format: it has no attr-dict":                  {Format: "`x`"},
		"field a: the format does not have it":         {Operands: []define.Value{{Name: "a", Is: i32}}, Format: "attr-dict"},
		"field a: the format does not have its type":   {Operands: one, Format: "$a attr-dict"},
		"format: the dialect has no directive Missing": {Format: "custom<Missing>(\"x\") attr-dict"},
		"format: an optional group needs":              {Format: "(`x`)? attr-dict"},
		"format: expected ')'":                         {Operands: one, Format: "type($a"},
	} {
		wantError(t, define.Check(withOp(op)), "op s.op: "+want)
	}
}
