package vhlo

import (
	"io"
	"slices"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/mlirbc"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/verify"
)

// Write verifies a module, and writes it as a portable artifact for a version of
// StableHLO from [Oldest] to [Newest]. It leaves the module as it is. If that has something
// that the version lacks, the error is an *ir.Diagnostic that names the op, and nothing has
// been written.
//
// From 1.11.0 on, an artifact may hold ops and attributes of other dialects, such as sdy.
// They are stored as in any bytecode, so what reads them must know them.
func Write(w io.Writer, module *ir.Operation, version string) error {
	target, err := parseVersion(version)
	if err != nil {
		return err
	}
	if _, ok := ir.As[builtin.ModuleOp](module); !ok {
		return module.Errorf("expected a module to write as a portable artifact")
	}
	if err := verify.Op(module); err != nil {
		return err
	}
	c := conversion{
		checker{target: target, seen: make(map[core.Node]bool)},
		ir.NewBuilder(module.Context()), make(map[ir.Location]ir.Location),
	}
	converted := module.Clone(nil)
	converted.SetExternalResources(module.ExternalResources())
	if err := stablehlo.InlineResources(converted); err != nil {
		return err
	}
	if err := c.convert(converted); err != nil {
		return err
	}
	return mlirbc.Write(w, converted, target.bytecode(), "StableHLO_v"+version, core.DefaultMaxExpansion)
}

// A conversion turns a module into VHLO.
type conversion struct {
	checker

	b         *ir.Builder
	locations map[ir.Location]ir.Location
}

func (c *conversion) convert(module *ir.Operation) error {
	for op := range module.Walk() {
		if name := op.OpName(); name.Definition() == nil && slices.Contains([]string{"stablehlo", "func", "vhlo"}, name.Dialect()) {
			return op.Errorf("expected an op that the Context knows")
		}
	}
	module.Context().Load(Dialect)
	for op := range module.WalkPostOrder() {
		name, loc := op.Name(), op.Loc()
		if c.convertOp(op); c.err != nil {
			return ir.Errorf(loc, "%s: %v", name, c.err)
		}
	}
	for op := range module.Walk() {
		if c.target < locationRanges {
			c.dropRanges(op)
		}
		c.storeTypes(op)
	}
	for op := range module.Walk() {
		c.castOperands(op)
	}
	return nil
}

func (c *conversion) convertOp(op *ir.Operation) {
	revisions := forms().plain[op.Name()]
	if op.Name() == "stablehlo.return" && forms().plain[op.Parent().Name()] == nil {
		revisions = nil // the op around it is checked against it as soon as the file is read
	}
	if revisions == nil {
		if op.OpName().Dialect() == "func" {
			c.never("the op, since the functions that it names are VHLO's there")
		} else if op.Name() != "builtin.module" {
			c.need(otherDialects, "ops of other dialects than its own")
		}
		return
	}
	c.need(revisions[0].since, "the op")
	f, latest := revisions[0], revisions[len(revisions)-1]
	if latest.since <= c.target {
		f = latest
	}
	c.checkUse(op, latest.since)
	for _, t := range op.OperandTypes() {
		c.Type(storeType(t))
	}
	for _, v := range definedBy(op) {
		c.Type(storeType(v.Type()))
	}

	var parts ir.Parts
	add := func(list *[]ir.NamedAttribute, name string, a ir.Attribute) {
		a = store(a)
		c.Attribute(a)
		*list = append(*list, ir.NamedAttribute{Name: name, Value: a})
	}
	for _, field := range f.fields {
		values, absent := field.split(op, op.Property(field.name)), []ir.Attribute(nil)
		for i, p := range field.parts {
			if f.has(p) {
				add(&parts.Properties, p.name, values[i])
				continue
			}
			if absent == nil {
				absent = field.split(op, nil)
			}
			if values[i] != absent[i] {
				c.need(latest.since, "its %s", p.name)
			}
		}
	}
	for name, value := range op.Properties() {
		if !f.holds(name) {
			add(&parts.Attributes, name, value)
		}
	}
	twin := op.Context().OpName("vhlo." + f.mnemonic)
	for name, value := range op.Attributes() {
		if add(&parts.Attributes, name, value); twin.Reserves(name) {
			c.never("its attribute %s, since VHLO has a property of that name", name)
		}
	}
	if c.err == nil {
		replace(c.b, op, twin, parts)
	}
}

// definedBy returns op's results and the arguments of its blocks.
func definedBy(op *ir.Operation) []*ir.Value {
	all := op.Results()
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			all = append(all, b.Args()...)
		}
	}
	return all
}

func isStored(op *ir.Operation) bool { return op.OpName().Dialect() == Dialect.Name() }

func (c *conversion) storeTypes(op *ir.Operation) {
	if isStored(op) {
		for _, v := range definedBy(op) {
			v.SetType(storeType(v.Type()))
		}
	}
}

// castOperands casts what passes between op and the ops of another kind of dialect.
func (c *conversion) castOperands(op *ir.Operation) {
	for i := range op.NumOperands() {
		v := op.Operand(i)
		want := plainType(v.Type())
		if isStored(op) {
			want = storeType(want)
		}
		if want != v.Type() {
			c.b.Before(op)
			c.b.SetLoc(op.Loc())
			op.SetOperand(i, c.b.Create(op.Context().OpName(castName), ir.Parts{Operands: []*ir.Value{v}, Results: []ir.Type{want}}).Result(0))
		}
	}
}

func (c *conversion) dropRanges(op *ir.Operation) {
	op.SetLoc(c.withoutRanges(op.Loc()))
	for _, v := range definedBy(op) {
		if v.DefiningOp() == nil {
			v.SetLoc(c.withoutRanges(v.Loc()))
		}
	}
}

// withoutRanges returns loc with each range of text in it cut down to where it begins.
func (c *conversion) withoutRanges(loc ir.Location) ir.Location {
	if known, ok := c.locations[loc]; ok {
		return known
	}
	ctx, cut, parts := c.b.Context(), loc, slices.Clone(loc.Parts())
	for i, part := range parts {
		parts[i] = c.withoutRanges(part)
	}
	switch loc.Kind() {
	case ir.FileLocation:
		file, line, column, _ := loc.Position()
		cut = ir.FileLoc(ctx, file, line, column)
	case ir.NameLocation:
		cut = ir.NameLoc(ctx, loc.Name(), append(parts, ir.Location{})[0])
	case ir.CallSiteLocation:
		cut = ir.CallSiteLoc(ctx, parts[0], parts[1])
	case ir.FusedLocation:
		cut = ir.FusedLoc(ctx, loc.Metadata(), parts...)
	default:
	}
	c.locations[loc] = cut
	return cut
}
