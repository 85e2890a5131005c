package mlirbc

import (
	"math"
	"slices"
	"strings"

	text "github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An opReader is the state of the reading of ops.
//
// Values are numbered within the nearest op that the file marks as isolated. A
// region takes the next numbers for all that it defines itself, so those of the
// regions within it come after, and siblings reuse them.
type opReader struct {
	builder *ir.Builder
	parts   ir.Parts
	heads   []head     // of recent ops
	laidOut *ir.OpName // the op whose properties are being read by their layout

	values []*ir.Value // nil until they are defined
	base   int         // where the numbers begin
	blocks []*ir.Block // of the regions being read
	region regionState
	// unclaimed is the bytes of ops that no count of regions, blocks or values has
	// spoken for. It keeps nested counts from all claiming the same bytes.
	unclaimed uint64

	placeholder *ir.Value         // stands in for the values that are not yet defined
	early       []earlyOperand    // of the op being read
	earlyUses   map[int][]*ir.Use // by the place of their value
	incomplete  []*ir.Operation   // the ops that had such uses
	orders      []useOrder
}

// A regionState is what is known of the region being read.
type regionState struct {
	blocks    []*ir.Block
	next, end int // in values
}

type earlyOperand struct{ operand, value int }

// A readKind is an op's name in the file. The rest is filled in at its first use.
type readKind struct {
	dialect       *dialect
	mnemonic      string
	wasRegistered bool

	name   *ir.OpName
	syntax text.OpSyntax
	layout []field
	// changes has what has become of properties since the file's release.
	changes map[string]change
}

func (r *reader) resolveKind(k *readKind) {
	name := k.dialect.name
	if k.mnemonic != "" {
		name += "." + k.mnemonic
	}
	if name == "" || strings.Contains(name, "\x00") {
		r.Failf("an op's name cannot be empty or hold a NUL byte")
	}
	if prefix, _, _ := strings.Cut(name, "."); r.ctx.Definition(prefix) == nil && !r.config.AllowUnregistered {
		r.unknownDialect(k.dialect, allowIt)
	}
	r.Expand(int64(len(name)), 2)
	k.name = r.ctx.OpName(name)
	if definition := k.name.Definition(); definition != nil {
		k.syntax, _ = definition.(text.OpSyntax)
		k.layout = layoutOf(r.ctx, k.name, int(r.version))
		if k.wasRegistered && r.release.major != 0 {
			r.adaptKind(k)
		}
	}
}

func (r *reader) topBlock() *ir.Block {
	r.builder, r.unclaimed = ir.NewBuilder(r.ctx), uint64(r.left())
	r.heads = make([]head, min(2*(len(r.kinds)+len(r.properties))+r.numAttributes/16+1, maxRecent))
	r.placeholder = ir.NewBlock(types.None(r.ctx)).Arg(0)
	r.region.end = math.MinInt // the results of top-level ops have no numbers
	top, at := ir.NewBlock(), r.pos
	if r.block(top); top.NumArgs() > 0 {
		r.failAt(at, "expected no arguments at the top level, found %d", top.NumArgs())
	}
	r.finish()
	r.applyOrders(0)
	for _, op := range r.incomplete {
		op.Definition().(text.OpSyntax).CompleteOp(op)
	}
	return top
}

// claim checks a count of things that each take a byte or more.
func (r *reader) claim(n uint64) int {
	if r.count(n); n > r.unclaimed {
		r.Failf("expected %d items, found %d bytes that are not spoken for", n, r.unclaimed)
	}
	r.unclaimed -= n
	return int(n)
}

// block fills a block that is in no region, so that nothing need walk up from it.
func (r *reader) block(b *ir.Block) {
	ops, hasArguments := r.flagged(true)
	r.builder.Within(b, func() {
		if hasArguments {
			r.arguments(b)
		}
		for range r.count(ops) {
			r.operation()
		}
	})
}

func (r *reader) arguments(b *ir.Block) {
	for range r.Count() {
		i, located := r.flaggedIndex(r.version >= optionalLocations, r.numTypes, "types")
		t := r.typeAt(i)
		var loc ir.Location
		if located {
			loc = r.opLocation()
		}
		r.define(b.AddArg(t, loc))
	}
	if r.version >= useOrders && r.byte() != 0 {
		first := len(r.orders)
		r.useOrders(b.NumArgs())
		r.bindOrders(first, b.Arg)
	}
}

func (r *reader) define(v *ir.Value) {
	i := r.region.next
	if i >= r.region.end {
		if r.region.end >= 0 {
			r.Failf("found more values than their region declares")
		}
		return
	}
	r.values[i] = v
	r.region.next++
	if len(r.earlyUses) > 0 {
		for _, use := range r.earlyUses[i] {
			use.Set(v)
		}
		delete(r.earlyUses, i)
	}
}

func (r *reader) operation() {
	at := r.pos
	key := headKey{r.index(len(r.kinds), "names of ops"), absent, absent}
	k := &r.kinds[key.kind]
	if k.name == nil {
		r.resolveKind(k)
	}
	mask := r.byte()
	if mask >= hasProperties<<1 || mask&hasUseOrders != 0 && r.version < useOrders {
		r.failAt(r.pos-1, "expected flags for the parts of an op, found %#02x", mask)
	}
	r.builder.SetLoc(r.opLocation())
	if mask&hasAttributes != 0 {
		key.attributes = r.attributeIndex()
	}
	if mask&hasProperties != 0 {
		key.properties = r.index(len(r.properties), "sets of properties")
	}
	firstOrder := len(r.orders)
	isolated := r.readParts(mask)
	op := r.create(k, key, at)

	for i := range r.parts.Results {
		r.define(op.Result(i))
	}
	if mask&hasUseOrders != 0 {
		r.bindOrders(firstOrder, op.Result)
	}
	early := len(r.early) > 0
	if op.NumRegions() > 0 {
		r.regions(op, isolated)
	}
	if k.syntax != nil && early {
		r.incomplete = append(r.incomplete, op)
	} else if k.syntax != nil {
		k.syntax.CompleteOp(op)
	}
}

// readParts reads into r.parts all that follows an op's properties, up to the
// contents of its regions.
func (r *reader) readParts(mask byte) (isolated bool) {
	p := &r.parts
	p.Results, p.Operands, p.Successors, p.Regions = p.Results[:0], p.Operands[:0], p.Successors[:0], p.Regions[:0]
	p.Properties, p.Attributes, r.early = p.Properties[:0], nil, r.early[:0]
	if mask&hasResults != 0 {
		for range r.Count() {
			p.Results = append(p.Results, r.Type())
		}
	}
	if mask&hasOperands != 0 {
		for operand := range r.Count() {
			i := r.base + r.index(len(r.values)-r.base, "values")
			v := r.values[i]
			if v == nil {
				v, r.early = r.placeholder, append(r.early, earlyOperand{operand, i})
			}
			p.Operands = append(p.Operands, v)
		}
	}
	if mask&hasSuccessors != 0 {
		for range r.Count() {
			p.Successors = append(p.Successors, r.region.blocks[r.index(len(r.region.blocks), "blocks")])
		}
	}
	if mask&hasUseOrders != 0 {
		r.useOrders(len(p.Results))
	}
	if mask&hasRegions != 0 {
		var n uint64
		n, isolated = r.flagged(true)
		for range r.claim(n) {
			p.Regions = append(p.Regions, nil)
		}
	}
	return isolated
}

// create makes the op of r.parts. It is made before what its regions hold, so
// that uses are linked in the order that the format takes for granted.
func (r *reader) create(k *readKind, key headKey, at int) (op *ir.Operation) {
	if key.attributes == absent && key.properties == absent {
		op = r.builder.Create(k.name, r.parts)
	} else if h := r.headFor(key); h.key == key && h.op != nil {
		op = r.builder.Create(k.name, r.parts)
		op.CopyAttributes(h.op)
		r.pay(h.cost)
	} else {
		c, unknown := r.decodeHead(k, key, at)
		if op = r.builder.Create(k.name, r.parts); len(unknown) > 0 {
			op.SetUnknownProperties(unknown...)
		}
		*h = head{key, op, c}
		r.pay(c)
	}
	for _, e := range r.early {
		if r.earlyUses == nil {
			r.earlyUses = make(map[int][]*ir.Use)
		}
		r.earlyUses[e.value] = append(r.earlyUses[e.value], op.OperandUse(e.operand))
	}
	return op
}

func (r *reader) regions(op *ir.Operation, isolated bool) {
	outer, base, inSection := r.region, r.base, isolated && r.version >= regionSections
	var after cursor
	if isolated {
		r.base = len(r.values)
	}
	if inSection {
		contents := r.innerSection(opSection)
		after, r.cursor = r.cursor, contents
	}
	if inSection && !op.Has(ir.SymbolTable) {
		const most, opBytes, valueBytes = 1 << 10, 12, 4 // of a section, and what each usually takes there
		size := min(r.left(), most)
		r.builder.Expect(size/opBytes+1, size/valueBytes)
	}
	r.depth++
	r.pay(cost{})
	for i := range op.NumRegions() {
		r.fill(op.Region(i))
	}
	if r.depth--; inSection {
		r.finish()
		r.cursor = after
	}
	r.region, r.base = outer, base
}

func (r *reader) fill(region *ir.Region) {
	numBlocks := r.claim(r.Uint())
	if numBlocks == 0 {
		return
	}
	first, firstOrder, firstBlock := len(r.values), len(r.orders), len(r.blocks)
	r.values = append(r.values, make([]*ir.Value, r.claim(r.Uint()))...)
	r.blocks = slices.Grow(r.blocks, numBlocks)
	for range numBlocks {
		r.blocks = append(r.blocks, ir.NewBlock())
	}
	blocks := r.blocks[firstBlock:]
	r.region = regionState{blocks, first, len(r.values)}
	for _, b := range blocks {
		r.block(b)
	}
	if r.region.next != r.region.end {
		r.Failf("expected %d values in a region, found %d", r.region.end-first, r.region.next-first)
	}
	for _, b := range blocks {
		region.Append(b)
	}
	r.applyOrders(firstOrder)
	r.values, r.blocks = r.values[:first], r.blocks[:firstBlock]
}
