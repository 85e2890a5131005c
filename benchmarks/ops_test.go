//go:build unix

package main

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A maker builds the ops of the benchmarks. Nothing else knows how they are made.
type maker struct {
	ctx                   *ir.Context
	b                     *ir.Builder
	i64                   ir.Type
	addName, constantName *ir.OpName
}

func newMaker() *maker {
	ctx := ir.NewContext(builtin.Dialect)
	return &maker{
		ctx: ctx, b: ir.NewBuilder(ctx), i64: types.I64(ctx),
		addName: ctx.OpName("arith.addi"), constantName: ctx.OpName("arith.constant"),
	}
}

// function returns a module of one function of three i64 arguments, whose body
// fill writes.
func (m *maker) function(fill func(args []*ir.Value)) *ir.Operation {
	module := builtin.NewModule(m.ctx)
	m.b.AtEnd(module.Body())
	f := m.b.Create(m.ctx.OpName("func.func"), ir.Parts{Regions: []*ir.Region{nil}})
	body := f.Region(0).AddBlock(m.i64, m.i64, m.i64)
	m.b.AtEnd(body)
	fill(body.Args())
	m.b.Create(m.ctx.OpName("func.return"), ir.Parts{})
	m.b.Nowhere()
	return module.Op()
}

func (m *maker) add(x, y *ir.Value) *ir.Value {
	return m.b.Create(m.addName, ir.Parts{Operands: []*ir.Value{x, y}, Results: []ir.Type{x.Type()}}).Result(0)
}

func (m *maker) constant(n int64) {
	value := ir.NamedAttribute{Name: "value", Value: attr.IntegerOf(m.i64, n)}
	m.b.Create(m.constantName, ir.Parts{Properties: []ir.NamedAttribute{value}, Results: []ir.Type{m.i64}})
}
