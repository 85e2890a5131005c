package define

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Create is [ir.Builder.Create] with what the op's declaration implies: it adds
// empty regions and implicit terminators, and infers the result types if parts has
// none. Where ill-typed operands give no type, it uses none, and package verify
// gives the cause.
func Create(b *ir.Builder, name *ir.OpName, parts ir.Parts) *ir.Operation {
	d := declared(name.Definition())
	switch {
	case d == nil:
	case d.hasHooks:
		// These hooks may keep what they are given. A copy lets every other op's
		// parts stay on the caller's stack.
		return d.createWithHooks(b, name, &ir.Parts{
			Operands: slices.Clone(parts.Operands), Results: slices.Clone(parts.Results),
			Properties: slices.Clone(parts.Properties), Attributes: slices.Clone(parts.Attributes),
			Successors: slices.Clone(parts.Successors), Regions: slices.Clone(parts.Regions),
		})
	case len(d.Regions) > 0:
		parts.Regions = d.withEmptyRegions(parts.Regions)
		d.terminate(b, parts.Regions)
		if len(parts.Results) == 0 && d.inference != nil {
			parts.Results = d.appendInferred(nil, &parts)
		}
	case len(parts.Results) > 0 || d.inference == nil:
	case len(d.inference) == 1:
		parts.Results = []ir.Type{d.orNone(d.follow(&d.inference[0], nil, &parts))}
	default:
		var room [2]ir.Type
		parts.Results = d.appendInferred(room[:0], &parts)
	}
	return b.Create(name, parts)
}

// ResultFrom is [Create] for an op of one result that is given nothing but operands. It
// returns that result, and is quicker.
func ResultFrom(b *ir.Builder, name *ir.OpName, operands ...*ir.Value) *ir.Value {
	if d, ok := name.Definition().(*opDef); ok && d.likeFirst && !d.hasHooks && len(operands) > 0 {
		return b.CreateLikeFirst(name, operands...)
	}
	return resultFrom(b, name, operands)
}

// ResultWith is [ResultFrom] for an op that is given nothing but one property, as a constant is.
func ResultWith(b *ir.Builder, name *ir.OpName, property string, value ir.Attribute) *ir.Value {
	if d, ok := name.Definition().(*opDef); ok && d.likeValue && !d.hasHooks && d.properties[0].Name == property {
		if typed, ok := value.(attr.Typed); ok {
			return b.CreateConstant(name, value, typed.Type())
		}
	}
	return Create(b, name, ir.Parts{Properties: []ir.NamedAttribute{{Name: property, Value: value}}}).Result(0)
}

// resultFrom keeps the Parts out of the frame of ResultFrom.
func resultFrom(b *ir.Builder, name *ir.OpName, operands []*ir.Value) *ir.Value {
	return Create(b, name, ir.Parts{Operands: operands}).Result(0)
}

func (d *opDef) appendInferred(results []ir.Type, parts *ir.Parts) []ir.Type {
	for range d.Results {
		results = append(results, nil)
	}
	d.inferByPlan(results, parts)
	for i, t := range results {
		results[i] = d.orNone(t)
	}
	return results
}

func (d *opDef) orNone(t ir.Type) ir.Type {
	if t == nil {
		return types.None(d.dialect.ctx)
	}
	return t
}

// withEmptyRegions adds the regions that are not given.
func (d *opDef) withEmptyRegions(given []*ir.Region) []*ir.Region {
	for i := len(given); i < len(d.Regions) && !d.Regions[i].Variadic; i++ {
		given = append(slices.Clip(given), nil)
	}
	return given
}

// terminate adds the implicit terminators that are missing.
func (d *opDef) terminate(b *ir.Builder, regions []*ir.Region) {
	for _, r := range regions {
		if r != nil && d.terminator != "" && !r.Empty() && (r.Last().Last() == nil || !r.Last().Last().Has(ir.Terminator)) {
			b.Within(r.Last(), func() { b.Create(b.Context().OpName(d.terminator), ir.Parts{}) })
		}
	}
}

func (d *opDef) createWithHooks(b *ir.Builder, name *ir.OpName, parts *ir.Parts) *ir.Operation {
	parts.Regions = d.withEmptyRegions(parts.Regions)
	if d.Prepare != nil {
		d.Prepare(b, parts)
	}
	d.terminate(b, parts.Regions)
	if len(parts.Results) == 0 && d.Infer != nil {
		var err error
		if parts.Results, err = d.inferByHook(name, ir.Location{}, parts); err != nil {
			n := len(d.Results) - d.results.flexible
			if d.CountResults != nil {
				n = d.CountResults(parts)
			}
			parts.Results = slices.Repeat([]ir.Type{types.None(b.Context())}, n)
		}
	} else if len(parts.Results) == 0 && d.inference != nil {
		parts.Results = d.appendInferred(nil, parts)
	}
	return b.Create(name, *parts)
}

// InfersResults reports whether [Create] can find the result types of a kind of op.
func InfersResults(name *ir.OpName) bool {
	d := declared(name.Definition())
	return d != nil && (d.Infer != nil || d.inference != nil)
}

// Fill returns a new region with one block, which body fills: b inserts at its end
// until body returns. Body adds the block's arguments, and any further blocks. If
// it is nil, the region is empty.
func Fill(b *ir.Builder, body func(entry *ir.Block)) *ir.Region {
	r := new(ir.Region)
	if body != nil {
		entry := r.AddBlock()
		b.Within(entry, func() { body(entry) })
	}
	return r
}

// inferResults sets the result types of the op being read, from its other parts.
func inferResults(p *asm.Parser, parts *ir.Parts) {
	d := declared(p.OpName().Definition())
	if d.Infer == nil {
		parts.Results = make([]ir.Type, len(d.Results))
		d.inferByPlan(parts.Results, parts)
		if slices.Contains(parts.Results, nil) {
			p.Failf(p.OpPos(), "%v: the result types do not follow from the operands", p.OpName())
		}
		return
	}
	var err error
	if parts.Results, err = d.inferByHook(p.OpName(), p.Loc(p.OpPos()), parts); err != nil {
		if diagnostic, ok := errors.AsType[*ir.Diagnostic](err); ok {
			(*reader.Parser)(p).Fail(diagnostic)
		}
		p.Failf(p.OpPos(), "%v: %v", p.OpName(), err)
	}
	const few, bytesForResult = 16, 256
	if implied := len(parts.Results) - len(parts.Operands) - few; implied > 0 {
		(*reader.Parser)(p).Expand(int64(implied) * bytesForResult)
	}
}
