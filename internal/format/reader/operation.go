package reader

import (
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// OpSyntax is implemented by the definition of an op that may have custom syntax.
type OpSyntax interface {
	// ParseOp reads what follows the op's name into parts. It may put properties
	// among the attributes. It returns false if the op has no custom syntax.
	ParseOp(p *Parser, parts *ir.Parts) bool
	// DefaultDialect names the dialect whose ops need no prefix in the op's regions.
	DefaultDialect() string
	// PortableBooleans reports whether the op's hexadecimal may have a byte for each boolean.
	PortableBooleans() bool
	// CompleteOp is called once an op has been read, in either form.
	CompleteOp(op *ir.Operation)
}

// An opKind is what is known of the ops with one name.
type opKind struct {
	name     *ir.OpName
	syntax   OpSyntax // nil if the op is unregistered
	dialect  string   // the default one in its regions
	booleans bool     // it has OpSyntax.PortableBooleans
	alone    bool     // it is isolated, and no symbol table: a function or the like
	salt     uint64   // keeps its endings apart from those of other kinds
}

// An opStart is the beginning of an op in custom syntax.
type opStart struct {
	name *ir.OpName
	pos  Pos
	loc  ir.Location
	// named tells that the text gives names to results.
	named bool
}

// CurrentOp returns the kind, position and location of the op in custom syntax being read.
func (p *Parser) CurrentOp() (*ir.OpName, Pos, ir.Location) {
	return p.current.name, p.current.pos, p.current.loc
}

// SetOpLoc sets the location of the op in custom syntax being read.
func (p *Parser) SetOpLoc(loc ir.Location) { p.current.loc = loc }

// NamesResults reports whether results are named for the op whose custom syntax is being read.
func (p *Parser) NamesResults() bool { return p.current.named }

// opScratch is the memory in which one op is read, which the next reuses.
type opScratch struct {
	parts    ir.Parts
	results  []resultGroup
	operands []Operand
	inputs   []ir.Type
}

type resultGroup struct {
	name  Operand
	count int
}

func (p *Parser) takeScratch() *opScratch {
	if len(p.scratch) == 0 {
		return new(opScratch)
	}
	s := p.scratch[len(p.scratch)-1]
	p.scratch = p.scratch[:len(p.scratch)-1]
	s.results, s.operands, s.inputs = s.results[:0], s.operands[:0], s.inputs[:0]
	parts := &s.parts
	parts.Operands, parts.Results = parts.Operands[:0], parts.Results[:0]
	parts.Properties, parts.Attributes = parts.Properties[:0], parts.Attributes[:0]
	parts.Successors, parts.Regions = parts.Successors[:0], parts.Regions[:0]
	return s
}

func (p *Parser) operation() {
	s, pos := p.takeScratch(), p.Pos()
	var named int64
	if p.kind == '%' {
		for more := true; more; more = p.accept(',') {
			group := resultGroup{p.valueName(), 1}
			if p.accept(':') {
				if group.count = int(p.natural("a number of results", math.MaxInt32)); group.count == 0 {
					p.Failf(group.name.pos, "a group of results cannot be empty")
				}
			}
			s.results, named = append(s.results, group), named+int64(group.count)
		}
		p.expect('=')
	}

	var op *ir.Operation
	outer := p.byteBooleans
	switch p.kind {
	case quoted:
		op = p.genericOp(s)
	case word:
		op = p.customOp(s)
	default:
		p.Expected("an operation")
	}
	p.byteBooleans = outer

	if named > 0 && named != int64(op.NumResults()) {
		p.Failf(pos, "%s has %d results, but %d are named", op.Name(), op.NumResults(), named)
	}
	first := 0
	for _, group := range s.results {
		p.define(group.name, op.Result(first), group.count)
		first += group.count
	}
	p.scratch = append(p.scratch, s)
}

// GenericOp reads an op in generic form, with no names for its results, and
// appends it to b.
func (p *Parser) GenericOp(b *ir.Block) (op *ir.Operation) {
	p.builder.Within(b, func() { op = p.genericOp(new(opScratch)) })
	return op
}

// kindOf returns what is known of an op, or nil if it is not registered.
func (p *Parser) kindOf(name string) *opKind {
	k := p.kinds[name]
	if k == nil {
		if n := p.ctx.RegisteredOpName(name); n != nil {
			k = &opKind{name: n, salt: uint64(len(p.kinds))}
			k.alone = n.Definition().Traits()&(ir.IsolatedFromAbove|ir.SymbolTable) == ir.IsolatedFromAbove
			if syntax, ok := n.Definition().(OpSyntax); ok {
				k.syntax, k.dialect, k.booleans = syntax, syntax.DefaultDialect(), syntax.PortableBooleans()
			}
			set(&p.kinds, n.String(), k)
		}
	}
	return k
}

func (p *Parser) unregisteredKind(pos Pos, name string) *opKind {
	if name == "" || strings.Contains(name, "\x00") {
		p.Failf(pos, "an op's name cannot be empty or hold a NUL byte")
	}
	if dialect, _, _ := strings.Cut(name, "."); p.ctx.Definition(dialect) == nil {
		p.mustAllowUnregistered(pos, dialect)
	}
	k := &opKind{name: p.ctx.OpName(name), salt: uint64(len(p.kinds))}
	set(&p.kinds, k.name.String(), k)
	return k
}

// Signature reads a function type, and appends its inputs and results to the slices.
func (p *Parser) Signature(inputs, results []ir.Type) (in, out []ir.Type) {
	if p.kind == '(' {
		return p.signature(inputs, results)
	}
	pos, t := p.Pos(), p.Type()
	f, ok := t.(*types.Function)
	if !ok {
		p.Failf(pos, "expected a function type, such as (i32) -> i32, found %v", t)
	}
	return append(inputs, f.Inputs()...), append(results, f.Results()...)
}

func (p *Parser) customOp(s *opScratch) *ir.Operation {
	pos, k := p.Pos(), p.customKind()
	if k.alone {
		p.expectFunction(pos)
	}
	outer, outerDialect := p.current, p.defaultDialect
	start := opStart{k.name, pos, p.Loc(pos), len(s.results) > 0}
	p.current, p.defaultDialect, p.byteBooleans = start, k.dialect, k.booleans
	if p.next(); !k.syntax.ParseOp(p, &s.parts) {
		p.Failf(pos, "%s has no custom syntax: write it in generic form", k.name)
	}
	start, p.current, p.defaultDialect = p.current, outer, outerDialect
	return p.finishOp(k, p.create(start, &s.parts, true))
}

// customKind returns the kind of op whose name comes next. That was mostly met a short while
// ago, and is then found with no hashing.
func (p *Parser) customKind() *opKind {
	name := p.text()
	if p.defaultDialect != "" && !strings.Contains(name, ".") {
		name = p.defaultDialect + "." + name
	}
	recent := &p.recentKinds[(len(name)+7*int(name[0])+31*int(name[len(name)/2])+101*int(name[len(name)-1]))%len(p.recentKinds)]
	if k := *recent; k != nil && k.name.String() == name {
		return k
	}
	k := p.kindOf(name)
	if k == nil || k.syntax == nil {
		p.unknownCustomOp(p.Pos(), strings.Clone(name)) // so that name is on the stack
	}
	*recent = k
	return k
}

func (p *Parser) unknownCustomOp(pos Pos, name string) {
	if dialect, _, _ := strings.Cut(name, "."); p.ctx.Definition(dialect) != nil {
		p.Failf(pos, "dialect %s has no op named %s", dialect, shorten(p.text()))
	}
	p.Failf(pos, "%s is not of a known dialect, so its custom syntax cannot be read: "+
		"load the dialect, or export the file in generic form (--mlir-print-op-generic)", shorten(p.text()))
}

func (p *Parser) create(start opStart, parts *ir.Parts, custom bool) *ir.Operation {
	var unknown []ir.NamedAttribute
	if len(parts.Properties) > 0 || len(parts.Attributes) > 0 {
		unknown = p.sortOut(start, parts, custom)
	}
	p.builder.SetLoc(start.loc)
	op := p.builder.Create(start.name, *parts)
	if len(unknown) > 0 {
		if len(start.name.Definition().Properties()) == 0 {
			p.Failf(start.pos, "%v has no properties", start.name)
		}
		op.SetUnknownProperties(unknown...)
	}
	return op
}

// finishOp reads the op's trailing location.
func (p *Parser) finishOp(k *opKind, op *ir.Operation) *ir.Operation {
	p.applyTrailer(p.Trailer(), op)
	if k.syntax != nil {
		k.syntax.CompleteOp(op)
	}
	return op
}

// sortOut readies the properties and attributes that were read for a new op. It
// returns the properties that the op's definition does not list.
func (p *Parser) sortOut(start opStart, parts *ir.Parts, custom bool) (unknown []ir.NamedAttribute) {
	if start.name.Definition() == nil {
		detach(parts.Properties)
	} else {
		if custom {
			p.mustBeUnique(start, parts.Attributes)
		}
		unknown = SortOut(start.name, parts, custom, func(format string, args ...any) { p.warnf(start.pos, format, args...) })
	}
	detach(parts.Attributes)
	detach(unknown)
	return unknown
}

// SortOut moves the properties of a registered op that were written among its
// attributes, and takes out and returns those that its definition does not list. Where
// one is given both ways, the attribute wins in custom syntax and loses in generic
// form, as in MLIR.
func SortOut(name *ir.OpName, parts *ir.Parts, custom bool, warnf func(format string, args ...any)) (unknown []ir.NamedAttribute) {
	kept := parts.Properties[:0]
	for _, e := range parts.Properties {
		if e.Name = currentName(name, e.Name); name.HasProperty(e.Name) {
			kept = append(kept, e)
		} else {
			unknown = append(unknown, e)
			warnf("%v has no property %q that is known; the op keeps it, and is left as it is", name, e.Name)
		}
	}
	discardable := parts.Attributes[:0]
	for _, e := range parts.Attributes {
		e.Name = currentName(name, e.Name)
		switch i := slices.IndexFunc(kept, func(k ir.NamedAttribute) bool { return k.Name == e.Name }); {
		case !name.Reserves(e.Name):
			discardable = append(discardable, e)
		case i < 0:
			kept = append(kept, e)
		case kept[i].Value != e.Value:
			if custom {
				kept[i] = e
			}
			warnf("%v is given two values for %q; it keeps %v", name, e.Name, kept[i].Value)
		}
	}
	parts.Properties, parts.Attributes = kept, discardable
	return unknown
}

func (p *Parser) mustBeUnique(start opStart, entries []ir.NamedAttribute) {
	slices.SortFunc(entries, func(a, b ir.NamedAttribute) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(entries); i++ {
		if entries[i].Name == entries[i-1].Name {
			p.Failf(start.pos, "%v is given the attribute %q twice", start.name, entries[i].Name)
		}
	}
}

// currentName gives the present spelling of the names that MLIR has changed.
func currentName(op *ir.OpName, name string) string {
	switch {
	case name == "operand_segment_sizes" && op.HasProperty("operandSegmentSizes"):
		return "operandSegmentSizes"
	case name == "result_segment_sizes" && op.HasProperty("resultSegmentSizes"):
		return "resultSegmentSizes"
	}
	return name
}

// detach copies names out of the source, which they would otherwise keep alive.
func detach(entries []ir.NamedAttribute) {
	for i, e := range entries {
		entries[i].Name = strings.Clone(e.Name)
	}
}
