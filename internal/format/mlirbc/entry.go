package mlirbc

import (
	"math"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	text "github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

// An entryTable is the attributes of a file and then its types.
type entryTable struct {
	entries       []entry // with one more, where the last ends
	numAttributes int
	numTypes      int
	decoded       chunked[decoded]
	distinct      map[uint64]*attr.Distinct // by entry
	named         map[string]*attr.Resource

	depth     int
	open      int   // the entries being decoded
	cost      cost  // of what has been read
	allowance int64 // the most that cost.bytes may be
	expanded  int64 // the memory taken beyond what the file spells out
}

// An entry is where an attribute or a type is. It holds no pointer, since a file
// may have one for the location of each op.
type entry struct {
	begin   int
	dialect int32 // twice its number, plus one if the entry is not text
	slot    int32 // one more than its place in decoded, or one of the values below
}

const (
	undecoded = 0
	decoding  = -1
)

// decoded is what an entry stands for.
type decoded struct {
	node       core.Node   // nil for a location that has not been used as an attribute
	loc        ir.Location // for a string, the file of that name, once it is used as one
	isLocation bool
	heldOnly   bool // its bytes count only within another entry
	cost       cost
}

// A cost is what something amounts to once all that it refers to is written out.
// Bounding it bounds the stack and the time of everything that later walks the IR.
type cost struct {
	depth int
	bytes int64
}

func (r *reader) pay(c cost) {
	r.cost.depth = max(r.cost.depth, r.depth+c.depth)
	if r.cost.bytes += c.bytes; r.cost.depth > r.config.MaxDepth || r.cost.bytes > r.allowance {
		r.overdrawn()
	}
}

func (r *reader) overdrawn() {
	if r.cost.depth > r.config.MaxDepth {
		r.Failf("%s", r.config.TooDeep())
	}
	r.Failf("%s", r.config.TooLarge())
}

func (r *reader) Expand(n int64, size int) {
	if n < 0 || n > (r.allowance-r.expanded)/int64(max(size, 1)) {
		r.overdrawn()
	}
	r.expanded += n * int64(size)
}

// entrySizes reads the index of the entries in contents.
func (r *reader) entrySizes(contents cursor) {
	r.numAttributes, r.numTypes = r.Count(), r.Count()
	total, next := r.count(uint64(r.numAttributes+r.numTypes)), contents.pos
	if total >= math.MaxInt32 || len(r.dialects) >= math.MaxInt32/2 {
		r.Failf("found %d attributes and types of %d dialects, which are too many", total, len(r.dialects))
	}
	r.entries = make([]entry, 0, total+1)
	for len(r.entries) < total {
		dialect := r.index(len(r.dialects), "dialects")
		at, n := r.pos, r.Count()
		if n > total-len(r.entries) {
			r.failAt(at, "expected at most %d more attributes and types, found %d", total-len(r.entries), n)
		}
		for range n {
			at, packed := r.pos, r.Uint()
			if packed>>1 > uint64(contents.end-next) {
				r.failAt(at, "expected a size within %s, found %d", contents.part, packed>>1)
			}
			r.entries = append(r.entries, entry{begin: next, dialect: int32(dialect<<1) | int32(packed&1)})
			next += int(packed >> 1)
		}
	}
	r.entries = append(r.entries, entry{begin: next})
	if r.isOurs() {
		r.distinct = make(map[uint64]*attr.Distinct)
	}
}

// resolve returns what entry i stands for.
func (r *reader) resolve(i int) *decoded {
	e := &r.entries[i]
	if e.slot <= undecoded {
		r.decode(i)
	}
	d := r.decoded.at(int(e.slot) - 1)
	if d.heldOnly && r.open == 0 {
		r.pay(cost{depth: d.cost.depth})
	} else {
		r.pay(d.cost)
	}
	return d
}

// enter moves to the bytes of entry i, and returns where it was.
func (r *reader) enter(i int) (outer cursor) {
	outer, r.cursor = r.cursor, cursor{r.entries[i].begin, r.entries[i+1].begin, "an attribute"}
	if i >= r.numAttributes {
		r.part = "a type"
	}
	return outer
}

func (r *reader) decode(i int) {
	e, outerCost := &r.entries[i], r.cost
	outer := r.enter(i)
	if e.slot == decoding {
		r.Failf("found %s that contains itself", r.part)
	}
	e.slot = decoding
	r.depth++
	r.open++
	r.cost = cost{}
	r.pay(cost{bytes: int64(r.left())})

	var d decoded
	switch dialect, isType := &r.dialects[e.dialect>>1], i >= r.numAttributes; {
	case e.dialect&1 == 0:
		d.node = r.textEntry(dialect, isType)
	case !dialect.builtin:
		d.node = r.dialectEntry(dialect, isType)
	case isType:
		d.node = r.builtinType()
	default:
		d = r.builtinAttribute(i)
	}
	if d.node != nil {
		if err := core.Fault(d.node); err != nil {
			r.failAt(e.begin, "%v", err)
		}
		if held, ok := d.node.(*attr.Location); ok {
			d.loc, d.isLocation = held.Value(), true
		}
	}
	r.finish()

	r.depth--
	r.open--
	d.cost = cost{r.cost.depth - r.depth, r.cost.bytes}
	r.charge(&d)
	r.decoded.add(d)
	e.slot = int32(r.decoded.size)
	r.cursor, r.cost = outer, outerCost
}

// charge settles how the uses of a new entry count.
func (r *reader) charge(d *decoded) {
	if d.cost.bytes > r.config.MaxPart(len(r.data)) {
		r.overdrawn()
	}
	charge := text.EachHolder
	if !d.isLocation {
		charge = text.ChargeOf(d.node)
	}
	if d.heldOnly = charge == text.EachHolder; charge == text.Once {
		r.Expand(d.cost.bytes, 1)
		d.cost.bytes = 0
	}
}

func (r *reader) textEntry(d *dialect, isType bool) (n core.Node) {
	if !d.known && !r.config.AllowUnregistered {
		r.unknownDialect(d, allowIt)
	}
	if r.left() == 0 || r.data[r.end-1] != 0 {
		r.Failf("expected the text of %s to end in a NUL byte", r.part)
	}
	source, config := core.Freeze(r.data[r.pos:r.end-1]), r.config
	source = r.release.withDefaults(source)
	config.FirstLine, config.Distinct, config.Resources = 1, r.distinct, r.named
	config.MaxDepth, config.MaxExpansion = config.MaxDepth-r.depth+1, r.allowance-r.expanded
	var c cost
	err := text.Run(r.ctx, source, config, func(p *text.Parser) {
		if isType {
			n = p.Type()
		} else {
			n = p.Attribute(nil)
		}
		c.depth, c.bytes = p.Cost()
	})
	if err != nil {
		r.Failf("in the text %.100q: %s", source, err.Message)
	}
	r.Expand(c.bytes, 1)
	r.pay(cost{max(c.depth-1, 0), c.bytes})
	r.pos = r.end
	return n
}

const allowIt = ": pass it to ir.NewContext, or allow unregistered dialects (--allow-unregistered-dialect)"

// needIt is the remedy for what only a dialect can read.
func needIt(what string) string {
	return ", and the file has " + what + " in an encoding of that dialect's own: pass it to ir.NewContext, " +
		"or export the file as text in generic form (--mlir-print-op-generic)"
}

func (r *reader) dialectEntry(d *dialect, isType bool) (n core.Node) {
	begin := r.pos
	switch {
	case !d.known:
		r.unknownDialect(d, needIt(r.part))
	case isType && d.encoding.ReadType != nil:
		n = d.encoding.ReadType(r)
	case !isType && d.encoding.ReadAttribute != nil:
		n = d.encoding.ReadAttribute(r)
	}
	if n == nil {
		r.failAt(begin, "found %s in an encoding of dialect %s that is not known; the file's producer is %.60q", r.part, d.name, r.producer)
	}
	return n
}

func (r *reader) Type() ir.Type { return r.typeAt(r.index(r.numTypes, "types")) }

func (r *reader) typeAt(i int) ir.Type { return r.resolve(r.numAttributes + i).node.(ir.Type) }

func (r *reader) Attribute() ir.Attribute { return r.attributeAt(r.attributeIndex()) }

func (r *reader) attributeIndex() int { return r.index(r.numAttributes, "attributes") }

func (r *reader) attributeAt(i int) ir.Attribute {
	d := r.resolve(i)
	if d.node == nil {
		d.node = attr.LocationOf(r.ctx, d.loc)
	}
	return d.node.(ir.Attribute)
}

func (r *reader) OptionalAttribute() ir.Attribute {
	at := r.pos
	if i, present := r.flagged(true); present {
		return r.attributeAt(r.within(at, i, r.numAttributes, "attributes"))
	}
	return nil
}

// expect reads a type or attribute, which must be of kind N.
func expect[N any, Any core.Node](r *reader, what string, read func() Any) N {
	at, found := r.pos, read()
	n, ok := core.Node(found).(N)
	if !ok {
		r.failAt(at, "expected %s, found %.200v", what, found)
	}
	return n
}

// name reads a string attribute.
func (r *reader) name() string { return expect[*attr.String](r, "a string", r.Attribute).Value() }
