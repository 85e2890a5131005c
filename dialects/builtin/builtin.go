// Package builtin is MLIR's builtin dialect: the module, and a cast that stands
// in during a conversion. Its types and attributes are in packages types and attr.
package builtin

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/core"
	"github.com/gomlir/gomlir/internal/reader"
	"github.com/gomlir/gomlir/internal/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
)

// Dialect is the builtin dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string                            { return "builtin" }
func (dialect) Requires() []ir.Dialect                  { return nil }
func (dialect) Define(*ir.Context) ir.DialectDefinition { return dialect{} }
func (dialect) AllowsUnknownOps() bool                  { return false }
func (dialect) OpNames() []string {
	return []string{"builtin.module", "builtin.unrealized_conversion_cast"}
}
func (dialect) Op(i int) ir.OpDefinition { return [...]ir.OpDefinition{module{}, cast{}}[i] }

func (dialect) Format(op *ir.Operation) string {
	return strings.TrimSuffix(printer.Sprint(op, printer.LocalScope()), "\n")
}

type plain struct{}

func (plain) HasSyntax() bool                                    { return true }
func (plain) VerifyRegions(*ir.Operation) error                  { return nil }
func (plain) CompleteOp(*ir.Operation)                           {}
func (plain) NameResults(*ir.Operation, func(*ir.Value, string)) {}
func (plain) NameArguments(*ir.Region, func(*ir.Value, string))  {}

// A ModuleOp is a view of builtin.module.
type ModuleOp struct{ ir.View }

// OpName returns "builtin.module".
func (ModuleOp) OpName() string { return "builtin.module" }

// Body returns the module's one block.
func (m ModuleOp) Body() *ir.Block { return m.Op().Region(0).Entry() }

// NewModule returns an empty module that is in no block.
func NewModule(ctx *ir.Context) ModuleOp {
	op := ir.NewBuilder(ctx).Create(ctx.OpNameAt(Dialect, 0), ir.Parts{Regions: []*ir.Region{nil}})
	op.Region(0).AddBlock()
	m, _ := ir.As[ModuleOp](op)
	return m
}

type module struct{ plain }

func (module) DefaultDialect() string { return "builtin" }
func (module) Traits() ir.Trait {
	return ir.NoTerminator | ir.SingleBlock | ir.GraphRegions | ir.IsolatedFromAbove | ir.SymbolTable | ir.Symbol
}

func (module) Properties() []ir.NamedAttribute {
	return []ir.NamedAttribute{{Name: "sym_name"}, {Name: "sym_visibility"}}
}

func (module) Verify(op *ir.Operation) error {
	if op.NumOperands()+op.NumResults()+op.NumSuccessors() > 0 || op.NumRegions() != 1 || op.Region(0).Empty() || op.Region(0).Entry().NumArgs() > 0 {
		return op.Errorf("expected one region of one block with no arguments, and no operands, results or successors")
	}
	for name, value := range op.Properties() {
		if _, ok := value.(*attr.String); !ok {
			return op.Errorf("expected a string as %s, found %v", name, value)
		}
	}
	for name := range op.Attributes() {
		if !strings.Contains(name, ".") {
			return op.Errorf("expected each attribute's name to begin with a dialect's, found %q", name)
		}
	}
	return nil
}

func (module) ParseOp(p *reader.Parser, parts *ir.Parts) bool {
	if strings.HasPrefix(p.Peek(), "@") {
		parts.Attributes = append(parts.Attributes, ir.NamedAttribute{Name: "sym_name", Value: attr.StringOf(p.Context(), p.SymbolName())})
	}
	if p.Accept("attributes") {
		parts.Attributes = p.Entries(parts.Attributes)
	}
	body := p.Region(nil, false)
	if body.Empty() {
		body.AddBlock()
	}
	parts.Regions = append(parts.Regions, body)
	return true
}

func (module) PrintOp(p *writer.Printer, op *ir.Operation) {
	if name, ok := op.Property("sym_name").(*attr.String); ok {
		p.Writer().Text(" @")
		p.Writer().Name(name.Value())
	}
	p.Entries(" attributes {", func(yield func(string, ir.Attribute) bool) {
		for name, value := range writer.AllAttributes(op) {
			if name != "sym_name" && !yield(name, value) {
				return
			}
		}
	})
	p.Writer().Byte(' ')
	p.Region(op.Region(0), 0)
}

type cast struct{ plain }

func (cast) DefaultDialect() string          { return "" }
func (cast) Traits() ir.Trait                { return 0 }
func (cast) Properties() []ir.NamedAttribute { return nil }

func (cast) Verify(op *ir.Operation) error {
	if op.NumResults() == 0 || op.NumRegions()+op.NumSuccessors() > 0 {
		return op.Errorf("expected at least one result, and no regions or successors")
	}
	return nil
}

func (cast) ParseOp(p *reader.Parser, parts *ir.Parts) bool {
	var operands []reader.Operand
	for more := p.AtOperand(); more; more = p.Accept(",") {
		operands = append(operands, p.Operand())
	}
	separator := ":"
	for _, o := range operands {
		p.Expect(separator)
		parts.Operands, separator = append(parts.Operands, p.Resolve(o, p.Type())), ","
	}
	p.Expect("to")
	for more := p.AtType(); more; more = p.Accept(",") {
		parts.Results = append(parts.Results, p.Type())
	}
	if p.Peek() == "{" {
		parts.Attributes = p.Entries(parts.Attributes)
	}
	return true
}

func (cast) PrintOp(p *writer.Printer, op *ir.Operation) {
	w := p.Writer()
	if op.NumOperands() > 0 {
		w.Byte(' ')
		for i, v := range op.Operands() {
			w.Comma(i)
			p.Operand(v)
		}
		w.Text(" : ")
		core.List(w, op.OperandTypes())
	}
	w.Text(" to ")
	core.List(w, op.ResultTypes())
	p.Entries(" {", op.Attributes())
}
