package ir_test

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// heavy returns an attribute that is too large for a Context to keep for ever.
func heavy(ctx *ir.Context, n int64) *attr.Dense {
	return attr.DenseOf(types.TensorOf(types.I64(ctx), 1024), append(make([]int64, 1023), n+1))
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// chain adds n ops, each of which uses the one before and from.
func (f *fixture) chain(from *ir.Value, n int) {
	for v, name := from, f.ctx.OpName("toy.item"); n > 0; n-- {
		v = f.CreateLikeFirst(name, v, from)
	}
}

// function adds an op that uses nothing around it, with a chain of n ops.
func (f *fixture) function(n int) *ir.Operation {
	return f.nest("demo.func", func() { f.chain(f.Block().Arg(0), n) })
}

// keeps fails unless what work leaves behind takes at most the given bytes.
func keeps(t *testing.T, most int64, work func(f *fixture)) {
	t.Helper()
	f := newFixture()
	before := liveBytes()
	work(f)
	if kept := liveBytes() - before; kept > most {
		t.Errorf("%d bytes are kept, want at most %d", kept, most)
	}
	f.check(t)
}

func TestSizeOfAnOp(t *testing.T) {
	const n = 100_000
	keeps(t, 100*n, func(f *fixture) { f.function(n) })
	keeps(t, 100*(n+n/7), func(f *fixture) { // whatever the one before was
		f.Expect(n/7, n/7*2)
		f.function(n / 7)
		f.function(n)
	})
}

func TestExpectSavesMemoryWhereFunctionsDiffer(t *testing.T) {
	const pairs, small, large = 200, 2, 200
	keeps(t, pairs*large*150, func(f *fixture) {
		for range pairs {
			for _, n := range []int{small, large} {
				f.Expect(n, 3*n)
				f.function(n)
			}
		}
	})
}

func TestAnArgumentThatIsAddedFromWithinAnotherFunctionStaysOutOfIt(t *testing.T) {
	var kept *ir.Operation
	keeps(t, 100<<10, func(f *fixture) {
		outer := f.nest("demo.func", func() {
			entry := f.Block()
			f.chain(entry.Arg(0), 10_000)
			f.function(1) // which ends the slab
			kept = f.nest("demo.func", func() {
				f.chain(f.Block().Arg(0), 1)
				entry.AddArg(f.i32, ir.Location{})
			})
		})
		kept.Detach()
		outer.Detach()
	})
	runtime.KeepAlive(kept)
}

func TestErasedOpsAreFreedWithinALiveModule(t *testing.T) {
	for name, order := range map[string]func(*ir.Block) []*ir.Operation{
		"last first":  func(b *ir.Block) []*ir.Operation { return slices.Collect(b.Backward()) },
		"first first": func(b *ir.Block) []*ir.Operation { return slices.Collect(b.Ops()) },
		"all but the ends": func(b *ir.Block) []*ir.Operation {
			ops := slices.Collect(b.Ops())
			return ops[1 : len(ops)-1]
		},
	} {
		t.Run(name, func(t *testing.T) {
			keeps(t, 100<<10, func(f *fixture) {
				body := f.function(100_000).Region(0).Entry()
				for _, op := range order(body) {
					op.ReplaceAllUses(body.Arg(0))
					op.Erase()
				}
			})
		})
	}
}

func TestFunctionsAreFreedOneByOne(t *testing.T) {
	for name, drop := range map[string]func(*ir.Operation){"erased": (*ir.Operation).Erase, "detached": (*ir.Operation).Detach} {
		t.Run(name, func(t *testing.T) {
			const functions, kept, ops = 1000, 10, 200
			keeps(t, kept*ops*200+100<<10, func(f *fixture) {
				for i := range functions {
					if function := f.function(ops); i%(functions/kept) != 0 {
						drop(function)
					}
				}
			})
		})
	}
}

func TestAFunctionThatIsKeptDoesNotKeepItsModule(t *testing.T) {
	var kept []*ir.Operation
	keeps(t, 200<<10, func(f *fixture) {
		for range 20 {
			f.restart()
			for range 100 {
				f.function(20)
			}
			kept = append(kept, f.body.Last().Prev())
			kept[len(kept)-1].Detach()
		}
		f.restart()
	})
	runtime.KeepAlive(kept)
}

func TestAnErasedOpLetsGoOfItsWeights(t *testing.T) {
	f := newFixture()
	f.add("before")
	op, weights := f.add("toy.item"), heavy(f.ctx, 0)
	f.add("after")
	op.SetProperty("label", weights)
	watch := weak.Make(weights)
	if liveBytes(); watch.Value() == nil {
		t.Fatal("the weights were freed while the op had them")
	}
	op.Erase()
	if liveBytes(); watch.Value() != nil {
		t.Error("the weights are kept")
	}
	f.check(t)
}

func TestAStaleHandleNamesNoOtherOp(t *testing.T) {
	f := newFixture()
	var stale []*ir.Operation
	for i := range 5000 {
		op := f.add("a")
		op.Erase()
		if stale = append(stale, op); i%500 == 0 {
			runtime.GC()
		}
	}
	f.function(5000)
	expect(t, "a stale op is live", slices.ContainsFunc(stale, func(op *ir.Operation) bool { return !op.Erased() }), false)
}

// TestIsolatedOpsChangeInParallel is for the race detector. Moving makes the
// functions' ops share slabs.
func TestIsolatedOpsChangeInParallel(t *testing.T) {
	const functions, ops = 8, 300
	f := newFixture()
	var bodies []*ir.Block
	for range functions {
		bodies = append(bodies, f.function(0).Region(0).Entry())
	}
	for i := range functions * ops {
		bodies[i%functions].Append(f.add("moved"))
	}
	var group sync.WaitGroup
	for i, body := range bodies {
		group.Go(func() {
			b := ir.NewBuilder(f.ctx)
			for op := range body.Ops() {
				b.Before(op)
				op.SetOperands(b.CreateLikeFirst(f.ctx.OpName("toy.item"), body.Arg(0)), body.Arg(0))
				op.SetAttribute("a", heavy(f.ctx, int64(i)))
				op.Result(0).SetType(types.VectorOf(f.i32, int64(i+1)))
				op.SetLoc(ir.FileLoc(f.ctx, fmt.Sprint(i), 1, 1))
				body.AddArg(f.i32, op.Loc())
			}
			for op := range body.Backward() {
				if op.Name() == "moved" {
					op.Erase()
				}
			}
		})
	}
	group.Wait()
	for _, body := range bodies {
		expect(t, "ops left", len(slices.Collect(body.Ops())), ops)
	}
	f.check(t)
}

func allocatedBytes() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}
