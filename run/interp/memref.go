package interp

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

func addMemRef(t table) {
	on(t, prepareAlloc[memref.AllocOp](heapStorage))
	on(t, prepareAlloc[memref.AllocaOp](stackStorage))
	on(t, prepareRealloc)
	on(t, prepareGetGlobal)
	t.share("memref.prefetch memref.dma_wait", nothing)
	t.share("memref.load tensor.extract", func(c *compiler, op *ir.Operation) step {
		source, index, r := c.operand(0), c.list(op.Operands()[1:]), c.result()
		return loadShortcut(c.layout(op.Result(0).Type()), source, index, r, func(f *frame) {
			v := f.view(source)
			f.slots[r] = f.load(v.buffer, f.locateSlots(v, index), v.layout)
		})
	})
	on(t, func(c *compiler, op memref.StoreOp) step {
		target, index, stored := c.slot(op.Memref()), c.list(op.Indices()), c.slot(op.Value())
		return func(f *frame) {
			v := f.view(target)
			f.writable(v.buffer)
			f.store(v.buffer, f.locateSlots(v, index), v.layout, &f.slots[stored])
		}
	})
	t["memref.dealloc"] = func(c *compiler, _ *ir.Operation) step {
		s := c.operand(0)
		return func(f *frame) { f.free(f.view(s).buffer) }
	}
	on(t, func(c *compiler, op memref.CopyOp) step {
		source, target := c.slot(op.Source()), c.slot(op.Target())
		return func(f *frame) { f.copy(f.view(target), f.view(source)) }
	})
	t["memref.alloca_scope"] = func(c *compiler, op *ir.Operation) step {
		body := c.choice(op, func(*frame) int { return 0 })
		return func(f *frame) {
			allocations := len(f.stack)
			body(f)
			f.popStack(allocations, f.at)
		}
	}
	on(t, func(c *compiler, op memref.AtomicRMWOp) step {
		operand, combine := c.slot(op.Value()), atomicKernel(op.Kind(), c.scalars(op.Value()))
		return c.readModifyWrite(op.Memref(), op.Indices(), func(f *frame, old *value) value {
			return combine(f, old, &f.slots[operand], old)
		})
	})
	t["memref.atomic_yield"] = nothing
	on(t, func(c *compiler, op memref.GenericAtomicRMWOp) step {
		body := c.region(op.AtomicBody())
		return c.readModifyWrite(op.Memref(), op.Indices(), func(f *frame, old *value) value {
			f.slots[body.args[0]] = *old
			return f.slots[f.run(body).results[0]]
		})
	})
	t["memref.dma_start"] = func(c *compiler, op *ir.Operation) step {
		rest := op.Operands()
		take := func() (*ir.Value, []expression) {
			v, rank := rest[0], len(shapeOf(rest[0]))
			index := c.indices(rest[1 : 1+rank])
			rest = rest[1+rank:]
			return v, index
		}
		source, from := take()
		target, to := take()
		count := rest[0]
		rest = rest[1:]
		take() // the tag
		return c.dma(source, target, from, to, append([]*ir.Value{count}, rest...))
	}
}

// indices returns values of type index as expressions.
func (c *compiler) indices(values []*ir.Value) []expression {
	return prepareMap(affinemap.Identity(c.op.Context(), len(values)), c.list(values))
}

// readModifyWrite prepares an op that changes an element, and gives what that was.
func (c *compiler) readModifyWrite(memref *ir.Value, indices []*ir.Value, modify func(f *frame, old *value) value) step {
	target, index, r := c.slot(memref), c.list(indices), c.result()
	return func(f *frame) {
		v := f.view(target)
		f.writable(v.buffer)
		f.slots[r] = f.load(v.buffer, f.locateSlots(v, index), v.layout)
		modified := modify(f, &f.slots[r])
		f.store(v.buffer, f.locateSlots(v, index), v.layout, &modified)
	}
}

// dma prepares a transfer of consecutive elements, which is done at once.
func (c *compiler) dma(source, target *ir.Value, from, to []expression, counts []*ir.Value) step {
	if len(counts) > 1 {
		refuse(c.op, "the interpreter has no meaning for a transfer with a stride")
	}
	sourceSlot, targetSlot, count := c.slot(source), c.slot(target), c.slot(counts[0])
	return func(f *frame) {
		stretch := func(s slot, index []expression) *view {
			v := f.view(s)
			run := dense(v.buffer, v.layout, []int64{f.product(f.index(count), 1)})
			run.base = int64(f.locate(v, f.evaluate(nil, index)))
			return run
		}
		f.copy(stretch(targetSlot, to), stretch(sourceSlot, from))
	}
}

type allocation interface {
	ir.Viewer
	DynamicSizes() []*ir.Value
	SymbolOperands() []*ir.Value
}

func prepareAlloc[V allocation](kind storage) func(c *compiler, op V) step {
	return func(c *compiler, op V) step {
		t := c.op.Result(0).Type().(*types.MemRef)
		l, sizes, symbols := c.layout(t.Element()), c.mixed(t.Shape(), op.DynamicSizes()), c.terms(op.SymbolOperands())
		return c.computing(func(f *frame) value {
			v := f.arrange(l, f.terms(sizes), t, f.terms(symbols))
			f.uninitialized(f.back(v, kind))
			return viewValue(v)
		})
	}
}

// arrange returns a view, with no buffer yet, that has the layout of t. Where that has no
// strides or lacks its symbols, nothing could tell, so the elements follow one another.
func (f *frame) arrange(l *layout, sizes []int64, t *types.MemRef, symbols []int64) *view {
	f.count(sizes)
	v := dense(nil, l, sizes)
	if t.Layout() == nil {
		return v
	}
	if strided, ok := t.Layout().(*attr.Strided); ok && len(symbols) == 0 {
		extent := int64(1) // of the dimensions that come later
		for d, stride := range slices.Backward(strided.Strides()) {
			if v.strides[d] = stride; stride == types.Dynamic {
				v.strides[d] = extent
			}
			extent = max(extent, f.product(sizes[d], max(v.strides[d], -v.strides[d])))
		}
		if strided.Offset() != types.Dynamic {
			v.offset = strided.Offset()
		}
		return v
	}
	sum := make([]int64, len(sizes)+1)
	if m := t.LayoutMap(); m != nil && m.NumResults() == 1 && m.NumSymbols() == len(symbols) && linear(sum, m.Result(0), 1, symbols) {
		v.strides, v.offset = sum[:len(sizes)], sum[len(sizes)]
	}
	return v
}

// back gives a view a buffer that is just large enough, and returns that.
func (f *frame) back(v *view, kind storage) *buffer {
	var size int64
	if !slices.Contains(v.sizes, 0) {
		first, last := f.reach(v)
		v.base = -min(first, 0) * int64(v.layout.size)
		size = v.base + (last+1)*int64(v.layout.size)
	}
	v.buffer = f.allocate(kind, size)
	return v.buffer
}

func prepareRealloc(c *compiler, op memref.ReallocOp) step {
	source, sizes := c.slot(op.Source()), c.mixed(shapeOf(c.op.Result(0)), c.op.Operands()[1:])
	return c.computing(func(f *frame) value {
		old := f.view(source)
		v := f.newView(heapStorage, old.layout, f.terms(sizes))
		f.uninitialized(v.buffer)
		common := []int64{min(old.sizes[0], v.sizes[0])}
		f.copy(f.slice(v, []int64{0}, common, nil), f.slice(old, []int64{0}, common, nil))
		f.free(old.buffer)
		return viewValue(v)
	})
}

func prepareGetGlobal(c *compiler, op memref.GetGlobalOp) step {
	definition, _ := ir.As[memref.GlobalOp](c.resolve(op.Name()))
	t := definition.Type()
	l, g := c.layout(t.Element()), c.globals[definition.Op()]
	if g == nil {
		g = &global{site: c.siteOf(definition.Op()), readOnly: definition.Constant()}
		c.globals[definition.Op()], c.changesGlobals = g, c.changesGlobals || !g.readOnly
		if definition.InitialValue() == nil && symbol.VisibilityOf(definition.Op()) == symbol.Public {
			refuse(c.op, "@%s is only declared", op.Name())
		}
		switch a := definition.InitialValue().(type) {
		case attr.Elements:
			elements := c.elementsOf(a)
			if g.readOnly && t.Layout() == nil && spelledOut(a) {
				g.shared = elements(nil).data
			}
			g.initialize = func(f *frame, b *buffer) {
				v := f.arrange(l, t.Shape(), t, nil)
				v.buffer = b
				f.copy(v, elements(f))
			}
		default:
			g.initialize = func(f *frame, b *buffer) { f.uninitialized(b) }
		}
		g.size = func(f *frame) int64 {
			if slices.Contains(t.Shape(), 0) {
				return 0
			}
			_, last := f.reach(f.arrange(l, t.Shape(), t, nil))
			return (last + 1) * int64(l.size)
		}
	}
	return c.computing(func(f *frame) value {
		v := f.arrange(l, t.Shape(), t, nil)
		v.buffer = f.global(g)
		return viewValue(v)
	})
}
