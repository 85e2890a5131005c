package nvvm

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An mmaSyntax is the syntax of one of the mma ops:
//
//	A[%a, …] B[%b, …] C[%c, …] clauses attributes : (type, type, type) -> type
type mmaSyntax struct {
	clauses []clause
	gap     string // what follows each bracket
}

// A clause is a keyword and, in brackets, operands that are integers of the given widths.
type clause struct {
	keyword string
	widths  []int
}

var (
	matrices        = []string{"A", "B", "C"}
	sparseClauses   = []clause{{"sparseMetadata", []int{32}}, {"selector", []int{32}}}
	scaleClauses    = []clause{{"scaleA", []int{32, 16, 16}}, {"scaleB", []int{32, 16, 16}}}
	denseMMA        = mmaSyntax{gap: " "}
	sparseMMA       = mmaSyntax{clauses: sparseClauses}
	scaledMMA       = mmaSyntax{clauses: scaleClauses}
	sparseScaledMMA = mmaSyntax{clauses: slices.Concat(sparseClauses, scaleClauses)}
)

func parseMmaSync(p *asm.Parser, parts *ir.Parts)           { denseMMA.parse(p, parts) }
func printMmaSync(p *asm.Printer, op *ir.Operation)         { denseMMA.print(p, op) }
func parseMmaSpSync(p *asm.Parser, parts *ir.Parts)         { sparseMMA.parse(p, parts) }
func printMmaSpSync(p *asm.Printer, op *ir.Operation)       { sparseMMA.print(p, op) }
func parseMmaBlockScale(p *asm.Parser, parts *ir.Parts)     { scaledMMA.parse(p, parts) }
func printMmaBlockScale(p *asm.Printer, op *ir.Operation)   { scaledMMA.print(p, op) }
func printMmaSpBlockScale(p *asm.Printer, op *ir.Operation) { sparseScaledMMA.print(p, op) }

func parseMmaSpBlockScale(p *asm.Parser, parts *ir.Parts) {
	sparseScaledMMA.parse(p, parts)
	imply(parts, "orderedMetadata", attr.Unit(p.Context()))
}

// imply sets a property that the attributes have not given.
func imply(parts *ir.Parts, name string, value ir.Attribute) {
	if !slices.ContainsFunc(parts.Attributes, func(a ir.NamedAttribute) bool { return a.Name == name }) {
		asm.Set(parts, name, value)
	}
}

// ptxTypeOf returns the type of the elements that a multiplicand's register holds,
// or nil for an integer, which may hold any.
func ptxTypeOf(register ir.Type) ir.Attribute {
	if record, ok := register.(*llvm.StructType); ok && len(record.Members()) > 0 {
		register = record.Members()[0]
	}
	switch ctx := register.Context(); {
	case is.F64.Holds(register):
		return MMATypeAttrOf(ctx, MMATypesF64)
	case is.F32.Holds(register):
		return MMATypeAttrOf(ctx, MMATypesTf32)
	case is.F16.Holds(register) || register == halfPair(ctx):
		return MMATypeAttrOf(ctx, MMATypesF16)
	}
	return nil
}

func ptxTypeName(matrix string) string { return "multiplicand" + matrix + "PtxType" }

func (s mmaSyntax) parse(p *asm.Parser, parts *ir.Parts) {
	var registers [3][]asm.Operand
	for i, matrix := range matrices {
		p.Expect(matrix)
		registers[i] = p.OperandsIn("[]")
	}
	var rest []asm.Operand
	var restTypes []ir.Type
	for _, c := range s.clauses {
		pos := p.Pos()
		p.Expect(c.keyword)
		for _, width := range c.widths {
			restTypes = append(restTypes, types.IntegerOf(p.Context(), width, types.Signless))
		}
		rest = append(rest, p.OperandsIn("[]")...)
		if len(rest) != len(restTypes) {
			p.Failf(pos, "expected %d values in %s", len(c.widths), c.keyword)
		}
	}
	p.Attributes(parts)
	p.Expect(":")
	pos := p.Pos()
	inputs, results := p.Signature()
	if len(inputs) != len(matrices) {
		p.Failf(pos, "expected a type for each of the three matrices, found %d", len(inputs))
	}
	for i, matrix := range matrices {
		p.Resolve(parts, inputs[i], registers[i]...)
		if matrix != "C" {
			imply(parts, ptxTypeName(matrix), ptxTypeOf(inputs[i]))
		}
	}
	p.ResolveEach(parts, restTypes, rest)
	parts.Results = append(parts.Results, results...)
	sizes := []int{len(registers[0]), len(registers[1]), len(registers[2])}
	define.SetSegments(p.Context(), parts, append(sizes, slices.Repeat([]int{1}, len(rest))...)...)
}

func (s mmaSyntax) print(p *asm.Printer, op *ir.Operation) {
	implied, rest := []string{"operandSegmentSizes"}, op.Operands()
	var inputs []ir.Type
	for _, matrix := range matrices {
		registers := define.Operands(op, "operand"+matrix)
		p.Print(" ", matrix, "[", registers, "]", s.gap)
		rest, inputs = rest[len(registers):], append(inputs, registers[0].Type())
		if ptxTypeOf(registers[0].Type()) != nil {
			implied = append(implied, ptxTypeName(matrix))
		}
	}
	for _, c := range s.clauses {
		p.Print(" ", c.keyword, "[", rest[:len(c.widths)], "]")
		rest = rest[len(c.widths):]
	}
	p.Attributes(op, implied...)
	p.Print(" : ")
	p.Signature(inputs, op.ResultTypes())
}

// A product is one form of mma that the hardware has.
type product struct {
	a, b fragment
	sums []fragment // the choices for the accumulator, and for the result
}

// depthOf returns the k that one register of B is good for, or 0 if t is not multiplied.
func depthOf(t MMATypes) int32 {
	switch t {
	case MMATypesTf32, MMATypesF64:
		return 4
	case MMATypesF16, MMATypesBf16:
		return 8
	case MMATypesS8, MMATypesU8:
		return 16
	case MMATypesS4, MMATypesU4, MMATypesE4m3, MMATypesE5m2, MMATypesE3m2, MMATypesE2m3, MMATypesE2m1:
		return 32
	case MMATypesB1:
		return 128
	}
	return 0
}

// productOf returns the form that multiplies a t, of whose first matrix one element in so many is stored.
func productOf(ctx *ir.Context, t MMATypes, g geometry, sparsity int32) (product, bool) {
	depth, i32, f32, f64, pair := depthOf(t), types.I32(ctx), types.F32(ctx), types.F64(ctx), halfPair(ctx)
	switch small := g == (geometry{8, 8, depth}); {
	case t == MMATypesF16 && g == geometry{8, 8, 4}:
		return product{fragment{2, pair}, fragment{2, pair}, []fragment{{4, pair}, {8, f32}}}, true
	case t == MMATypesF64:
		return product{fragment{1, f64}, fragment{1, f64}, []fragment{{2, f64}}}, small
	case depth == 0:
		return product{}, false
	case isInteger(t) && small:
		return product{fragment{1, i32}, fragment{1, i32}, []fragment{{2, i32}}}, true
	}
	var register ir.Type = i32
	shallow, deep := g == geometry{16, 8, depth * sparsity}, g == geometry{16, 8, 2 * depth * sparsity}
	sums, exists := []fragment{{4, f32}}, shallow || deep
	switch {
	case isInteger(t):
		sums, exists = []fragment{{4, i32}}, exists && (t != MMATypesB1 || sparsity == 1)
	case t == MMATypesF16:
		register, sums = pair, append(sums, fragment{2, pair})
	case depth == 32: // floats of at most 8 bits
		sums, exists = append(sums, fragment{2, pair}), shallow && sparsity > 1
	}
	layers := int(g[2] / depth)
	return product{fragment{2 * layers / int(sparsity), register}, fragment{layers, register}, sums}, exists
}

func verifyProduct(op *ir.Operation, sparsity int32) error {
	if op.Property(ptxTypeName("A")) == nil {
		return op.Errorf("expected the property %s, which is missing", ptxTypeName("A"))
	}
	t, g := stored.Wrapped[MMATypes](op.Property(ptxTypeName("A"))), op.Property("shape").(*ShapeAttr).geometry()
	form, ok := productOf(op.Context(), t, g, sparsity)
	if !ok {
		return op.Errorf("expected a product that the hardware has, found %v of %v", g, t)
	}
	accumulator := define.Operands(op, "operandC")
	if err := cmp.Or(
		verifyRegisters(op, "A", define.Operands(op, "operandA"), form.a),
		verifyRegisters(op, "B", define.Operands(op, "operandB"), form.b),
		verifyRegisters(op, "C", accumulator, form.sums...)); err != nil {
		return err
	}
	if isInteger(t) && t != MMATypesB1 && op.Property("intOverflowBehavior") == nil {
		return op.Errorf("expected intOverflowBehavior in a product of %v", t)
	}
	var results []ir.Type
	for _, sum := range form.sums {
		if g[0] == 8 || sum.register == accumulator[0].Type() {
			results = append(results, sum.asStruct())
		}
	}
	return verifyResult(op, results...)
}

func verifyMmaSync(view MmaSyncOp) error {
	op := view.Op()
	t, _ := view.MultiplicandAPtxType()
	if _, stated := view.B1Op(); t == MMATypesB1 && !stated {
		return op.Errorf("expected b1Op in a product of b1")
	}
	transposable := t == MMATypesF16 && view.Shape().geometry() == geometry{8, 8, 4}
	if !transposable && (view.LayoutA() != MMALayoutRow || view.LayoutB() != MMALayoutCol) {
		return op.Errorf("expected the layouts row and col, found %v and %v", view.LayoutA(), view.LayoutB())
	}
	return verifyProduct(op, 1)
}

func verifyMmaSpSync(op *ir.Operation) error { return verifyProduct(op, 2) }

func verifyMmaBlockScale(op *ir.Operation) error { return verifyScaled(op, 1) }

func verifyMmaSpBlockScale(op MmaSpBlockScaleOp) error {
	return cmp.Or(verifyCase(op.Op(), "orderedMetadata", op.OrderedMetadata(), true), verifyScaled(op.Op(), 2))
}

func verifyScaled(op *ir.Operation, sparsity int32) error {
	for _, matrix := range matrices {
		if len(define.Operands(op, "operand"+matrix)) == 0 {
			return op.Errorf("expected at least one register of %s", matrix)
		}
	}
	g, narrow, wide := op.Property("shape").(*ShapeAttr).geometry(), geometry{16, 8, 64 * sparsity}, geometry{16, 8, 32 * sparsity}
	kind, format := stored.Wrapped[MMABlockScaleKind](op.Property("kind")), stored.Wrapped[BlockScaleFormat](op.Property("blockScaleFormat"))
	kinds, size, formats := []MMABlockScaleKind{MMABlockScaleMXF8F6F4}, ScaleVecSizeX1, []BlockScaleFormat{BlockScaleFormatUE8M0}
	if g == narrow {
		kinds, size = []MMABlockScaleKind{MMABlockScaleMXF4, MMABlockScaleMXF4NVF4}, ScaleVecSizeX2
		if kind == MMABlockScaleMXF4NVF4 && format == BlockScaleFormatUE4M3 {
			size, formats = ScaleVecSizeX4, append(formats, format)
		}
		for _, matrix := range matrices[:2] {
			if err := verifyCase(op, ptxTypeName(matrix), stored.Wrapped[MMATypes](op.Property(ptxTypeName(matrix))), MMATypesE2m1); err != nil {
				return err
			}
		}
	}
	return cmp.Or(verifyCase(op, "the shape", g, narrow, wide), verifyCase(op, "the kind", kind, kinds...),
		verifyCase(op, "blockScaleFormat", format, formats...),
		verifyCase(op, "scaleVecSize", stored.Wrapped[ScaleVecSize](op.Property("scaleVecSize")), size))
}
