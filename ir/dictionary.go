package ir

import (
	"hash/maphash"
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
)

// A dictionary is a set of named attributes, sorted by name. The empty one is nil.
//
// It never changes, so ops share it; and it is a treap, so that a changed copy takes
// logarithmic time. The priorities are hashes of the names, which gives equal
// dictionaries the same shape.
type dictionary struct {
	NamedAttribute
	left, right    *dictionary
	priority, size uint32
}

var prioritySeed = maphash.MakeSeed()

func newEntry(e NamedAttribute) *dictionary {
	return &dictionary{NamedAttribute: e, priority: uint32(maphash.String(prioritySeed, e.Name)), size: 1}
}

// dictionaryOf takes entries in any order, and leaves out those with nil values.
func (c *Context) dictionaryOf(entries []NamedAttribute) (d *dictionary) {
	for _, e := range entries {
		if e.Value != nil {
			core.MustBelong(e.Value, &c.interned)
			d = d.insert(newEntry(e))
		}
	}
	return d
}

// insert changes d, which no op has yet.
func (d *dictionary) insert(entry *dictionary) *dictionary {
	if d == nil {
		return entry
	}
	top := d
	switch strings.Compare(entry.Name, d.Name) {
	case 0:
		panic("gomlir: two attributes are named " + d.Name)
	case -1:
		if d.left = d.left.insert(entry); d.left.priority >= d.priority {
			top, d.left = d.left, d.left.right
			top.right = d
		}
	default:
		if d.right = d.right.insert(entry); d.right.priority > d.priority {
			top, d.right = d.right, d.right.left
			top.left = d
		}
	}
	d.recount()
	return top.recount()
}

func (d *dictionary) recount() *dictionary {
	d.size = uint32(d.left.len() + 1 + d.right.len())
	return d
}

func (d *dictionary) len() int {
	if d == nil {
		return 0
	}
	return int(d.size)
}

func (d *dictionary) get(name string) Attribute {
	for d != nil {
		switch strings.Compare(name, d.Name) {
		case 0:
			return d.Value
		case -1:
			d = d.left
		default:
			d = d.right
		}
	}
	return nil
}

// each calls yield for the entries in order, and reports whether it came to the end.
func (d *dictionary) each(yield func(string, Attribute) bool) bool {
	return d == nil || d.left.each(yield) && yield(d.Name, d.Value) && d.right.each(yield)
}

func (d *dictionary) equal(other *dictionary) bool {
	return d == other || d != nil && other != nil && d.NamedAttribute == other.NamedAttribute &&
		d.left.equal(other.left) && d.right.equal(other.right)
}

// with returns a dictionary in which name has the value, or is absent if that is nil.
func (d *dictionary) with(name string, value Attribute) *dictionary {
	before, after := d.split(name)
	if value != nil {
		before = before.join(newEntry(NamedAttribute{name, value}))
	}
	return before.join(after)
}

// split returns the entries on either side of name.
func (d *dictionary) split(name string) (before, after *dictionary) {
	switch {
	case d == nil:
		return nil, nil
	case name < d.Name:
		before, after = d.left.split(name)
		return before, d.over(after, d.right)
	case name > d.Name:
		before, after = d.right.split(name)
		return d.over(d.left, before), after
	}
	return d.left, d.right
}

// join returns the entries of d, and those of a dictionary whose names come later.
func (d *dictionary) join(after *dictionary) *dictionary {
	switch {
	case d == nil:
		return after
	case after == nil:
		return d
	case d.priority >= after.priority:
		return d.over(d.left, d.right.join(after))
	}
	return after.over(d.join(after.left), after.right)
}

// over returns d's own entry with other children.
func (d *dictionary) over(left, right *dictionary) *dictionary {
	if left == d.left && right == d.right {
		return d
	}
	return (&dictionary{NamedAttribute: d.NamedAttribute, left: left, right: right, priority: d.priority}).recount()
}
