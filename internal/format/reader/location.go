package reader

import (
	"math"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// location reads what stands within loc(…).
func (p *Parser) location() (loc ir.Location) {
	p.enter()
	switch pos := p.Pos(); {
	case p.kind == '#':
		loc = p.asLocation(pos, p.dialectAttribute(nil))
	case p.kind == quoted:
		loc = p.namedLocation(p.StringLiteral())
	case p.Accept("unknown"):
	case p.Accept("callsite"):
		p.expect('(')
		callee := p.location()
		p.Expect("at")
		loc = ir.CallSiteLoc(p.ctx, callee, p.location())
		p.expect(')')
	case p.Accept("fused"):
		var metadata ir.Attribute
		if p.kind == '<' {
			metadata = angled(p, func() ir.Attribute { return p.Attribute(nil) })
		}
		var parts []ir.Location
		p.list('[', ']', func() { parts = append(parts, p.location()) })
		loc = ir.FusedLoc(p.ctx, metadata, parts...)
	default:
		p.Expected("a location")
	}
	p.leave()
	return loc
}

func (p *Parser) asLocation(pos Pos, a core.Node) ir.Location {
	loc, ok := a.(*attr.Location)
	if !ok {
		p.Failf(pos, "expected a location, found %v", a)
	}
	return loc.Value()
}

// namedLocation reads the rest of a location that begins with a string.
func (p *Parser) namedLocation(name string) ir.Location {
	if !p.accept(':') {
		var child ir.Location
		if p.accept('(') {
			child = p.location()
			p.expect(')')
		}
		return ir.NameLoc(p.ctx, name, child)
	}
	coordinate := func(what string) uint32 { return uint32(p.natural(what, math.MaxUint32)) }
	place := core.Place{Kind: core.FilePlace, Text: name}
	var line, column uint32
	if line = coordinate("a line number"); !p.accept(':') {
		place.Numbers = 1
	} else if column = coordinate("a column number"); p.Accept("to") {
		place.Numbers, place.EndLine = 3, line
		if p.kind == integer {
			place.Numbers, place.EndLine = 4, coordinate("a line number")
		}
		p.expect(':')
		place.EndColumn = coordinate("a column number")
	}
	return ir.Location(core.At(core.InternPlace(p.ctx, place), line, column))
}

// A Trailer is the loc(…) that may follow an op or an argument. It alone may use
// an alias that the file defines later.
type Trailer struct {
	loc     ir.Location
	alias   string
	pos     Pos
	present bool
}

// Trailer reads loc(…) if it comes next.
func (p *Parser) Trailer() Trailer {
	if p.kind != word || !p.Accept("loc") {
		return Trailer{}
	}
	p.expect('(')
	t := Trailer{pos: p.Pos(), present: true}
	if name := p.text(); p.kind == '#' && !strings.Contains(name, ".") && p.aliases[name].node == nil {
		t.alias = p.take('#', "")
	} else {
		t.loc = p.location()
	}
	p.expect(')')
	return t
}

// located is an op or a block argument.
type located interface{ SetLoc(ir.Location) }

// A lateLoc is a location whose alias has not been defined yet.
type lateLoc struct {
	target located
	alias  string
	pos    Pos
}

func (p *Parser) applyTrailer(t Trailer, target located) {
	if t.alias != "" {
		p.lateLocs = append(p.lateLocs, lateLoc{target, t.alias, t.pos})
	} else if t.present {
		target.SetLoc(t.loc)
	}
}

func (p *Parser) resolveLateLocs() {
	for _, late := range p.lateLocs {
		a, ok := p.aliases[late.alias]
		if !ok {
			p.Failf(late.pos, "the location alias %s is never defined", late.alias)
		}
		late.target.SetLoc(p.asLocation(late.pos, a.node))
	}
}
