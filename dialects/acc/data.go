package acc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/atomic"
	"github.com/gomlir/gomlir/ir"
)

var isPointerLikeType = atomic.IsPointer

// isMappableType holds for no upstream type: it is for front ends' own.
func isMappableType(t ir.Type) bool {
	_, ok := t.(interface{ IsMappable() })
	return ok
}

func parseVariable(p *asm.Parser, pointer, other string) []asm.Operand {
	if !p.Accept(other) {
		p.Expect(pointer)
	}
	p.Expect("(")
	return []asm.Operand{p.Operand()}
}

func printVariable(p *asm.Printer, pointer, other string, v *ir.Value) {
	if isPointerLikeType(v.Type()) {
		p.Print(pointer, "(", v)
	} else {
		p.Print(other, "(", v)
	}
}

// varPtr(%value, or var(%value for a type that is no pointer
func directiveVar() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) { s[0].Operands = parseVariable(p, "varPtr", "var") },
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			printVariable(p, "varPtr", "var", s[0].Values[0])
		},
	}
}

// accPtr(%value : type), or accVar(…) for a type that is no pointer
func directiveAccVar() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			s[0].Operands = parseVariable(p, "accPtr", "accVar")
			p.Expect(":")
			s[1].Types = []ir.Type{p.Type()}
			p.Expect(")")
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			printVariable(p, "accPtr", "accVar", s[0].Values[0])
			p.Print(" : ", s[1].Types, ")")
		},
	}
}

// type) (varType(type))?, where the second is by default what the first points to
func directiveVarPtrType() define.Directive {
	implied := func(t ir.Type) ir.Attribute { return attr.TypeOf(cmp.Or(atomic.Pointee(t), t)) }
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			t := p.Type()
			s[0].Types, s[1].Attribute = []ir.Type{t}, implied(t)
			p.Expect(")")
			if p.Accept("varType") {
				p.Expect("(")
				s[1].Attribute = attr.TypeOf(p.Type())
				p.Expect(")")
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(s[0].Types, ")")
			if s[1].Attribute != implied(s[0].Types[0]) {
				p.Print(" varType(", s[1].Attribute, ")")
			}
		},
	}
}

func directiveRecipeSym() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) { s[0].Attribute = p.Attribute() },
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) { p.Print(s[0].Attribute) },
	}
}

// dataClauses gives, for each op that moves data, the clauses that it may stand
// for and the modifiers that it may have.
var dataClauses = map[string]struct{ clauses, modifiers string }{
	"private":                 {"private", ""},
	"firstprivate":            {"firstprivate", ""},
	"firstprivate_map":        {"firstprivate", ""},
	"reduction":               {"reduction", ""},
	"deviceptr":               {"deviceptr", ""},
	"present":                 {"present", ""},
	"copyin":                  {"copyin copyin_readonly copy reduction", "readonly always alwaysin alwaysout capture"},
	"create":                  {"create create_zero copyout copyout_zero", "zero always alwaysin alwaysout capture"},
	"nocreate":                {"no_create", ""},
	"attach":                  {"attach", ""},
	"declare_device_resident": {"declare_device_resident", ""},
	"declare_link":            {"declare_link", ""},
	"copyout":                 {"copyout copyout_zero copy reduction", "zero always alwaysin alwaysout capture"},
	"delete":                  {"delete create create_zero copyin copyin_readonly present no_create declare_device_resident declare_link", "zero readonly always alwaysin alwaysout capture"},
	"detach":                  {"detach attach", ""},
	"update_host":             {"update_host update_self", ""},
	"update_device":           {"update_device", ""},
	"use_device":              {"use_device", ""},
	"cache":                   {"cache cache_readonly", "readonly"},
}

func verifyDataOp(op *ir.Operation) error {
	rule := dataClauses[strings.TrimPrefix(op.Name(), "acc.")]
	clause := stored.Wrapped[DataClause](define.PropertyOrDefault(op, "dataClause"))
	implicit := op.Name() == "acc.copyin" && stored.Bool(op.Property("implicit"))
	if !implicit && !slices.Contains(strings.Fields(rule.clauses), strings.TrimPrefix(clause.String(), "acc_")) {
		return op.Errorf("expected to stand for one of the clauses %s, found %v", strings.Fields(rule.clauses), clause)
	}
	modifiers := stored.Wrapped[uint64](define.PropertyOrDefault(op, "modifiers"))
	if allowed, _ := dataClauseModifierEnum.Lookup(strings.ReplaceAll(rule.modifiers, " ", ",")); modifiers&^allowed != 0 {
		return op.Errorf("it cannot have the modifier %s", dataClauseModifierEnum.Format(modifiers&^allowed))
	}
	host, device := operands(op, "var"), append(op.Results(), operands(op, "accVar")...)
	if len(host) > 0 && host[0].Type() != device[0].Type() && !slices.Contains([]string{"private", "firstprivate", "reduction"}, rule.clauses) {
		return op.Errorf("expected one type on the host and the device, found %v and %v", host[0].Type(), device[0].Type())
	}
	return nil
}

const structuredSources = "attach copyin copyout create delete detach deviceptr getdeviceptr nocreate present"
const declareSources = "copyin copyout create deviceptr getdeviceptr present declare_device_resident declare_link"

// dataSources gives, for each construct, the ops from which its data operands may
// come, and whether it needs any.
var dataSources = map[string]struct {
	ops      string
	required bool
}{
	"parallel": {structuredSources, false}, "serial": {structuredSources, false}, "kernels": {structuredSources, false}, "data": {structuredSources, false},
	"declare": {declareSources, true}, "declare_enter": {declareSources, true}, "declare_exit": {declareSources, false},
	"enter_data": {"attach create copyin", true}, "exit_data": {"", true},
	"update": {"update_device update_host getdeviceptr", true}, "host_data": {"use_device", true},
}

func verifyDataOperands(op *ir.Operation) error {
	rule, values := dataSources[strings.TrimPrefix(op.Name(), "acc.")], operands(op, "dataClauseOperands")
	if rule.required && len(values) == 0 {
		return op.Errorf("expected at least one data operand")
	}
	for _, v := range values {
		if source := v.DefiningOp(); rule.ops != "" && (source == nil || !slices.Contains(strings.Fields(rule.ops), strings.TrimPrefix(source.Name(), "acc."))) {
			return op.Errorf("expected each data operand to come from one of %s, found %v", strings.Fields(rule.ops), v)
		}
	}
	return nil
}

func verifyData(op *ir.Operation) error {
	if op.NumOperands() == 0 && op.Property("defaultAttr") == nil {
		return op.Errorf("expected an operand or a default")
	}
	return nil
}

func verifyDeclareExit(op *ir.Operation) error {
	if op.NumOperands() == 0 {
		return op.Errorf("expected a token or a data operand")
	}
	return nil
}

func verifyBounds(op BoundsOp) error {
	if op.Extent() == nil && op.Upperbound() == nil {
		return op.Op().Errorf("expected an extent or an upper bound")
	}
	return nil
}

// verifyRecipe checks that each region of a recipe begins its arguments with so
// many of the recipe's type. A region with a negative number may be empty.
func verifyRecipe(op *ir.Operation, counts ...int) error {
	t := stored.Type[ir.Type](op.Property("type"))
	for i, n := range counts {
		entry := op.Region(i).Entry()
		if entry == nil && n < 0 {
			continue
		}
		if n = max(n, -n); entry == nil || entry.NumArgs() < n || entry.Arg(0).Type() != t || entry.Arg(n-1).Type() != t && op.Name() == "acc.reduction.recipe" {
			return op.Errorf("expected region %d to take first %d values of type %v", i, n, t)
		}
	}
	return nil
}

func verifyPrivateRecipeRegions(op *ir.Operation) error      { return verifyRecipe(op, 1, -1) }
func verifyFirstprivateRecipeRegions(op *ir.Operation) error { return verifyRecipe(op, 1, 2, -1) }
func verifyReductionRecipeRegions(op *ir.Operation) error    { return verifyRecipe(op, 1, 2) }

var (
	verifyAtomicRead           = atomic.VerifyRead
	verifyAtomicWrite          = atomic.VerifyWrite
	verifyAtomicUpdateRegions  = atomic.VerifyUpdate
	verifyAtomicCaptureRegions = atomic.VerifyCapture
)
