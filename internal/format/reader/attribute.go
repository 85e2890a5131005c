package reader

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// AtAttribute reports whether an attribute comes next, where one is optional. As
// in MLIR, the words array, strided and distinct do not count as starting one.
func (p *Parser) AtAttribute() bool {
	switch p.kind {
	case '@', '#', '{', '[', '-', integer, float, quoted:
		return true
	case word:
		switch p.text() {
		case "affine_map", "affine_set", "dense", "dense_resource", "sparse", "loc", "true", "false", "unit":
			return true
		}
	}
	return p.AtType()
}

// Attribute reads an attribute. If t is not nil it is the attribute's type,
// which the text then leaves out.
func (p *Parser) Attribute(t ir.Type) ir.Attribute {
	switch p.kind {
	case integer, float, '-':
		return p.numberAttribute(t)
	case quoted:
		s := p.StringLiteral()
		if t == nil && p.accept(':') {
			t = p.Type()
		}
		if t == nil {
			return attr.StringOf(p.ctx, s)
		}
		return attr.TypedStringOf(t, s)
	case '#':
		return p.dialectAttribute(t)
	case '@':
		return p.symbolRef()
	case '[':
		elements := make([]ir.Attribute, 0, 8)
		p.Nested(func() { p.list('[', ']', func() { elements = append(elements, p.Attribute(nil)) }) })
		return attr.ArrayOf(p.ctx, elements...)
	case '{':
		return attr.DictionaryOf(p.ctx, p.Entries(nil)...)
	case word:
		if a := p.keywordAttribute(t); a != nil {
			return a
		}
	}
	if !p.AtType() {
		p.Expected("an attribute")
	}
	return attr.TypeOf(p.Type())
}

func (p *Parser) keywordAttribute(t ir.Type) ir.Attribute {
	pos := p.Pos()
	switch {
	case p.Accept("true"):
		return attr.Bool(p.ctx, true)
	case p.Accept("false"):
		return attr.Bool(p.ctx, false)
	case p.Accept("unit"):
		return attr.Unit(p.ctx)
	case p.Accept("array"):
		return p.denseArray()
	case p.Accept("dense"):
		return p.dense(pos, t)
	case p.Accept("dense_resource"):
		return p.denseResource(t)
	case p.Accept("sparse"):
		return p.sparse(pos, t)
	case p.Accept("affine_map"):
		return angled(p, p.AffineMap)
	case p.Accept("affine_set"):
		return angled(p, p.AffineSet)
	case p.Accept("strided"):
		return angled(p, p.strided)
	case p.Accept("distinct"):
		return p.distinctAttribute(pos)
	case p.Accept("loc"):
		p.expect('(')
		loc := p.location()
		p.expect(')')
		return attr.LocationOf(p.ctx, loc)
	}
	return nil
}

func angled[T any](p *Parser, read func() T) T {
	p.expect('<')
	v := read()
	p.expect('>')
	return v
}

func (p *Parser) symbolRef() ir.Attribute {
	root := p.SymbolName()
	var nested []string
	for p.kind == ':' && byteAt(p.src, skipSpace(p.src, p.end)) == ':' {
		p.next()
		p.next()
		nested = append(nested, p.SymbolName())
	}
	return attr.SymbolRefOf(p.ctx, root, nested...)
}

// Entries reads a dictionary, and appends its entries to list.
func (p *Parser) Entries(list []ir.NamedAttribute) []ir.NamedAttribute {
	const few = 16 // up to which a search beats a map
	first := len(list)
	var seen map[string]bool
	p.enter()
	p.list('{', '}', func() {
		pos, name := p.Pos(), p.Name()
		own := list[first:]
		if len(own) > few && seen == nil {
			seen = make(map[string]bool)
		}
		switch {
		case name == "":
			p.Failf(pos, "an attribute's name cannot be empty")
		case seen[name] || slices.ContainsFunc(own[:min(len(own), few+1)], func(e ir.NamedAttribute) bool { return e.Name == name }):
			p.Failf(pos, "the dictionary has two entries named %q", name)
		case seen != nil:
			seen[name] = true
		}
		if p.accept('=') {
			list = append(list, ir.NamedAttribute{Name: name, Value: p.Attribute(nil)})
		} else {
			list = append(list, ir.NamedAttribute{Name: name, Value: attr.Unit(p.ctx)})
		}
	})
	p.leave()
	return list
}

func (p *Parser) strided() ir.Attribute {
	value := func() int64 {
		if p.accept('?') {
			return types.Dynamic
		}
		if p.accept('-') {
			return -int64(p.natural("a number", math.MaxInt64))
		}
		return int64(p.natural("'?' or a number", math.MaxInt64))
	}
	var offset int64
	strides := make([]int64, 0, 8)
	p.list('[', ']', func() { strides = append(strides, value()) })
	if p.accept(',') {
		p.Expect("offset")
		p.expect(':')
		offset = value()
	}
	return attr.StridedOf(p.ctx, offset, strides...)
}

func (p *Parser) distinctAttribute(pos Pos) ir.Attribute {
	p.expect('[')
	id := p.natural("an identifying number", math.MaxUint64)
	p.expect(']')
	p.enter()
	held := angled(p, func() ir.Attribute {
		if p.kind == '>' {
			return attr.Unit(p.ctx)
		}
		return p.Attribute(nil)
	})
	p.leave()
	a := p.distinct[id]
	if a == nil {
		a = attr.NewDistinct(held)
		set(&p.distinct, id, a)
	} else if a.Value() != held {
		p.Failf(pos, "expected distinct[%d] to hold %v, as it did before, found %v", id, a.Value(), held)
	}
	return a
}

// set adds an entry to a map that is made on first use.
func set[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = make(map[K]V)
	}
	(*m)[key] = value
}
