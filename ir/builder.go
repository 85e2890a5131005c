package ir

// A Builder creates ops and inserts them at its insertion point. With no
// insertion point, as at first, the ops that it creates are in no block.
//
// A Builder is for one goroutine, and may be reused for any number of modules.
type Builder struct {
	ctx *Context
	point
	loc     Location
	callers *callers // set if Go callers are recorded
	created func(*Operation)

	arena arena
	unit  *Block // a block of the unit that the arena is for
}

// A point is a place to insert ops: before an op, or else at the end of a block.
type point struct {
	block  *Block
	before *Operation
}

// A BuilderOption changes how a [Builder] works.
type BuilderOption func(*Builder)

// RecordCallers makes a Builder give each op the Go file and line that created
// it as its location, unless [Builder.SetLoc] has set another. The verifier's
// errors then name that line. It costs about a microsecond for each op.
func RecordCallers() BuilderOption {
	return func(b *Builder) { b.callers = new(callers) }
}

// OnCreate makes a Builder call created with each op that it creates or clones,
// once that is inserted.
func OnCreate(created func(*Operation)) BuilderOption {
	return func(b *Builder) { b.created = created }
}

// NewBuilder returns a Builder with no insertion point.
func NewBuilder(ctx *Context, options ...BuilderOption) *Builder {
	if ctx == nil {
		panic("gomlir: nil Context")
	}
	b := &Builder{ctx: ctx}
	for _, option := range options {
		option(b)
	}
	return b
}

// Context returns the Context in which b builds.
func (b *Builder) Context() *Context { return b.ctx }

// Block returns the block into which b inserts, or nil.
func (b *Builder) Block() *Block { return b.block }

// Loc returns the location that b would give an op created now.
func (b *Builder) Loc() Location {
	if b.callers != nil && b.loc == (Location{}) {
		return b.callers.locate(b.ctx)
	}
	return b.loc
}

// SetLoc sets the location that b gives to ops from now on.
func (b *Builder) SetLoc(loc Location) { b.loc = loc }

// Expect tells b how large the function is that it is about to fill: how many ops it has,
// and how many operands, results and arguments. A good guess saves memory where functions
// differ in size, since b otherwise takes each to be as large as the last.
func (b *Builder) Expect(ops, values int) {
	const perOp, perValue = operationSize + 2*propertySize, 16
	b.arena.expected = b.arena.taken() + min(max(ops, 0), mostExpected)*perOp + min(max(values, 0), mostExpected)*perValue
}

// AtEnd makes b insert at the end of block.
func (b *Builder) AtEnd(block *Block) { b.moveTo(point{block: block}) }

// AtStart makes b insert before the op that is now the first of block.
func (b *Builder) AtStart(block *Block) {
	block.mustLive()
	b.moveTo(point{block, block.first})
}

// Before makes b insert just before op.
func (b *Builder) Before(op *Operation) { b.moveTo(point{op.mustBeInBlock(), op}) }

// After makes b insert before the op that now follows op.
func (b *Builder) After(op *Operation) { b.moveTo(point{op.mustBeInBlock(), op.Next()}) }

// Nowhere leaves b with no insertion point, and holding no IR alive.
func (b *Builder) Nowhere() {
	b.point, b.unit = point{}, nil
	b.arena.cut()
}

// Within calls fill with b inserting at the end of block, and then puts the
// insertion point back. If block is not yet within an op, it is taken to be bound
// for the place where b was inserting.
func (b *Builder) Within(block *Block, fill func()) {
	block.mustAccept(b.ctx)
	outer, unit := b.point, b.unit
	if block.Parent() == nil {
		b.point, b.unit = point{block: block}, block
		block.filler = b
		defer func() { block.filler = nil }()
		if fill(); b.unit != block || outer.block == nil {
			b.arena.cut()
		}
	} else {
		b.AtEnd(block)
		if fill(); b.unit != unit {
			b.arena.cut()
		}
	}
	b.point, b.unit = outer, unit
}

// moveTo sets the insertion point, and cuts the arena if that lies in another unit.
func (b *Builder) moveTo(p point) {
	p.block.mustAccept(b.ctx)
	if !p.block.isBeside(b.block) {
		unit := p.block
		for op := unit.Parent(); op != nil && !op.block.IsNil() && !op.standsAlone(); op = unit.Parent() {
			unit = op.Block()
		}
		if !unit.isBeside(b.unit) {
			b.arena.cut()
			b.unit = unit
		}
	}
	b.point = p
}

// isBeside reports whether other, which may be nil, is b or in the same region.
func (b *Block) isBeside(other *Block) bool {
	return b == other || other != nil && b.region != nil && b.region == other.region
}

// hasPoint reports whether the insertion point, if any, is still there.
func (b *Builder) hasPoint() bool {
	return b.block == nil || !b.block.erased && (b.before == nil || !b.before.Erased() && b.before.Block() == b.block)
}

func (b *Builder) mustHavePoint() {
	if !b.hasPoint() {
		panic("gomlir: the Builder's insertion point has been erased or moved")
	}
}

func (b *Builder) insert(op *Operation) {
	if b.block != nil {
		b.block.insert(op, b.before)
	}
	if b.created != nil {
		b.created(op)
	}
}

// Insert moves op, from wherever it is, to b's insertion point.
func (b *Builder) Insert(op *Operation) {
	if b.block == nil {
		panic("gomlir: the Builder has no insertion point")
	}
	b.mustHavePoint()
	op.moveTo(b.block, b.before)
}
