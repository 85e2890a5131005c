package vector

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/speculate"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A transfer is what vector.transfer_read and vector.transfer_write have in common.
type transfer interface {
	define.View
	Base() *ir.Value
	Indices() []*ir.Value
	PermutationMap() *affinemap.Map
	Mask() *ir.Value
	InBounds() []bool
}

// %base[%indices], %padding (, %mask)? {…}? : shaped type, vector type
func parseTransferRead(p *asm.Parser, parts *ir.Parts) {
	base, indices := p.Operand(), p.OperandsIn("[]")
	p.Expect(",")
	padding, mask := p.Operand(), parseTransferTail(p, parts)
	memory := asm.TypeOf[types.Shaped](p, "a memref or tensor type")
	p.Expect(",")
	value := asm.TypeOf[*types.Vector](p, "a vector type")
	p.Resolve(parts, memory, base)
	p.Resolve(parts, types.Index(p.Context()), indices...)
	p.Resolve(parts, memory.Element(), padding)
	completeTransfer(p, parts, memory, value, mask)
	define.SetSegments(p.Context(), parts, 1, len(indices), 1, len(mask))
	parts.Results = append(parts.Results, value)
}

func printTransferRead(p *asm.Printer, op TransferReadOp) {
	p.Print(" ", op.Base(), "[", op.Indices(), "], ", op.Padding())
	printTransferTail(p, op)
	p.Print(op.Base().Type(), ", ", op.Vector().Type())
}

// %value, %base[%indices] (, %mask)? {…}? : vector type, shaped type
func parseTransferWrite(p *asm.Parser, parts *ir.Parts) {
	written := p.Operand()
	p.Expect(",")
	base, indices, mask := p.Operand(), p.OperandsIn("[]"), parseTransferTail(p, parts)
	value := asm.TypeOf[*types.Vector](p, "a vector type")
	p.Expect(",")
	memory := asm.TypeOf[types.Shaped](p, "a memref or tensor type")
	p.Resolve(parts, value, written)
	p.Resolve(parts, memory, base)
	p.Resolve(parts, types.Index(p.Context()), indices...)
	completeTransfer(p, parts, memory, value, mask)
	define.SetSegments(p.Context(), parts, 1, 1, len(indices), len(mask))
	if _, ok := memory.(*types.Tensor); ok {
		parts.Results = append(parts.Results, memory)
	}
}

func printTransferWrite(p *asm.Printer, op TransferWriteOp) {
	p.Print(" ", op.ValueToStore(), ", ", op.Base(), "[", op.Indices(), "]")
	printTransferTail(p, op)
	p.Print(op.ValueToStore().Type(), ", ", op.Base().Type())
}

func parseTransferTail(p *asm.Parser, parts *ir.Parts) (mask []asm.Operand) {
	if p.Accept(",") {
		mask = append(mask, p.Operand())
	}
	p.Attributes(parts)
	p.Expect(":")
	return mask
}

func printTransferTail(p *asm.Printer, op transfer) {
	if op.Mask() != nil {
		p.Print(", ", op.Mask())
	}
	implied := []string{"operandSegmentSizes"}
	if op.PermutationMap().IsMinorIdentity() {
		implied = append(implied, "permutation_map")
	}
	if !slices.Contains(op.InBounds(), true) {
		implied = append(implied, "in_bounds")
	}
	p.Attributes(op.Op(), implied...)
	p.Print(" : ")
}

// defaultPermutation returns the map of a transfer along the last dimensions of
// memory. If those do not give the value it returns false, and a map that is invalid.
func defaultPermutation(memory, value ir.Type) (_ *affinemap.Map, ok bool) {
	ctx := memory.Context()
	if shaped, ok := memory.(types.Shaped); ok {
		switch dims, inner := dimsOf(value), len(dimsOf(shaped.Element())); {
		case shaped.Rank() == 0 && len(dims) == 1 && dims[0].size == 1:
			return affinemap.MapOf(ctx, 0, 0, affinemap.Constant(ctx, 0)), true
		case len(dims) >= inner && len(dims)-inner <= shaped.Rank():
			return affinemap.MinorIdentity(ctx, shaped.Rank(), len(dims)-inner), true
		}
	}
	return affinemap.MapOf(ctx, 0, 0), false
}

func impliedTransferReadPermutationMap(base *ir.Value, vector ir.Type) *affinemap.Map {
	m, _ := defaultPermutation(base.Type(), vector)
	return m
}

func impliedTransferWritePermutationMap(base, valueToStore *ir.Value) *affinemap.Map {
	return impliedTransferReadPermutationMap(base, valueToStore.Type())
}

// impliedInBounds promises nothing of any dimension.
func impliedInBounds(permutationMap *affinemap.Map) []bool {
	return make([]bool, permutationMap.NumResults())
}

func impliedTransferWriteResult(base *ir.Value) ir.Type { return destination.Result(base) }

// completeTransfer adds the properties that the syntax leaves out, and the mask.
func completeTransfer(p *asm.Parser, parts *ir.Parts, memory types.Shaped, value *types.Vector, mask []asm.Operand) {
	ctx := p.Context()
	given := attr.DictionaryOf(ctx, parts.Attributes...)
	permutation, ok := given.Lookup("permutation_map").(*affinemap.Map)
	if !ok {
		if permutation, ok = defaultPermutation(memory, value); !ok {
			p.Failf(p.OpPos(), "expected a permutation_map, since the last dimensions of %v do not give %v", memory, value)
		}
		asm.Set(parts, "permutation_map", permutation)
	}
	if given.Lookup("in_bounds") == nil {
		asm.Set(parts, "in_bounds", attr.ArrayOf(ctx, slices.Repeat([]ir.Attribute{attr.Bool(ctx, false)}, permutation.NumResults())...))
	}
	if len(mask) > 0 {
		if permutation.NumResults() != value.Rank() {
			p.Failf(p.OpPos(), "expected a result of %v for each dimension of the masked %v", permutation, value)
		}
		p.Resolve(parts, transferMask(value, permutation), mask...)
	}
}

// transferMask returns the type of a transfer's mask: the vector's dimensions in
// the order of memory, less those that are broadcast.
func transferMask(value *types.Vector, permutation *affinemap.Map) *types.Vector {
	all, used := dimsOf(value), make([]dim, permutation.NumDims())
	for i, e := range permutation.Results() {
		if e.Kind() == affinemap.KindDim {
			used[e.Position()] = all[i]
		}
	}
	if used = slices.DeleteFunc(used, func(d dim) bool { return d.size == 0 }); len(used) == 0 {
		used = []dim{{size: 1}}
	}
	return maskOf(value.Context(), used)
}

func verifyTransferRead(op TransferReadOp) error {
	if err := verifyTransfer(op, typeOf(op.Vector()), true); err != nil {
		return err
	}
	if want, found := types.ElementOf(op.Base().Type()), op.Padding().Type(); found != want {
		return op.Op().Errorf("expected padding of type %v, found %v", want, found)
	}
	return nil
}

func verifyTransferWrite(op TransferWriteOp) error {
	return cmp.Or(destination.Verify(op.Op(), []*ir.Value{op.Base()}), verifyTransfer(op, typeOf(op.ValueToStore()), false))
}

func verifyTransfer(op transfer, value *types.Vector, mayBroadcast bool) error {
	o, memory, m := op.Op(), op.Base().Type().(types.Shaped), op.PermutationMap()
	if _, isVector := memory.(*types.Vector); isVector || !memory.HasRank() {
		return o.Errorf("expected a memref or tensor with a rank, found %v", memory)
	}
	unit, rank := bitsOf(memory.Element()), value.Rank()
	if element, ok := memory.Element().(*types.Vector); ok {
		unit, rank = rowBits(element), rank-element.Rank()
		if op.Mask() != nil {
			return o.Errorf("expected no mask, since the elements are vectors")
		}
	}
	switch {
	case unit == 0 || rowBits(value)%unit != 0:
		return o.Errorf("expected the last dimension of %v to be a whole number of the elements of %v", value, memory)
	case m.NumSymbols() > 0 || m.NumDims() != memory.Rank() || m.NumResults() != rank:
		return o.Errorf("expected a permutation map of %d dimensions, %d results and no symbols, found %v", memory.Rank(), rank, m)
	case len(op.InBounds()) != rank:
		return o.Errorf("expected %d flags in in_bounds, found %d", rank, len(op.InBounds()))
	}
	results := m.Results()
	for i, e := range results {
		broadcast := mayBroadcast && e.Kind() == affinemap.KindConstant && e.Value() == 0
		if !broadcast && (e.Kind() != affinemap.KindDim || slices.Contains(results[:i], e)) {
			return o.Errorf("expected each result of the permutation map to be a dimension of its own, or for a read 0, found %v", m)
		}
	}
	if mask := op.Mask(); mask != nil && typeOf(mask) != transferMask(value, m) {
		return o.Errorf("expected a mask of type %v, found %v", transferMask(value, m), mask.Type())
	}
	return verifyIndices(o, memory, op.Indices())
}

func accessesTransferRead(op TransferReadOp) []define.Access { return inMemory(define.Read, op.Base()) }

func accessesTransferWrite(op TransferWriteOp) []define.Access {
	return inMemory(define.Write, op.Base())
}

// inMemory is the effect on base if that is a memref: a tensor is only a value.
func inMemory(effect define.Effect, base *ir.Value) []define.Access {
	if destination.IsMemRef(base.Type()) {
		return []define.Access{{Effect: effect, Value: base}}
	}
	return nil
}

var speculatableTransferRead, speculatableTransferWrite = speculate.OnTensors, speculate.OnTensors
