package acc

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// Most clauses may be given once for each device type. The type follows the item
// in brackets, unless it is none.

func noDevice(ctx *ir.Context) ir.Attribute { return DeviceTypeAttrOf(ctx, DeviceTypeNone) }

func elements(s *define.Slot) []ir.Attribute { return stored.As[*attr.Array](s.Attribute).Elements() }

// add appends an element to the array in a slot.
func add(s *define.Slot, element ir.Attribute) {
	s.Attribute = attr.ArrayOf(element.Context(), append(elements(s), element)...)
}

func parseDevice(p *asm.Parser, devices *define.Slot) {
	if !p.Accept("[") {
		add(devices, noDevice(p.Context()))
		return
	}
	add(devices, p.Attribute())
	p.Expect("]")
}

func printDevice(p *asm.Printer, devices *define.Slot, i int) {
	if all := elements(devices); i < len(all) && all[i] != noDevice(all[i].Context()) {
		p.Print(" [", all[i], "]")
	}
}

// parseTyped reads %value : type into the first two slots.
func parseTyped(p *asm.Parser, s []*define.Slot) {
	s[0].Operands = append(s[0].Operands, p.Operand())
	p.Expect(":")
	s[1].Types = append(s[1].Types, p.Type())
}

func printTyped(p *asm.Printer, values ...*ir.Value) {
	asm.Each(p, values, func(v *ir.Value) { p.Print(v, " : ", v.Type()) })
}

// withBare is the directive for a clause that may be a bare keyword, for the device
// types in bareSlot, besides having the items that inner has:
//
//	(([device, …])? , items)?
func withBare(inner define.Directive, hasItems func(s []*define.Slot) bool, bareSlot int) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if !p.Accept("(") {
				add(s[bareSlot], noDevice(p.Context()))
				return
			}
			listed := p.At("[")
			s[bareSlot].Attribute = attr.ArrayOf(p.Context())
			if listed {
				s[bareSlot].Attribute = p.Attribute()
			}
			if !listed || p.Accept(",") {
				inner.Parse(p, s)
			}
			p.Expect(")")
		},
		Print: func(p *asm.Printer, op *ir.Operation, s []*define.Slot) {
			bare := elements(s[bareSlot])
			if !hasItems(s) && isBare(bare) {
				return
			}
			p.Print("(")
			if len(bare) > 0 {
				p.Print("[", bare, "]")
				if hasItems(s) {
					p.Print(", ")
				}
			}
			if hasItems(s) {
				inner.Print(p, op, s)
			}
			p.Print(")")
		},
	}
}

// isBare reports whether the keyword alone says for which devices a clause is given.
func isBare(devices []ir.Attribute) bool {
	return len(devices) == 0 || len(devices) == 1 && devices[0] == noDevice(devices[0].Context())
}

func hasValues(s []*define.Slot) bool { return len(s[0].Values) > 0 }

// %value : type [device]?, …
func directiveDeviceTypeOperands() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			p.Commas(func() {
				parseTyped(p, s)
				parseDevice(p, s[2])
			})
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			for i, v := range s[0].Values {
				p.Comma(i)
				printTyped(p, v)
				printDevice(p, s[2], i)
			}
		},
	}
}

func directiveDeviceTypeOperandsWithKeywordOnly() define.Directive {
	d := withBare(directiveDeviceTypeOperands(), hasValues, 3)
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			d.Parse(p, s)
			if len(elements(s[3])) == 0 { // these clauses keep no empty list
				s[3].Attribute = nil
			}
		},
		Print: func(p *asm.Printer, op *ir.Operation, s []*define.Slot) {
			d.Print(p, op, s)
			if !isBare(elements(s[3])) || hasValues(s) && len(elements(s[3])) > 0 {
				p.Decline() // MLIR drops a list of devices before values, and reads none without them
			}
		},
	}
}

// A prefix is what may stand before each value of a group. It is told the number
// of the group, of the value within that, and of the value overall.
type prefix struct {
	parse func(p *asm.Parser, s []*define.Slot, within int)
	write func(p *asm.Printer, s []*define.Slot, group, within, overall int)
}

// groups is the directive for {%value : type, …} [device]?, …, whose device types
// and sizes are in the given slot and the one after.
func groups(devices int, before prefix) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var sizes []int32
			p.Commas(func() {
				n := 0
				p.Expect("{")
				p.Commas(func() {
					if before.parse != nil {
						before.parse(p, s, n)
					}
					parseTyped(p, s)
					n++
				})
				p.Expect("}")
				parseDevice(p, s[devices])
				sizes = append(sizes, int32(n))
			})
			s[devices+1].Attribute = attr.I32Array(p.Context(), sizes...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			at := 0
			for group, size := range stored.Numbers[int32](s[devices+1].Attribute) {
				p.Comma(group)
				p.Print("{")
				for i := range int(size) {
					p.Comma(i)
					if before.write != nil {
						before.write(p, s, group, i, at)
					}
					printTyped(p, s[0].Values[at])
					at++
				}
				p.Print("}")
				printDevice(p, s[devices], group)
			}
		},
	}
}

var directiveDeviceTypeOperandsWithSegment = directiveNumGangs

func directiveNumGangs() define.Directive { return groups(2, prefix{}) }

// Each group may begin with devnum:.
func directiveWaitClause() define.Directive {
	d := withBare(groups(2, prefix{
		parse: func(p *asm.Parser, s []*define.Slot, within int) {
			if within == 0 {
				add(s[4], attr.Bool(p.Context(), p.At("devnum")))
				if p.Accept("devnum") {
					p.Expect(":")
				}
			}
		},
		write: func(p *asm.Printer, s []*define.Slot, group, within, _ int) {
			if flags := elements(s[4]); within == 0 && group < len(flags) && stored.Bool(flags[group]) {
				p.Print("devnum: ")
			}
		},
	}), hasValues, 5)
	return define.Directive{Parse: d.Parse, Print: func(p *asm.Printer, op *ir.Operation, s []*define.Slot) {
		d.Print(p, op, s)
		if !hasValues(s) && !isBare(elements(s[5])) {
			p.Decline() // MLIR reads no list of devices without values after it
		}
	}}
}

// Each value follows num=, dim= or static=.
func directiveGangClause() define.Directive {
	words := map[GangArgType]string{GangArgTypeNum: "num", GangArgTypeDim: "dim", GangArgTypeStatic: "static"}
	return withBare(groups(3, prefix{
		parse: func(p *asm.Parser, s []*define.Slot, _ int) {
			for kind, word := range words {
				if p.Accept(word) {
					p.Expect("=")
					add(s[2], GangArgTypeAttrOf(p.Context(), kind))
					return
				}
			}
			p.Expected("num, dim or static")
		},
		write: func(p *asm.Printer, s []*define.Slot, _, _, overall int) {
			p.Print(words[stored.Wrapped[GangArgType](elements(s[2])[overall])], "=")
		},
	}), hasValues, 5)
}

var directiveOperandWithKeywordOnly = directiveOperandsWithKeywordOnly

// ((%values : types))?, where the bare keyword sets the unit in the last slot
func directiveOperandsWithKeywordOnly() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if !p.Accept("(") {
				s[2].Attribute = attr.Unit(p.Context())
				return
			}
			s[0].Operands = p.Operands()
			p.Expect(":")
			s[1].Types = p.Types()
			p.Expect(")")
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if hasValues(s) {
				p.Print("(", s[0].Values, " : ", s[1].Types, ")")
			}
		},
	}
}

func has(op *ir.Operation, field string) bool {
	return slices.ContainsFunc(define.OpDeclarationOf(op).Operands, func(v define.Value) bool { return v.Name == field })
}

// operands returns the operands of a clause, or none if the op has no such clause.
func operands(op *ir.Operation, field string) []*ir.Value {
	if has(op, field) {
		return define.Operands(op, field)
	}
	return nil
}

func list(op *ir.Operation, name string) []ir.Attribute {
	return stored.As[*attr.Array](op.Property(name)).Elements()
}

func overlap(a, b []ir.Attribute) bool {
	return slices.ContainsFunc(a, func(device ir.Attribute) bool { return slices.Contains(b, device) })
}

// verifyClauses checks the clauses that an op has, whichever op it is.
func verifyClauses(op *ir.Operation) error {
	for _, c := range [...]struct{ field, bare string }{
		{"asyncOperands", "asyncOnly"}, {"waitOperands", "waitOnly"}, {"numGangs", ""}, {"numWorkers", ""}, {"vectorLength", ""},
		{"gangOperands", ""}, {"workerNumOperands", ""}, {"vectorOperands", ""}, {"tileOperands", ""},
	} {
		if !op.OpName().HasProperty(c.field + "DeviceType") {
			continue
		}
		values, devices, items := len(operands(op, c.field)), list(op, c.field+"DeviceType"), 0
		if op.OpName().HasProperty(c.field + "Segments") {
			for _, size := range stored.Numbers[int32](op.Property(c.field + "Segments")) {
				values, items = values-int(size), items+1
				if size < 0 || size > 3 && c.field == "numGangs" {
					return op.Errorf("expected no group of %d values in %s", size, c.field)
				}
			}
		} else {
			values, items = 0, values
		}
		if values != 0 || items > 0 && items != len(devices) {
			return op.Errorf("expected the sizes and the device types of %s to account for its operands", c.field)
		}
		if c.bare != "" && overlap(devices, list(op, c.bare)) {
			return op.Errorf("expected no device type to have both %s and %s", c.field, c.bare)
		}
	}
	switch {
	case op.Property("async") != nil && len(operands(op, "asyncOperand")) > 0, op.Property("wait") != nil && len(operands(op, "waitOperands")) > 0:
		return op.Errorf("expected async and wait each to be bare or to have operands, found both")
	case len(operands(op, "waitDevnum")) > 0 && len(operands(op, "waitOperands")) == 0:
		return op.Errorf("expected something to wait for with wait_devnum")
	}
	return nil
}

func complete(d *define.Dialect) {
	for i := range d.Ops {
		op := &d.Ops[i]
		op.Traits = append(op.Traits, define.Trait{Name: "Clauses", Verify: verifyClauses})
		if _, ok := dataClauses[op.Name]; ok {
			op.Verify = verifyDataOp
		}
		if _, ok := dataSources[op.Name]; ok {
			op.Traits = append(op.Traits, define.Trait{Name: "DataOperands", Verify: verifyDataOperands})
		}
	}
}
