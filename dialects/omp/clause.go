package omp

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/unique"
	"github.com/gomlir/gomlir/ir"
)

// parseTyped reads %value : type into two slots.
func parseTyped(p *asm.Parser, values, typed *define.Slot) {
	values.Operands = append(values.Operands, p.Operand())
	p.Expect(":")
	typed.Types = append(typed.Types, p.Type())
}

// listDirective is a clause of items with commas between, one for each value in
// the first slot. Where parse returns attributes, they make the array in the third.
func listDirective(parse func(*asm.Parser, []*define.Slot) ir.Attribute, write func(p *asm.Printer, v *ir.Value, s []*define.Slot, i int)) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var items []ir.Attribute
			p.Commas(func() { items = append(items, parse(p, s)) })
			if items[0] != nil {
				s[2].Attribute = attr.ArrayOf(p.Context(), items...)
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			for i, v := range s[0].Values {
				p.Comma(i)
				write(p, v, s, i)
			}
		},
	}
}

func item(s *define.Slot, i int) ir.Attribute { return s.Attribute.(*attr.Array).At(i) }

// %allocator : type -> %value : type, …
func directiveAllocateAndAllocator() define.Directive {
	return listDirective(func(p *asm.Parser, s []*define.Slot) ir.Attribute {
		parseTyped(p, s[2], s[3])
		p.Expect("->")
		parseTyped(p, s[0], s[1])
		return nil
	}, func(p *asm.Printer, v *ir.Value, s []*define.Slot, i int) {
		p.Print(s[2].Values[i], " : ", s[3].Types[i], " -> ", v, " : ", v.Type())
	})
}

// %value : type -> alignment, …
func directiveAlignedClause() define.Directive {
	return listDirective(func(p *asm.Parser, s []*define.Slot) ir.Attribute {
		parseTyped(p, s[0], s[1])
		p.Expect("->")
		return p.Attribute()
	}, func(p *asm.Printer, v *ir.Value, s []*define.Slot, i int) {
		p.Print(v, " : ", v.Type(), " -> ", item(s[2], i))
	})
}

// %value = %step : type, …
func directiveLinearClause() define.Directive {
	return listDirective(func(p *asm.Parser, s []*define.Slot) ir.Attribute {
		s[0].Operands = append(s[0].Operands, p.Operand())
		p.Expect("=")
		parseTyped(p, s[2], s[1])
		return nil
	}, func(p *asm.Printer, v *ir.Value, s []*define.Slot, i int) {
		p.Print(v)
		if i < len(s[2].Values) {
			p.Print(" = ", s[2].Values[i])
		}
		p.Print(" : ", v.Type())
	})
}

// %value -> @copy : type, …
func directiveCopyprivate() define.Directive {
	return listDirective(func(p *asm.Parser, s []*define.Slot) ir.Attribute {
		s[0].Operands = append(s[0].Operands, p.Operand())
		p.Expect("->")
		function := asm.AttributeOf[*attr.SymbolRef](p, "a function's name")
		p.Expect(":")
		s[1].Types = append(s[1].Types, p.Type())
		return function
	}, func(p *asm.Printer, v *ir.Value, s []*define.Slot, i int) {
		p.Print(v, " -> ", item(s[2], i), " : ", v.Type())
	})
}

// kind -> %value : type, …
func directiveDependVarList() define.Directive {
	kind := keyword{&clauseTaskDependEnum, "clause_task_depend"}
	return listDirective(func(p *asm.Parser, s []*define.Slot) ir.Attribute {
		a := kind.parse(p)
		p.Expect("->")
		parseTyped(p, s[0], s[1])
		return a
	}, func(p *asm.Printer, v *ir.Value, s []*define.Slot, i int) {
		p.Print(kind.text(item(s[2], i)), " -> ", v, " : ", v.Type())
	})
}

// (modifier :)? kind
func directiveOrderClause() define.Directive {
	kind, modifier := keyword{&clauseOrderKindEnum, "orderkind"}, keyword{&orderModifierEnum, "order_mod"}
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if _, ok := modifier.enum.Lookup(p.Peek()); ok {
				s[1].Attribute = modifier.parse(p)
				p.Expect(":")
			}
			s[0].Attribute = kind.parse(p)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if s[1].Attribute != nil {
				p.Print(modifier.text(s[1].Attribute), ":")
			}
			if s[0].Attribute != nil {
				p.Print(kind.text(s[0].Attribute))
			}
		},
	}
}

// kind (= %chunk : type)? (, modifier)? (, simd)?
func directiveScheduleClause() define.Directive {
	kind, modifier := keyword{&clauseScheduleKindEnum, "schedulekind"}, keyword{&scheduleModifierEnum, "sched_mod"}
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			chunked := !p.At("auto") && !p.At("runtime")
			s[0].Attribute = kind.parse(p)
			if chunked && p.Accept("=") {
				parseTyped(p, s[3], s[4])
			}
			if !p.Accept(",") {
				return
			}
			s[1].Attribute = SchedModAttrOf(p.Context(), ScheduleModifierNone)
			if !p.At("simd") {
				s[1].Attribute = modifier.parse(p)
				if !p.Accept(",") {
					return
				}
			}
			p.Expect("simd")
			s[2].Attribute = attr.Unit(p.Context())
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(kind.text(s[0].Attribute))
			if len(s[3].Values) > 0 {
				p.Print(" = ", s[3].Values, " : ", s[4].Types)
			}
			if s[1].Attribute != nil {
				p.Print(", ", modifier.text(s[1].Attribute))
			}
			if s[2].Attribute != nil {
				p.Print(", simd")
			}
		},
	}
}

func directiveGrainsizeClause() define.Directive {
	return granularity(keyword{&clauseGrainsizeTypeEnum, "grainsizetype"})
}

func directiveNumTasksClause() define.Directive {
	return granularity(keyword{&clauseNumTasksTypeEnum, "numtaskstype"})
}

// (modifier ,)? %value : type
func granularity(modifier keyword) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if p.AtKeyword() {
				s[0].Attribute = modifier.parse(p)
				p.Expect(",")
			}
			parseTyped(p, s[1], s[2])
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if s[0].Attribute != nil {
				p.Print(modifier.text(s[0].Attribute), ", ")
			}
			if len(s[1].Values) > 0 {
				p.Print(s[1].Values, ": ", s[2].Types)
			}
		},
	}
}

var hints = define.Enum{Name: "SynchronizationHint", Separator: ", ", Cases: []define.Case{
	{Spelling: "none"}, {Value: 1, Spelling: "uncontended"}, {Value: 2, Spelling: "contended"},
	{Value: 4, Spelling: "nonspeculative"}, {Value: 8, Spelling: "speculative"},
}}

// hint, …
func directiveSynchronizationHint() define.Directive {
	notation := hints.Parameter()
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) { s[0].Attribute = notation.Parse(p) },
		Print: func(p *asm.Printer, op *ir.Operation, s []*define.Slot) {
			const named = 0b1111 // as in MLIR, the other bits show only in generic form
			notation.Print(p, attr.I64(op.Context(), stored.Int[int64](s[0].Attribute)&named))
		},
	}
}

// verifyClauses checks the clauses that an op has, whichever op it is.
func verifyClauses(op *ir.Operation) error {
	for _, pair := range [...][2]string{
		{"aligned_vars", "alignments"}, {"depend_vars", "depend_kinds"}, {"copyprivate_vars", "copyprivate_syms"}, {"private_vars", "private_syms"},
		{"reduction_vars", "reduction_syms"}, {"in_reduction_vars", "in_reduction_syms"}, {"task_reduction_vars", "task_reduction_syms"},
	} {
		values, items := operands(op, pair[0]), list(op, pair[1])
		if len(values) != len(items) {
			return op.Errorf("expected one of %s for each of the %d %s, found %d", pair[1], len(values), pair[0], len(items))
		}
		prefix, isReduction := strings.CutSuffix(pair[0], "reduction_vars")
		if flags := op.Property(prefix + "reduction_byref"); isReduction && flags != nil && len(values) > 0 && flags.(*attr.DenseArray).Len() != len(values) {
			return op.Errorf("expected one of %sreduction_byref for each of the %d %s", prefix, len(values), pair[0])
		}
	}
	for _, name := range [...]string{"aligned_vars", "nontemporal_vars", "reduction_vars", "in_reduction_vars", "task_reduction_vars"} {
		if unique.HasRepeats(operands(op, name)) {
			return op.Errorf("expected each value once in %s", name)
		}
	}
	switch hint := stored.Int[uint64](op.Property("hint")); {
	case len(operands(op, "allocate_vars")) != len(operands(op, "allocator_vars")):
		return op.Errorf("expected an allocator for each value to allocate")
	case slices.ContainsFunc(list(op, "alignments"), func(a ir.Attribute) bool { return stored.Int[int64](a) < 1 }):
		return op.Errorf("expected alignments of at least 1, found %v", op.Property("alignments"))
	case hint&3 == 3 || hint&12 == 12:
		return op.Errorf("expected hints that do not contradict each other, found %s", hints.Format(hint))
	}
	return nil
}
