// Package behaviour checks with the interpreter that a change to IR has kept what it means.
package behaviour

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// Compare calls each public function of two modules with the same few sets of arguments.
// Wherever the first is defined, the second must return, store and print the same. It
// returns how many calls were compared, and the first difference.
func Compare(ctx context.Context, before, after *ir.Operation) (compared int, _ error) {
	for op := range before.Region(0).Entry().Ops() {
		f, ok := function.Of(op)
		if !ok || f.Body() == nil || symbol.VisibilityOf(op) != symbol.Public {
			continue
		}
		name, _ := symbol.Name(op)
		inputs, _ := f.Signature()
		for seed := range uint64(12) {
			want, err := observe(ctx, before, name, inputs, seed)
			if err != nil {
				continue
			}
			got, err := observe(ctx, after, name, inputs, seed)
			if err != nil {
				return compared, fmt.Errorf("@%s, with seed %d, now fails: %w", name, seed, err)
			}
			if compared++; got != want {
				return compared, fmt.Errorf("@%s, with seed %d, gave\n%.2000s\nand now gives\n%.2000s", name, seed, want, got)
			}
		}
	}
	return compared, nil
}

// observe returns all that can be seen of one call.
func observe(ctx context.Context, module *ir.Operation, name string, inputs []ir.Type, seed uint64) (string, error) {
	var seen strings.Builder
	program, err := interp.Load(ctx, module, run.Output(&seen))
	if err != nil {
		return "", err
	}
	defer func() { _ = program.Close() }()
	rng, args := rand.New(rand.NewPCG(seed, 1)), make([]run.Value, len(inputs))
	for i, t := range inputs {
		if args[i], err = argument(rng, t, int64(2+seed%3*3)); err != nil {
			return "", err
		}
	}
	results, err := program.Call(ctx, name, args...)
	for _, v := range append(results, args...) {
		fmt.Fprintln(&seen, v)
	}
	return seen.String(), err
}

// argument returns small numbers, in an array whose dynamic dimensions have the size.
func argument(rng *rand.Rand, t ir.Type, size int64) (run.Value, error) {
	const mostElements = 1 << 16
	number := func(t ir.Type) ir.Attribute {
		switch t.(type) {
		case *types.Float:
			return attr.FloatOf(t, float64(rng.IntN(17)-8)/2)
		case *types.IndexType:
			return attr.IntegerOf(t, rng.Int64N(size))
		}
		return attr.IntegerOf(t, rng.Int64N(12)-4)
	}
	element := types.ElementOf(t)
	if e, ok := run.ElementOf(element); !ok || e.IsComplex() {
		return run.Value{}, run.ErrArguments
	}
	shaped, ok := t.(types.Shaped)
	if !ok {
		return run.Constant(number(t), mostElements)
	}
	shape, n := shaped.Shape(), int64(1)
	for i := range shape {
		if shape[i] == types.Dynamic {
			shape[i] = size
		}
		if n *= min(shape[i], mostElements+1); n > mostElements {
			return run.Value{}, run.ErrArguments
		}
	}
	elements := make([]ir.Attribute, n)
	for i := range elements {
		elements[i] = number(element)
	}
	v, err := run.Constant(attr.DenseOfAttributes(types.TensorOf(element, shape...), elements...), 16*mostElements)
	return run.ArrayOfBytes(v.Element(), slices.Clone(v.Bytes()), shape...), err
}
