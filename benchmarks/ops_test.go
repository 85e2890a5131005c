//go:build unix

package main

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A maker builds the functions of the benchmarks.
type maker struct {
	ctx *ir.Context
	b   *ir.Builder
	i64 ir.Type
}

func newMaker() *maker {
	ctx := ir.NewContext(arith.Dialect, fn.Dialect)
	return &maker{ctx: ctx, b: ir.NewBuilder(ctx), i64: types.I64(ctx)}
}

// function returns a module of one function of three i64 arguments, whose body
// fill writes.
func (m *maker) function(fill func(args []*ir.Value)) *ir.Operation {
	module := builtin.NewModule(m.ctx)
	m.b.AtEnd(module.Body())
	fn.Define(m.b, "f", types.FunctionOf(m.ctx, []ir.Type{m.i64, m.i64, m.i64}, nil), func(args []*ir.Value) {
		fill(args)
		fn.Return(m.b)
	})
	m.b.Nowhere()
	return module.Op()
}
