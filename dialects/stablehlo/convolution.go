package stablehlo

import (
	"cmp"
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

func convolutionOps() []define.Op {
	numbers := kindProperty[*ConvAttr]("dimension_numbers")
	numbers.Notation = define.Notation{Parse: parseLayouts, Print: printLayouts}
	shared := properties{
		optional(listProperty("window_strides")), optional(listProperty("lhs_dilation")), optional(listProperty("rhs_dilation")),
		{Name: "window_reversal", Is: is.DenseArrayAttr(is.SignlessInteger(1)), Optional: true},
		numbers,
		numberProperty("feature_group_count", 64, is.AtLeast(1)), numberProperty("batch_group_count", 64, is.AtLeast(1)),
		precisionProperty(),
	}
	return []define.Op{{
		Name:          "convolution",
		Operands:      factors(every),
		Properties:    slices.Insert(slices.Clone(shared), 1, optional(pairsProperty("padding"))),
		Results:       result(every),
		Infer:         func(op *ir.Operation) ([]ir.Type, error) { return convolved(op, op.Property("padding"), true) },
		Compatible:    anyElements,
		VerifyRegions: verifyConvolution,
		Format: "`(` operands `)` `dim_numbers` `=` $dimension_numbers `,` `window` `=` " +
			"custom<WindowFields>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)" + signature,
	}, {
		Name:          "dynamic_conv",
		Operands:      append(factors(general), value("padding", is.AllOf(integers.ranked(2), is.Static))),
		Properties:    shared,
		Results:       result(general),
		Infer:         inferDynamicConv,
		Compatible:    anyTypes,
		VerifyRegions: verifyDynamicConv,
	}}
}

func convNumbers(op *ir.Operation) ConvDimensions {
	return stored.Value[ConvDimensions](op.Property("dimension_numbers"))
}

func inferDynamicConv(op *ir.Operation) ([]ir.Type, error) {
	if t, spatial := tensorAt(op, 2), max(tensorAt(op, 0).Rank()-2, 0); t.Dim(0) != int64(spatial) || t.Dim(1) != 2 {
		return nil, op.Errorf("expected a low and a high padding for each of %d dimensions, found %v", spatial, t)
	}
	amounts, known := constantAt(op, 2)
	if !known {
		return convolved(op, nil, false)
	}
	return convolved(op, attr.DenseOf(types.TensorOf(types.I64(op.Context()), tensorAt(op, 2).Shape()...), amounts), true)
}

// verifyDynamicConv checks the result's shape only if the padding is known, as jaxlib does.
func verifyDynamicConv(op *ir.Operation) error {
	if _, known := constantAt(op, 2); known {
		if want, err := inferDynamicConv(op); err == nil && !anyElements(want, op.ResultTypes()) {
			return op.Errorf("expected a result with the shape of %v, found %v", want[0], resultTensor(op))
		}
	}
	return verifyConvolution(op)
}

// convolved infers the result of a convolution. If its padding is not known, nor
// are its spatial dimensions.
func convolved(op *ir.Operation, padding ir.Attribute, known bool) ([]ir.Type, error) {
	lhs, rhs, n := tensorAt(op, 0), tensorAt(op, 1), convNumbers(op)
	if lhs.Rank() != rhs.Rank() || lhs.Rank() < 2 {
		return nil, op.Errorf("expected operands of one rank, at least 2, found %v and %v", lhs, rhs)
	}
	if !isQuantized(rhs.Element()) && !isQuantized(lhs.Element()) && lhs.Element() != rhs.Element() {
		return nil, verifyElements(op, lhs, rhs)
	}
	for i, layout := range n.layouts() {
		what := "the layout of " + [...]string{"lhs", "rhs", "the result"}[i]
		if err := first(op, checkLength(what, len(layout), lhs.Rank()), checkDimensions(what, lhs.Rank(), layout)); err != nil {
			return nil, err
		}
	}
	if err := verifyGroups(op, n); err != nil {
		return nil, err
	}

	input, spatial := dimsOf(lhs), dynamicDims(len(n.InputSpatial))
	if known {
		w := window{
			sizes: pick(rhs.Shape(), n.KernelSpatial), strides: list(op, "window_strides"), padding: padding,
			baseDilations: list(op, "lhs_dilation"), dilations: list(op, "rhs_dilation"),
		}
		var err error
		if spatial, err = w.slide(op, pick(input, n.InputSpatial)); err != nil {
			return nil, err
		}
		if reversal := stored.Numbers[bool](op.Property("window_reversal")); len(reversal) > 0 && len(reversal) != len(spatial) {
			return nil, first(op, checkLength("window_reversal", len(reversal), len(spatial)))
		}
	}
	dims := make([]dim, lhs.Rank())
	dims[n.OutputBatch] = input[n.InputBatch].apply(func(size int64) int64 { return size / integer(op, "batch_group_count") })
	dims[n.OutputFeature] = dimsOf(rhs)[n.KernelOutputFeature]
	for i, d := range n.OutputSpatial {
		dims[d] = spatial[i]
	}
	return only(tensorOf(lhs.Element(), dims))
}

func verifyGroups(op *ir.Operation, n ConvDimensions) error {
	lhs, rhs := tensorAt(op, 0).Shape(), tensorAt(op, 1).Shape()
	features, batches := integer(op, "feature_group_count"), integer(op, "batch_group_count")
	if features > 1 && batches > 1 {
		return op.Errorf("expected groups of features or of batches, found %d of one and %d of the other", features, batches)
	}
	for _, divided := range [...]struct {
		what         string
		size, groups int64
	}{
		{"the batch", lhs[n.InputBatch], batches},
		{"the input features", lhs[n.InputFeature], features},
		{"the output features", rhs[n.KernelOutputFeature], features * batches},
	} {
		if divided.size != types.Dynamic && divided.size%divided.groups != 0 {
			return op.Errorf("expected %s to divide into %d groups, found %d", divided.what, divided.groups, divided.size)
		}
	}
	if all, each := lhs[n.InputFeature], rhs[n.KernelInputFeature]; all != types.Dynamic && !compatibleSizes(all/features, each) {
		return op.Errorf("expected a kernel for %d input features, found one for %d", all/features, each)
	}
	return nil
}

func verifyConvolution(op *ir.Operation) error {
	n := convNumbers(op)
	return cmp.Or(verifyQuantizedProduct(op), verifyAxis(op, tensorAt(op, 1), n.KernelOutputFeature), verifyAxis(op, resultTensor(op), n.OutputFeature))
}

// windowFields has the keyword of each slot of the directive WindowFields.
var windowFields = [...]string{"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"}

func parseWindowFields(p *asm.Parser, slots []*define.Slot) {
	ctx := p.Context()
	for p.Expect("{"); !p.Accept("}"); p.Accept(",") {
		i := slices.Index(windowFields[:], p.Peek())
		if i < 0 || slots[i].Attribute != nil {
			p.Expected("stride, pad, lhs_dilate, rhs_dilate or reverse, each at most once")
		}
		switch p.Expect(windowFields[i], "="); windowFields[i] {
		case "pad":
			var pairs [][2]int64
			p.List("[]", func() {
				p.Expect("[")
				low := p.Int()
				p.Expect(",")
				pairs = append(pairs, [2]int64{low, p.Int()})
				p.Expect("]")
			})
			slots[i].Attribute = encodePairs(ctx, pairs)
		case "reverse":
			var flags []bool
			p.List("[]", func() { flags = append(flags, stored.Bool(notation.Bool().Parse(p))) })
			slots[i].Attribute = attr.DenseArrayOf(types.I1(ctx), flags)
		default:
			slots[i].Attribute = p.DenseArray(types.I64(ctx))
		}
	}
}

func printWindowFields(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
	p.Print("{")
	n := 0
	for i, s := range slots {
		if s.Attribute == nil {
			continue
		}
		p.Comma(n)
		p.Print(windowFields[i], " = ")
		if n++; windowFields[i] != "pad" {
			p.DenseArray(s.Attribute.(*attr.DenseArray))
			continue
		}
		p.Print("[")
		asm.Each(p, decodePairs(s.Attribute), func(pair [2]int64) { p.Print("[", pair[:], "]") })
		p.Print("]")
	}
	p.Print("}")
}
