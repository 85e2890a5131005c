package scaling

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// function adds a function of an i1 and an i64 to a module. Its body ends wherever
// fill leaves b.
func function(b *ir.Builder, fill func(condition, x *ir.Value)) {
	ctx := b.Context()
	fn.Define(b, "f", types.FunctionOf(ctx, []ir.Type{types.I1(ctx), types.I64(ctx)}, nil), func(args []*ir.Value) {
		fill(args[0], args[1])
		fn.Return(b)
	})
}

// A shape fills a function with about n ops.
type shape func(b *ir.Builder, n int, condition, x *ir.Value)

func nested(b *ir.Builder, n int, condition, x *ir.Value) {
	if n > 0 {
		scf.When(b, condition, func() { nested(b, n-2, condition, arith.AddI(b, x, x)) })
	}
}

func predecessors(b *ir.Builder, n int, condition, _ *ir.Value) {
	region, join := b.Block().Region(), ir.NewBlock()
	for range n {
		next := region.AddBlock()
		cf.CondBr(b, condition, join, next)
		b.AtEnd(next)
	}
	cf.Br(b, join)
	region.Append(join)
	b.AtEnd(join)
}

func attributes(b *ir.Builder, n int, _, x *ir.Value) {
	for i := range int64(n) {
		arith.ConstantInt(b, x.Type(), i)
	}
}

func front(b *ir.Builder, n int, _, x *ir.Value) {
	for range n {
		b.AtStart(b.Block())
		arith.AddI(b, x, x)
	}
	b.AtEnd(b.Block())
}

// BenchmarkShapes builds, verifies, writes and reads each shape, as text and as bytecode.
func BenchmarkShapes(b *testing.B) {
	for _, s := range []struct {
		name string
		fill shape
		most int
	}{
		{"nested", nested, 8000},
		{"predecessors", predecessors, 100_000},
		{"attributes", attributes, 1_000_000},
		{"front", front, 1_000_000},
	} {
		for _, n := range []int{s.most / 10, s.most} {
			b.Run(fmt.Sprintf("%s/%d", s.name, n), func(b *testing.B) {
				size := 0
				for b.Loop() {
					size = roundTrip(b, s.fill, n)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/item")
				b.ReportMetric(float64(size)/float64(n), "text-B/item")
			})
		}
	}
}

// roundTrip returns the size of the text.
func roundTrip(tb testing.TB, fill shape, n int) int {
	tb.Helper()
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	function(b, func(condition, x *ir.Value) { fill(b, n, condition, x) })
	var binary bytes.Buffer
	if err := errors.Join(verify.Op(module.Op()), bytecode.Write(&binary, module.Op())); err != nil {
		tb.Fatal(err)
	}
	text := printer.Sprint(module.Op(), printer.AssumeVerified())
	for _, data := range []io.Reader{strings.NewReader(text), &binary} {
		if _, err := parser.Parse(ctx, data); err != nil {
			tb.Fatal(err)
		}
	}
	return len(text)
}

// BenchmarkGoroutines builds the same functions with one Context, on one goroutine and on
// two, by turns. Its speed is the ratio of the medians, and what is built lives to the end of
// a turn. Its ceiling is the same ratio for work that shares and allocates nothing.
func BenchmarkGoroutines(b *testing.B) {
	b.Run("100000", func(b *testing.B) { goroutines(b, 100) })
	b.Run("1000000", func(b *testing.B) { goroutines(b, 1000) })
}

func goroutines(b *testing.B, functions int) {
	const ops = 1000
	ctx := ir.NewContext()
	build := func(functions int) *ir.Operation {
		module, builder := builtin.NewModule(ctx), ir.NewBuilder(ctx)
		builder.AtEnd(module.Body())
		for range functions {
			function(builder, func(_, x *ir.Value) {
				for i := range int64(ops / 2) {
					x = arith.AddI(builder, x, arith.ConstantInt(builder, x.Type(), i))
				}
			})
		}
		return module.Op()
	}
	count := func(functions int) *ir.Operation {
		for i := range int64(functions * ops * 4) {
			strconv.AppendInt(make([]byte, 0, 20), i, 7)
		}
		return nil
	}
	var times [2][2][]time.Duration
	for b.Loop() {
		for w, work := range []func(int) *ir.Operation{build, count} {
			for g := range times[w] {
				start, results := time.Now(), make([]*ir.Operation, g+1)
				var group sync.WaitGroup
				for i := range results {
					group.Go(func() { results[i] = work(functions / len(results)) })
				}
				group.Wait()
				times[w][g] = append(times[w][g], time.Since(start))
			}
		}
	}
	median := func(all []time.Duration) float64 { return float64(slices.Sorted(slices.Values(all))[len(all)/2]) }
	b.ReportMetric(median(times[0][0])/float64(functions*ops), "ns/item")
	b.ReportMetric(median(times[0][0])/median(times[0][1]), "speed")
	b.ReportMetric(median(times[1][0])/median(times[1][1]), "ceiling")
}

func TestServerDoesNotGrow(t *testing.T) {
	const modules, elements = 10_000, 16 << 10
	ctx := ir.NewContext()
	b, tensor := ir.NewBuilder(ctx), types.TensorOf(types.I32(ctx), elements)
	weights := make([]int32, elements)
	var early uint64
	for i := range modules {
		weights[0] = int32(i + 1)
		module := builtin.NewModule(ctx)
		b.AtEnd(module.Body())
		function(b, func(_, _ *ir.Value) {
			resource := attr.NewResource(ctx, "bias").SetData(make([]byte, 4*elements), 4)
			arith.AddI(b, arith.ConstantDense(b, tensor, weights), arith.Constant(b, attr.DenseResourceOf(tensor, resource)))
		})
		if i == modules/10 {
			early = liveBytes()
		}
	}
	// The weights come to 1.3 GB, and even 16 bytes left by each module would show.
	if late := liveBytes(); late > early+128<<10 {
		t.Errorf("the heap grew from %d bytes to %d", early, late)
	}
	runtime.KeepAlive(b)
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// TestAllocations pins what each hot path allocates for an op, slabs and tables included.
func TestAllocations(t *testing.T) {
	const n = 10_000
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	pin := func(what string, most float64, work func()) {
		t.Helper()
		if each := testing.AllocsPerRun(2, work) / n; each > most {
			t.Errorf("%s allocates %.3f times for each op, want at most %v", what, each, most)
		}
	}
	creating := func(create func(x *ir.Value) *ir.Value) func() {
		return func() {
			module.Body().First().Erase()
			function(b, func(_, x *ir.Value) {
				for range n {
					x = create(x)
				}
			})
		}
	}
	function(b, func(_, _ *ir.Value) {})
	pin("a constant", 0.02, creating(func(x *ir.Value) *ir.Value { return arith.ConstantInt(b, x.Type(), 7) }))
	pin("the staged builder", 0.02, creating(func(x *ir.Value) *ir.Value { return arith.BuildAddI(b).Lhs(x).Rhs(x).Build().Result() }))
	pin("the constructor", 0.02, creating(func(x *ir.Value) *ir.Value { return arith.AddI(b, x, x) }))
	pin("cloning", 0.1, func() { module.Op().Clone(nil) })
	pin("verifying", 0.01, func() { _ = verify.Op(module.Op()) })
	for _, form := range [][]printer.Option{nil, {printer.Generic()}} {
		var text string
		pin("printing", 0.2, func() { text = printer.Sprint(module.Op(), form...) })
		pin("parsing", 0.05, func() {
			if _, err := parser.ParseString(ctx, text); err != nil {
				t.Fatal(err)
			}
		})
	}
}
