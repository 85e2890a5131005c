// Package loops makes nests of scf.for over memrefs quicker, with no change to any result.
//
// It keeps in a loop's own variable an element that the loop only accumulates into, and then has
// one loop of the nest take several turns at once, on vectors. That may be an outer loop: a
// matrix product then sums for a row of neighbouring results at a time, each in its old order,
// and so reads its second operand by whole lines of the cache.
//
// A short conditional that only computes and loads becomes a select, so that it need not be predicted.
//
// All this needs a buffer that is written to overlap no other. Where that is not certain, the nest is
// kept as it was too, and a test of the addresses chooses between the two.
package loops

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Optimize works on all the nests within root, for vectors of so many bits. Common
// subexpressions should be gone, and what does not change should be out of its loop.
func Optimize(root *ir.Operation, vectorBits int) {
	var nests []*nest
	root.Inspect(func(op *ir.Operation) bool {
		loop, ok := ir.As[scf.ForOp](op)
		if !ok {
			return true
		}
		n := nestOf(loop)
		if n != nil {
			nests = append(nests, n)
		}
		return n == nil
	})
	b := ir.NewBuilder(root.Context())
	for _, n := range nests {
		n.b, n.vectorBits = b, vectorBits
		n.optimize()
	}
}

// A nest is a loop whose only effects are loads and stores, of buffers from outside it.
type nest struct {
	b          *ir.Builder
	vectorBits int
	root       scf.ForOp
	buffers    []*ir.Value
	written    map[*ir.Value]bool

	choice   *ir.Operation  // the scf.if whose first branch has the copy that is being changed
	nonEmpty [][2]*ir.Value // the bounds of loops that the copy takes to run at least once
	ranges   []indexRange   // those that it takes to lie within their buffers
}

// A larger nest is left to those within it. It would be copied up to four times.
const (
	maxOps     = 250
	maxBuffers = 12
)

// nestOf returns nil unless loop is a nest.
func nestOf(loop scf.ForOp) *nest {
	n, ops := &nest{root: loop, written: make(map[*ir.Value]bool)}, 0
	for op := range loop.Op().Walk() {
		if ops++; ops > maxOps || len(n.buffers) > maxBuffers || op.HasUnknownProperties() {
			return nil
		}
		a, ok := accessOf(op)
		if !ok && !isPure(op) && op.Name() != "scf.for" && op.Name() != "scf.if" && op.Name() != "scf.yield" {
			return nil
		} else if !ok {
			continue
		}
		t := a.buffer.Type().(*types.MemRef)
		if _, _, strided := memref.Strides(t); !strided || laneBits(t.Element()) < 8 || t.MemorySpace() != nil || within(a.buffer, loop.Op()) {
			return nil
		}
		if !slices.Contains(n.buffers, a.buffer) {
			n.buffers = append(n.buffers, a.buffer)
		}
		n.written[a.buffer] = n.written[a.buffer] || a.stored != nil
	}
	return n
}

// An access is a load or a store.
type access struct {
	buffer  *ir.Value
	indices []*ir.Value
	stored  *ir.Value // nil for a load
}

func accessOf(op *ir.Operation) (access, bool) {
	if load, ok := ir.As[memref.LoadOp](op); ok {
		return access{load.Memref(), load.Indices(), nil}, true
	}
	if store, ok := ir.As[memref.StoreOp](op); ok {
		return access{store.Memref(), store.Indices(), store.Value()}, true
	}
	return access{}, false
}

func isPure(op *ir.Operation) bool {
	accesses, known := define.EffectsOf(op)
	return known && len(accesses) == 0 && op.NumRegions() == 0
}

// within reports whether v is defined inside op.
func within(v *ir.Value, op *ir.Operation) bool { return op.Contains(v.Block().Parent()) }

// laneBits returns the width of a type that processors have vectors of, and 0 for any other.
func laneBits(t ir.Type) int {
	switch t := t.(type) {
	case *types.IndexType:
		return 64
	case *types.Integer:
		if slices.Contains([]int{1, 8, 16, 32, 64}, t.Width()) {
			return t.Width()
		}
	case *types.Float:
		if t.Width() == 32 || t.Width() == 64 {
			return t.Width()
		}
	}
	return 0
}

func constantOf(v *ir.Value) (int64, bool) {
	n, ok := define.ConstantOf(v).(*attr.Integer)
	if !ok || !n.IsInt64() {
		return 0, false
	}
	return n.Int64(), true
}

func (n *nest) optimize() {
	b, root := n.b, n.root.Op()
	b.Before(root)
	b.SetLoc(root.Loc())
	always := arith.ConstantInt(b, types.I1(b.Context()), 1)
	quick, plain := new(ir.Region), new(ir.Region)
	b.Within(quick.AddBlock(), func() { scf.Yield(b, b.Clone(root, nil).Results()...) })
	n.choice = b.Create(b.Context().OpName("scf.if"), ir.Parts{Operands: []*ir.Value{always}, Results: root.ResultTypes(), Regions: []*ir.Region{quick, plain}})

	changed := false
	for _, op := range slices.Collect(n.choice.WalkPostOrder()) {
		if loop, ok := ir.As[scf.ForOp](op); ok {
			changed = n.promote(loop) || changed
		} else if op != n.choice && op.Name() == "scf.if" {
			changed = n.flatten(op) || changed
		}
	}
	if changed = n.vectorizeWithin(n.choice) || changed; !changed {
		n.choice.Erase()
	} else if condition := n.condition(); condition != nil {
		root.ReplaceAllUses(n.choice.Results()...)
		n.choice.SetOperand(0, condition)
		plain.AddBlock().Append(root)
		b.After(root)
		scf.Yield(b, root.Results()...)
	} else {
		body := quick.Entry()
		for body.First() != body.Last() {
			body.First().MoveBefore(root)
		}
		root.ReplaceAllUses(body.Last().Operands()...)
		root.Erase()
		n.choice.Erase()
	}
	always.DefiningOp().Erase()
}

// condition returns whether the copy may run, or nil if it always may.
func (n *nest) condition() (all *ir.Value) {
	b := n.b
	b.Before(n.choice)
	require := func(condition *ir.Value) {
		if all != nil {
			condition = arith.AndI(b, all, condition)
		}
		all = condition
	}
	for _, bounds := range n.nonEmpty {
		require(arith.CmpI(b, arith.CmpISlt, bounds[0], bounds[1]))
	}
	for _, r := range n.ranges {
		require(r.holds(b))
	}
	extents := make(map[*ir.Value][2]*ir.Value)
	for i, x := range n.buffers {
		for _, y := range n.buffers[:i] {
			if !n.written[x] && !n.written[y] || areDistinct(x, y) {
				continue
			}
			for _, buffer := range [...]*ir.Value{x, y} {
				if extents[buffer][0] == nil {
					extents[buffer] = extentOf(b, buffer)
				}
			}
			require(arith.OrI(b, arith.CmpI(b, arith.CmpIUle, extents[x][1], extents[y][0]), arith.CmpI(b, arith.CmpIUle, extents[y][1], extents[x][0])))
		}
	}
	return all
}

// areDistinct reports whether one of two buffers is new, and the other cannot be a view of it.
func areDistinct(x, y *ir.Value) bool {
	isNew := func(v *ir.Value) bool {
		op := v.DefiningOp()
		return op != nil && (op.Name() == "memref.alloc" || op.Name() == "memref.alloca")
	}
	isOwn := func(v *ir.Value) bool {
		if op := v.DefiningOp(); op != nil {
			return isNew(v) || op.Name() == "memref.get_global"
		}
		return v.Block().IsEntry() && v.Block().Parent().Name() == "func.func"
	}
	return isNew(x) && isOwn(y) || isNew(y) && isOwn(x)
}

// extentOf returns the lowest address of a buffer, and the one after its highest.
func extentOf(b *ir.Builder, buffer *ir.Value) [2]*ir.Value {
	t := buffer.Type().(*types.MemRef)
	base, size := memref.ExtractAlignedPointerAsIndex(b, buffer), arith.ConstantIndex(b, int64(laneBits(t.Element())/8))
	if memref.HasDefaultLayout(t) {
		for d := range t.Rank() {
			size = arith.MulI(b, size, memref.Dim(b, buffer, arith.ConstantIndex(b, int64(d))))
		}
		return [2]*ir.Value{base, arith.AddI(b, base, size)}
	}
	layout, zero, one := memref.ExtractStridedMetadata(b, buffer), arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
	low, high := layout.Offset(), arith.AddI(b, layout.Offset(), one)
	for d, stride := range layout.Strides() {
		span := arith.MulI(b, arith.SubI(b, layout.Sizes()[d], one), stride)
		low, high = arith.AddI(b, low, arith.MinSI(b, span, zero)), arith.AddI(b, high, arith.MaxSI(b, span, zero))
	}
	return [2]*ir.Value{arith.AddI(b, base, arith.MulI(b, low, size)), arith.AddI(b, base, arith.MulI(b, high, size))}
}
