package memref

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// type (= uninitialized | = elements)?
func directiveGlobalMemrefOpTypeAndInitialValue() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			t := asm.TypeOf[*types.MemRef](p, "a ranked memref type")
			slots[0].Attribute = attr.TypeOf(t)
			if !types.HasStaticShape(t) {
				p.Failf(p.OpPos(), "expected a memref with a static shape, found %v", t)
			}
			switch {
			case !p.Accept("="):
			case p.Accept("uninitialized"):
				slots[1].Attribute = attr.Unit(p.Context())
			default:
				value := p.AttributeOfType(types.TensorOf(t.Element(), t.Shape()...))
				if _, ok := value.(attr.Elements); !ok {
					p.Failf(p.OpPos(), "expected elements or uninitialized as the initial value, found %v", value)
				}
				slots[1].Attribute = value
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			p.Print(slots[0].Attribute)
			switch value := slots[1].Attribute; value.(type) {
			case nil:
			case *attr.UnitAttr:
				p.Print(" = uninitialized")
			default:
				p.Print(" = ")
				p.WithoutType(value)
			}
		},
	}
}

func verifyGlobal(op GlobalOp) error {
	t := op.Type()
	if !types.HasStaticShape(t) {
		return op.Op().Errorf("expected a memref with a static shape, found %v", t)
	}
	switch value := op.InitialValue().(type) {
	case nil, *attr.UnitAttr:
	case attr.Elements:
		if found := value.ShapedType(); found.Element() != t.Element() || !slices.Equal(found.Shape(), t.Shape()) {
			return op.Op().Errorf("expected an initial value with the shape and elements of %v, found one of type %v", t, found)
		}
	default:
		return op.Op().Errorf("expected elements or unit as the initial value, found %v", value)
	}
	return nil
}

func verifyGetGlobalSymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	global, err := call.Callee(op, tables, op.Property("name").(*attr.SymbolRef), "memref.global")
	if err != nil {
		return err
	}
	if t, found := define.MustView[GlobalOp](global).Type(), ranked(op.Result(0)); found != t {
		return op.Errorf("expected the global's type %v, found %v", t, found).Notef(global.Loc(), "the global is here")
	}
	return nil
}
