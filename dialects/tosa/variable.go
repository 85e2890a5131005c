package tosa

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/reshape"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// TensorType returns the type of what the variable holds.
func (op VariableOp) TensorType() *types.Tensor {
	return types.TensorOf(op.Type(), replaced(stored.Numbers[int64](op.Op().Property("var_shape")), unknownSize, types.Dynamic)...)
}

// = value, or : type
func directiveVariableOpTypeOrInitialValue() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			shape, element, initial := slots[0], slots[1], slots[2]
			var t ir.Type
			if p.Accept("=") {
				value := asm.AttributeOf[attr.Typed](p, "an attribute with a type")
				initial.Attribute, t = value, value.Type()
			} else {
				p.Expect(":")
				t = p.Type()
			}
			shaped, ok := t.(types.Shaped)
			if !ok || !shaped.HasRank() {
				p.Failf(p.Pos(), "expected the variable before this to have a rank, found %v", t)
			}
			shape.Attribute = stored.OfTensor(types.Index(p.Context()), replaced(shaped.Shape(), types.Dynamic, unknownSize))
			element.Attribute = attr.TypeOf(shaped.Element())
		},
		Print: func(p *asm.Printer, op *ir.Operation, slots []*define.Slot) {
			if initial := slots[2].Attribute; initial != nil {
				p.Print("= ", initial)
			} else {
				p.Print(": ", define.MustView[VariableOp](op).TensorType())
			}
		},
	}
}

func verifyVariable(op VariableOp) error { return reshape.VerifySizes(op.Op(), op.VarShape()) }

// These ops have no rules but those on the variables that they use.
var verifyVariableRead, verifyVariableWrite func(*ir.Operation) error

func verifyVariableReadSymbolUses(op VariableReadOp, tables *symbol.Tables) error {
	return verifyVariableUse(op.Op(), tables, op.Name(), op.Output1())
}

func verifyVariableWriteSymbolUses(op VariableWriteOp, tables *symbol.Tables) error {
	return verifyVariableUse(op.Op(), tables, op.Name(), op.Input1())
}

func verifyVariableUse(op *ir.Operation, tables *symbol.Tables, name string, value *ir.Value) error {
	variable, err := call.Callee(op, tables, attr.SymbolRefOf(op.Context(), name), "tosa.variable")
	if err != nil {
		return err
	}
	c := check{op: op}
	c.matching("the value", []ir.Type{define.MustView[VariableOp](variable).TensorType()}, []ir.Type{value.Type()})
	return c.err
}
