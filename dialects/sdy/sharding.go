package sdy

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// A Sharding says how a tensor is spread over the devices of a mesh.
type Sharding struct {
	// Mesh is the name of a [Mesh] op, unless Inline gives the grid itself.
	Mesh   string
	Inline *Grid
	// Dimensions has an entry for each of the tensor's.
	Dimensions []Dimension
	// Replicated has axes along which the tensor must stay whole, and Unreduced those
	// along which devices hold terms that are yet to be summed.
	Replicated, Unreduced []Axis
}

// A Dimension says how one dimension of a tensor is split.
type Dimension struct {
	// Axes split it in turn, the coarsest first.
	Axes []Axis
	// Open lets the compiler split it further.
	Open bool
	// Priority, unless it is nil, says how late the compiler spreads this to other tensors.
	Priority *int64
}

// Split returns the sharding over the named mesh that splits each dimension along one
// axis, or not at all for "", as JAX's PartitionSpec does.
func Split(mesh string, axes ...string) Sharding {
	s := Sharding{Mesh: mesh, Dimensions: make([]Dimension, len(axes))}
	for i, name := range axes {
		if name != "" {
			s.Dimensions[i].Axes = []Axis{{Name: name}}
		}
	}
	return s
}

// A ShardingAttr holds a [Sharding]: #sdy.sharding<@mesh, [{"data"}, {}]>.
type ShardingAttr struct{ define.AttributeBase }

// ShardingAttrOf returns the attribute that holds s.
func ShardingAttrOf(ctx *ir.Context, s Sharding) *ShardingAttr {
	var mesh ir.Attribute = attr.SymbolRefOf(ctx, s.Mesh)
	if s.Inline != nil {
		mesh = MeshAttrOf(ctx, *s.Inline)
	}
	return newAttribute(ctx, "sharding", mesh, listOf(ctx, s.Dimensions, encodeDimension),
		listOf(ctx, s.Replicated, encodeAxis), listOf(ctx, s.Unreduced, encodeAxis)).(*ShardingAttr)
}

// Value returns what the attribute holds.
func (a *ShardingAttr) Value() Sharding {
	s := Sharding{stored.String(parameter(a, 0)), nil, listAt(a, 1, decodeDimension), listAt(a, 2, decodeAxis), listAt(a, 3, decodeAxis)}
	if mesh, ok := parameter(a, 0).(*MeshAttr); ok {
		s.Inline = new(mesh.Value())
	}
	return s
}

// A ShardingPerValueAttr holds a [Sharding] for each of an op's results or operands:
// #sdy.sharding_per_value<[<@mesh, [{}]>, …]>.
type ShardingPerValueAttr struct{ define.AttributeBase }

// ShardingPerValueAttrOf returns the attribute that holds the shardings.
func ShardingPerValueAttrOf(ctx *ir.Context, shardings []Sharding) *ShardingPerValueAttr {
	list := stored.OfList(ctx, shardings, func(s Sharding) ir.Attribute { return ShardingAttrOf(ctx, s) })
	return newAttribute(ctx, "sharding_per_value", list).(*ShardingPerValueAttr)
}

// Value returns what the attribute holds.
func (a *ShardingPerValueAttr) Value() []Sharding { return listAt(a, 0, stored.Value[Sharding]) }

func encodeDimension(ctx *ir.Context, d Dimension) ir.Attribute {
	return newAttribute(ctx, "dimension_sharding", listOf(ctx, d.Axes, encodeAxis), attr.Bool(ctx, !d.Open),
		stored.OfPointer(d.Priority, func(n int64) ir.Attribute { return attr.I64(ctx, n) }))
}

func decodeDimension(a ir.Attribute) Dimension {
	return Dimension{listAt(a, 0, decodeAxis), !stored.Bool(parameter(a, 1)), stored.Pointer(parameter(a, 2), stored.Int[int64])}
}

func shardingAttributes() []define.Attribute {
	return []define.Attribute{{
		Name: "dimension_sharding", New: newPart,
		Parameters: parameters{listParameter("axes", "axis_ref"), {Name: "closed"}, {Name: "priority", Is: is.Value(is.AtLeast(0)), Optional: true}},
		Parse:      parseDimension,
		Print:      func(p *asm.Printer, a ir.Attribute) { printDimension(p, decodeDimension(a)) },
	}, {
		Name: "sharding", New: func() ir.Attribute { return new(ShardingAttr) },
		Parameters: parameters{
			{Name: "mesh", Is: is.AnyOf(is.FlatSymbolRefAttr, isKind("mesh"))}, listParameter("dimensions", "dimension_sharding"),
			listParameter("replicated", "axis_ref"), listParameter("unreduced", "axis_ref"),
		},
		Parse: parseSharding,
		Print: printSharding,
	}, {
		Name: "sharding_per_value", New: func() ir.Attribute { return new(ShardingPerValueAttr) },
		Parameters: parameters{listParameter("shardings", "sharding")},
		Format:     "`<` `[` $shardings `]` `>`",
	}}
}

// parseDimension reads {"x", "y", ?}p1.
func parseDimension(p *asm.Parser, _ ir.Type) ir.Attribute {
	var d Dimension
	p.List("{}", func() {
		if d.Open = p.Accept("?"); !d.Open {
			d.Axes = append(d.Axes, parseAxis(p))
		} else if !p.At("}") {
			p.Expect("}")
		}
	})
	if p.AtKeyword() {
		digits, marked := strings.CutPrefix(p.Peek(), "p")
		n, ok := numeral(digits)
		if !marked || !ok {
			p.Expected("a priority, such as p1")
		}
		p.Keyword()
		d.Priority = &n
	}
	return encodeDimension(p.Context(), d)
}

// numeral reads a number that has no leading zero.
func numeral(digits string) (n int64, ok bool) {
	n, err := strconv.ParseInt(digits, 10, 64)
	return n, err == nil && strconv.FormatInt(n, 10) == digits
}

func printDimension(p *asm.Printer, d Dimension) {
	p.Print("{")
	if printAxes(p, d.Axes...); d.Open {
		p.Comma(len(d.Axes))
		p.Print("?")
	}
	if p.Print("}"); d.Priority != nil {
		p.Print("p", *d.Priority)
	}
}

// parseSharding reads <@mesh, [dimensions], replicated={axes}, unreduced={axes}>.
func parseSharding(p *asm.Parser, _ ir.Type) ir.Attribute {
	var s Sharding
	if p.Expect("<"); p.Accept("mesh") {
		s.Inline = new(define.StrippedAttribute(p, "sdy.mesh").(*MeshAttr).Value())
	} else {
		s.Mesh = p.SymbolName()
	}
	p.Expect(",")
	p.List("[]", func() {
		s.Dimensions = append(s.Dimensions, decodeDimension(define.StrippedAttribute(p, "sdy.dimension_sharding")))
	})
	for p.Accept(",") {
		var list *[]Axis
		switch {
		case s.Replicated == nil && p.Accept("replicated"):
			list = &s.Replicated
		case s.Unreduced == nil && p.Accept("unreduced"):
			list = &s.Unreduced
		default:
			p.Expected("replicated or unreduced, each at most once")
		}
		p.Expect("=", "{")
		p.Commas(func() { *list = append(*list, parseAxis(p)) })
		p.Expect("}")
	}
	p.Expect(">")
	return ShardingAttrOf(p.Context(), s)
}

func printSharding(p *asm.Printer, a ir.Attribute) {
	s := a.(*ShardingAttr).Value()
	if p.Print("<"); s.Inline != nil {
		p.Print("mesh")
		printMeshAttr(p, parameter(a, 0))
	} else {
		p.SymbolName(s.Mesh)
	}
	p.Print(", [")
	asm.Each(p, s.Dimensions, func(d Dimension) { printDimension(p, d) })
	p.Print("]")
	named := func(name string, axes []Axis) {
		if len(axes) > 0 {
			p.Print(", ", name, "={")
			printAxes(p, axes...)
			p.Print("}")
		}
	}
	named("replicated", s.Replicated)
	named("unreduced", s.Unreduced)
	p.Print(">")
}
