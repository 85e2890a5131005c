package builtin

import (
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
)

// Format is how ir.Operation.String reaches the printer.
func (dialect) Format(op *ir.Operation) string {
	return strings.TrimSuffix(printer.Sprint(op, printer.LocalScope()), "\n")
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

func verifyUnrealizedConversionCast(op UnrealizedConversionCastOp) error {
	if op.Op().NumResults() == 0 {
		return op.Op().Errorf("expected at least one result")
	}
	return nil
}
