package tosa

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// matching checks that two lists have the same element types and compatible shapes.
func (c *check) matching(what string, want, found []ir.Type) {
	ok := len(want) == len(found)
	for i := 0; ok && i < len(want); i++ {
		ok = compatibleTensors(want[i:], found[i:])
	}
	c.expect(ok, "%s to match %v, found %v", what, want, found)
}

// yielded returns the types that a region of one block gives, and whether it ends
// with a tosa.yield.
func yielded(r *ir.Region) ([]ir.Type, bool) {
	if yield, ok := ir.As[YieldOp](r.Entry().Last()); ok {
		return yield.Op().OperandTypes(), true
	}
	return nil, false
}

// condition checks that t is one boolean.
func (c *check) condition(t ir.Type) {
	shaped, _ := t.(types.Shaped)
	if c.expect(shaped != nil && is.Integer(1).Holds(shaped.Element()), "a tensor of booleans as the condition, found %v", t) {
		n, known := types.NumElements(shaped)
		c.expect(!known || n == 1, "one element in the condition, found %v", t)
	}
}

// %condition ((%argument = %input, …))? : type (function-type | -> types)? region (else region)? {…}?
func parseCondIf(p *asm.Parser, parts *ir.Parts) {
	condition, assigned := p.Operand(), p.At("(")
	var operands []asm.Operand
	if assigned {
		_, operands = p.Assignments() // each region names its own arguments
	}
	p.Expect(":")
	p.Resolve(parts, p.Type(), condition)
	if assigned {
		var inputs []ir.Type
		inputs, parts.Results = p.Signature()
		p.ResolveEach(parts, inputs, operands)
	} else {
		parts.Results = p.ArrowTypes()
	}
	parts.Regions = append(parts.Regions, p.Region(), nil)
	if p.Accept("else") {
		parts.Regions[1] = p.Region()
	}
	p.Attributes(parts)
}

func printCondIf(p *asm.Printer, op CondIfOp) {
	inputs := op.InputList()
	p.Print(" ", op.Condition())
	if len(inputs) > 0 {
		p.Print(" ")
		p.Assignments(op.ThenGraph().Entry().Args(), inputs)
	}
	p.Print(" : ", op.Condition().Type())
	if len(inputs) > 0 {
		p.Print(" (", ir.TypesOf(inputs), ")")
	}
	p.ArrowTypes(op.Op().ResultTypes())
	if op.Op().NumResults() == 0 {
		p.Print(" -> ()")
	}
	p.Print(" ")
	p.Region(op.ThenGraph(), asm.Whole)
	p.Print(" else ")
	p.Region(op.ElseGraph(), asm.Whole)
	p.Attributes(op.Op())
}

func verifyCondIf(op CondIfOp) error {
	c := check{op: op.Op()}
	for _, r := range op.Op().Regions() {
		c.matching("a region's arguments", ir.TypesOf(op.InputList()), r.Entry().ArgTypes())
		if found, ok := yielded(r); ok {
			c.matching("what a region yields", op.Op().ResultTypes(), found)
		}
	}
	c.condition(op.Condition().Type())
	return c.err
}

var parseWhileLoop, printWhileLoop = flow.ParseWhile, flow.PrintWhile

func traitLoopLike() define.Trait { return define.Trait{Name: "LoopLike"} }

// LoopRegions returns the body.
func (op WhileLoopOp) LoopRegions() []*ir.Region { return []*ir.Region{op.BodyGraph()} }

// InductionVariables returns nil, since the loop has no counter.
func (WhileLoopOp) InductionVariables() []*ir.Value { return nil }

// CarriedValues returns the inputs, and the arguments of the condition.
func (op WhileLoopOp) CarriedValues() (initial, arguments []*ir.Value) {
	return op.InputList(), op.CondGraph().Entry().Args()
}

func verifyWhileLoop(op WhileLoopOp) error {
	c, inputs := check{op: op.Op()}, op.Op().OperandTypes()
	c.matching("the results", inputs, op.Op().ResultTypes())
	for _, r := range op.Op().Regions() {
		c.matching("a region's arguments", inputs, r.Entry().ArgTypes())
	}
	if found, ok := yielded(op.BodyGraph()); ok {
		c.matching("what the body yields", inputs, found)
	}
	if found, ok := yielded(op.CondGraph()); ok && c.expect(len(found) == 1, "one condition to be yielded, found %v", found) {
		c.condition(found[0])
	}
	return c.err
}
