package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func dotOps() []define.Op {
	numbers := kindProperty[*DotAttr]("dot_dimension_numbers")
	numbers.Notation = define.Notation{Parse: parseDotDimensions, Print: printDotDimensions}
	return []define.Op{{
		Name:       "dot",
		Operands:   factors(every),
		Properties: properties{precisionProperty()},
		Results:    result(every),
		Infer:      inferDot,
		Compatible: anyElements,
		Format:     "$lhs `,` $rhs `` custom<DotOptions>($precision_config)" + signature,
	}, {
		Name:          "dot_general",
		Operands:      factors(every),
		Properties:    properties{numbers, precisionProperty(), optional(kindProperty[*DotAlgorithmAttr]("algorithm"))},
		Results:       result(every),
		Infer:         func(op *ir.Operation) ([]ir.Type, error) { return productOf(op, dotNumbers(op)) },
		Compatible:    anyElements,
		VerifyRegions: verifyDotGeneral,
		Format:        "$lhs `,` $rhs `,` $dot_dimension_numbers `` custom<DotOptions>($precision_config, $algorithm)" + signature,
	}}
}

// factors declares the operands of a product, with the given elements on the right.
func factors(rhs kinds) values {
	return values{value("lhs", general.tensor()), value("rhs", rhs.tensor())}
}

func precisionProperty() define.Property {
	return define.Property{Name: "precision_config", Optional: true, Is: is.AllOf(is.ArrayAttr(is.AttrKind[*PrecisionAttr]()), is.Length(is.AtMost(2)))}
}

func encodePrecisionConfig(ctx *ir.Context, config []Precision) ir.Attribute {
	return stored.OfList(ctx, config, func(p Precision) ir.Attribute { return PrecisionAttrOf(ctx, p) })
}

func decodePrecisionConfig(a ir.Attribute) []Precision {
	return stored.List(a, stored.Value[Precision])
}

// DotDimensions says which dimensions of its operands [DotGeneral] pairs up. It sums
// over the contracting ones.
//
//nolint:revive // Lhs is spelled as the builders spell it
type DotDimensions struct {
	LhsBatching, RhsBatching       []int64
	LhsContracting, RhsContracting []int64
}

// Shape returns the shape of the product of operands with the given shapes: the
// batching dimensions, then the unpaired ones of lhs, then those of rhs.
func (n DotDimensions) Shape(lhs, rhs []int64) ([]int64, error) {
	dims, err := n.dims(sizedDims(lhs), sizedDims(rhs))
	shape := make([]int64, len(dims))
	for i, d := range dims {
		shape[i] = d.size
	}
	return shape, err
}

func (n DotDimensions) dims(lhs, rhs []dim) ([]dim, error) {
	if len(n.LhsBatching) != len(n.RhsBatching) || len(n.LhsContracting) != len(n.RhsContracting) {
		return nil, fmt.Errorf("expected as many batching and contracting dimensions on each side, found %v x %v and %v x %v",
			n.LhsBatching, n.RhsBatching, n.LhsContracting, n.RhsContracting)
	}
	left, right := slices.Concat(n.LhsBatching, n.LhsContracting), slices.Concat(n.RhsBatching, n.RhsContracting)
	if err := cmp.Or(checkDimensions("the paired ones of lhs", len(lhs), left), checkDimensions("the paired ones of rhs", len(rhs), right)); err != nil {
		return nil, err
	}
	paired := pick(lhs, left)
	for i, d := range pick(rhs, right) {
		if !paired[i].compatible(d) {
			return nil, fmt.Errorf("expected dimension %d of lhs and %d of rhs to be of one size, found %d and %d", left[i], right[i], paired[i].most(), d.most())
		}
		paired[i] = paired[i].narrow(d)
	}
	return slices.Concat(paired[:len(n.LhsBatching)], omit(lhs, left...), omit(rhs, right...)), nil
}

// A DotAttr holds [DotDimensions]: #stablehlo.dot<…>.
type DotAttr struct{ define.AttributeBase }

// DotAttrOf returns the attribute that holds n.
func DotAttrOf(ctx *ir.Context, n DotDimensions) *DotAttr {
	return newAttribute[*DotAttr](ctx, "dot", attr.I64Array(ctx, n.LhsBatching...), attr.I64Array(ctx, n.RhsBatching...),
		attr.I64Array(ctx, n.LhsContracting...), attr.I64Array(ctx, n.RhsContracting...))
}

// Value returns what the attribute holds.
func (a *DotAttr) Value() DotDimensions {
	return DotDimensions{listAt(a, 0), listAt(a, 1), listAt(a, 2), listAt(a, 3)}
}

func dotAttributes() []define.Attribute {
	return []define.Attribute{declareAlgorithm(), record("dot", func() ir.Attribute { return new(DotAttr) },
		listParameter("lhs_batching_dimensions"), listParameter("rhs_batching_dimensions"),
		listParameter("lhs_contracting_dimensions"), listParameter("rhs_contracting_dimensions"))}
}

func dotNumbers(op *ir.Operation) DotDimensions {
	return stored.Value[DotDimensions](op.Property("dot_dimension_numbers"))
}

func productOf(op *ir.Operation, n DotDimensions) ([]ir.Type, error) {
	dims, err := n.dims(dimsOf(tensorAt(op, 0)), dimsOf(tensorAt(op, 1)))
	return []ir.Type{tensorOf(productElement(op), dims)}, first(op, err)
}

// productElement returns the element of a sum of products of op's one or two operands.
func productElement(op *ir.Operation) ir.Type {
	return ProductElement(tensorAt(op, 0).Element(), tensorAt(op, op.NumOperands()-1).Element())
}

func inferDot(op *ir.Operation) ([]ir.Type, error) {
	lhs, rhs := tensorAt(op, 0), tensorAt(op, 1)
	if min(lhs.Rank(), rhs.Rank()) < 1 || max(lhs.Rank(), rhs.Rank()) > 2 {
		return nil, op.Errorf("expected vectors or matrices, found %v and %v", lhs, rhs)
	}
	return productOf(op, DotDimensions{LhsContracting: []int64{int64(lhs.Rank() - 1)}, RhsContracting: []int64{0}})
}

func verifyDotGeneral(op *ir.Operation) error {
	config := decodePrecisionConfig(op.Property("precision_config"))
	if op.Property("algorithm") != nil && slices.ContainsFunc(config, func(p Precision) bool { return p != PrecisionDefault }) {
		return op.Errorf("expected the default precision with an algorithm, found %v", config)
	}
	var zeroPoints []int64
	switch rhs := tensorAt(op, 1).Element().(type) {
	case *quant.UniformType:
		zeroPoints = []int64{rhs.ZeroPoint()}
	case *quant.UniformPerAxisType:
		if zeroPoints = rhs.ZeroPoints(); slices.Contains(dotNumbers(op).RhsContracting, rhs.Axis()) {
			return op.Errorf("expected rhs not to be quantized along dimension %d, which is contracted", rhs.Axis())
		}
	}
	if slices.ContainsFunc(zeroPoints, func(z int64) bool { return z != 0 }) {
		return op.Errorf("expected the zero points of rhs to be 0, found %v", zeroPoints)
	}
	return verifyQuantizedProduct(op)
}

// parseDotDimensions reads (batching_dims = […] x […],)? contracting_dims = […] x […].
func parseDotDimensions(p *asm.Parser) ir.Attribute {
	pair := func(keyword string) (lhs, rhs []int64) {
		p.Expect(keyword, "=")
		lhs = p.DenseArray(types.I64(p.Context())).Ints()
		p.Expect("x")
		return lhs, p.DenseArray(types.I64(p.Context())).Ints()
	}
	var n DotDimensions
	if p.At("batching_dims") {
		n.LhsBatching, n.RhsBatching = pair("batching_dims")
		p.Expect(",")
	}
	n.LhsContracting, n.RhsContracting = pair("contracting_dims")
	return DotAttrOf(p.Context(), n)
}

func printDotDimensions(p *asm.Printer, a ir.Attribute) {
	n := a.(*DotAttr).Value()
	if len(n.LhsBatching) > 0 {
		p.Print("batching_dims = [", n.LhsBatching, "] x [", n.RhsBatching, "], ")
	}
	p.Print("contracting_dims = [", n.LhsContracting, "] x [", n.RhsContracting, "]")
}

// parseDotOptions reads (, precision = […])? and, given a second slot, (, algorithm = <…>)?.
func parseDotOptions(p *asm.Parser, slots []*define.Slot) {
	more := p.Accept(",")
	if more && (len(slots) == 1 || !p.At("algorithm")) {
		var config []ir.Attribute
		p.Expect("precision", "=")
		p.List("[]", func() { config = append(config, define.StrippedAttribute(p, "stablehlo.precision")) })
		slots[0].Attribute, more = attr.ArrayOf(p.Context(), config...), len(slots) > 1 && p.Accept(",")
	}
	if more {
		p.Expect("algorithm", "=")
		slots[1].Attribute = define.StrippedAttribute(p, "stablehlo.dot_algorithm")
	}
}

func printDotOptions(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
	if config := slots[0].Attribute; config != nil {
		p.Print(", precision = [")
		asm.Each(p, decodePrecisionConfig(config), func(precision Precision) { p.Print(precision) })
		p.Print("]")
	}
	if len(slots) > 1 && slots[1].Attribute != nil {
		p.Print(", algorithm = ")
		define.PrintStripped(p, slots[1].Attribute)
	}
}
