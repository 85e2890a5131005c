package main

import (
	"context"
	"errors"
	"time"

	"github.com/tetratelabs/wazero"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/jit"
	"github.com/gomlir/gomlir/target/wasm"
)

// callsInRound is how many calls of a scalar function are timed together.
const callsInRound = 10_000

// scalarCalls returns the time for a round of calls that add two numbers: through package jit, and
// by wazero's own Call of the same code.
func (c *comparison) scalarCalls(ctx context.Context) (ours, bare time.Duration, err error) {
	module, err := parser.ParseString(ir.NewContext(arith.Dialect, fn.Dialect), `
func.func @add(%x: i64, %y: i64) -> i64 {
  %0 = arith.addi %x, %y : i64
  return %0 : i64
}`)
	if err != nil {
		return 0, 0, err
	}
	program, err := jit.Load(ctx, module)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, program.Close()) }()
	compiled, err := wasm.Compile(ctx, module)
	if err != nil {
		return 0, 0, err
	}
	runtime := wazero.NewRuntime(ctx)
	defer func() { err = errors.Join(err, runtime.Close(ctx)) }()
	instance, err := runtime.Instantiate(ctx, compiled.Binary)
	if err != nil {
		return 0, 0, err
	}
	add := instance.ExportedFunction("add")
	if bare, err = c.quickest(func() (err error) {
		for i := uint64(0); i < callsInRound && err == nil; i++ {
			_, err = add.Call(ctx, i, 1)
		}
		return err
	}); err != nil {
		return 0, 0, err
	}
	ours, err = c.quickest(func() (err error) {
		for i := int64(0); i < callsInRound && err == nil; i++ {
			_, err = program.Call(ctx, "add", run.Scalar(i), run.Scalar[int64](1))
		}
		return err
	})
	return ours, bare, err
}
