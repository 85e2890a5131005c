package stablehlo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// ConvDimensions says what each dimension of the operands and the result of a
// [Convolution] is for. The text writes it as [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f].
type ConvDimensions struct {
	InputBatch, InputFeature                int64
	InputSpatial                            []int64
	KernelInputFeature, KernelOutputFeature int64
	KernelSpatial                           []int64
	OutputBatch, OutputFeature              int64
	OutputSpatial                           []int64
}

// layouts returns the dimensions of the input, the kernel and the output. In each
// the two that have letters come first, and then the spatial ones.
func (n ConvDimensions) layouts() [3][]int64 {
	return [3][]int64{
		append([]int64{n.InputBatch, n.InputFeature}, n.InputSpatial...),
		append([]int64{n.KernelInputFeature, n.KernelOutputFeature}, n.KernelSpatial...),
		append([]int64{n.OutputBatch, n.OutputFeature}, n.OutputSpatial...),
	}
}

var layoutLetters = [3][2]string{{"b", "f"}, {"i", "o"}, {"b", "f"}}

// A ConvAttr holds [ConvDimensions]: #stablehlo.conv<…>.
type ConvAttr struct{ define.AttributeBase }

// ConvAttrOf returns the attribute that holds n.
func ConvAttrOf(ctx *ir.Context, n ConvDimensions) *ConvAttr { return convAttrOf(ctx, n.layouts()) }

func convAttrOf(ctx *ir.Context, layouts [3][]int64) *ConvAttr {
	var parameters []ir.Attribute
	for _, l := range layouts {
		parameters = append(parameters, attr.I64(ctx, l[0]), attr.I64(ctx, l[1]), attr.I64Array(ctx, l[2:]...))
	}
	return newAttribute[*ConvAttr](ctx, "conv", parameters...)
}

// Value returns what the attribute holds.
func (a *ConvAttr) Value() ConvDimensions {
	return ConvDimensions{
		numberAt(a, 0), numberAt(a, 1), listAt(a, 2),
		numberAt(a, 3), numberAt(a, 4), listAt(a, 5),
		numberAt(a, 6), numberAt(a, 7), listAt(a, 8),
	}
}

func declareConv() define.Attribute {
	fields := []define.Parameter{
		numberParameter("input_batch_dimension"), numberParameter("input_feature_dimension"), listParameter("input_spatial_dimensions"),
		numberParameter("kernel_input_feature_dimension"), numberParameter("kernel_output_feature_dimension"), listParameter("kernel_spatial_dimensions"),
		numberParameter("output_batch_dimension"), numberParameter("output_feature_dimension"), listParameter("output_spatial_dimensions"),
	}
	return define.Attribute{
		Name: "conv", Parameters: fields,
		New: func() ir.Attribute { return new(ConvAttr) },
		Parse: func(p *asm.Parser, _ ir.Type) (a ir.Attribute) {
			if p.Expect("<"); p.Accept("raw") {
				a = parseRaw(p, fields)
			} else {
				a = parseLayouts(p)
			}
			p.Expect(">")
			return a
		},
		Print: func(p *asm.Printer, a ir.Attribute) {
			layouts := a.(*ConvAttr).Value().layouts()
			if p.Print("<"); slices.ContainsFunc(layouts[:], func(l []int64) bool { return checkDimensions("", len(l), l) != nil }) {
				printRaw(p, a.(*ConvAttr), fields)
			} else {
				printLayouts(p, a)
			}
			p.Print(">")
		},
	}
}

// parseRaw reads the form that names each field, and so can hold any numbers.
func parseRaw(p *asm.Parser, fields []define.Parameter) ir.Attribute {
	parameters := make([]ir.Attribute, len(fields))
	for more := p.AtKeyword(); more; more = p.Accept(",") && p.AtKeyword() {
		i := slices.IndexFunc(fields, func(f define.Parameter) bool { return p.At(f.Name) })
		if i < 0 || parameters[i] != nil {
			p.Expected("a field such as " + fields[0].Name + ", each at most once")
		}
		p.Expect(fields[i].Name, "=")
		parameters[i] = fields[i].Notation.Parse(p)
	}
	return newAttribute[*ConvAttr](p.Context(), "conv", parameters...)
}

func printRaw(p *asm.Printer, a *ConvAttr, fields []define.Parameter) {
	p.Print("raw ")
	for i, f := range fields {
		p.Comma(i)
		p.Print(f.Name, " = ")
		f.Notation.Print(p, define.ParameterOf(a, i))
	}
}

// layoutLabels returns how the text names each entry of a layout.
func layoutLabels(letters [2]string, rank int) []string {
	labels := letters[:]
	for i := range rank - len(letters) {
		labels = append(labels, strconv.Itoa(i))
	}
	return labels
}

func parseLayouts(p *asm.Parser) ir.Attribute {
	var layouts [3][]int64
	for i, letters := range layoutLetters {
		if i > 0 {
			p.Expect([]string{"x", "->"}[i-1])
		}
		pos, places, rank := p.Pos(), map[string]int64{}, 0
		p.List("[]", func() {
			if rank++; p.AtNumber() {
				places[strconv.FormatInt(p.Int(), 10)] = int64(rank - 1)
			} else {
				places[p.Keyword()] = int64(rank - 1)
			}
		})
		for _, label := range layoutLabels(letters, rank) {
			place, ok := places[label]
			if layouts[i] = append(layouts[i], place); !ok {
				p.Failf(pos, "expected %s, %s and the spatial dimensions from 0, each once, found no %s", letters[0], letters[1], label)
			}
		}
	}
	return convAttrOf(p.Context(), layouts)
}

func printLayouts(p *asm.Printer, a ir.Attribute) {
	for i, layout := range a.(*ConvAttr).Value().layouts() {
		written := make([]string, len(layout))
		for j, label := range layoutLabels(layoutLetters[i], len(layout)) {
			written[layout[j]] = label
		}
		p.Print([]string{"[", "x[", "->["}[i], strings.Join(written, ", "), "]")
	}
}
