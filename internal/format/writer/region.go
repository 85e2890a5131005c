package writer

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A RegionStyle says what is left out of a region's entry block. Styles combine with |.
type RegionStyle uint8

// The styles. Package asm documents them.
const (
	HideEntryArguments RegionStyle = 1 << iota
	HideTerminator
	ShowEmptyEntry
)

// Region writes a region in braces.
func (p *Printer) Region(r *ir.Region, style RegionStyle) {
	var defaultDialect string
	if syntax, ok := r.Parent().Definition().(OpSyntax); ok {
		defaultDialect = syntax.DefaultDialect()
	}
	p.region(r, style, defaultDialect)
}

func (p *Printer) region(r *ir.Region, style RegionStyle, defaultDialect string) {
	outer := p.defaultDialect
	p.defaultDialect = defaultDialect
	p.w.Byte('{')
	switch {
	case p.trial != nil:
		p.trial.outline(r, style)
	case p.list.is(r.Entry()) && p.w.Surveying():
		for _, b := range p.list.batches {
			p.w.Mention(b.mentions)
		}
	case p.list.is(r.Entry()):
		p.inParallel(p.list.cut(), style)
	case p.parallel && !r.Empty() && p.names.size(r.Parent()) >= minParallelOps:
		p.inParallel(p.cut(r), style)
	default:
		p.stretch(position{block: r.Entry()}, position{}, style)
	}
	p.Newline()
	p.w.Byte('}')
	p.defaultDialect = outer
}

// stretch writes the part of a region that lies between two positions.
func (p *Printer) stretch(from, to position, style RegionStyle) {
	for b, op := from.block, from.op; b != nil && (position{b, op}) != to; b, op = b.Next(), nil {
		if op == nil {
			if showsHeader(b, style) {
				p.blockHeader(b)
			}
			op = b.First()
		}
		var end *ir.Operation
		if b == to.block {
			end = to.op
		} else if hidesTerminator(b, style) {
			end = b.Last()
		}
		p.indent += 2
		for ; op != end && !p.w.Failed(); op = op.Next() {
			p.Newline()
			p.Op(op)
		}
		if p.indent -= 2; b == to.block {
			return
		}
	}
}

func showsHeader(b *ir.Block, style RegionStyle) bool {
	return !b.IsEntry() || style&ShowEmptyEntry != 0 && b.First() == nil || style&HideEntryArguments == 0 && b.NumArgs() > 0
}

func hidesTerminator(b *ir.Block, style RegionStyle) bool {
	return style&HideTerminator != 0 && b.IsEntry() && b.Last() != nil && b.Last().Has(ir.Terminator)
}

func (p *Printer) blockHeader(b *ir.Block) {
	p.Newline()
	p.Successor(b)
	if n := b.NumArgs(); n > 0 {
		p.w.Byte('(')
		for i := range n {
			p.w.Comma(i)
			p.Operand(b.Arg(i))
			p.w.Text(": ")
			p.w.Node(b.Arg(i).Type())
			p.ArgumentLocation(b.Arg(i))
		}
		p.w.Byte(')')
	}
	p.w.Byte(':')
	if !p.w.Surveying() && p.trial == nil {
		p.predecessors(b)
	}
}

// ArgumentLocation writes the location of a block argument, if locations are wanted.
func (p *Printer) ArgumentLocation(arg *ir.Value) {
	if p.config.DebugInfo {
		p.w.Byte(' ')
		p.w.ArgumentLocation(core.Location(arg.Loc()))
	}
}

func (p *Printer) predecessors(b *ir.Block) {
	numbers := make([]int32, 0, 8)
	for from := range b.Predecessors() {
		numbers = append(numbers, p.names.blockNumber(from))
	}
	slices.Sort(numbers)
	switch len(numbers) {
	case 0:
		if !b.IsEntry() {
			p.w.Text("  // no predecessors")
		}
	case 1:
		p.w.Text("  // pred: ")
	default:
		p.w.Text("  // ")
		p.w.Int(int64(len(numbers)))
		p.w.Text(" preds: ")
	}
	for i, n := range numbers {
		p.w.Comma(i)
		p.blockName(n)
	}
}

// Successor writes the name of a block.
func (p *Printer) Successor(b *ir.Block) {
	if p.trial != nil {
		p.trial.label(b)
	}
	p.blockName(p.names.blockNumber(b))
}

func (p *Printer) blockName(number int32) {
	if number < 0 {
		p.w.Text("^<<unknown block>>")
		return
	}
	p.w.Text("^bb")
	p.w.Int(int64(number))
}

// ShadowArguments gives the entry arguments of r the names of the values.
func (p *Printer) ShadowArguments(r *ir.Region, values []*ir.Value) {
	for i, v := range values {
		if p.shadows == nil {
			p.shadows = make(map[*ir.Value]*ir.Value)
		}
		if i < r.Entry().NumArgs() {
			p.shadows[r.Entry().Arg(i)] = cmp.Or(p.shadows[v], v)
		}
	}
}
