package xegpu

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/dialects/xevm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// parseMemDescType reads <16x64xf16, layout?>.
func parseMemDescType(p *asm.Parser) *MemDescType {
	p.Expect("<")
	shape, element := p.Shape(), p.Type()
	var layout *MemLayoutAttr
	if p.Accept(",") {
		layout = asm.AttributeOf[*MemLayoutAttr](p, "a #xegpu.mem_layout")
	}
	p.Expect(">")
	return MemDescTypeOf(p.Context(), shape, element, layout)
}

func printMemDescType(p *asm.Printer, t *MemDescType) {
	printShaped(p, t.Shape(), t.Element())
	if t.MemLayout() != nil {
		p.Print(", ", t.MemLayout())
	}
	p.Print(">")
}

// parseMemLayoutAttr reads <name = value, …>.
func parseMemLayoutAttr(p *asm.Parser) *MemLayoutAttr {
	var entries []ir.NamedAttribute
	seen := make(map[string]bool)
	p.Expect("<")
	p.Commas(func() {
		pos, name := p.Pos(), p.Keyword()
		if seen[name] {
			p.Failf(pos, "the entry %s is given twice", name)
		}
		p.Expect("=")
		seen[name], entries = true, append(entries, ir.NamedAttribute{Name: name, Value: p.Attribute()})
	})
	p.Expect(">")
	return MemLayoutAttrOf(p.Context(), attr.DictionaryOf(p.Context(), entries...))
}

func printMemLayoutAttr(p *asm.Printer, a *MemLayoutAttr) {
	p.Print("<")
	asm.Each(p, a.Attrs().Entries(), func(e ir.NamedAttribute) {
		p.Name(e.Name)
		p.Print(" = ", e.Value)
	})
	p.Print(">")
}

// numbers returns an entry of the layout, such as "stride" or "block", or nil.
func (t *MemDescType) numbers(name string) []int64 {
	if t.MemLayout() == nil {
		return nil
	}
	return stored.List(t.MemLayout().Attrs().Lookup(name), stored.Int[int64])
}

func isSharedMemory(t ir.Type) bool {
	memref, ok := t.(*types.MemRef)
	if !ok {
		return false
	}
	switch space := memref.MemorySpace().(type) {
	case *MemorySpaceAttr:
		return space.Value() == MemorySpaceSlm
	case *xevm.AddrSpaceAttr:
		return space.Value() == xevm.AddrSpaceShared
	}
	return device.IsShared(memref.MemorySpace())
}

func relationAllMemSizesMatch() define.Trait {
	return define.Holds("a descriptor of as many bits as the source", func(op *ir.Operation) bool {
		source, result := device.MemRef(op.Operand(0)), op.Result(0).Type().(*MemDescType)
		count, _ := types.NumElements(source)
		bits := device.Bits(result.Element())
		for _, size := range result.Shape() {
			bits *= size
		}
		return bits == count*device.Bits(source)
	})
}

func verifyLoadMatrix(op LoadMatrixOp) error   { return verifyMatrix(op.Op(), op.MemDesc(), op.Res()) }
func verifyStoreMatrix(op StoreMatrixOp) error { return verifyMatrix(op.Op(), op.MemDesc(), op.Data()) }

func verifyMatrix(op *ir.Operation, descriptor, data *ir.Value) error {
	t, blockwise := descriptor.Type().(*MemDescType), op.Property("subgroup_block_io") != nil
	if err := verifyList(op, "offsets", len(stored.Numbers[int64](op.Property("const_offsets"))), false); err != nil {
		return err
	}
	shape, strides := shapeOf(data), t.numbers("stride")
	switch {
	case !isVector(data):
		if blockwise {
			return op.Errorf("expected a vector with subgroup_block_io, found %v", data.Type())
		}
		return nil
	case t.Rank() != 2:
		return op.Errorf("expected a descriptor of two dimensions, found %v", t)
	case len(shape) == 2 && (shape[0] > t.Shape()[0] || shape[1] > t.Shape()[1]):
		return op.Errorf("expected data that fits in %v, found %v", t, data.Type())
	case !blockwise:
		return nil
	case len(shape) != 2 && len(strides) > 0 && strides[0] == 1:
		return op.Errorf("expected a descriptor in row-major order with subgroup_block_io, found %v", t)
	}
	return verifyCoalesced(op, t, tilingOf(op.Property("layout")).lanes)
}

// verifyCoalesced checks that the lanes cover a block of the descriptor, side by side.
func verifyCoalesced(op *ir.Operation, t *MemDescType, lanes level) error {
	block, strides := t.numbers("block"), t.numbers("stride")
	if block == nil {
		block = t.Shape()
	}
	if strides == nil {
		strides = strided.Contiguous(t.Shape())
	}
	for i := range min(len(lanes.piece), len(block), len(strides)) {
		takers := int64(lanes.takers[i])
		if i < len(lanes.piece)-1 && lanes.piece[i] != 1 || takers != block[i] || takers != 1 && strides[i] != 1 {
			return op.Errorf("expected the lanes to cover one block of %v contiguously, with subgroup_block_io", t)
		}
	}
	return nil
}
