package mlirbc

import (
	"math"

	"github.com/gomlir/gomlir/attr"
	text "github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

func (r *reader) propertyTable() {
	r.properties = list(r, func() span {
		c := r.skip(r.Uint(), "an op's properties")
		return span{c.pos, c.end}
	})
}

// A headKey is what decides an op's name, properties and attributes: their numbers
// in the file, or absent.
type headKey struct{ kind, attributes, properties int }

const absent = -1

// A head remembers an op that later ones with the same key can copy from.
type head struct {
	key  headKey
	op   *ir.Operation
	cost cost
}

func (r *reader) headFor(key headKey) *head {
	return &r.heads[slotFor(mix(mix(mix(0, key.kind), key.attributes), key.properties), len(r.heads))]
}

// bytesForName is about what an op takes to hold one attribute.
const bytesForName = 32

// decodeHead puts in r.parts the properties and attributes of an op, and returns their cost,
// and the properties that its definition does not list.
func (r *reader) decodeHead(k *readKind, key headKey, at int) (_ cost, unknown []ir.NamedAttribute) {
	parts, outerCost := &r.parts, r.cost
	r.cost = cost{depth: r.depth}
	if key.properties != absent {
		outer := r.cursor
		stored := r.properties[key.properties]
		r.cursor = cursor{stored.begin, stored.end, "the properties"}
		r.decodeProperties(k)
		r.finish()
		r.cursor, r.laidOut = outer, nil
	}
	if key.attributes != absent {
		a := r.attributeAt(key.attributes)
		dictionary, ok := a.(*attr.Dictionary)
		if !ok {
			r.failAt(at, "expected a dictionary as the attributes of %v, found %.200v", k.name, a)
		}
		parts.Attributes = dictionary.Entries()
	}
	if k.changes != nil {
		r.migrate(k, parts)
	}
	r.Expand(int64(len(parts.Attributes)+len(parts.Properties)), bytesForName)
	if k.name.Definition() != nil && (key.attributes != absent || !k.wasRegistered) {
		if unknown = text.SortOut(k.name, parts, false, r.warnf); len(unknown) > 0 && len(k.name.Definition().Properties()) == 0 {
			r.failAt(at, "%v has no properties", k.name)
		}
	}
	c := cost{r.cost.depth - r.depth, r.cost.bytes}
	r.cost = outerCost
	return c, unknown
}

func (r *reader) decodeProperties(k *readKind) {
	parts, registered := &r.parts, k.name.Definition() != nil
	switch {
	case k.wasRegistered && registered:
		r.laidOut = k.name
		for i := range k.layout {
			if r.left() == 0 && r.release.major > currentRelease && !k.name.HasProperty(k.layout[i].name) {
				break // the snapshot is from before this was added
			}
			if value := r.property(&k.layout[i]); value != nil {
				parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: k.layout[i].name, Value: value})
			}
		}
	case k.wasRegistered && k.dialect.known:
		r.Failf("dialect %s has no op named %.60q; the file's producer is %.60q", k.dialect.name, k.mnemonic, r.producer)
	case k.wasRegistered:
		r.unknownDialect(k.dialect, needIt("the properties of "+k.name.String()))
	default:
		at, a := r.pos, r.Attribute()
		if dictionary, ok := a.(*attr.Dictionary); ok && (registered || dictionary.Len() > 0) {
			parts.Properties = append(parts.Properties, dictionary.Entries()...)
		} else if !registered {
			parts.Properties = append(parts.Properties, ir.NamedAttribute{Value: a})
		} else {
			r.failAt(at, "expected a dictionary as the properties of %v, found %.200v", k.name, a)
		}
	}
}

func (r *reader) property(f *field) ir.Attribute {
	switch f.form {
	case asAttribute:
		return r.Attribute()
	case asBool:
		return attr.Bool(r.ctx, r.Bool())
	case asInteger:
		at, v := r.pos, r.Uint()
		a := attr.IntegerOf(f.fallback.(*attr.Integer).Type(), int64(v))
		if a.Uint64() != v && a.Int64() != int64(v) {
			r.failAt(at, "expected a value of %v for the property %s, found %d", a.Type(), f.name, v)
		}
		return a
	case asOptionalInteger:
		if !r.Bool() {
			return nil
		}
		return attr.ArrayOf(r.ctx, attr.I64(r.ctx, int64(r.Uint())))
	case asString:
		return attr.StringOf(r.ctx, r.Text())
	case asSegments:
		return attr.I32Array(r.ctx, r.segments(f.segments)...)
	}
	return r.OptionalAttribute()
}

// segments reads n sizes. They are listed from the first on, or else those that
// are not zero are, each packed above its position.
func (r *reader) segments(n int) []int32 {
	sizes := make([]int32, n)
	listed, sparse := r.flagged(true)
	var positionBits uint64
	if sparse && listed > 0 {
		positionBits = uint64(r.index(9, "widths of a segment's position"))
	}
	for i := range r.count(listed) {
		at, v := r.pos, r.Uint()
		position := uint64(i)
		if sparse {
			position, v = v&(1<<positionBits-1), v>>positionBits
		}
		if v > math.MaxInt32 {
			r.failAt(at, "expected the size of a segment, found %d", v)
		}
		sizes[r.within(at, position, n, "segments")] = int32(v)
	}
	return sizes
}
