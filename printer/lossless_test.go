package printer_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

// careless is a user's dialect, each of whose ops has syntax that can lose something.
type careless struct{}

func (careless) Name() string           { return "my" }
func (careless) Requires() []ir.Dialect { return nil }

func (careless) Define(ctx *ir.Context) ir.DialectDefinition {
	any2, regions := []define.Value{{Name: "a"}, {Name: "b"}}, []define.Region{{Name: "body"}}
	d := &define.Dialect{Ops: []define.Op{
		{Name: "end", Core: ir.Terminator, Format: "attr-dict"},
		{Name: "tail", Operands: []define.Value{{Name: "a", Arity: define.Optional}}, Format: "attr-dict ($a^ `:` type($a))?"},
		{Name: "label", Properties: []define.Property{{Name: "text", Is: is.StringAttr, Optional: true}}, Format: "attr-dict ($text^)?"},
		{Name: "list", Operands: []define.Value{{Name: "a", Arity: define.Variadic}}, Format: "`(` $a `:` type($a) `)` attr-dict"},
		{
			Name: "add", Operands: any2, Results: []define.Value{{Name: "sum"}},
			Traits: []define.Trait{define.SameOperandsAndResultType}, Format: "$a `,` $b attr-dict `:` type($sum)",
		},
		{
			Name: "pair", Properties: []define.Property{{Name: "a", Optional: true}, {Name: "b", Optional: true}},
			Format: "(`of` $a^ `,` $b)? attr-dict",
		},
		{
			Name: "byte", Properties: []define.Property{{Name: "value"}},
			Parse: func(p *asm.Parser, parts *ir.Parts) { asm.Set(parts, "value", attr.I64(ctx, p.Int())) },
			Print: func(p *asm.Printer, op *ir.Operation) {
				if n := op.Property("value").(*attr.Integer).Int64(); n == 13 {
					p.Decline()
				} else {
					p.Print(" ", n&255)
				}
			},
		},
		{
			Name: "twice", Operands: any2,
			Parse: func(p *asm.Parser, parts *ir.Parts) { a := p.Operand(); p.Resolve(parts, types.I32(ctx), a, a) },
			Print: func(p *asm.Printer, op *ir.Operation) { p.Print(" ", op.Operand(0)) },
		},
		{
			Name: "scope", Regions: regions, DefaultDialect: "my",
			Parse: func(p *asm.Parser, parts *ir.Parts) {
				parts.Regions = append(parts.Regions, p.Region())
				p.EnsureTerminator(parts.Regions[0], "my.end")
			},
			Print: func(p *asm.Printer, op *ir.Operation) {
				p.Print(" ")
				p.Region(op.Region(0), asm.HideArguments|asm.HideTerminator)
			},
		},
		{
			Name: "closed", Regions: regions,
			Parse: func(p *asm.Parser, parts *ir.Parts) {
				parts.Regions = append(parts.Regions, new(ir.Region))
				p.EnsureTerminator(parts.Regions[0], "my.end")
			},
			Print: func(*asm.Printer, *ir.Operation) {},
		},
		{
			Name: "loop", Regions: []define.Region{{Name: "first"}, {Name: "second"}},
			Parse: func(p *asm.Parser, parts *ir.Parts) {
				arg := p.TypedArgument()
				parts.Regions = append(parts.Regions, p.IsolatedRegion(arg), p.IsolatedRegion(arg))
			},
			Print: func(p *asm.Printer, op *ir.Operation) {
				p.Print(" ", op.Region(0).Entry().Arg(0), ": i1 ")
				p.Region(op.Region(0), asm.HideArguments)
				p.Region(op.Region(1), asm.HideArguments)
			},
		},
	}}
	return d.Define(ctx, "my")
}

func TestWhatSyntaxCannotHoldIsGeneric(t *testing.T) {
	const (
		end    = `"my.end"() : () -> ()`
		values = `%x, %y, %t, %u = "demo.values"() : () -> (i32, i32, tensor<2xi8>, tensor<?xi8>)` + "\n"
		usesA  = `{ ^bb0(%a: i1): "demo.end"(%a) : (i1) -> () }`
		usesB  = `{ ^bb0(%b: i1): "demo.end"(%b) : (i1) -> () }`
	)
	// All share a Context, so that what is remembered of one op is tried on the next.
	ctx := ir.NewContext(careless{})
	for _, test := range []struct{ name, text, generic string }{
		{"all is held", `my.byte 7 my.twice %x my.scope { byte 1 } my.closed my.list (%x : i32) my.pair of 1, 2 my.tail`, ""},
		{"a format holds attributes", `%s = my.add %t, %t {demo.a} : tensor<2xi8>`, ""},
		{"an attribute", `my.byte 1 "my.byte"() <{value = 1}> {demo.a} : () -> () my.byte 1`, "byte"},
		{"part of a property", `my.byte 44 "my.byte"() <{value = 300}> : () -> ()`, "byte"},
		{"a property's type", `"my.byte"() <{value = 1 : i8}> : () -> ()`, "byte"},
		{"a printer that declines", `my.byte 13`, "byte"},
		{"a property in a group", `"my.pair"() <{b = 1}> : () -> ()`, "pair"},
		{"an operand", `my.twice %x "my.twice"(%x, %y) : (i32, i32) -> ()`, "twice"},
		{"an operand's type", `"my.twice"(%t, %t) : (tensor<2xi8>, tensor<2xi8>) -> ()`, "twice"},
		{"a compatible type", `%s = "my.add"(%t, %u) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>`, "add"},
		{"no types, which MLIR cannot read", `my.list (:)`, "list"},
		{"the next op's result", `"my.tail"() : () -> () %z = "demo.a"() : () -> i1`, "tail"},
		{"a hidden terminator", `my.scope { byte 1 end {demo.a} }`, "scope"},
		{"a hidden argument", `"my.scope"() ({ ^bb0(%a: i1): ` + end + ` }) : () -> ()`, "scope"},
		{"a second block", `"my.scope"() ({ ` + end + ` ^bb1: ` + end + ` }) : () -> ()`, "scope"},
		{"a hidden region", `my.closed "my.closed"() ({ my.byte 1 ` + end + ` }) : () -> ()`, "closed"},
		{"an alias in what was hidden", `"my.closed"() ({ my.end {demo.a = affine_map<() -> ()>} }) : () -> ()`, "closed"},
		{"arguments of one name", `"my.loop"() (` + usesA + `, ` + usesA + `) : () -> ()`, ""},
		{"arguments of two names", `"my.loop"() (` + usesA + `, ` + usesA + `) : () -> () "my.loop"() (` + usesA + `, ` + usesB + `) : () -> ()`, "loop"},
		{"an unknown property", `"my.pair"() <{a = 1, b = 2, after}> : () -> ()`, "pair"},
	} {
		t.Run(test.name, func(t *testing.T) {
			root, err := parser.ParseString(ctx, values+test.text, parser.AllowUnregistered(), parser.KeepNames())
			if err != nil {
				t.Fatal(err)
			}
			text := printer.Sprint(root)
			if again, err := parser.ParseString(ctx, text, parser.AllowUnregistered()); err != nil || !ir.Equal(root, again) {
				t.Errorf("reading it back gives %v and the error %v:\n%s", again, err, text)
			}
			if n := strings.Count(text, `"my.`); n != min(len(test.generic), 1) || n > 0 && !strings.Contains(text, `"my.`+test.generic+`"`) {
				t.Errorf("want only %q in generic form, got:\n%s", test.generic, text)
			}
			if strings.Contains(test.text, "affine_map") && !strings.HasPrefix(text, "#map = ") {
				t.Errorf("want an alias, got:\n%s", text)
			}
		})
	}
}

// TestTrialsAreLinear counts the calls of a printer, which must not grow with depth.
func TestTrialsAreLinear(t *testing.T) {
	const depth = 200
	ctx := ir.NewContext(careless{})
	calls, scope := 0, define.DeclarationOf(ctx, "my").Op("scope")
	write := scope.Print
	scope.Print = func(p *asm.Printer, op *ir.Operation) { calls++; write(p, op) }
	root, err := parser.ParseString(ctx, strings.Repeat("my.scope {", depth)+strings.Repeat("}", depth))
	if err != nil {
		t.Fatal(err)
	}
	if printer.Sprint(root, printer.LocalScope()); calls != 2*depth {
		t.Errorf("%d ops were printed %d times, want twice each", depth, calls)
	}
}

func TestStringInLargeScope(t *testing.T) {
	const start = `"demo.f"() ({ ^bb0(%a: i1, %b: i1):
		%x = "demo.a"() : () -> i1
		%y = "demo.a"() : () -> i1
		%z = "demo.b"(%y, %b, %x, %y) ({ ^bb0(%c: i1): "demo.end"(%c, %a) : (i1, i1) -> () }) : (i1, i1, i1, i1) -> i1`
	third := func(padding int) string {
		text := start + strings.Repeat(` "demo.c"() : () -> ()`, padding) + `}) : () -> ()`
		return parse(t, text, parser.NoImplicitModule()).Region(0).Entry().First().Next().Next().String()
	}
	checkText(t, third(10), `
%2 = "demo.b"(%1, %arg1, %0, %1) ({
^bb0(%arg2: i1):
  "demo.end"(%arg2, %arg0) : (i1, i1) -> ()
}) : (i1, i1, i1, i1) -> i1`)
	checkText(t, third(1000), `
%0 = "demo.b"(%outer0, %arg1, %outer1, %outer0) ({
^bb0(%arg0_0: i1):
  "demo.end"(%arg0_0, %arg0) : (i1, i1) -> ()
}) : (i1, i1, i1, i1) -> i1`)
}
