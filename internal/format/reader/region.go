package reader

import (
	"strings"

	"github.com/gomlir/gomlir/ir"
)

// An Argument declares an argument of a block.
type Argument struct {
	Name    Operand
	Type    ir.Type
	Trailer Trailer
}

// ArgumentName reads the %name of an argument.
func (p *Parser) ArgumentName() Operand { return p.valueName() }

func (p *Parser) addArgument(b *ir.Block, a Argument) {
	v := b.AddArg(a.Type, p.Loc(a.Name.pos))
	p.applyTrailer(a.Trailer, v)
	p.define(a.Name, v, 1)
}

// Region reads a region in braces. The arguments, if any, are those of its entry
// block, which then has no label. If isolated is true, the region may reuse the
// names of values outside it, and cannot refer to those.
func (p *Parser) Region(arguments []Argument, isolated bool) *ir.Region {
	region := new(ir.Region)
	p.enter()
	p.expect('{')
	if len(arguments) > 0 || p.kind != '}' {
		p.labelled(func() { p.scoped(isolated, func() { p.blocks(region, arguments) }) })
	}
	p.expect('}')
	p.leave()
	return region
}

func (p *Parser) blocks(region *ir.Region, arguments []Argument) {
	if p.kind == '^' && len(arguments) > 0 {
		p.Failf(p.Pos(), "the entry block's arguments are named already, so it cannot have a label")
	}
	if p.kind != '^' {
		entry := region.AddBlock()
		p.builder.Within(entry, func() {
			for _, a := range arguments {
				p.addArgument(entry, a)
			}
			p.blockBody()
		})
	}
	for p.kind == '^' {
		pos := p.Pos()
		l := p.label()
		if l.defined {
			p.Failf(pos, "the block %s is defined twice", shorten(l.name))
		}
		l.defined = true
		region.Append(l.block)
		p.builder.Within(l.block, p.labelledBlock)
	}
}

// labelledBlock reads what follows the label of the block that is being filled.
func (p *Parser) labelledBlock() {
	if p.kind == '(' {
		p.list('(', ')', func() {
			name := p.valueName()
			p.expect(':')
			p.addArgument(p.builder.Block(), Argument{Name: name, Type: p.Type(), Trailer: p.Trailer()})
		})
	}
	p.expect(':')
	p.blockBody()
}

func (p *Parser) blockBody() {
	for p.readAhead(); p.kind != '^' && p.kind != '}'; {
		p.operation()
	}
}

// expectFunction tells the Builder the size of the op that begins at pos, which it guesses
// from the lines that are indented further, up to a limit.
func (p *Parser) expectFunction(pos Pos) {
	const sight = 8 << 10
	if pos < p.expectedTo { // no text counts twice, however it is laid out
		return
	}
	_, column := p.lines.locate(int(pos))
	text, end, ops := p.src[pos:min(int(pos)+sight, len(p.src))], 0, 0
	for {
		n := strings.IndexByte(text[end:], '\n')
		if n < 0 {
			end = len(text)
			break
		}
		end += n + 1
		if first := byteAt(text, end+column-1); first == ' ' {
			ops++
		} else if first != '^' {
			break
		}
	}
	p.expectedTo = pos + Pos(end)
	p.builder.Expect(ops, strings.Count(text[:end], "%"))
}

// Build calls fill with a Builder at the end of b, for the ops that custom syntax
// implies. They get the location of the op being read.
func (p *Parser) Build(b *ir.Block, fill func(*ir.Builder)) {
	p.builder.SetLoc(p.current.loc)
	p.builder.Within(b, func() { fill(p.builder) })
}
