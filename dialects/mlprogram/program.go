package mlprogram

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

var (
	parseFunc, parseSubgraph = define.ParseFunction, define.ParseFunction
	printFunc, printSubgraph = define.PrintFunction, define.PrintFunction
	verifyOutput             = verifyReturn
)

var verifyReturn = define.VerifyReturn

// public | private | nested
func directiveSymbolVisibility() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if !p.At("public") && !p.At("private") && !p.At("nested") {
				p.Expected("public, private or nested")
			}
			s[0].Attribute = attr.StringOf(p.Context(), p.Keyword())
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(cmp.Or(stored.String(s[0].Attribute), "public"))
		},
	}
}

// ((value))? : type
func directiveTypedInitialValue() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if p.Accept("(") {
				s[1].Attribute = p.Attribute()
				p.Expect(")")
			}
			p.Expect(":")
			s[0].Attribute = attr.TypeOf(p.Type())
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if s[1].Attribute != nil {
				p.Print("(", s[1].Attribute, ")")
			}
			p.Print(" : ", s[0].Attribute)
		},
	}
}

// ordering((() | %token, …) -> type)
func directiveTokenOrdering() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			p.Expect("ordering", "(")
			if p.Accept("(") {
				p.Expect(")")
			} else {
				s[0].Operands = p.Operands()
			}
			p.Expect("->")
			s[1].Types = []ir.Type{p.Type()}
			p.Expect(")")
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(" ordering(", s[0].Values)
			if len(s[0].Values) == 0 {
				p.Print("()")
			}
			p.Print(" -> ", s[1].Types, ")")
		},
	}
}

func verifyGlobal(op GlobalOp) error {
	if !op.IsMutable() && op.Value() == nil {
		return op.Op().Errorf("expected a first value, since it is not mutable")
	}
	return nil
}

func nameGlobalLoadResults(op *ir.Operation, name func(*ir.Value, string)) {
	name(op.Result(0), op.Property("global").(*attr.SymbolRef).Leaf())
}

var (
	nameGlobalLoadConstResults                                    = nameGlobalLoadResults
	verifyGlobalLoadSymbolUses, verifyGlobalLoadGraphSymbolUses   = verifyAccess, verifyAccess
	verifyGlobalStoreSymbolUses, verifyGlobalStoreGraphSymbolUses = verifyAccess, verifyAccess
	verifyGlobalLoadConstSymbolUses                               = verifyAccess
)

// verifyAccess checks a load or a store against its global, which may be in any
// symbol table around it.
func verifyAccess(op *ir.Operation, tables *symbol.Tables) error {
	name := op.Property("global").(*attr.SymbolRef)
	global, found := GlobalOp{}, false
	for from := op; from != nil && !found; from = from.Parent() {
		global, found = ir.As[GlobalOp](tables.Resolve(from, name))
	}
	isStore, values := strings.Contains(op.Name(), "store"), op.ResultTypes()
	if isStore {
		values = op.OperandTypes()
	}
	switch {
	case !found:
		return op.Errorf("expected %v to be an ml_program.global, found none", name)
	case isStore && !global.IsMutable():
		return op.Errorf("expected %v to be mutable", name).Notef(global.Op().Loc(), "it is here")
	case op.Name() == "ml_program.global_load_const" && global.IsMutable():
		return op.Errorf("expected %v not to be mutable", name).Notef(global.Op().Loc(), "it is here")
	case values[0] != global.Type():
		return op.Errorf("expected the type of %v, %v, found %v", name, global.Type(), values[0])
	}
	return nil
}

func accessesGlobalLoad(*ir.Operation) []define.Access { return []define.Access{{Effect: define.Read}} }

var accessesGlobalLoadGraph = accessesGlobalLoad
