package builtin

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/verify"
)

// Format is how ir.Operation.String reaches the printer.
func (dialect) Format(op *ir.Operation) string {
	config := writer.DefaultConfig()
	config.LocalScope, config.Brief, config.Generic = true, true, verify.Op(op) != nil
	var text strings.Builder
	_ = writer.Print(&text, op, config) // a strings.Builder never fails
	return strings.TrimSuffix(text.String(), "\n")
}

// NewModule returns an empty module that is in no block.
func NewModule(ctx *ir.Context) ModuleOp {
	module := Module(ir.NewBuilder(ctx), nil)
	module.BodyRegion().AddBlock()
	return module
}

// Body returns the module's one block.
func (op ModuleOp) Body() *ir.Block { return op.BodyRegion().Entry() }

func verifyModule(op ModuleOp) error {
	for name := range op.Op().Attributes() {
		if !strings.Contains(name, ".") {
			return op.Op().Errorf("expected each attribute's name to begin with a dialect's, found %q", name)
		}
	}
	return nil
}

// Cast creates a builtin.unrealized_conversion_cast of one value, and returns its result.
// [UnrealizedConversionCast] takes and gives any number.
func Cast(b *ir.Builder, to ir.Type, v *ir.Value) *ir.Value {
	return UnrealizedConversionCast(b, []ir.Type{to}, v).Op().Result(0)
}

func verifyUnrealizedConversionCast(op UnrealizedConversionCastOp) error {
	if op.Op().NumResults() == 0 {
		return op.Op().Errorf("expected at least one result")
	}
	return nil
}

// A cast folds if it changes no type, or undoes the cast that gives all its operands.
func foldUnrealizedConversionCast(op *ir.Operation) []define.Folded {
	values := op.Operands()
	if len(values) > 0 && !slices.Equal(op.OperandTypes(), op.ResultTypes()) {
		if inner := values[0].DefiningOp(); inner != nil && inner.OpName() == op.OpName() && slices.Equal(inner.Results(), values) {
			values = inner.Operands()
		}
	}
	if !slices.Equal(ir.TypesOf(values), op.ResultTypes()) {
		return nil
	}
	folded := make([]define.Folded, len(values))
	for i, v := range values {
		folded[i].Value = v
	}
	return folded
}
