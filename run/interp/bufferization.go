package interp

import (
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A tensor and the buffer that it is made from or into share nothing here: a program
// that could tell is not defined.
func addBufferization(t table) {
	t["bufferization.dealloc_tensor"] = nothing
	on(t, func(c *compiler, op bufferization.AllocTensorOp) step {
		if op.Copy() == nil {
			return c.making(op.DynamicSizes(), func(f *frame, v *view) { f.uninitialized(v.buffer) })
		}
		source := c.slot(op.Copy())
		return c.computing(func(f *frame) value { return f.slots[source] })
	})
	t["bufferization.to_tensor"] = func(c *compiler, _ *ir.Operation) step {
		source := c.operand(0)
		return c.computing(func(f *frame) value { return tensorValue(f.copyOf(valueStorage, f.view(source))) })
	}
	t["bufferization.to_buffer"] = copying(valueStorage)
	t["bufferization.clone"] = copying(heapStorage)
	on(t, func(c *compiler, op bufferization.MaterializeInDestinationOp) step {
		source, dest, results := c.slot(op.Source()), c.slot(op.Dest()), c.list(c.op.Results())
		return func(f *frame) {
			if len(results) == 0 {
				f.copy(f.view(dest), f.view(source))
				return
			}
			f.sameShape(f.sizes(dest), f.sizes(source))
			f.slots[results[0]] = f.slots[source]
		}
	})
	on(t, prepareDealloc)
}

// copying prepares an op whose result is a memref with a copy of its operand's elements.
func copying(kind storage) preparer {
	return func(c *compiler, op *ir.Operation) step {
		source := c.operand(0)
		t, ranked := op.Result(0).Type().(*types.MemRef)
		return c.computing(func(f *frame) value {
			from := f.view(source)
			if !ranked {
				return viewValue(f.copyOf(kind, from))
			}
			v := f.arrange(from.layout, from.sizes, t, nil)
			f.back(v, kind)
			f.copy(v, from)
			return viewValue(v)
		})
	}
}

func prepareDealloc(c *compiler, op bufferization.DeallocOp) step {
	memrefs, conditions, retained, results := c.list(op.Memrefs()), c.list(op.Conditions()), c.list(op.Retained()), c.list(op.UpdatedConditions())
	return func(f *frame) {
		owned := map[*buffer]bool{}
		for i, s := range memrefs {
			if f.truth(conditions[i]) {
				owned[f.view(s).buffer] = true
			}
		}
		for i, s := range retained {
			f.slots[results[i]] = boolValue(owned[f.view(s).buffer])
		}
		for _, s := range retained {
			delete(owned, f.view(s).buffer)
		}
		for i, s := range memrefs {
			if f.truth(conditions[i]) && owned[f.view(s).buffer] {
				delete(owned, f.view(s).buffer)
				f.free(f.view(s).buffer)
			}
		}
	}
}
