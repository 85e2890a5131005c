package attr

import (
	"iter"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A UnitAttr is the attribute unit, which means something only by being there.
type UnitAttr struct{ base }

// Unit returns the attribute unit.
func Unit(ctx *ir.Context) *UnitAttr {
	k := core.NewKey(ctx)
	return core.Intern(&k, &syntax, func(*UnitAttr) bool { return true }, func() *UnitAttr { return new(UnitAttr) })
}

func (*UnitAttr) write(w *core.Writer) { w.Text("unit") }

// A Type is an attribute whose value is a type.
type Type struct {
	base
	value ir.Type
}

// TypeOf returns t as an attribute.
func TypeOf(t ir.Type) *Type {
	k := core.KeyOf(t)
	return core.Intern(&k, &syntax, func(a *Type) bool { return a.value == t }, func() *Type { return &Type{value: t} })
}

// Value returns the type.
func (a *Type) Value() ir.Type { return a.value }

func (a *Type) write(w *core.Writer) { w.Node(a.value) }

type locationHeader = core.LocationHeader

// A Location is an attribute whose value is a location, such as loc("f.go":1:2).
type Location struct {
	base
	locationHeader
}

// LocationOf returns loc as an attribute.
func LocationOf(ctx *ir.Context, loc ir.Location) *Location {
	k := core.NewKey(ctx)
	k.Location(core.Location(loc))
	return core.Intern(&k, &syntax,
		func(a *Location) bool { return a.Value() == loc },
		func() *Location { return &Location{locationHeader: core.Holding(core.Location(loc))} })
}

// Value returns the location.
func (a *Location) Value() ir.Location { return ir.Location(core.Held(&a.locationHeader)) }

func (a *Location) write(w *core.Writer) { w.LocationInFull(core.Location(a.Value())) }

// A Distinct gives another attribute an identity, as in distinct[0]<"x">: no two
// Distincts are equal, whatever they hold.
type Distinct struct {
	base
	referenced ir.Attribute
}

// NewDistinct returns a Distinct that equals no other. For identity alone, give it [Unit].
func NewDistinct(referenced ir.Attribute) *Distinct {
	k := core.KeyOf(referenced)
	return core.Unique(&k, &syntax, &Distinct{referenced: referenced})
}

// Value returns the attribute that a holds.
func (a *Distinct) Value() ir.Attribute { return a.referenced }

// Contents iterates over the one attribute that a holds.
func (a *Distinct) Contents() iter.Seq[ir.Attribute] {
	return func(yield func(ir.Attribute) bool) { yield(a.referenced) }
}

func (a *Distinct) write(w *core.Writer) {
	w.Text("distinct[")
	w.Int(int64(w.DistinctID(a)))
	w.Text("]<")
	if _, bare := a.referenced.(*UnitAttr); !bare {
		w.Node(a.referenced)
	}
	w.Byte('>')
}
