package chlo

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const returnName = "stablehlo.return"

func declareScan() define.Op {
	lists := func(names ...string) values {
		fields := named(anyTensor(), names...)
		fields[0].Arity, fields[1].Arity = define.Variadic, define.Variadic
		return fields
	}
	size := i64Property("scan_dim_size", is.Number{})
	size.Optional = true
	return define.Op{
		Name:     "scan",
		Operands: lists("inputs", "inits"), OperandSizes: define.BySegments,
		Results: lists("outputs", "carries"), ResultSizes: define.BySegments,
		Properties: []define.Property{
			i64Property("dimension", is.AtLeast(0)), size,
			{Name: "is_reverse", Is: is.BoolAttr, Optional: true},
			{Name: "is_associative", Is: is.BoolAttr, Optional: true},
		},
		Regions:       []define.Region{{Name: "body", Blocks: is.Equal(1)}},
		Effects:       define.NestedEffects,
		Prepare:       prepareScan,
		Infer:         inferScan,
		Compatible:    anyElements,
		CountResults:  countYielded,
		Verify:        verifyScan,
		Parse:         parseScan,
		Print:         printScan,
		NameArguments: nameScanArguments,
	}
}

func countYielded(parts *ir.Parts) int {
	if r := parts.Regions[0]; r != nil && !r.Empty() && r.Entry().Last() != nil {
		return r.Entry().Last().NumOperands()
	}
	return 0
}

// setCarries says that the last so many of n results are carries.
func setCarries(ctx *ir.Context, parts *ir.Parts, n, carries int) {
	sizes := attr.I32Array(ctx, int32(max(n-carries, 0)), int32(min(carries, n)))
	parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: "resultSegmentSizes", Value: sizes})
}

func prepareScan(b *ir.Builder, parts *ir.Parts) {
	for _, p := range parts.Properties {
		if sizes := stored.Numbers[int](p.Value); p.Name == "operandSegmentSizes" && len(sizes) == 2 {
			setCarries(b.Context(), parts, countYielded(parts), sizes[1])
		}
	}
}

// ScanWith creates a chlo.scan along a dimension of the inputs. Body is given a
// slice of each input and the carried values, which begin as inits. It returns a
// slice of each output, and the values to carry on.
func ScanWith(b *ir.Builder, inputs, inits []*ir.Value, dimension int64, body func(step, carried []*ir.Value) (outputs, carry []*ir.Value)) ScanOp {
	return Scan(b, inputs, inits, dimension, func(entry *ir.Block) {
		for _, input := range inputs {
			entry.AddArg(sliceOf(input.Type(), dimension), b.Loc())
		}
		for _, init := range inits {
			entry.AddArg(init.Type(), b.Loc())
		}
		outputs, carry := body(slices.Clip(entry.Args()[:len(inputs)]), entry.Args()[len(inputs):])
		stablehlo.Return(b, slices.Concat(outputs, carry)...)
	})
}

// sliceOf returns a ranked tensor less one of its dimensions, and any other type as it is.
func sliceOf(t ir.Type, dimension int64) ir.Type {
	if t, ok := t.(*types.Tensor); ok && dimension >= 0 && dimension < int64(t.Rank()) {
		return types.TensorOf(t.Element(), slices.Concat(t.Shape()[:dimension], t.Shape()[dimension+1:])...)
	}
	return t
}

func verifyScan(op *ir.Operation) error {
	dimension, want := stored.Int[int64](op.Property("dimension")), op.OperandTypes()
	for i := range define.Operands(op, "inputs") {
		want[i] = sliceOf(want[i], dimension)
	}
	if _, err := scanSize(op); err != nil {
		return err
	}
	if found := op.Region(0).Entry().ArgTypes(); !slices.EqualFunc(want, found, stablehlo.Compatible) {
		return op.Errorf("expected the arguments of the body to be %v, found %v", want, found)
	}
	return nil
}

// scanSize returns the number of steps, or types.Dynamic.
func scanSize(op *ir.Operation) (int64, error) {
	dimension, size := stored.Int[int64](op.Property("dimension")), types.Dynamic
	if stated := op.Property("scan_dim_size"); stated != nil {
		size = stored.Int[int64](stated)
	}
	for _, input := range define.Operands(op, "inputs") {
		switch t, ranked := input.Type().(*types.Tensor); {
		case !ranked:
		case dimension >= int64(t.Rank()):
			return 0, op.Errorf("expected a dimension below %d, found %d", t.Rank(), dimension)
		case !compatibleSizes(size, t.Dim(int(dimension))):
			return 0, op.Errorf("expected inputs of size %d in dimension %d, found %v", size, dimension, t)
		case size == types.Dynamic:
			size = t.Dim(int(dimension))
		}
	}
	return size, nil
}

func inferScan(op *ir.Operation) ([]ir.Type, error) {
	size, err := scanSize(op)
	if err != nil {
		return nil, err
	}
	last, carries := op.Region(0).Entry().Last(), len(define.Operands(op, "inits"))
	if last == nil || last.Name() != returnName || last.NumOperands() < carries {
		return nil, op.Errorf("expected the body to end with a %s of at least the %d carried values", returnName, carries)
	}
	results, dimension := last.OperandTypes(), stored.Int[int64](op.Property("dimension"))
	for i, t := range results[:len(results)-carries] {
		slice, ok := t.(*types.Tensor)
		if !ok || dimension > int64(slice.Rank()) {
			return nil, op.Errorf("expected the slice of an output to have at least %d dimensions, found %v", dimension, t)
		}
		results[i] = types.TensorOf(slice.Element(), slices.Concat(slice.Shape()[:dimension], []int64{size}, slice.Shape()[dimension:])...)
	}
	return results, nil
}

func nameScanArguments(r *ir.Region, name func(*ir.Value, string)) {
	inputs := len(define.Operands(r.Parent(), "inputs"))
	for i, argument := range r.Entry().Args() {
		if i < inputs {
			name(argument, "input")
		} else {
			name(argument, "carry")
		}
	}
}

// parseScan reads (inputs) inits (inits) dimension=n (attributes {…})? region : type.
func parseScan(p *asm.Parser, parts *ir.Parts) {
	inputs := p.OperandsIn("()")
	p.Expect("inits")
	inits := p.OperandsIn("()")
	p.Expect("dimension", "=")
	asm.Set(parts, "dimension", attr.I64(p.Context(), p.Int()))
	p.KeywordAttributes(parts)
	parts.Regions = append(parts.Regions, p.Region())
	p.Expect(":")
	operands, results := p.Signature()
	p.ResolveEach(parts, operands, slices.Concat(inputs, inits))
	parts.Results = results
	define.SetSegments(p.Context(), parts, len(inputs), len(inits))
	setCarries(p.Context(), parts, len(results), len(inits))
}

func printScan(p *asm.Printer, op *ir.Operation) {
	p.Print("(", define.Operands(op, "inputs"), ") inits (", define.Operands(op, "inits"), ") dimension=", stored.Int[int64](op.Property("dimension")), " ")
	p.KeywordAttributes(op, "dimension", "operandSegmentSizes", "resultSegmentSizes")
	p.Print(" ")
	p.Region(op.Region(0), asm.Whole)
	p.Print(" : ")
	p.Signature(op.OperandTypes(), op.ResultTypes())
}
