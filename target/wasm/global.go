package wasm

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// The memory holds, in order: nothing, the allocator's bins, the globals, the stack and the heap.
// What must be read or written to no effect goes to its first bytes.
type memory struct {
	stack, heap, limit, last, bins ssa.Global
	stackEnd                       uint32 // its lowest address
	passesPointers                 bool
}

const (
	binsAddress = ssa.Guard
	// spareStack is what the stack has beyond the room for one of each alloca of a known size.
	spareStack = 8 << 20
	// maxAddress is the last at which a memory can end whose size still fits in 32 bits.
	maxAddress = math.MaxUint32 - ssa.PageSize + 1
)

// layOut gives each global its address, and the stack its size.
func (c *compiler) layOut() {
	end := int64(binsAddress + 4*32)
	reserve := func(size, alignment int64) uint32 {
		start := roundUp(end, min(powerOfTwo(alignment), maxSize))
		if end = start + size; end > maxAddress {
			c.refuse("the 4 GiB of a WebAssembly memory have no room for this")
		}
		return uint32(start)
	}
	var stack int64
	for op := range c.source.Region(0).Walk() {
		c.op = op
		if g, ok := ir.As[llvm.MlirGlobalOp](op); ok && (g.Value() != nil || !g.Initializer().Empty() || g.Linkage() != llvm.LinkageExternal) {
			s, alignment := c.shapeOf(g.GlobalType()), stored.Int[int64](op.Property("alignment"))
			c.addresses[g.SymName()] = reserve(s.size, max(s.align, alignment))
			c.result.Variables = c.result.Variables || !g.Constant()
			c.result.Pointers = c.result.Pointers || !g.Constant() && s.holdsPointer(make(map[*shape]bool))
		} else if f, ok := ir.As[llvm.FuncOp](op); ok && slices.ContainsFunc(f.ArgAttrs(), isByValue) {
			stack = max(stack, spareStack)
		} else if a, ok := ir.As[llvm.AllocaOp](op); ok {
			count, _ := integerOf(a.ArraySize())
			stack = min(max(stack, spareStack)+product(min(max(count, 0), maxSize), c.shapeOf(a.ElemType()).size), 1<<30)
		}
	}
	c.op = c.source
	c.stackEnd = reserve(stack, 16)
	heap := reserve(0, 16)
	c.stack, c.heap, c.limit = c.exportedGlobal("stack", heap), c.exportedGlobal("heap", heap), c.exportedGlobal("limit", maxAddress)
	c.last, c.bins = c.exportedGlobal("last", 0), c.exportedGlobal("bins", 0)
	c.out.Pages, c.out.Memory = int(roundUp(end, ssa.PageSize)/ssa.PageSize), ownPrefix+"memory"
}

func isByValue(attributes *attr.Dictionary) bool { return attributes.Lookup("llvm.byval") != nil }

// holdsPointer reports whether s has a pointer in a shape that has not been seen.
func (s *shape) holdsPointer(seen map[*shape]bool) bool {
	if seen[s] {
		return false
	}
	seen[s] = true
	return s.pointer || s.element != nil && s.element.holdsPointer(seen) ||
		slices.ContainsFunc(s.members, func(m member) bool { return m.holdsPointer(seen) })
}

// initialize gives the globals their first values: as data where it can, and otherwise in the
// function that starts the module. That then calls the constructors.
func (c *compiler) initialize() {
	type constructor struct {
		priority int32
		name     string
	}
	var constructors []constructor
	var computed []llvm.MlirGlobalOp
	for op := range c.source.Region(0).Entry().Ops() {
		switch c.op = op; op.Name() {
		case "llvm.mlir.global":
			if g, _ := ir.As[llvm.MlirGlobalOp](op); !c.asData(g) {
				computed = append(computed, g)
			}
		case "llvm.mlir.global_ctors":
			list, _ := ir.As[llvm.MlirGlobalCtorsOp](op)
			for i, name := range list.Ctors() {
				constructors = append(constructors, constructor{list.Priorities()[i], name})
			}
		case "llvm.func", "llvm.comdat", "llvm.module_flags", "llvm.linker_options":
		default:
			if !op.Has(ir.ConstantLike) {
				c.refuse("cannot be compiled to WebAssembly")
			}
		}
	}
	if len(computed)+len(constructors) == 0 {
		return
	}
	c.out.Start = c.build("start", ssa.Signature{}, func(f *function, _ []*ssa.Value) {
		for _, g := range computed {
			c.op = g.Op()
			s := c.shapeOf(g.GlobalType())
			f.store(s, f.initialValue(g, s), f.Const(ssa.I32, uint64(c.addresses[g.SymName()])))
		}
		slices.SortStableFunc(constructors, func(a, b constructor) int { return cmp.Compare(a.priority, b.priority) })
		for _, each := range constructors {
			f.call(c.function(each.name), nil)
		}
		f.Return()
	})
}

func (f *function) initialValue(g llvm.MlirGlobalOp, s *shape) []*ssa.Value {
	if g.Value() != nil {
		return f.constant(g.Value(), s)
	}
	f.values = make(map[*ir.Value]value)
	body := g.Initializer().Entry()
	for op := body.First(); op != body.Last(); op = op.Next() {
		f.translate(op)
	}
	return f.parts(body.Last().Operand(0))
}

// asData reports whether a global needs no code to get its value.
func (c *compiler) asData(g llvm.MlirGlobalOp) bool {
	var data []byte
	switch a := g.Value().(type) {
	case nil:
		body := g.Initializer().Entry()
		return body == nil || isBlank(body.Last().Operand(0).DefiningOp())
	case *attr.String:
		data = []byte(a.Value())
	case attr.Elements:
		if isZeroSplat(a) {
			return true
		}
		s, values := c.shapeOf(g.GlobalType()), c.elements(a)
		for s.element != nil && !s.isPacked() && s.size == s.count*s.element.size {
			s = s.element
		}
		if s.members != nil {
			s = s.members[0].shape // the parts of a complex number
		}
		if data = values.Bytes(); s.width != values.Element().Width() || int64(len(data)) != c.shapeOf(g.GlobalType()).size {
			return false
		}
	default:
		return false
	}
	c.out.Data(c.addresses[g.SymName()], bytes.TrimRight(data, "\x00"))
	return true
}

func (c *compiler) elements(a attr.Elements) run.Value {
	values, err := run.Constant(a, maxAddress)
	if err != nil {
		c.refuse("%v", err)
	}
	return values
}
