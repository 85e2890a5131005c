package reader

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

func (p *Parser) genericOp(s *opScratch) *ir.Operation {
	pos, parts := p.Pos(), &s.parts
	loc, name := p.Loc(pos), p.StringLiteral()
	k := p.kindOf(name)
	if k == nil {
		k = p.unregisteredKind(pos, name)
	}
	if k.alone {
		p.expectFunction(pos)
	}
	p.byteBooleans = k.booleans
	p.list('(', ')', func() { s.operands = append(s.operands, p.Operand()) })
	if p.accept('[') {
		for more := true; more; more = p.accept(',') {
			parts.Successors = append(parts.Successors, p.Successor())
		}
		p.expect(']')
	}
	start := opStart{name: k.name, pos: pos, loc: loc}
	known, text, again := p.nextEnding(k)
	if again && known.model != nil && known.model.OpName() == k.name && known.text == text && len(known.inputs) == len(s.operands) {
		p.pay(known.cost)
		p.seek(p.start + len(text))
		for i := range known.model.NumResults() {
			parts.Results = append(parts.Results, known.model.Result(i).Type())
		}
		p.resolveAll(s, known.inputs)
		op := p.create(start, parts, false)
		op.CopyAttributes(known.model)
		return p.finishOp(k, op)
	}
	begin, warnings, bytes, deepest := p.start, p.warnings, p.cost.bytes, p.cost.depth
	p.cost.depth = p.depth
	p.ending(k, s)
	c := cost{p.cost.depth - p.depth, p.cost.bytes - bytes}
	p.reach(deepest)
	op := p.create(start, parts, false)
	if again && p.prevEnd == begin+len(text) && p.warnings == warnings && op.NumRegions() == 0 {
		known.remember(text, op, s.inputs, c)
	}
	return p.finishOp(k, op)
}

// ending reads what follows the operands and successors of a generic op.
func (p *Parser) ending(k *opKind, s *opScratch) {
	parts := &s.parts
	if p.accept('<') {
		parts.Properties = p.properties(k.name, parts.Properties)
		p.expect('>')
	}
	if p.accept('(') {
		for more := true; more; more = p.accept(',') {
			parts.Regions = append(parts.Regions, p.Region(nil, false))
		}
		p.expect(')')
	}
	if p.kind == '{' {
		parts.Attributes = p.Entries(parts.Attributes)
	}
	p.expect(':')
	typePos := p.Pos()
	s.inputs, parts.Results = p.Signature(s.inputs, parts.Results)
	if len(s.inputs) != len(s.operands) {
		p.Failf(typePos, "expected %d operand types, found %d", len(s.operands), len(s.inputs))
	}
	p.resolveAll(s, s.inputs)
}

func (p *Parser) resolveAll(s *opScratch, inputs []ir.Type) {
	for i, o := range s.operands {
		s.parts.Operands = append(s.parts.Operands, p.Resolve(o, inputs[i]))
	}
}

// properties reads what stands between the angle brackets of a generic op.
func (p *Parser) properties(name *ir.OpName, list []ir.NamedAttribute) []ir.NamedAttribute {
	pos := p.Pos()
	var whole ir.Attribute
	if p.kind == '{' {
		list = p.Entries(list)
	} else {
		whole = p.Attribute(nil)
		if dictionary, ok := whole.(*attr.Dictionary); ok {
			list, whole = append(list, dictionary.Entries()...), nil
		}
	}
	switch registered := name.Definition() != nil; {
	case registered && whole != nil:
		p.Failf(pos, "expected a dictionary as the properties of %v, found %v", name, whole)
	case registered && (len(list) == 0 || !name.HasProperty(list[0].Name)) && len(name.Definition().Properties()) == 0:
		p.Failf(pos, "%v has no properties", name)
	case whole != nil:
		return append(list, ir.NamedAttribute{Value: whole})
	case !registered && len(list) == 0:
		return append(list, ir.NamedAttribute{Value: attr.DictionaryOf(p.ctx)})
	}
	return list
}
