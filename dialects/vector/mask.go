package vector

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyConstantMask(op ConstantMaskOp) error {
	dims, sizes := maskDims(op.Result()), op.MaskDimSizes()
	if len(sizes) != len(dims) {
		return op.Op().Errorf("expected %d sizes, found %v", len(dims), sizes)
	}
	for i, d := range dims {
		switch size := sizes[i]; {
		case size < 0 || size > d.size || d.scalable && size != 0 && size != d.size:
			return op.Op().Errorf("expected size %d to be from 0 to %d, and just one of those if it is scalable, found %d", i, d.size, size)
		case (size == 0) != (sizes[0] == 0):
			return op.Op().Errorf("expected all sizes to be zero if any is, found %v", sizes)
		}
	}
	return nil
}

// maskDims returns the dimensions for which a mask has bounds: one, if its rank is zero.
func maskDims(mask *ir.Value) []dim {
	if dims := dimsOf(mask.Type()); len(dims) > 0 {
		return dims
	}
	return []dim{{size: 1}}
}

func verifyCreateMask(op CreateMaskOp) error {
	if want, found := len(maskDims(op.Result())), op.Op().NumOperands(); found != want {
		return op.Op().Errorf("expected %d bounds for %v, found %d", want, op.Result().Type(), found)
	}
	return nil
}

// %mask (, %passthru)? { op } {…}? : mask type (-> types)?
func parseMask(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	region := p.Region()
	if entry := region.Entry(); entry != nil && entry.First() != nil && entry.First() == entry.Last() && entry.First().Name() != "vector.yield" {
		p.Build(entry, func(b *ir.Builder) { Yield(b, entry.First().Results()...) })
	}
	p.EnsureTerminator(region, "vector.yield")
	parts.Regions = append(parts.Regions, region)
	p.Attributes(parts)
	p.Expect(":")
	operandTypes := []ir.Type{p.Type()}
	parts.Results = append(parts.Results, p.ArrowTypes()...)
	if len(operands) > 1 && len(parts.Results) > 0 {
		operandTypes = append(operandTypes, parts.Results[0])
	}
	p.ResolveEach(parts, operandTypes, operands)
}

func printMask(p *asm.Printer, op MaskOp) {
	p.Print(" ", op.Op().Operands(), " { ")
	p.BareOp(op.MaskRegion().Entry().First())
	p.Print(" }")
	p.Attributes(op.Op())
	p.Print(" : ", op.Mask().Type())
	if op.Op().NumResults() > 0 {
		p.Print(" -> ", op.Op().ResultTypes())
	}
}

func verifyMask(op MaskOp) error {
	o, body := op.Op(), op.MaskRegion().Entry()
	masked, yield := body.First(), body.Last()
	if _, ok := ir.As[YieldOp](yield); !ok || masked != yield && masked.Next() != yield || yield.NumOperands() != o.NumResults() {
		return o.Errorf("expected at most one op to mask, and then a yield of %d values", o.NumResults())
	}
	if masked == yield || masked.Name() != yield.Name() && masked.Definition() != nil && masked.Definition().Verify(masked) != nil {
		return nil //nolint:nilerr // the masked op's own fault is reported next
	}
	want := maskFor(masked)
	vectors := slices.DeleteFunc(masked.ResultTypes(), func(t ir.Type) bool { _, ok := t.(*types.Vector); return !ok })
	switch passThru := op.Passthru(); {
	case want == nil:
		return o.Errorf("expected an op that can be masked, found %s", masked.Name())
	case !slices.Equal(masked.Results(), yield.Operands()) || !slices.Equal(masked.ResultTypes(), o.ResultTypes()) || len(vectors) > 1:
		return o.Errorf("expected to yield and return the results of %s, of types %v", masked.Name(), masked.ResultTypes())
	case typeOf(op.Mask()) != want:
		return o.Errorf("expected a mask of type %v, found %v", want, op.Mask().Type())
	case passThru != nil && (masked.Name() != "vector.transfer_read" || passThru.Type() != masked.Result(0).Type()):
		return o.Errorf("expected values to pass through only for a read, and of its type; found %v for %s", passThru.Type(), masked.Name())
	}
	return nil
}

// maskFor returns the type of mask that a valid op takes, or nil if it takes none.
func maskFor(op *ir.Operation) *types.Vector {
	ctx := op.Context()
	switch view, _ := define.As[define.View](op); view := view.(type) {
	case ContractOp:
		return maskOf(ctx, view.space())
	case ReductionOp, MultiReductionOp:
		return maskOf(ctx, dimsOf(op.Operand(0).Type()))
	case OuterProductOp, GatherOp:
		return maskOf(ctx, dimsOf(op.Result(0).Type()))
	case TransferReadOp:
		return transferMask(typeOf(view.Vector()), view.PermutationMap())
	case TransferWriteOp:
		return transferMask(typeOf(view.ValueToStore()), view.PermutationMap())
	}
	return nil
}
