package reader

import (
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// An Operand is the name of a value, which is looked up once its type is known.
type Operand struct {
	name   string // with the %
	number int    // within a group of results
	pos    Pos
}

// Pos returns where the operand was written.
func (o Operand) Pos() Pos { return o.pos }

// String returns the operand as it was written.
func (o Operand) String() string {
	if o.number > 0 {
		return o.name + "#" + strconv.Itoa(o.number)
	}
	return o.name
}

// A binding is what a name stands for: a block argument, or a run of results.
type binding struct {
	first *ir.Value
	count int32
	scope int32 // the isolated scope that it is visible in
}

// A valueTable holds the names that are in scope. Printed IR numbers its values,
// so names that are numbers index a slice and need no hashing.
type valueTable struct {
	numbered, arguments []binding
	named               map[string]binding
	defined             []string    // the names to forget as each region ends
	shadowed            []shadowing // the bindings to put back as each isolated region ends
	scope               int32
	scopes              int32

	forward      map[forwardKey]forward
	placeholders *ir.Block // whose arguments stand in for values not yet defined
}

type shadowing struct {
	name string
	binding
}

type forwardKey struct {
	name   string
	number int
	scope  int32
}

type forward struct {
	placeholder *ir.Value
	pos         Pos
}

// slotOf returns the table that a name such as %7 or %arg7 indexes, or else nil. A number
// too large to be dense in a source of this size is treated as any other name.
func (p *Parser) slotOf(name string) (table *[]binding, n int) {
	table, digits := &p.values.numbered, name[1:]
	if rest, ok := strings.CutPrefix(digits, "arg"); ok {
		table, digits = &p.values.arguments, rest
	}
	if n = smallNumber(digits); n < 0 || n > len(p.lines.src)/16 {
		return nil, 0
	}
	return table, n
}

// smallNumber returns the number that s is in its one spelling, or -1.
func smallNumber(s string) int {
	if s == "" || s[0] == '0' && len(s) > 1 || len(s) > 8 {
		return -1
	}
	n := 0
	for _, c := range []byte(s) {
		if !core.IsDigit(c) {
			return -1
		}
		n = n*10 + int(c-'0')
	}
	return n
}

func (p *Parser) binding(name string) binding {
	if table, n := p.slotOf(name); table == nil {
		return p.values.named[name]
	} else if n < len(*table) {
		return (*table)[n]
	}
	return binding{}
}

func (p *Parser) bind(name string, b binding) {
	t := &p.values
	switch table, n := p.slotOf(name); {
	case table != nil:
		if n >= len(*table) {
			*table = append(core.Room(*table), make([]binding, n+1-len(*table))...)
		}
		(*table)[n] = b
	case b.first == nil:
		delete(t.named, name)
	default:
		set(&t.named, name, b)
	}
}

// define gives a name to count values, starting with first.
func (p *Parser) define(name Operand, first *ir.Value, count int) {
	t := &p.values
	if old := p.binding(name.name); old.first != nil && old.scope == t.scope {
		p.Fail(ir.Errorf(p.Loc(name.pos), "%s is defined twice", shorten(name.name)).Notef(old.first.Loc(), "the first definition is here"))
	} else if old.first != nil {
		t.shadowed = append(t.shadowed, shadowing{name.name, old})
	}
	b := binding{first, int32(count), t.scope}
	p.bind(name.name, b)
	t.defined = append(core.Room(t.defined), name.name)
	if p.config.KeepNames {
		first.SetName(strings.Clone(name.name[1:]))
	}
	for i := 0; i < count && len(t.forward) > 0; i++ {
		key := forwardKey{name.name, i, t.scope}
		if f, ok := t.forward[key]; ok {
			v := b.value(i)
			if v.Type() != f.placeholder.Type() {
				p.Fail(ir.Errorf(p.Loc(name.pos), "%v is defined with type %v, but was used with type %v",
					Operand{name: name.name, number: i}, v.Type(), f.placeholder.Type()).Notef(p.Loc(f.pos), "the use is here"))
			}
			f.placeholder.ReplaceAllUses(v)
			delete(t.forward, key)
		}
	}
}

func (b binding) value(number int) *ir.Value {
	if number == 0 {
		return b.first
	}
	return b.first.DefiningOp().Result(b.first.Index() + number)
}

// scoped calls read, and then forgets the names that it defined. If isolated is
// true, read sees none of the names defined so far.
func (p *Parser) scoped(isolated bool, read func()) {
	t := &p.values
	scope, defined, shadowed := t.scope, len(t.defined), len(t.shadowed)
	if isolated {
		t.scopes++
		t.scope = t.scopes
	}
	read()
	for _, name := range t.defined[defined:] {
		p.bind(name, binding{})
	}
	for _, s := range t.shadowed[shadowed:] {
		p.bind(s.name, s.binding)
	}
	t.scope, t.defined, t.shadowed = scope, t.defined[:defined], t.shadowed[:shadowed]
}

// AtOperand reports whether the name of a value comes next.
func (p *Parser) AtOperand() bool { return p.kind == '%' }

// valueName reads %name.
func (p *Parser) valueName() Operand {
	pos := p.Pos()
	return Operand{name: p.take('%', "a value, such as %0"), pos: pos}
}

// Operand reads %name or %name#number.
func (p *Parser) Operand() Operand {
	o := p.valueName()
	if p.kind == '#' {
		n, err := strconv.ParseUint(p.text()[1:], 10, 64)
		if err != nil || n > math.MaxInt32 {
			p.ExpectedAt(p.Pos(), "the number of a result")
		}
		o.number = int(n)
		p.next()
	}
	return o
}

// Resolve returns the value that o names, which must have type t. If that is not
// defined yet, it returns a placeholder that the definition will replace.
func (p *Parser) Resolve(o Operand, t ir.Type) *ir.Value {
	var v *ir.Value
	if b := p.binding(o.name); b.first == nil || b.scope != p.values.scope {
		v = p.placeholder(o, t)
	} else if o.number < int(b.count) {
		v = b.value(o.number)
	} else {
		p.Failf(o.pos, "there is no %v: %s has %d results", o, o.name, b.count)
	}
	if v.Type() != t {
		p.Fail(ir.Errorf(p.Loc(o.pos), "%v is used with type %v, but has type %v", o, t, v.Type()).Notef(v.Loc(), "it got that type here"))
	}
	return v
}

func (p *Parser) placeholder(o Operand, t ir.Type) *ir.Value {
	table := &p.values
	key := forwardKey{o.name, o.number, table.scope}
	f, ok := table.forward[key]
	if !ok {
		if table.placeholders == nil {
			table.placeholders = ir.NewBlock()
		}
		f = forward{table.placeholders.AddArg(t, p.Loc(o.pos)), o.pos}
		set(&table.forward, key, f)
	}
	return f.placeholder
}

func (p *Parser) mustHaveDefinedValues() {
	first := Operand{pos: math.MaxInt}
	for key, f := range p.values.forward {
		if f.pos < first.pos {
			first = Operand{key.name, key.number, f.pos}
		}
	}
	if first.name != "" {
		p.Failf(first.pos, "%s is not defined here", shorten(first.String()))
	}
}
