package define

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// Constants gives the value of v where that is known, and otherwise nil. [ConstantOf]
// is one; an analysis supplies one that knows more.
type Constants func(v *ir.Value) ir.Attribute

// An Edge is a way in which control passes within an op that has regions: from the op
// into a region, from one region to another, or out to the op's results. These are all
// the edges of a loop:
//
//	{To: "body", Operands: "initial"}, {Operands: "initial"}, {From: "body", To: "body"}, {From: "body"}
type Edge struct {
	// From and To name fields of regions. With no From, control comes from before the op.
	// With no To, or where that region is empty, it goes on after the op, and the results
	// receive the values.
	From, To string
	// Operands names the field of operands that is passed where there is no From. A region
	// passes what its terminator does: see [Op.Passes].
	Operands string
	// Open reports whether control may take a path of this edge, given what is known of
	// the operands of the op and of the terminator. If it is nil, control always may.
	Open func(p Path, known Constants) bool
}

// A Path is an [Edge] in one op, with the values that pass along it.
type Path struct {
	// Op is the op whose edge it is.
	Op *ir.Operation
	// From and To are nil for the outside of Op.
	From, To *ir.Region
	// Sender is Op, or else a terminator of From. Passed are its operands from First on.
	Sender *ir.Operation
	First  int
	// Received are arguments of To, or results of Op: in a valid op, one for each of Passed.
	Passed, Received []*ir.Value

	open func(Path, Constants) bool
}

// Open reports whether control may take the path, given what is known.
func (p Path) Open(known Constants) bool { return p.open == nil || p.open(p, known) }

// Paths returns every way in which control passes within op, and false if its
// declaration does not say.
func Paths(op *ir.Operation) ([]Path, bool) {
	d := declared(op.Definition())
	if d == nil || d.Flow == nil || op.HasUnknownProperties() {
		return nil, false
	}
	return d.appendPaths(make([]Path, 0, len(d.Flow)), op), true
}

func (d *opDef) appendPaths(paths []Path, op *ir.Operation) []Path {
	for _, e := range d.Flow {
		if e.From == "" {
			p := Path{Op: op, Sender: op, open: e.Open}
			if e.Operands != "" {
				from, to := d.operands.span(op, d.fields[e.Operands].index)
				p.First, p.Passed = from, d.operands.between(op, from, to)
			}
			paths = d.appendArrivals(paths, p, e.To)
			continue
		}
		for i, end := d.among(d.fields[e.From], op.NumRegions()); i < end; i++ {
			r := op.Region(i)
			for b := r.Entry(); b != nil; b = b.Next() {
				if first, passed, ok := PassedOn(b.Last()); ok {
					paths = d.appendArrivals(paths, Path{Op: op, From: r, Sender: b.Last(), First: first, Passed: passed, open: e.Open}, e.To)
				}
			}
		}
	}
	return paths
}

// appendArrivals appends p once for each place that the named field stands for.
func (d *opDef) appendArrivals(paths []Path, p Path, to string) []Path {
	if to == "" {
		p.Received = p.Op.Results()
		return append(paths, p)
	}
	field := d.fields[to]
	for i, end := d.among(field, p.Op.NumRegions()); i < end; i++ {
		r, counters := p.Op.Region(i), d.Regions[field.index].Counters
		p.To, p.Received = nil, nil
		if r.Empty() {
			p.Received = p.Op.Results()
		} else if args := r.Entry().Args(); counters <= len(args) {
			p.To, p.Received = r, args[counters:]
		}
		paths = append(paths, p)
	}
	return paths
}

// PassedOn returns the operands that a terminator hands to the op around it, and the
// position of the first. It returns false if op is nil, or is not known to hand any on.
func PassedOn(op *ir.Operation) (first int, passed []*ir.Value, ok bool) {
	if op == nil {
		return 0, nil, false
	}
	switch d := declared(op.Definition()); {
	case d == nil:
	case d.Passes != "":
		from, to := d.operands.span(op, d.fields[d.Passes].index)
		return from, d.operands.between(op, from, to), true
	case d.returns:
		return 0, op.Operands(), true
	}
	return 0, nil, false
}

// ChosenSuccessor returns the position of the successor to which a branch goes, and
// false if what is known does not decide that.
func ChosenSuccessor(op *ir.Operation, known Constants) (int, bool) {
	if d := declared(op.Definition()); d != nil && d.Choose != nil && !op.HasUnknownProperties() {
		return d.Choose(op, known)
	}
	return 0, false
}

func (d *opDef) compileFlow() error {
	is := func(name string, kind fieldKind) bool {
		f, ok := d.fields[name]
		return name == "" || ok && f.kind == kind
	}
	for i, e := range d.Flow {
		switch {
		case !is(e.From, regionField) || !is(e.To, regionField):
			return fmt.Errorf("edge %d: From and To must name fields of regions", i)
		case !is(e.Operands, operandField) || e.Operands != "" && e.From != "":
			return fmt.Errorf("edge %d: Operands must name a field of operands, and only where there is no From", i)
		}
	}
	if !is(d.Passes, operandField) {
		return fmt.Errorf("field %s: Passes must name a field of operands", d.Passes)
	}
	d.returns = d.Has(ReturnLike)
	if d.Flow != nil {
		d.regionChecks = append(d.regionChecks, d.verifyFlow)
	}
	return nil
}

// verifyFlow checks that each path passes values of the types that are received.
func (d *opDef) verifyFlow(op *ir.Operation) error {
	for _, p := range d.appendPaths(make([]Path, 0, 4), op) {
		switch {
		case slices.EqualFunc(p.Passed, p.Received, func(a, b *ir.Value) bool { return a.Type() == b.Type() }):
		case p.From == nil:
			return op.Errorf("expected to start with values of types %v, found %v", ir.TypesOf(p.Received), ir.TypesOf(p.Passed))
		default:
			return op.Errorf("expected region %d to pass on values of types %v, found %v", p.From.Index(), ir.TypesOf(p.Received), ir.TypesOf(p.Passed)).
				Notef(p.Sender.Loc(), "they are passed here")
		}
	}
	return nil
}
