package ir

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/slab"
)

type interned = core.Table

// A Context owns types, attributes and the dialects that give ops their meaning.
// IR from different Contexts cannot be mixed. It is safe for concurrent use.
type Context struct {
	interned

	// Ops refer to these by number, as they do to what is interned.
	names     slab.Registry[*OpName]
	types     slab.Registry[Type] // quicker than converting what is interned
	numbering sync.Mutex          // serialises adding to them

	mu       sync.Mutex                       // serialises loading
	dialects atomic.Pointer[[]*loadedDialect] // replaced, never changed
	building atomic.Pointer[loadedDialect]    // the few that OpNameAt has been asked for
	unknown  sync.Map                         // name to *OpName, for unregistered ops
	locals   sync.Map                         // a nil *T to the *T that Local gives
}

// NewContext returns a Context that knows the given dialects, and those that
// they require. Only reading text needs them named: a dialect's constructors
// load it themselves. A dialect costs nothing until it is first used.
func NewContext(dialects ...Dialect) *Context {
	c := new(Context)
	core.Init(c)
	c.dialects.Store(new([]*loadedDialect))
	c.Load(dialects...)
	return c
}

// Load makes dialects, and those that they require, known to c.
//
// It panics if c has another dialect of the same name, or has already treated
// some of the dialect as unregistered: what was made then would silently differ
// from what is made now.
func (c *Context) Load(dialects ...Dialect) {
	for _, d := range dialects {
		c.loaded(d)
	}
}

func (c *Context) loaded(d Dialect) *loadedDialect {
	for _, l := range *c.dialects.Load() {
		if l.dialect == d {
			return l
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	all := slices.Clone(*c.dialects.Load())
	l := c.add(&all, d)
	c.dialects.Store(&all)
	return l
}

func (c *Context) add(all *[]*loadedDialect, d Dialect) *loadedDialect {
	if d == nil {
		panic("gomlir: nil Dialect")
	}
	name := d.Name()
	for _, l := range *all {
		if l.dialect == d {
			return l
		}
		if l.name == name {
			panic(fmt.Sprintf("gomlir: two different dialects are named %q", name))
		}
	}
	if core.UsedUnregistered(c, name) {
		panic(fmt.Sprintf("gomlir: this Context has already treated dialect %q as unregistered; pass the dialect to ir.NewContext", name))
	}
	l := &loadedDialect{ctx: c, dialect: d, name: name}
	*all = append(*all, l)
	for _, required := range d.Requires() {
		c.add(all, required)
	}
	return l
}

func (c *Context) named(dialect string) *loadedDialect {
	for _, l := range *c.dialects.Load() {
		if l.name == dialect {
			return l
		}
	}
	return nil
}

// Dialects returns the dialects that c knows, sorted by name.
func (c *Context) Dialects() []Dialect {
	var all []Dialect
	for _, l := range *c.dialects.Load() {
		all = append(all, l.dialect)
	}
	slices.SortFunc(all, func(a, b Dialect) int { return strings.Compare(a.Name(), b.Name()) })
	return all
}

// Definition returns the definition of the named dialect, or nil if c does not
// know it.
func (c *Context) Definition(dialect string) DialectDefinition {
	if l := c.named(dialect); l != nil {
		return l.define().definition
	}
	return nil
}

// DefinitionOf loads d if need be, and returns its definition.
func (c *Context) DefinitionOf(d Dialect) DialectDefinition { return c.loaded(d).define().definition }

// OpName returns the kind of op with the full name, such as "arith.addi". If no
// dialect of c defines it, it is unregistered.
func (c *Context) OpName(name string) *OpName {
	if n := c.RegisteredOpName(name); n != nil {
		return n
	}
	n, ok := c.unknown.Load(name)
	if !ok {
		fresh := newOpName(c, strings.Clone(name), nil)
		core.NoteUnregistered(c, fresh.Dialect())
		n, _ = c.unknown.LoadOrStore(fresh.name, fresh)
	}
	return n.(*OpName)
}

// RegisteredOpName is like [Context.OpName], but returns nil for an op that no
// dialect of c defines.
func (c *Context) RegisteredOpName(name string) *OpName {
	if l := c.named(dialectOf(name)); l != nil {
		if i, ok := l.define().index[name]; ok {
			return l.op(i)
		}
	}
	return nil
}

// OpNameAt loads d if need be, and returns the kind of its i'th op. It is the
// quick way for generated constructors, which know each op's number.
func (c *Context) OpNameAt(d Dialect, i int) *OpName {
	for l := c.building.Load(); l != nil; l = l.earlier {
		if l.dialect == d {
			if n := l.ops[i].Load(); n != nil {
				return n
			}
			return l.op(i)
		}
	}
	return c.startBuilding(d).op(i)
}

func (c *Context) startBuilding(d Dialect) *loadedDialect {
	l := c.loaded(d).define()
	c.mu.Lock()
	defer c.mu.Unlock()
	if !l.isBuilding {
		l.isBuilding, l.earlier = true, c.building.Load()
		c.building.Store(l)
	}
	return l
}

// A loadedDialect is one Context's view of a dialect, filled in on first use.
type loadedDialect struct {
	ctx     *Context
	dialect Dialect
	name    string

	isBuilding bool           // it is in the Context's list
	earlier    *loadedDialect // the next in that list

	once       sync.Once
	definition DialectDefinition
	index      map[string]int
	ops        []atomic.Pointer[OpName]
}

func (l *loadedDialect) define() *loadedDialect {
	l.once.Do(func() {
		l.definition = l.dialect.Define(l.ctx)
		names := l.definition.OpNames()
		l.index = make(map[string]int, len(names))
		for i, name := range names {
			l.index[name] = i
		}
		l.ops = make([]atomic.Pointer[OpName], len(names))
	})
	return l
}

func (l *loadedDialect) op(i int) *OpName {
	if n := l.ops[i].Load(); n != nil {
		return n
	}
	l.ops[i].CompareAndSwap(nil, newOpName(l.ctx, l.definition.OpNames()[i], l.definition.Op(i)))
	return l.ops[i].Load()
}

// Local returns c's own T, which is zero at first. It lets a package keep something
// for each Context, under a type of its own, with no global table.
func Local[T any](c *Context) *T {
	key := (*T)(nil)
	v, ok := c.locals.Load(key)
	if !ok {
		v, _ = c.locals.LoadOrStore(key, new(T))
	}
	return v.(*T)
}

// PrivateOpName returns a new kind of op that no dialect lists and no text can name.
// It is for ops that stand in for others, and are erased before anyone sees them.
func (c *Context) PrivateOpName(name string, definition OpDefinition) *OpName {
	return newOpName(c, name, definition)
}
