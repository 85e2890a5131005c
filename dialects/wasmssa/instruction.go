package wasmssa

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ("else" region)?
func directiveElseRegion() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if p.Accept("else") || p.Accept(`"else"`) || p.Accept(`"else "`) {
				s[0].Regions = []*ir.Region{p.Region()}
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if r := s[0].Regions[0]; !r.Empty() {
				p.Print("else ")
				p.Region(r, asm.Whole)
			}
		},
	}
}

func inferLocal(op LocalOp) ([]ir.Type, error) {
	return []ir.Type{LocalTypeOf(op.Op().Context(), op.Type())}, nil
}

var inferLocalTee, verifyLocalTee = inferLocalGet, verifyLocalSet

func inferLocalGet(op *ir.Operation) ([]ir.Type, error) {
	return []ir.Type{op.Operand(0).Type().(*LocalType).Element()}, nil
}

func verifyLocalSet(op *ir.Operation) error {
	if want, found := op.Operand(0).Type().(*LocalType).Element(), op.Operand(1).Type(); found != want {
		return op.Errorf("expected a value of the local's type, %v, found %v", want, found)
	}
	return nil
}

func widthOf(v *ir.Value) int {
	width, _ := types.Width(v.Type())
	return width
}

func verifyExtend(op ExtendOp) error {
	if bits := op.BitsToTake().Int64(); bits != 8 && bits != 16 && bits != 32 || bits >= int64(widthOf(op.Input())) {
		return op.Op().Errorf("expected to take 8, 16 or 32 bits, and fewer than %v has, found %d", op.Input().Type(), bits)
	}
	return nil
}

func verifyReinterpret(op ReinterpretOp) error {
	if from, to := op.Input(), op.Result(); from.Type() == to.Type() || widthOf(from) != widthOf(to) {
		return op.Op().Errorf("expected different types of one width, found %v and %v", from.Type(), to.Type())
	}
	return nil
}

// traitLabelBranching is the rule that there are as many blocks, loops and ifs
// around a branch as it leaves.
func traitLabelBranching() define.Trait {
	return define.Trait{Name: "LabelBranching", Verify: func(op *ir.Operation) error {
		levels := stored.Int[uint32](op.Property("exitLevel"))
		for outer, i := op.Parent(), uint32(0); i <= levels; outer, i = outer.Parent(), i+1 {
			if !define.Has(outer, traitLabelLevel) {
				return op.Errorf("expected %d blocks, loops or ifs around it, found %d", uint64(levels)+1, i)
			}
		}
		return nil
	}}
}

// traitLabelLevel marks an op that a branch may leave.
var traitLabelLevel = define.Trait{Name: "LabelLevel"}
