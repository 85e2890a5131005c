package reader

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A literal of elements comes before the type that says how to read it. So it is
// skipped, the type is read, and the parser goes back to convert each element
// straight into its bytes, with nothing held in between.

// skipLiteral moves to the '>' that ends the elements, and returns where they begin.
func (p *Parser) skipLiteral() lexer {
	p.expect('<')
	begin := p.lexer
	if p.kind == quoted {
		p.next()
	}
	if n := strings.IndexByte(p.src[p.start:], '>'); n >= 0 && plainElements(p.src[p.start:p.start+n]) {
		p.seek(p.start + n)
		return begin
	}
	p.lexer = begin
	for p.nestedShape(p.skipElement); p.accept(','); {
		p.nestedShape(p.skipElement)
	}
	return begin
}

// plainElements reports whether s has no string or comment that could hide a '>',
// and nothing that shows the '>' to be missing.
func plainElements(s string) bool {
	for _, c := range []byte(`"/:<{}`) {
		if strings.IndexByte(s, c) >= 0 {
			return false
		}
	}
	return true
}

func (p *Parser) skipElement() {
	switch {
	case p.accept(quoted), p.Accept("true"), p.Accept("false"):
	case p.kind == '(':
		p.Nested(func() { p.list('(', ')', p.skipElement) })
	default:
		p.number()
	}
}

// elementsType reads the end of an attribute with elements: '>', then the type
// unless t gives it.
func (p *Parser) elementsType(t ir.Type) ir.Type {
	p.expect('>')
	if t == nil {
		p.expect(':')
		t = p.Type()
	}
	return t
}

func (p *Parser) staticType(pos Pos, t ir.Type) types.Shaped {
	shaped, ok := t.(types.Shaped)
	if !ok || !types.HasStaticShape(shaped) {
		p.Failf(pos, "expected a type with a static shape for the elements, found %v", t)
	}
	return shaped
}

// revisit calls read at the start of a skipped literal, all of which it must consume.
func (p *Parser) revisit(begin lexer, read func()) {
	after := p.lexer
	p.lexer = begin
	read()
	if p.kind != '>' {
		p.Expected("'>' after the elements")
	}
	p.lexer = after
}

// nestedShape reads an element, or lists of them to any depth. It returns the
// shape of the lists, innermost first, which is nil for a lone element.
func (p *Parser) nestedShape(element func()) []int64 {
	if p.kind != '[' {
		element()
		return nil
	}
	var inner []int64
	var count int64
	p.enter()
	p.list('[', ']', func() {
		pos := p.Pos()
		if shape := p.nestedShape(element); count == 0 {
			inner = shape
		} else if !slices.Equal(shape, inner) {
			p.Failf(pos, "expected each item of the list to have the shape of the first")
		}
		count++
	})
	p.leave()
	return append(inner, count)
}

// A literal is elements as they were written.
type literal struct {
	shape   []int64 // nil for one element, or for hexadecimal data
	data    []byte
	hex     bool
	strings []string
}

func (p *Parser) literal(element ir.Type, count int64) literal {
	var lit literal
	l, numeric := scalar.Of(element)
	switch {
	case !numeric:
		lit.shape = p.nestedShape(func() { lit.strings = append(lit.strings, p.StringLiteral()) })
	case p.kind == quoted:
		lit.data, lit.hex = p.hexString(), true
	default:
		if p.kind == '[' {
			lit.data = make([]byte, 0, min(min(count, 1<<20)*int64(l.Stride()), 1<<20))
		}
		lit.shape = p.nestedShape(func() { lit.data = p.appendElement(lit.data, &l) })
	}
	slices.Reverse(lit.shape)
	return lit
}

func (p *Parser) appendElement(data []byte, l *scalar.Layout) []byte {
	if l.Parts == 1 {
		return p.appendNumber(data, l)
	}
	if !p.accept('(') {
		p.Expected("a complex number, such as (1, 2)")
	}
	data = p.appendNumber(data, l)
	p.expect(',')
	data = p.appendNumber(data, l)
	p.expect(')')
	return data
}

// elementsOf makes the attribute of type t from a literal.
func (p *Parser) elementsOf(pos Pos, t types.Shaped, lit literal) attr.Elements {
	if lit.shape != nil && !slices.Equal(lit.shape, t.Shape()) {
		p.Failf(pos, "expected elements in the shape %v of %v, found the shape %v", t.Shape(), t, lit.shape)
	}
	l, numeric := scalar.Of(t.Element())
	if !numeric {
		return Valid(p, pos, attr.DenseStringsOf(t, lit.strings...))
	}
	if lit.hex && l.IsBool() {
		n, _ := types.NumElements(t)
		unpacked, ok := scalar.UnpackBits(core.Freeze(lit.data), n)
		if !ok && p.byteBooleans && int64(len(lit.data)) == n { // as MLIR writes them after version 22
			for _, b := range lit.data {
				unpacked = append(unpacked, min(b, 1))
			}
		} else if !ok {
			p.Failf(pos, "expected one bit for each of the %d elements of %v, found %d bytes", n, t, len(lit.data))
		}
		lit.data = unpacked
	}
	return Valid(p, pos, attr.DenseOfRaw(t, core.Freeze(lit.data)))
}

func (p *Parser) dense(pos Pos, t ir.Type) ir.Attribute {
	begin := p.skipLiteral()
	end := p.start
	t = p.elementsType(t)
	if unknown, ok := t.(*types.Opaque); ok {
		return Valid(p, pos, attr.OpaqueDenseOf(unknown, cleanLines(p.src[begin.prevEnd:end])))
	}
	shaped := p.staticType(pos, t)
	var lit literal
	if n, _ := types.NumElements(shaped); begin.kind != '>' {
		p.revisit(begin, func() { lit = p.literal(shaped.Element(), n) })
	}
	return p.elementsOf(pos, shaped, lit)
}

func (p *Parser) sparse(pos Pos, t ir.Type) ir.Attribute {
	begin := p.skipLiteral()
	shaped := p.staticType(pos, p.elementsType(t))
	i64, rank := p.signless(64), int64(shaped.Rank())
	indices, values := literal{shape: []int64{0, rank}}, literal{}
	if begin.kind != '>' {
		p.revisit(begin, func() {
			if p.kind == quoted {
				p.Expected("the indices as numbers")
			}
			indices = p.literal(i64, 0)
			p.expect(',')
			values = p.literal(shaped.Element(), 0)
		})
	}
	shape := indices.shape
	if shape == nil {
		shape = []int64{1, rank}
	}
	valuesType := Valid(p, pos, types.TensorOf(shaped.Element(), shape[0]))
	return Valid(p, pos, attr.SparseOf(shaped,
		p.elementsOf(pos, types.TensorOf(i64, shape...), indices).(*attr.Dense),
		p.elementsOf(pos, valuesType, values)))
}

func (p *Parser) denseResource(t ir.Type) ir.Attribute {
	p.expect('<')
	resource := p.resource(p.Name())
	pos := p.Pos()
	t = p.elementsType(t)
	shaped, ok := t.(types.Shaped)
	if !ok {
		p.Failf(pos, "expected a shaped type for the resource's elements, found %v", t)
	}
	return attr.DenseResourceOf(shaped, resource)
}

func (p *Parser) resource(name string) *attr.Resource {
	if p.resources[name] == nil {
		set(&p.resources, name, attr.NewResource(p.ctx, name))
	}
	return p.resources[name]
}

func (p *Parser) denseArray() ir.Attribute {
	p.expect('<')
	pos, element := p.Pos(), p.Type()
	empty := Valid(p, pos, attr.DenseArrayOfRaw(element, ""))
	if p.accept('>') {
		return empty
	}
	p.expect(':')
	a := p.DenseArrayElements(element)
	p.expect('>')
	return a
}

// DenseArrayElements reads one or more elements of a dense array, with commas between.
func (p *Parser) DenseArrayElements(element ir.Type) *attr.DenseArray {
	l, _ := scalar.Of(element)
	l.Unsigned = false // in an array, as in MLIR, an unsigned element may be written negative
	if l.Width == 0 {
		p.Failf(p.Pos(), "expected no elements in an array of %v, which cannot hold them", element)
	}
	var data []byte
	for more := true; more; more = p.accept(',') {
		if l.Width == 1 && p.kind != word {
			p.Expected("true or false")
		}
		data = p.appendNumber(data, &l)
	}
	return attr.DenseArrayOfRaw(element, core.Freeze(data))
}
