package acc

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/unique"
	"github.com/gomlir/gomlir/ir"
)

// (@name | "name") [device]?, …, with the symbols and the strings kept apart
func directiveBindName() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			for _, slot := range s {
				slot.Attribute = attr.ArrayOf(p.Context())
			}
			p.Commas(func() {
				kind := 0
				if p.AtString() {
					kind = 1
				}
				add(s[kind], p.Attribute())
				parseDevice(p, s[2+kind])
			})
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			for kind := range 2 {
				for i, name := range elements(s[kind]) {
					p.Comma(i + kind*len(elements(s[0])))
					p.Print(name)
					printDevice(p, s[2+kind], i)
				}
			}
		},
	}
}

// The items are dim: attribute [device]?, …
func directiveRoutineGangClause() define.Directive {
	return withBare(define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			p.Commas(func() {
				p.Expect("dim", ":")
				add(s[1], p.Attribute())
				parseDevice(p, s[2])
			})
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			for i, dim := range elements(s[1]) {
				p.Comma(i)
				p.Print("dim: ", dim)
				printDevice(p, s[2], i)
			}
		},
	}, func(s []*define.Slot) bool { return len(elements(s[1])) > 0 }, 0)
}

// (([device, …]))?
func directiveDeviceTypeArrayAttr() define.Directive {
	none := define.Directive{Parse: func(p *asm.Parser, _ []*define.Slot) { p.Expected("a list of device types") }}
	return withBare(none, func([]*define.Slot) bool { return false }, 0)
}

func verifyRoutine(op *ir.Operation) error {
	levels := slices.Concat(list(op, "gang"), list(op, "worker"), list(op, "vector"), list(op, "seq"))
	if unique.HasRepeats(levels) || len(levels) > 1 && slices.Contains(levels, noDevice(op.Context())) {
		return op.Errorf("expected at most one of gang, worker, vector and seq for each device type")
	}
	return nil
}

var verifyShutdown = verifyInit

func verifyInit(op *ir.Operation) error {
	for outer := op.Parent(); outer != nil; outer = outer.Parent() {
		if slices.Contains([]string{"acc.parallel", "acc.kernels", "acc.serial", "acc.loop"}, outer.Name()) {
			return op.Errorf("expected to be outside any compute construct, found it within %s", outer.Name())
		}
	}
	return nil
}

func verifySet(op SetOp) error {
	if op.Op().Property("device_type") == nil && op.DefaultAsync() == nil && op.DeviceNum() == nil {
		return op.Op().Errorf("expected default_async, device_num or device_type")
	}
	return verifyInit(op.Op())
}
