package reader

import (
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A scalarCache saves looking the commonest types up in the Context.
type scalarCache struct {
	signless [65]ir.Type
	floats   [floats.Count]ir.Type
	index    ir.Type
}

func (p *Parser) signless(width int) ir.Type {
	if p.scalars.signless[width] == nil {
		p.scalars.signless[width] = types.IntegerOf(p.ctx, width, types.Signless)
	}
	return p.scalars.signless[width]
}

func (p *Parser) floatType(format floats.Format) ir.Type {
	if p.scalars.floats[format] == nil {
		p.scalars.floats[format] = types.FloatOf(p.ctx, types.FloatFormat(format))
	}
	return p.scalars.floats[format]
}

// integerKeyword takes apart the name of an integer type, such as ui8.
func integerKeyword(name string) (digits string, signedness types.Signedness, ok bool) {
	switch name[0] {
	case 's':
		name, signedness = name[1:], types.Signed
	case 'u':
		name, signedness = name[1:], types.Unsigned
	}
	if len(name) < 2 || name[0] != 'i' || span(name, 1, inDigits) < len(name) {
		return "", 0, false
	}
	return name[1:], signedness, true
}

// scalarType returns the type that the next word names by itself, or nil.
func (p *Parser) scalarType() ir.Type {
	name := p.text()
	if digits, signedness, ok := integerKeyword(name); ok {
		if width := smallNumber(digits); signedness == types.Signless && width >= 0 && width < len(p.scalars.signless) {
			return p.signless(width)
		}
		width, err := strconv.Atoi(digits)
		if err != nil || width > types.MaxWidth {
			p.Failf(p.Pos(), "an integer type has at most %d bits", types.MaxWidth)
		}
		return types.IntegerOf(p.ctx, width, signedness)
	}
	switch name {
	case "index":
		if p.scalars.index == nil {
			p.scalars.index = types.Index(p.ctx)
		}
		return p.scalars.index
	case "none":
		return types.None(p.ctx)
	}
	if format, ok := floats.Named(name); ok {
		return p.floatType(format)
	}
	return nil
}

// compoundType returns the rule for what stands in angle brackets after the keyword.
func compoundType(keyword string) func(*Parser) ir.Type {
	switch keyword {
	case "tensor":
		return (*Parser).tensorType
	case "memref":
		return (*Parser).memRefType
	case "vector":
		return (*Parser).vectorType
	case "complex":
		return func(p *Parser) ir.Type { return types.ComplexOf(p.Type()) }
	case "tuple":
		return (*Parser).tupleType
	}
	return nil
}

// AtType reports whether a type comes next.
func (p *Parser) AtType() bool {
	return p.kind == '(' || p.kind == '!' || p.kind == word && (compoundType(p.text()) != nil || p.scalarType() != nil)
}

// Type reads a type.
func (p *Parser) Type() ir.Type {
	switch p.kind {
	case '(':
		s := p.takeScratch()
		p.enter()
		s.inputs, s.parts.Results = p.signature(s.inputs, s.parts.Results)
		p.leave()
		p.scratch = append(p.scratch, s)
		return types.FunctionOf(p.ctx, s.inputs, s.parts.Results)
	case '!':
		return p.dialectType()
	case word:
		if rule := compoundType(p.text()); rule != nil {
			return p.compoundType(rule)
		}
		if t := p.scalarType(); t != nil {
			p.next()
			return t
		}
	}
	p.Expected("a type")
	return nil
}

func (p *Parser) compoundType(rule func(*Parser) ir.Type) ir.Type {
	pos := p.Pos()
	p.enter()
	defer p.leave()
	known, text := p.nextSpelling()
	if known.is(text) {
		p.seek(p.start + len(text))
		return known.typ
	}
	p.next()
	p.expect('<')
	t := rule(p)
	p.expect('>')
	if Valid(p, pos, t); known != nil && p.prevEnd == int(pos)+len(text) {
		known.remember(text, t)
	}
	return t
}

// signature reads (inputs) -> results, and appends them to the given slices.
func (p *Parser) signature(inputs, results []ir.Type) (in, out []ir.Type) {
	p.list('(', ')', func() { inputs = append(inputs, p.Type()) })
	if !p.accept(arrow) {
		p.Expected("'->'")
	}
	return inputs, p.ResultTypes(results)
}

// ResultTypes reads what follows an arrow, one type or a list in parentheses, and
// appends it to results.
func (p *Parser) ResultTypes(results []ir.Type) []ir.Type {
	if p.kind != '(' {
		return append(results, p.Type())
	}
	p.list('(', ')', func() { results = append(results, p.Type()) })
	return results
}

func (p *Parser) tupleType() ir.Type {
	var members []ir.Type
	for more := p.kind != '>'; more; more = p.accept(',') {
		members = append(members, p.Type())
	}
	return types.TupleOf(p.ctx, members...)
}

// Sizes are read byte by byte, since 4x8xf32 and 0xf32 do not divide into tokens.

// sizeAt reads a size, or ? for a dynamic one, at offset i. It returns i if there is none.
func (p *Parser) sizeAt(i int) (size int64, end int) {
	if byteAt(p.src, i) == '?' {
		return types.Dynamic, i + 1
	}
	for end = i; core.IsDigit(byteAt(p.src, end)); end++ {
		digit := int64(p.src[end] - '0')
		if size > (math.MaxInt64-digit)/10 {
			p.Failf(Pos(i), "the size is too large for 64 bits")
		}
		size = size*10 + digit
	}
	return size, end
}

// afterX returns the offset after the x that must come next from offset i.
func (p *Parser) afterX(i int) int {
	if at := skipSpace(p.src, i); byteAt(p.src, at) == 'x' {
		return at + 1
	}
	p.seek(i)
	p.Expected("'x' after the size")
	return 0
}

// Shape reads sizes with an x after each, as in 4x?x, and appends them to shape.
func (p *Parser) Shape(shape []int64) []int64 {
	for at := p.prevEnd; ; {
		start := skipSpace(p.src, at)
		size, end := p.sizeAt(start)
		if end == start {
			p.seek(at)
			return shape
		}
		shape, at = append(shape, size), p.afterX(end)
	}
}

// Dimensions reads sizes with an x between them, as in 4x?x8. There may be none.
func (p *Parser) Dimensions() []int64 {
	var shape []int64
	for at := p.prevEnd; ; at++ {
		start := skipSpace(p.src, at)
		size, end := p.sizeAt(start)
		if end == start {
			if p.seek(at); shape != nil {
				p.Expected("a size after 'x'")
			}
			return nil
		}
		shape = append(shape, size)
		if at = skipSpace(p.src, end); byteAt(p.src, at) != 'x' {
			p.seek(end)
			return shape
		}
	}
}

// AcceptX consumes an x that may be the start of a longer token, as in xf32.
func (p *Parser) AcceptX() bool {
	if !strings.HasPrefix(p.text(), "x") {
		return false
	}
	p.seek(p.start + 1)
	return true
}

// shapeOrStar reads the sizes of a tensor or memref, or *x for an unknown rank.
func (p *Parser) shapeOrStar(room []int64) (shape []int64, ranked bool) {
	if p.kind == '*' {
		p.seek(p.afterX(p.end))
		return nil, false
	}
	return p.Shape(room), true
}

func (p *Parser) tensorType() ir.Type {
	shape, ranked := p.shapeOrStar(make([]int64, 0, 8))
	element := p.Type()
	if !ranked {
		if p.kind == ',' {
			p.Failf(p.Pos(), "a tensor of unknown rank cannot have an encoding")
		}
		return types.UnrankedTensorOf(element)
	}
	t := types.TensorOf(element, shape...)
	if p.accept(',') && p.kind != '>' {
		return t.WithEncoding(p.Attribute(nil))
	}
	return t
}

func (p *Parser) memRefType() ir.Type {
	shape, ranked := p.shapeOrStar(make([]int64, 0, 8))
	element := p.Type()
	var layout, space ir.Attribute
	for p.accept(',') {
		pos := p.Pos()
		a := p.Attribute(nil)
		if _, unknown := space.(*attr.Opaque); unknown && ranked && layout == nil {
			layout, space = space, nil // before a memory space, it can be nothing else
		}
		if space != nil {
			p.Failf(pos, "expected nothing after the memory space %v, found %v", space, a)
		}
		switch a.(type) {
		case *affinemap.Map, types.Layout:
			if layout = a; !ranked {
				p.Failf(pos, "a memref of unknown rank cannot have a layout")
			}
		default:
			space = a
		}
	}
	if !ranked {
		return types.UnrankedMemRefOf(element, space)
	}
	t := types.MemRefOf(element, shape...)
	if layout != nil {
		t = t.WithLayout(layout)
	}
	if space != nil {
		t = t.WithMemorySpace(space)
	}
	return t
}

func (p *Parser) vectorType() ir.Type {
	shape, scalable := make([]int64, 0, 8), make([]bool, 0, 8)
	for p.kind == integer || p.kind == '[' {
		bracketed := p.accept('[')
		size, end := p.sizeAt(p.start)
		if p.kind != integer {
			p.Expected("a size")
		}
		if bracketed {
			if p.seek(end); p.kind != ']' {
				p.Expected("']' after the one size of a scalable dimension")
			}
			end = p.end
		}
		shape, scalable = append(shape, size), append(scalable, bracketed)
		p.seek(p.afterX(end))
	}
	return types.ScalableVectorOf(p.Type(), shape, scalable)
}
