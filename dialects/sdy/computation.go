package sdy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const returnName = "sdy.return"

func computationOps() []define.Op {
	const rest = " custom<Body>($body) attr-dict `:` functional-type(operands, results)"
	list := func(name string) values { return values{{Name: name, Is: is.AnyType, Arity: define.Variadic}} }
	in := kindProperty[*ShardingPerValueAttr]("in_shardings", "sharding_per_value")
	out := kindProperty[*ShardingPerValueAttr]("out_shardings", "sharding_per_value")
	body, ended := []define.Region{{Name: "body", Blocks: is.Equal(1)}}, traits{define.ImplicitTerminator(returnName)}
	return []define.Op{{
		Name: "return", Operands: list("results"), Core: ir.Terminator, Traits: traits{define.ReturnLike}, Effects: define.NoEffect,
		Format: "attr-dict ($results^ `:` type($results))?",
	}, {
		Name: "manual_computation", Operands: list("tensors"), Regions: body, Results: list("results"),
		Properties: properties{in, out, kindProperty[*ManualAxesAttr]("manual_axes", "manual_axes")},
		Core:       ir.IsolatedFromAbove, Traits: ended, Effects: define.NestedEffects,
		Verify: verifyManual,
		Format: "`(` $tensors `)`" + assigned("in_shardings", "custom<Shardings>($in_shardings)") +
			assigned("out_shardings", "custom<Shardings>($out_shardings)") + assigned("manual_axes", "$manual_axes") + rest,
	}, {
		Name: "named_computation", Operands: list("operands"), Regions: body, Results: list("results"),
		Properties: properties{{Name: "name", Is: is.StringAttr}, optional(in), optional(out)},
		Core:       ir.IsolatedFromAbove, Traits: ended, Effects: define.NestedEffects,
		Infer:  func(op *ir.Operation) ([]ir.Type, error) { return yielded(op), nil },
		Verify: verifyNamed,
		Format: "`<` $name `>` `` `(` $operands `)` (" + assigned("in_shardings", "custom<Shardings>($in_shardings)^") + ")? (" +
			assigned("out_shardings", "custom<Shardings>($out_shardings)^") + ")?" + rest,
	}}
}

// A ManualAxesAttr holds the names of the axes along which the body of a
// [ManualComputation] sees only one device's part: #sdy<manual_axes{"x"}>.
type ManualAxesAttr struct{ define.AttributeBase }

// ManualAxesAttrOf returns the attribute that holds the names.
func ManualAxesAttrOf(ctx *ir.Context, names []string) *ManualAxesAttr {
	list := stored.OfList(ctx, names, func(name string) ir.Attribute { return attr.StringOf(ctx, name) })
	return newAttribute(ctx, "manual_axes", list).(*ManualAxesAttr)
}

// Value returns what the attribute holds.
func (a *ManualAxesAttr) Value() []string { return listAt(a, 0, stored.String) }

func declareManualAxes() define.Attribute {
	return define.Attribute{
		Name: "manual_axes", New: func() ir.Attribute { return new(ManualAxesAttr) },
		Parameters: parameters{{Name: "names", Is: is.ArrayAttr(is.StringAttr), Notation: notation.List(define.AsString())}},
		Format:     "`{` $names `` `}`",
	}
}

func manualAxesOf(op *ir.Operation) []string {
	return stored.Value[[]string](op.Property("manual_axes"))
}

// rescale returns t with each static size scaled by the number of parts that the manual
// axes make of it. What does not suit the sharding is left for the verifier.
func (g Grid) rescale(t ir.Type, s Sharding, manual []string, scale func(size, parts int64) int64) ir.Type {
	tensor, ok := t.(*types.Tensor)
	if !ok || tensor.Rank() != len(s.Dimensions) {
		return t
	}
	shape := slices.Clone(tensor.Shape())
	for i, d := range s.Dimensions {
		axes := slices.DeleteFunc(slices.Clone(d.Axes), func(a Axis) bool { return !slices.Contains(manual, a.Name) })
		if spans, err := g.spans(axes); err == nil && shape[i] != types.Dynamic && sizeOf(spans) > 0 {
			shape[i] = scale(shape[i], sizeOf(spans))
		}
	}
	return tensor.WithShape(shape...)
}

func fill(b *ir.Builder, arguments []ir.Type, body func(arguments []*ir.Value) []*ir.Value) *ir.Region {
	return define.Fill(b, func(entry *ir.Block) {
		for _, t := range arguments {
			entry.AddArg(t, b.Loc())
		}
		b.Context().Load(Dialect)
		b.Create(b.Context().OpName(returnName), ir.Parts{Operands: body(entry.Args())})
	})
}

func fillNamedComputationBody(b *ir.Builder, operands []*ir.Value, body func(arguments []*ir.Value) []*ir.Value) *ir.Region {
	return fill(b, ir.TypesOf(operands), body)
}

func yielded(op *ir.Operation) []ir.Type {
	if last := op.Region(0).Entry().Last(); last != nil {
		return last.OperandTypes()
	}
	return nil
}

func parseShardings(p *asm.Parser, slots []*define.Slot) {
	var list []ir.Attribute
	p.List("[]", func() { list = append(list, define.StrippedAttribute(p, "sdy.sharding")) })
	slots[0].Attribute = newAttribute(p.Context(), "sharding_per_value", attr.ArrayOf(p.Context(), list...))
}

func printShardings(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
	p.Print("[")
	asm.Each(p, parameter(slots[0].Attribute, 0).(*attr.Array).Elements(), func(s ir.Attribute) { printSharding(p, s) })
	p.Print("]")
}

// parseBody reads (%argument: type, …) {…}.
func parseBody(p *asm.Parser, slots []*define.Slot) {
	var arguments []asm.Argument
	p.List("()", func() { arguments = append(arguments, p.TypedArgument()) })
	slots[0].Regions = []*ir.Region{p.Region(arguments...)}
}

func printBody(p *asm.Printer, op *ir.Operation, _ []*define.Slot) {
	p.Print("(")
	asm.Each(p, op.Region(0).Entry().Args(), func(v *ir.Value) { p.Argument(v, nil) })
	p.Print(") ")
	p.Region(op.Region(0), asm.HideArguments)
}

func verifyNamed(op *ir.Operation) error {
	if want, found := op.OperandTypes(), op.Region(0).Entry().ArgTypes(); !slices.Equal(want, found) {
		return op.Errorf("expected the body's arguments to be %v, found %v", want, found)
	}
	check := func(name string, list []ir.Type) (err error) {
		if shardings, ok := op.Property(name).(*ShardingPerValueAttr); ok {
			_, err = checkShardings(op, shardings.Value(), list)
		}
		return failed(op, name, err)
	}
	return cmp.Or(check("in_shardings", op.OperandTypes()), check("out_shardings", op.ResultTypes()))
}

// checkFree checks that none of the named axes is manual around op.
func checkFree(op *ir.Operation, names []string) error {
	for around := op.Parent(); around != nil && len(names) > 0; around = around.Parent() {
		for _, name := range manualAxesOf(around) {
			if slices.Contains(names, name) {
				return fmt.Errorf("expected an axis that is free here, found %q, which is manual in an op around", name)
			}
		}
	}
	return nil
}

func verifyManual(op *ir.Operation) error {
	manual := manualAxesOf(op)
	in, out := stored.Value[[]Sharding](op.Property("in_shardings")), stored.Value[[]Sharding](op.Property("out_shardings"))
	from, errIn := checkShardings(op, in, op.OperandTypes())
	to, errOut := checkShardings(op, out, op.ResultTypes())
	if err := cmp.Or(failed(op, "in_shardings", errIn), failed(op, "out_shardings", errOut), failed(op, "manual_axes", checkFree(op, manual))); err != nil {
		return err
	}
	var g Grid
	for _, p := range slices.Concat(from, to) {
		if len(g.Axes) == 0 {
			g = p.Grid
		} else if len(p.Axes) > 0 && !p.equal(g) {
			return op.Errorf("expected all its shardings to be over one mesh")
		}
	}
	for _, name := range manual {
		if _, err := g.spans([]Axis{{Name: name}}); err != nil && len(in)+len(out) > 0 {
			return failed(op, "manual_axes", err)
		}
	}
	return cmp.Or(failed(op, "its operands", g.checkParts(op.OperandTypes(), op.Region(0).Entry().ArgTypes(), in, manual)),
		failed(op, "its results", g.checkParts(op.ResultTypes(), yielded(op), out, manual)))
}

// checkParts checks the types that the body of a manual computation has for whole values.
func (g Grid) checkParts(whole, parts []ir.Type, shardings []Sharding, manual []string) error {
	if len(whole) != len(parts) {
		return fmt.Errorf("expected the body to have a value for each of %d, found %d", len(whole), len(parts))
	}
	isManual := func(a Axis) bool { return slices.Contains(manual, a.Name) }
	for i, t := range whole {
		for _, d := range shardings[i].Dimensions {
			if free := slices.IndexFunc(d.Axes, func(a Axis) bool { return !isManual(a) }); free >= 0 && slices.ContainsFunc(d.Axes[free:], isManual) {
				return fmt.Errorf("expected manual axes before free ones, found %v", d.Axes)
			}
		}
		var uneven error
		want := g.rescale(t, shardings[i], manual, func(size, parts int64) int64 {
			if size%parts != 0 {
				uneven = errors.New("expected sizes that the manual axes divide, found " + t.String())
			}
			return size / parts
		})
		if uneven != nil {
			return uneven
		}
		if want != parts[i] {
			return fmt.Errorf("expected the body to have %v as its part of %v, found %v", want, t, parts[i])
		}
	}
	return nil
}
