package main

import (
	_ "embed"
	"strings"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

//go:embed kernels.mlir
var source string

// A kernel is the first function of a module.
type kernel struct {
	name, text string
	module     *ir.Operation
	inputs     []*types.MemRef
}

func kernels() ([]kernel, error) {
	ctx := ir.NewContext(affine.Dialect, fn.Dialect, linalg.Dialect, mathops.Dialect, memref.Dialect, scf.Dialect)
	var all []kernel
	for text := range strings.SplitSeq(source, "// -----") {
		module, err := parser.ParseString(ctx, text)
		if err != nil {
			return nil, err
		}
		f, _ := ir.As[fn.FuncOp](module.Region(0).Entry().First())
		k := kernel{name: f.SymName(), text: text, module: module}
		for _, t := range f.FunctionType().Inputs() {
			k.inputs = append(k.inputs, t.(*types.MemRef))
		}
		all = append(all, k)
	}
	return all, nil
}

func length(t *types.MemRef) int64 {
	n := int64(1)
	for _, size := range t.Shape() {
		n *= size
	}
	return n
}

// Element i of argument a is a hash of the two, from 0 to 99, and a tenth of that if it is a float.
const (
	argumentDistance = 1 << 24
	multiplier       = 2654435761
)

func element(a, i int) uint64 {
	h := uint64(a)*argumentDistance + uint64(i)
	h *= multiplier
	return (h ^ h>>16) * multiplier >> 32 % 100
}

func (k kernel) arguments() []run.Value {
	args := make([]run.Value, len(k.inputs))
	for a, t := range k.inputs {
		switch t.Element().String() {
		case "f32":
			args[a] = filled[float32](a, t, 10)
		case "f64":
			args[a] = filled[float64](a, t, 10)
		case "i8":
			args[a] = filled[int8](a, t, 1)
		case "i32":
			args[a] = filled[int32](a, t, 1)
		default:
			args[a] = filled[int64](a, t, 1)
		}
	}
	return args
}

func filled[T float32 | float64 | int8 | int32 | int64](a int, t *types.MemRef, divisor T) run.Value {
	data := make([]T, length(t))
	for i := range data {
		data[i] = T(element(a, i)) / divisor
	}
	return run.Array(data, t.Shape()...)
}

// checksum returns the sum of the squares of an array's elements.
func checksum(v run.Value) (sum float64) {
	for i := range v.Len() {
		var x float64
		if e := v.At(i); e.Element().IsFloat() {
			x = e.Float().Float64()
		} else {
			x = float64(e.Int().Int64())
		}
		sum += x * x
	}
	return sum
}
