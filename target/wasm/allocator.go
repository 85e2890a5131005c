package wasm

import "github.com/gomlir/gomlir/target/wasm/internal/ssa"

// The heap is a row of blocks, each with a header of 16 bytes. Free neighbours are joined, and
// the last block is never free. Each free one is in the bin for the highest bit of its size.
// Nothing here loops, so a program that overwrites a header cannot make it hang.
const (
	beforeField = 0  // the size of the block before, or 0
	sizeField   = 4  // with the header, plus 1 if it is in use
	nextField   = 8  // in its bin, or 0
	backField   = 12 // the same, the other way
	headerSize  = 16
)

func (f *function) field(block *ssa.Value, field int64) *ssa.Value {
	return f.Load(ssa.I32, 4, f.With(ssa.Add, block, field))
}

func (f *function) setField(block *ssa.Value, field int64, v *ssa.Value) {
	f.Store(v, 4, f.With(ssa.Add, block, field))
}

// binOf returns, for a size, the bit of its bin, and the address of the bin's first block.
func (f *function) binOf(size *ssa.Value) (bit, head *ssa.Value) {
	bin := f.With(ssa.Xor, f.Op(ssa.Clz, size), 31)
	return f.Op(ssa.Shl, f.i32(1), bin), f.With(ssa.Add, f.With(ssa.Mul, bin, 4), binsAddress)
}

// first returns the first block of a bin, or 0.
func (f *function) first(bit, head *ssa.Value) *ssa.Value {
	return f.Select(f.Op(ssa.And, f.Get(f.bins), bit), f.field(head, 0), f.i32(0))
}

// link makes a block free, with a size. It must not be the last.
func (f *function) link(block, size *ssa.Value) {
	bit, head := f.binOf(size)
	first := f.first(bit, head)
	f.setField(block, sizeField, size)
	f.setField(f.Op(ssa.Add, block, size), beforeField, size)
	f.setField(block, nextField, first)
	f.setField(block, backField, f.i32(0))
	f.setField(first, backField, block)
	f.setField(head, 0, block)
	f.Set(f.bins, f.Op(ssa.Or, f.Get(f.bins), bit))
}

// unlink takes a free block out of its bin, and returns its size.
func (f *function) unlink(block *ssa.Value) *ssa.Value {
	size, next, back := f.field(block, sizeField), f.field(block, nextField), f.field(block, backField)
	bit, head := f.binOf(size)
	f.setField(next, backField, back)
	f.setField(f.Select(back, f.With(ssa.Add, back, nextField), head), 0, next)
	f.Set(f.bins, f.Op(ssa.Xor, f.Get(f.bins), f.Select(f.Op(ssa.Or, next, back), f.i32(0), bit)))
	return size
}

func (c *compiler) malloc() *ssa.Function {
	c.result.Allocates = true
	return c.build("malloc", ssa.Signature{Params: []ssa.Type{ssa.I64}, Results: []ssa.Type{ssa.I32}}, func(f *function, params []*ssa.Value) {
		use := func(block, size *ssa.Value) {
			f.setField(block, sizeField, f.With(ssa.Or, size, 1))
			f.Return(f.With(ssa.Add, block, headerSize))
		}
		f.TrapIf(f.With(ssa.GtU, params[0], maxAddress), int(FaultMemory), 0)
		size := f.With(ssa.And, f.With(ssa.Add, f.Address(params[0]), 2*headerSize-1), -headerSize)
		bit, head := f.binOf(size)
		first := f.first(bit, head)
		fits := f.Op(ssa.And, f.With(ssa.Ne, first, 0), f.Op(ssa.GeU, f.field(first, sizeField), size))
		larger := f.Op(ssa.And, f.Get(f.bins), f.With(ssa.Mul, bit, -2))
		f.If(f.Op(ssa.Or, fits, larger), func() {
			block := f.Select(fits, first, f.field(f.With(ssa.Mul, f.Op(ssa.Ctz, larger), 4), binsAddress))
			whole := f.unlink(block)
			rest := f.Op(ssa.Sub, whole, size)
			f.If(f.With(ssa.LtU, rest, 2*headerSize), func() { use(block, whole) })
			f.setField(f.Op(ssa.Add, block, size), beforeField, size)
			f.link(f.Op(ssa.Add, block, size), rest)
			use(block, size)
		})

		block := f.Get(f.heap)
		end := f.Op(ssa.Add, block, size)
		f.TrapIf(f.Op(ssa.Or, f.Op(ssa.LtU, end, block), f.Op(ssa.GtU, end, f.Get(f.limit))), int(FaultMemory), 0)
		lacking := f.Op(ssa.Sub, f.With(ssa.Add, f.With(ssa.ShrU, f.With(ssa.Sub, end, 1), 16), 1), f.Pages())
		f.If(f.With(ssa.GtS, lacking, 0), func() { f.TrapIf(f.With(ssa.LtS, f.Grow(lacking), 0), int(FaultMemory), 0) })
		f.setField(block, beforeField, f.Get(f.last))
		f.Set(f.last, size)
		f.Set(f.heap, end)
		use(block, size)
	})
}

// blockOf returns the block that an allocation lies in. One that was moved up to be aligned has
// a header of its own with no size, which says how far.
func (f *function) blockOf(pointer *ssa.Value) *ssa.Value {
	header := f.With(ssa.Sub, pointer, headerSize)
	return f.Op(ssa.Sub, header, f.Select(f.field(header, sizeField), f.i32(0), f.field(header, beforeField)))
}

func (c *compiler) free() *ssa.Function {
	return c.build("free", ssa.Signature{Params: []ssa.Type{ssa.I32}}, func(f *function, params []*ssa.Value) {
		isFree := func(block *ssa.Value) *ssa.Value { return f.Not(f.With(ssa.And, f.field(block, sizeField), 1)) }
		release := func(block, size *ssa.Value) {
			next := f.Op(ssa.Add, block, size)
			f.If(f.Op(ssa.Eq, next, f.Get(f.heap)), func() {
				f.Set(f.heap, block)
				f.Set(f.last, f.field(block, beforeField))
				f.Return()
			})
			f.If(isFree(next), func() {
				f.link(block, f.Op(ssa.Add, size, f.unlink(next)))
				f.Return()
			})
			f.link(block, size)
			f.Return()
		}
		f.If(f.Not(params[0]), func() { f.Return() })
		block := f.blockOf(params[0])
		f.TrapIf(isFree(block), int(FaultFreed), 0)
		size, before := f.With(ssa.And, f.field(block, sizeField), -2), f.Op(ssa.Sub, block, f.field(block, beforeField))
		f.setField(block, sizeField, size)
		f.If(f.Op(ssa.And, f.Op(ssa.Ne, before, block), isFree(before)), func() { release(before, f.Op(ssa.Add, size, f.unlink(before))) })
		release(block, size)
	})
}

func (c *compiler) alignedAlloc() *ssa.Function {
	return c.build("aligned_alloc", ssa.Signature{Params: []ssa.Type{ssa.I64, ssa.I64}, Results: []ssa.Type{ssa.I32}}, func(f *function, params []*ssa.Value) {
		f.TrapIf(f.With(ssa.GtU, f.Op(ssa.Or, params[0], params[1]), maxAddress), int(FaultMemory), 0)
		start := f.Call(f.malloc(), f.Op(ssa.Add, params[0], params[1]))[0]
		gap := f.Op(ssa.And, f.With(ssa.Mul, start, -1), f.With(ssa.Sub, f.Address(params[0]), 1))
		aligned := f.Op(ssa.Add, start, gap)
		f.If(gap, func() {
			f.setField(aligned, sizeField-headerSize, f.i32(0))
			f.setField(aligned, beforeField-headerSize, gap)
		})
		f.Return(aligned)
	})
}

func (c *compiler) realloc() *ssa.Function {
	return c.build("realloc", ssa.Signature{Params: []ssa.Type{ssa.I32, ssa.I64}, Results: []ssa.Type{ssa.I32}}, func(f *function, params []*ssa.Value) {
		old, size := params[0], f.Address(params[1])
		fresh := f.Call(f.malloc(), params[1])[0]
		f.If(old, func() {
			block := f.blockOf(old)
			had := f.Op(ssa.Sub, f.Op(ssa.Add, block, f.With(ssa.And, f.field(block, sizeField), -2)), old)
			f.Copy(fresh, old, f.Select(f.Op(ssa.LtU, had, size), had, size))
			f.Call(f.free(), old)
		})
		f.Return(fresh)
	})
}
