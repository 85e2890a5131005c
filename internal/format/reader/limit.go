package reader

// A cost is what a piece of text amounts to once its aliases are expanded.
// Bounding it bounds the stack and the time of everything that later walks the IR.
type cost struct {
	depth int   // the deepest nesting
	bytes int64 // the text that is spelled out in place of the aliases
}

// Cost returns the deepest nesting so far, and the bytes that count towards MaxExpansion.
func (p *Parser) Cost() (depth int, bytes int64) { return p.cost.depth, p.cost.bytes }

// enter begins one more level of nesting, which leave ends.
func (p *Parser) enter() {
	p.depth++
	p.reach(p.depth)
}

func (p *Parser) leave() { p.depth-- }

// Nested calls read one level of nesting deeper.
func (p *Parser) Nested(read func()) {
	p.enter()
	read()
	p.leave()
}

func (p *Parser) reach(depth int) {
	if depth > p.cost.depth {
		p.deepen(depth)
	}
}

func (p *Parser) deepen(depth int) {
	if p.cost.depth = depth; depth > p.config.MaxDepth {
		p.Failf(p.Pos(), "%s", p.config.TooDeep())
	}
}

// pay accounts for the use of something that was read before.
func (p *Parser) pay(c cost) {
	p.reach(p.depth + c.depth)
	if c.bytes > p.config.MaxExpansion-p.cost.bytes || c.bytes > p.config.MaxPart(len(p.lines.src)) {
		p.tooLarge(p.Pos())
	}
	p.cost.bytes += c.bytes
}

func (p *Parser) tooLarge(pos Pos) { p.Failf(pos, "%s", p.config.TooLarge()) }

// Expand accounts for bytes of memory that the text implies and does not spell out.
func (p *Parser) Expand(bytes int64) { p.pay(cost{bytes: bytes}) }

// measure calls read, and returns its cost in place of adding that to the file's.
func (p *Parser) measure(read func()) cost {
	outer := p.cost
	p.cost = cost{depth: p.depth}
	read()
	inner := cost{p.cost.depth - p.depth, p.cost.bytes}
	p.cost = outer
	return inner
}
