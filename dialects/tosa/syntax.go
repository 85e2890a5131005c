package tosa

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// These ops have the syntax of all the others, but that their enums are bare keywords.
var (
	parseApplyScale, printApplyScale                   = parseWithEnums, printWithEnums
	parseArgMax, printArgMax                           = parseWithEnums, printWithEnums
	parseCastFromBlockScaled, printCastFromBlockScaled = parseWithEnums, printWithEnums
	parseCastToBlockScaled, printCastToBlockScaled     = parseWithEnums, printWithEnums
	parseClamp, printClamp                             = parseWithEnums, printWithEnums
	parseMatmulTBlockScaled, printMatmulTBlockScaled   = parseWithEnums, printWithEnums
	parseMaxPool2d, printMaxPool2d                     = parseWithEnums, printWithEnums
	parseMaximum, printMaximum                         = parseWithEnums, printWithEnums
	parseMinimum, printMinimum                         = parseWithEnums, printWithEnums
	parseReduceMax, printReduceMax                     = parseWithEnums, printWithEnums
	parseReduceMin, printReduceMin                     = parseWithEnums, printWithEnums
	parseRescale, printRescale                         = parseWithEnums, printWithEnums
	parseResize, printResize                           = parseWithEnums, printWithEnums
)

// A bareEnum is a property whose value may be written as a keyword.
type bareEnum struct {
	property, attribute string
	cases               *define.Enum
}

var bareEnums = []bareEnum{
	{"block_size", "block_size", &blockSizeEnum},
	{"mode", "resize_mode", &resizeModeEnum},
	{"nan_mode", "nan_mode", &nanPropagationModeEnum},
	{"rounding_mode", "rounding_mode", &roundingModeEnum},
}

// %operand, … ({name = value, …})? : function-type
func parseWithEnums(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	if p.At("{") {
		p.List("{}", func() {
			pos, name := p.Pos(), strings.Clone(p.Name())
			if name == "" || slices.ContainsFunc(parts.Attributes, func(a ir.NamedAttribute) bool { return a.Name == name }) {
				p.Failf(pos, "expected a new name for an attribute, found %q", name)
			}
			p.Expect("=")
			parts.Attributes = append(parts.Attributes, ir.NamedAttribute{Name: name, Value: parseValue(p, name)})
		})
	}
	p.Expect(":")
	var inputs []ir.Type
	inputs, parts.Results = p.Signature()
	p.ResolveEach(parts, inputs, operands)
}

func parseValue(p *asm.Parser, name string) ir.Attribute {
	for _, e := range bareEnums {
		if e.property == name && p.AtKeyword() {
			return define.NewAttribute(p.Context(), Dialect, e.attribute, attr.I64(p.Context(), int64(e.cases.Parse(p))))
		}
	}
	return p.Attribute()
}

func printWithEnums(p *asm.Printer, op *ir.Operation) {
	var entries []ir.NamedAttribute
	for name, value := range op.Properties() {
		if mode, ok := value.(*NanModeAttr); !ok || mode.Value() != NanPropagationModePropagate {
			entries = append(entries, ir.NamedAttribute{Name: name, Value: value})
		}
	}
	for name, value := range op.Attributes() {
		entries = append(entries, ir.NamedAttribute{Name: name, Value: value})
	}
	slices.SortFunc(entries, func(a, b ir.NamedAttribute) int { return strings.Compare(a.Name, b.Name) })

	p.Print(" ", op.Operands())
	if len(entries) > 0 {
		p.Print(" {")
		asm.Each(p, entries, func(a ir.NamedAttribute) {
			p.Name(a.Name)
			p.Print(" = ")
			if i := slices.IndexFunc(bareEnums, func(e bareEnum) bool { return e.property == a.Name }); i >= 0 && op.Property(a.Name) != nil {
				p.Print(bareEnums[i].cases.Format(stored.Wrapped[uint64](a.Value)))
			} else {
				p.Print(a.Value)
			}
		})
		p.Print("}")
	}
	p.Print(" : ")
	p.Signature(op.OperandTypes(), op.ResultTypes())
}
