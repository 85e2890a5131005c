package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/types"
)

// A call runs a model once, and returns its first result. The others replace its last arguments.
type call func() ([]float32, error)

// measure times one engine on one model, and prints its report.
func measure(models []string) error {
	var files [3][]byte
	for i, name := range []string{"model.mlir", "arguments", "result"} {
		var err error
		if files[i], err = os.ReadFile(filepath.Join(*directory, name)); err != nil {
			return err
		}
	}
	module, err := parser.ParseString(ir.NewContext(stablehlo.Dialect, chlo.Dialect, fn.Dialect), string(files[0]), parser.AllowUnregistered())
	if err != nil {
		return err
	}
	program, err := interp.Load(context.Background(), module)
	if err != nil {
		return err
	}
	inputs, _, _ := program.Signature("main")
	args, data := make([]run.Value, len(inputs)), files[1]
	for i, t := range inputs {
		shape, e, _ := run.ArrayType(t.(types.Shaped))
		n, _ := types.NumElements(t.(types.Shaped))
		args[i], data = run.ArrayOfBytes(e, data[:int(n)*e.Size()], shape...), data[int(n)*e.Size():]
	}
	var r report
	once := inGomlir(program, args)
	if *engine == "gomlx" {
		once, err = inGoMLX(models[0], args)
	} else {
		before := debug.SetGCPercent(10)
		_, r.Bytes, _, err = repeat(once)
		debug.SetGCPercent(before)
	}
	if err != nil {
		return err
	}
	var got []float32
	if r.Seconds, r.Untuned, got, err = repeat(once); err != nil {
		return err
	}
	want, err := run.Elements[float32](run.ArrayOfBytes(run.Scalar[float32](0).Element(), files[2], int64(len(files[2])/4)))
	if err != nil || len(got) != len(want) {
		return errors.Join(err, fmt.Errorf("expected %d results, found %d", len(want), len(got)))
	}
	for i, x := range want {
		r.Error = max(r.Error, math.Abs(float64((got[i]-x)/slices.Max(want))))
	}
	if r.Error > tolerance || math.IsNaN(r.Error) {
		return fmt.Errorf("%s differs from XLA by %g", *engine, r.Error)
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

func inGomlir(program *run.Program, args []run.Value) call {
	_, outputs, _ := program.Signature("main")
	cache := args[len(args)+1-len(outputs):]
	return func() ([]float32, error) {
		for i, array := range cache {
			cache[i] = run.Give(array)
		}
		results, err := program.Call(context.Background(), "main", args...)
		if err != nil {
			return nil, err
		}
		copy(cache, results[1:])
		return run.Elements[float32](results[0])
	}
}

// repeat calls a model at least twice after a first, which is not timed. It returns the
// median of the seconds, the peak of the heap with its garbage, and the last result.
func repeat(once call) (median, heap float64, last []float32, err error) {
	var times []float64
	var stats runtime.MemStats
	for total := 0.0; len(times) < 3 || total < *seconds+times[0]; total += times[len(times)-1] {
		start := time.Now()
		if last, err = once(); err != nil {
			return 0, 0, nil, err
		}
		times = append(times, time.Since(start).Seconds())
		runtime.ReadMemStats(&stats)
		heap = max(heap, float64(stats.HeapInuse))
	}
	times = slices.Sorted(slices.Values(times[1:]))
	return times[(len(times)-1)/2], heap, last, nil
}
