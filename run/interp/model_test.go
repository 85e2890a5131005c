package interp_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

// layers returns a model of so many square layers with the same weights, which are a
// constant or an argument. It puts its result in a row of a cache.
func layers(n, batch, width int, constant bool) string {
	x, w, cache := fmt.Sprintf("tensor<%dx%dxf32>", batch, width), fmt.Sprintf("tensor<%dx%[1]dxf32>", width), fmt.Sprintf("tensor<%dx%dxf32>", 4*batch, width)
	weights := "stablehlo.transpose %w, dims = [1, 0] : (W) -> W"
	if constant {
		weights = `stablehlo.constant dense<"0x` + strings.Repeat("0000003B0000803B", width*width/2) + `"> : W`
	}
	var calls strings.Builder
	for i := range n {
		fmt.Fprintf(&calls, "%%x%d = call @layer(%%x%d, %%weights) : (X, W) -> X\n", i+1, i)
	}
	return strings.NewReplacer("X", x, "W", w, "CACHE", cache).Replace(`
func.func private @layer(%x: X, %w: W) -> X {
  %0 = stablehlo.dot %x, %w : (X, W) -> X
  %1 = stablehlo.tanh %0 : X
  %2 = stablehlo.add %1, %x : X
  return %2 : X
}
func.func @main(%x0: X, %w: W, %cache: CACHE) -> CACHE {
  %weights = ` + weights + "\n" + calls.String() + `
  %at = stablehlo.constant dense<0> : tensor<i32>
  %new = stablehlo.dynamic_update_slice %cache, %x` + fmt.Sprint(n) + `, %at, %at : (CACHE, X, tensor<i32>, tensor<i32>) -> CACHE
  return %new : CACHE
}`)
}

func layerArguments(batch, width int) []run.Value {
	filled := func(rows int, v float32) run.Value {
		return run.Array(slices.Repeat([]float32{v}, rows*width), int64(rows), int64(width))
	}
	return []run.Value{filled(batch, 1), filled(width, 0.01), filled(4*batch, 0)}
}

func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestWeightsAreNotCopied(t *testing.T) {
	const width = 1024
	for _, constant := range []bool{false, true} {
		module, args := parse(t, layers(3, 1, width, constant)), layerArguments(1, width)
		if bytes := allocated(func() {
			program, err := interp.Load(t.Context(), module)
			if err != nil {
				t.Fatal(err)
			}
			call(t, program, "main", args...)
		}); bytes > 4*width*width/4 {
			t.Errorf("with weights of %d bytes, a load and a call allocate %d", 4*width*width, bytes)
		}
	}
}

// TestMemoryIsReused counts all that a first call allocates, which is at least its peak.
// Two values of a layer are live at once.
func TestMemoryIsReused(t *testing.T) {
	const batch, width, live = 16384, 32, 2 * 4 * 16384 * 32
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // each worker has some room of its own
	program, args := load(t, layers(10, batch, width, false), run.MemoryLimit(live*13/10)), layerArguments(batch, width)
	args[2] = run.Give(args[2])
	if bytes := allocated(func() { call(t, program, "main", args...) }); bytes > live*13/10 {
		t.Errorf("with %d bytes live, a call allocates %d", live, bytes)
	}
}

func TestCallsDoNotGrowTheHeap(t *testing.T) {
	program, args := load(t, layers(2, 8, 64, false)), layerArguments(8, 64)
	heapAfter := func(calls int) int {
		for range calls {
			call(t, program, "main", args...)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if before, after := heapAfter(10), heapAfter(10_000); after-before > 40_000 {
		t.Errorf("10,000 calls grow the heap from %d bytes to %d", before, after)
	}
	runtime.KeepAlive(program)
}

func TestOnlyWhatIsGivenIsChanged(t *testing.T) {
	program, args := load(t, layers(1, 2, 8, false)), layerArguments(2, 8)
	want := call(t, program, "main", args...)[0]
	if fresh := layerArguments(2, 8); fmt.Sprint(args) != fmt.Sprint(fresh) {
		t.Errorf("the arguments became %v", args)
	}
	got := call(t, program, "main", args[0], args[1], run.Give(args[2]))[0]
	if got.String() != want.String() || &got.Bytes()[0] != &args[2].Bytes()[0] {
		t.Errorf("got %v, want %v in the memory that was given", got, want)
	}

	// A given argument that is still needed, and results that share memory with others.
	const four = "tensor<4xi8>"
	program = load(t, strings.ReplaceAll(`func.func @main(%x: T, %y: T) -> (T, T, T, T, T) {
	  %0 = stablehlo.negate %x : T
	  %1 = stablehlo.optimization_barrier %0 : T
	  %2 = stablehlo.convert %y : T
	  %3 = stablehlo.constant dense<[5, 6, 7, 8]> : T
	  %4 = arith.addi %x, %x : T
	  return %0, %1, %2, %3, %4 : T, T, T, T, T
	}`, "T", four))
	y := run.Array([]int8{9, 9, 9, 1}, 4)
	for range 2 {
		var got []string
		for _, v := range call(t, program, "main", run.Give(run.Array([]int8{1, 2, 3, 4}, 4)), y) {
			got = append(got, fmt.Sprintf("%d", v.Bytes()))
			clear(v.Bytes())
		}
		if diff := cmp.Diff([]string{"[255 254 253 252]", "[255 254 253 252]", "[9 9 9 1]", "[5 6 7 8]", "[2 4 6 8]"}, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestModelInManyGoroutines(t *testing.T) {
	program, args := load(t, layers(3, 64, 256, true)), layerArguments(64, 256)
	want := call(t, program, "main", args...)[0].Bytes()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 5 {
				if got, err := program.Call(t.Context(), "main", args...); err != nil || !slices.Equal(got[0].Bytes(), want) {
					t.Errorf("a call gives other numbers, or %v", err)
				}
			}
		})
	}
	group.Wait()
}

func TestModelIsStopped(t *testing.T) {
	for _, ops := range []string{
		`stablehlo.while() cond { stablehlo.return %yes : tensor<i1> } do { stablehlo.return }`,
		`%all = stablehlo.broadcast_in_dim %one, dims = [] : (tensor<f32>) -> tensor<20000x20000xf32>
		%some = stablehlo.slice %all [0:2000, 0:20000] : (tensor<20000x20000xf32>) -> tensor<2000x20000xf32>
		%product = stablehlo.dot_general %some, %some, contracting_dims = [1] x [1] : (tensor<2000x20000xf32>, tensor<2000x20000xf32>) -> tensor<2000x2000xf32>`,
		`%all = stablehlo.broadcast_in_dim %one, dims = [] : (tensor<f32>) -> tensor<500000000xf32>
		%sum = stablehlo.reduce(%all init: %one) applies stablehlo.add across dimensions = [0] : (tensor<500000000xf32>, tensor<f32>) -> tensor<f32>`,
	} {
		program := load(t, "func.func @main() {\n%yes = stablehlo.constant dense<true> : tensor<i1>\n%one = stablehlo.constant dense<1.0> : tensor<f32>\n"+ops+"\nreturn\n}")
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		if _, err := program.Call(ctx, "main"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s\ngot %v", ops, err)
		}
		cancel()
	}
}

func TestSuppliedOps(t *testing.T) {
	const text = `
func.func private @halve(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @demo.halve(%x) {backend_config = "ab"} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @main(%in: tuple<tensor<2xf32>, !stablehlo.token>) -> tuple<tensor<2xf32>, !stablehlo.token> {
  %x = stablehlo.get_tuple_element %in[0] : (tuple<tensor<2xf32>, !stablehlo.token>) -> tensor<2xf32>
  %token = stablehlo.get_tuple_element %in[1] : (tuple<tensor<2xf32>, !stablehlo.token>) -> !stablehlo.token
  %0 = stablehlo.reverse %x, dims = [0] : tensor<2xf32>
  %1 = stablehlo.composite "demo.halve" %0 {decomposition = @halve} : (tensor<2xf32>) -> tensor<2xf32>
  %next = "stablehlo.outfeed"(%1, %token) : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  %2 = stablehlo.add %1, %0 : tensor<2xf32>
  %out = stablehlo.tuple %2, %next : tuple<tensor<2xf32>, !stablehlo.token>
  return %out : tuple<tensor<2xf32>, !stablehlo.token>
}`
	var fed string
	outfeed := run.Supply("stablehlo.outfeed", func(_ context.Context, args []run.Value) ([]run.Value, error) {
		fed = args[0].String()
		return args[1:], nil
	})
	if _, err := interp.Load(t.Context(), parse(t, text), outfeed); !errors.Is(err, run.ErrUnsupported) || !strings.Contains(err.Error(), `"demo.halve"`) {
		t.Errorf("with no function for the custom call, Load gives %v", err)
	}
	program := load(t, text, outfeed, run.Supply("demo.halve", func(ctx context.Context, args []run.Value) ([]run.Value, error) {
		if config := interp.SuppliedOp(ctx).Property("backend_config").String(); config != `"ab"` {
			t.Errorf("the configuration is %s", config)
		}
		x, err := run.Elements[float32](args[0])
		return []run.Value{run.Array([]float32{x[0] / 2, x[1] / 2}, 2)}, err
	}))
	results := call(t, program, "main", run.Opaque([]run.Value{run.Array([]float32{2, 4}, 2), run.Opaque("any")}))
	got, _ := run.Elements[float32](results[0].Opaque().([]run.Value)[0])
	if !slices.Equal(got, []float32{6, 3}) || fed != "dense<[2.000000e+00, 1.000000e+00]> : tensor<2xf32>" {
		t.Errorf("got %v, and %s was fed out", got, fed)
	}
}

func TestCallsInModels(t *testing.T) {
	// Inlining all would take 2^40 ops.
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "func.func @f%d(%%x: T) -> T {\n%%0 = call @f%d(%%x) : (T) -> T\n%%1 = call @f%[2]d(%%0) : (T) -> T\nreturn %%1 : T\n}\n", i+1, i)
	}
	program := load(t, strings.ReplaceAll(text.String()+`func.func @f0(%x: T) -> T {
	  %one = stablehlo.constant dense<1> : T
	  %0 = stablehlo.add %x, %one : T
	  return %0 : T
	}
	func.func @triangle(%n: T) -> T {
	  %0 = "stablehlo.case"(%n) ({ stablehlo.return %n : T }, {
	    %one = stablehlo.constant dense<1> : T
	    %less = stablehlo.subtract %n, %one : T
	    %rest = func.call @triangle(%less) : (T) -> T
	    %sum = stablehlo.add %n, %rest : T
	    stablehlo.return %sum : T
	  }) : (T) -> T
	  return %0 : T
	}
	func.func @inner(%x: tensor<?xi32>) -> T {
	  %0 = stablehlo.reshape %x : (tensor<?xi32>) -> T
	  return %0 : T
	}
	func.func @outer(%x: tensor<?xi32>) -> T {
	  %0 = call @inner(%x) : (tensor<?xi32>) -> T
	  return %0 : T
	}`, "T", "tensor<i32>"))
	for name, want := range map[string]int32{"f16": 100 + 1<<16, "triangle": 5050} {
		if got, _ := run.Elements[int32](call(t, program, name, run.Array([]int32{100}))[0]); got[0] != want {
			t.Errorf("@%s gives %d, want %d", name, got[0], want)
		}
	}
	if _, err := program.Call(t.Context(), "triangle", run.Array([]int32{-1})); !errors.Is(err, run.ErrDepth) {
		t.Errorf("an endless recursion gives %v", err)
	}
	if _, err := program.Call(t.Context(), "outer", run.Array([]int32{1, 2}, 2)); err == nil || !strings.Contains(err.Error(), "in @inner, which @outer calls here") {
		t.Errorf("a fault in an inlined call is %v", err)
	}
}
