package omp

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A binding is a clause that gives the op's region an argument for each of its
// operands, such as
//
//	private(@recipe %outside -> %inside, … : types)
type binding struct {
	keyword, field string
	// extras names the slots that follow those of the operands and their types.
	extras []string
}

// bindings are in the order of the region's arguments.
var bindings = []binding{
	{"has_device_addr", "has_device_addr_vars", nil},
	{"host_eval", "host_eval_vars", nil},
	{"in_reduction", "in_reduction_vars", []string{"byref", "syms"}},
	{"map_entries", "map_vars", nil},
	{"private", "private_vars", []string{"syms", "barrier"}},
	{"reduction", "reduction_vars", []string{"byref", "syms"}},
	{"task_reduction", "task_reduction_vars", []string{"byref", "syms"}},
	{"use_device_addr", "use_device_addr_vars", nil},
	{"use_device_ptr", "use_device_ptr_vars", nil},
}

func directivePrivateRegion() define.Directive          { return boundRegion("private") }
func directivePrivateReductionRegion() define.Directive { return boundRegion("private", "reduction") }
func directiveInReductionPrivateRegion() define.Directive {
	return boundRegion("in_reduction", "private")
}
func directiveTaskReductionRegion() define.Directive { return boundRegion("task_reduction") }

func directiveInReductionPrivateReductionRegion() define.Directive {
	return boundRegion("in_reduction", "private", "reduction")
}

func directiveUseDeviceAddrUseDevicePtrRegion() define.Directive {
	return boundRegion("use_device_addr", "use_device_ptr")
}

func directiveTargetOpRegion() define.Directive {
	return boundRegion("has_device_addr", "host_eval", "in_reduction", "map_entries", "private")
}

// A boundSlots is the slots of one binding, by name. Those that it lacks are nil.
type boundSlots map[string]*define.Slot

// eachBinding shares out a directive's slots, which begin with the region's.
func eachBinding(keywords []string, s []*define.Slot, do func(keyword string, s boundSlots)) {
	s = s[1:]
	for _, b := range bindings {
		if !slices.Contains(keywords, b.keyword) {
			continue
		}
		names := append([]string{"values", "types"}, b.extras...)
		if b.keyword == "reduction" {
			names = append([]string{"modifier"}, names...)
		} else if b.keyword == "private" && len(s) == len(names)+1 {
			names = append(names, "maps")
		}
		own := make(boundSlots)
		for i, name := range names {
			own[name] = s[i]
		}
		s = s[len(names):]
		do(b.keyword, own)
	}
}

// boundRegion is the directive for the bindings with these keywords, and then the region.
func boundRegion(keywords ...string) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var arguments []asm.Argument
			eachBinding(keywords, s, func(keyword string, s boundSlots) {
				if p.Accept(keyword) {
					arguments = append(arguments, parseBinding(p, s)...)
				}
			})
			s[0].Regions = []*ir.Region{p.Region(arguments...)}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			var arguments []*ir.Value
			if entry := s[0].Regions[0].Entry(); entry != nil {
				arguments = entry.Args()
			}
			eachBinding(keywords, s, func(keyword string, s boundSlots) {
				if n := len(s["values"].Values); n > 0 {
					printBinding(p, keyword, s, arguments[:n])
					arguments = arguments[n:]
				}
			})
			p.Region(s[0].Regions[0], asm.HideArguments)
		},
	}
}

var reductionModifier = keyword{&reductionModifierEnum, "reduction_modifier"}

// ((mod: modifier,)? byref? @recipe? %outside -> %inside ([map_idx=n])?, … : types) private_barrier?
func parseBinding(p *asm.Parser, s boundSlots) (arguments []asm.Argument) {
	ctx, pos := p.Context(), p.Pos()
	var byRef []bool
	var recipes []ir.Attribute
	var mapped []int64
	p.Expect("(")
	if s["modifier"] != nil && p.Accept("mod") {
		p.Expect(":")
		s["modifier"].Attribute = reductionModifier.parse(p)
		p.Expect(",")
	}
	p.Commas(func() {
		byRef = append(byRef, s["byref"] != nil && p.Accept("byref"))
		if s["syms"] != nil {
			recipes = append(recipes, asm.AttributeOf[*attr.SymbolRef](p, "the name of a recipe"))
		}
		s["values"].Operands = append(s["values"].Operands, p.Operand())
		p.Expect("->")
		arguments, mapped = append(arguments, p.Argument()), append(mapped, -1)
		if s["maps"] != nil && p.Accept("[") {
			p.Expect("map_idx", "=")
			mapped[len(mapped)-1] = p.Int()
			p.Expect("]")
		}
	})
	p.Expect(":")
	if s["types"].Types = p.Types(); len(s["types"].Types) != len(arguments) {
		p.Failf(pos, "expected a type for each of %d values, found %d", len(arguments), len(s["types"].Types))
	}
	for i := range arguments {
		arguments[i].Type = s["types"].Types[i]
	}
	p.Expect(")")
	if s["syms"] != nil {
		s["syms"].Attribute = attr.ArrayOf(ctx, recipes...)
	}
	if s["byref"] != nil {
		s["byref"].Attribute = attr.DenseArrayOf(types.I1(ctx), byRef)
	}
	if s["barrier"] != nil {
		s["barrier"].Attribute = stored.OfFlag(ctx, p.Accept("private_barrier"))
	}
	if s["maps"] != nil {
		s["maps"].Attribute = attr.I64Array(ctx, mapped...)
	}
	return arguments
}

func (s boundSlots) attribute(name string) ir.Attribute {
	if s[name] == nil {
		return nil
	}
	return s[name].Attribute
}

func printBinding(p *asm.Printer, keyword string, s boundSlots, arguments []*ir.Value) {
	p.Print(keyword, "(")
	if s.attribute("modifier") != nil {
		p.Print("mod: ", reductionModifier.text(s.attribute("modifier")), ", ")
	}
	byRef, mapped := stored.Numbers[bool](s.attribute("byref")), stored.Numbers[int64](s.attribute("maps"))
	for i, v := range s["values"].Values {
		p.Comma(i)
		if i < len(byRef) && byRef[i] {
			p.Print("byref ")
		}
		if s["syms"] != nil {
			p.Print(item(s["syms"], i), " ")
		}
		p.Print(v, " -> ", arguments[i])
		if i < len(mapped) && mapped[i] != -1 {
			p.Print(" [map_idx=", mapped[i], "]")
		}
	}
	p.Print(" : ", s["types"].Types, ") ")
	if s.attribute("barrier") != nil {
		p.Print("private_barrier ")
	}
}

func traitBlockArgOpenMP() define.Trait {
	return define.Trait{Name: "BlockArgOpenMP", Verify: func(op *ir.Operation) error {
		source, want, found := op, 0, 0
		if isA(op, "omp.section") && isA(op.Parent(), "omp.sections") {
			source = op.Parent()
		}
		for _, b := range bindings {
			if b.field != "map_vars" || isA(op, "omp.target") {
				want += len(operands(source, b.field))
			}
		}
		if op.NumRegions() > 0 && !op.Region(0).Empty() {
			found = op.Region(0).Entry().NumArgs()
		}
		if found < want {
			return op.Errorf("expected the region to take the %d values that the clauses bind, found %d arguments", want, found)
		}
		return nil
	}}
}
