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
	top   *Block // the outermost block around the ops in the arena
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
func (b *Builder) After(op *Operation) { b.moveTo(point{op.mustBeInBlock(), op.next}) }

// Nowhere leaves b with no insertion point, and holding no IR alive.
func (b *Builder) Nowhere() { b.point, b.arena, b.top = point{}, arena{}, nil }

// Within calls fill with b inserting at the end of block, and then puts the
// insertion point back. If block is not yet within an op, it is taken to be bound
// for the place where b was inserting.
func (b *Builder) Within(block *Block, fill func()) {
	block.mustAccept(b.ctx)
	outer, top := b.point, b.top
	if block.Parent() == nil {
		b.point, b.top = point{block: block}, block
		fill()
		if b.top == block {
			b.top = top
		}
	} else {
		b.AtEnd(block)
		fill()
	}
	if b.top != top || outer.block == nil {
		b.arena = arena{}
	}
	b.point, b.top = outer, top
}

// moveTo sets the insertion point. A slab must not span two top-level ops, or
// each would keep the other alive; so it starts a new arena when the top changes.
func (b *Builder) moveTo(p point) {
	p.block.mustAccept(b.ctx)
	if b.block == nil || p.block.region == nil || p.block.region != b.block.region {
		top := p.block
		for op := top.Parent(); op != nil && op.block != nil; op = top.Parent() {
			top = op.block
		}
		if top != b.top && (b.top == nil || top.region == nil || top.region != b.top.region) {
			b.arena, b.top = arena{}, top
		}
	}
	b.point = p
}

// Parts are what an op is made from. [Builder.Create] keeps none of the slices.
type Parts struct {
	Operands []*Value
	Results  []Type
	// Properties and Attributes may be in any order. Entries with a nil value are
	// left out, and a property that is left out gets its default.
	Properties []NamedAttribute
	Attributes []NamedAttribute
	Successors []*Block
	// Regions must be in no op, and become the new op's. A nil one is empty.
	Regions []*Region
}

// Create makes an op of any kind from its parts, and inserts it. It does not
// check the op's rules. Dialects' constructors are shorter and safer.
func (b *Builder) Create(name *OpName, parts Parts) *Operation {
	b.check(name, &parts)
	h := &name.plain
	if len(parts.Properties) > 0 || len(parts.Attributes) > 0 {
		h = name.headWith(parts.Properties, parts.Attributes)
	}
	op := b.arena.newOp(h, b.Loc(), len(parts.Operands))
	op.linkOperands(parts.Operands)
	for _, t := range parts.Results {
		op.addResult(t)
	}
	if len(parts.Successors) > 0 {
		op.setSuccessors(parts.Successors)
	}
	for _, r := range parts.Regions {
		if r == nil {
			r = new(Region)
		}
		op.addRegion(r)
	}
	b.insert(op)
	return op
}

func (b *Builder) check(name *OpName, parts *Parts) {
	if name == nil {
		panic("gomlir: nil OpName")
	}
	if name.ctx != b.ctx {
		panic("gomlir: the name " + name.name + " belongs to another Context")
	}
	for _, v := range parts.Operands {
		if v == nil {
			panic("gomlir: nil operand for " + name.name)
		}
		v.mustBelong(b.ctx)
	}
	for _, t := range parts.Results {
		if t == nil {
			panic("gomlir: nil result type for " + name.name)
		}
		mustOwn(b.ctx, t)
	}
	for _, a := range parts.Attributes {
		name.mustAllowAttribute(a.Name)
	}
	for _, block := range parts.Successors {
		block.mustAccept(b.ctx)
	}
	b.mustHavePoint()
	if len(parts.Regions) > 0 {
		b.checkRegions(name, parts.Regions)
	}
}

func (b *Builder) checkRegions(name *OpName, regions []*Region) {
	given := make(map[*Region]bool)
	for _, r := range regions {
		switch {
		case r == nil:
			continue
		case r.op != nil:
			panic("gomlir: the region already belongs to " + r.op.Name())
		case given[r]:
			panic("gomlir: the same region is given twice for " + name.name)
		}
		given[r] = true
		nests := false // only then can the insertion point be deeper within r
		for block := r.first; block != nil; block = block.next {
			block.mustAccept(b.ctx)
			nests = nests || block.first != nil
		}
		if b.block != nil && (b.block.region == r || nests && r.Contains(b.block.Parent())) {
			panic("gomlir: " + name.name + " cannot be inserted into its own region")
		}
	}
}

func (b *Builder) mustHavePoint() {
	if b.block != nil && (b.block.erased || b.before != nil && b.before.block != b.block) {
		panic("gomlir: the Builder's insertion point has been erased or moved")
	}
}

func (b *Builder) insert(op *Operation) {
	if b.block == nil {
		b.arena = arena{}
	} else {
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
