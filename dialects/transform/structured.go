package transform

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const defaultStructuredPadCopyBackOp = `"bufferization.materialize_in_destination"`

func isStructuredInterchangeIteratorInterchange(a ir.Attribute) bool {
	return is.DenseArrayAttr(is.SignlessInteger(64)).Holds(a) && !slices.ContainsFunc(stored.Numbers[int64](a), negative)
}

func negative(n int64) bool { return n < 0 }

func isPermutation(list []int64) bool {
	for i, v := range slices.Sorted(slices.Values(list)) {
		if v != int64(i) {
			return false
		}
	}
	return true
}

func verifyPermutations(op *ir.Operation, lists ...[]int64) error {
	for _, list := range lists {
		if !isPermutation(list) {
			return op.Errorf("expected a permutation, found %v", list)
		}
	}
	return nil
}

// oneResultType is the directive for (target) -> result, where all results have that type.
func oneResultType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			pos := p.Pos()
			inputs, results := p.Signature()
			if len(inputs) != 1 || len(results) != 1 {
				p.Failf(pos, "expected one operand type and one result type")
			}
			s[0].Types = inputs
			for _, result := range s[1:] {
				result.Types = results
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) { p.Signature(s[0].Types, s[1].Types) },
	}
}

var (
	directiveMultitileSizesTypes, directiveContinuousTileSizeTypes      = oneResultType, oneResultType
	verifyStructuredMultiTileSizes, verifyStructuredContinuousTileSizes = verifyOneResultType, verifyOneResultType
)

func verifyOneResultType(op *ir.Operation) error {
	if len(slices.Compact(op.ResultTypes())) > 1 {
		return op.Errorf("expected all results to have one type, found %v", op.ResultTypes())
	}
	return nil
}

// *(%packed) or an index list
func directivePackedOrDynamicIndexList() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var list asm.IndexList
			if p.Accept("*") {
				s[0].Operands = p.OperandsIn("()")
			} else {
				s[1].Operands, _ = p.IndexList("[]", &list)
			}
			s[2].Attribute = attr.I64Array(p.Context(), list.Static...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if len(s[0].Values) > 0 {
				p.Print("*(", s[0].Values, ")")
			} else {
				p.IndexList("[]", asm.IndexList{Static: stored.Numbers[int64](s[2].Attribute)}, s[1].Values)
			}
		},
	}
}

// %target after (number | %sizes) {…}? : type (, type)?
func parseStructuredSplit(p *asm.Parser, parts *ir.Parts) {
	operands, size := []asm.Operand{p.Operand()}, types.Dynamic
	p.Expect("after")
	if p.AtOperand() {
		operands = append(operands, p.Operand())
	} else {
		size = p.Int()
	}
	asm.Set(parts, "static_chunk_sizes", attr.I64(p.Context(), size))
	p.Attributes(parts)
	p.Expect(":")
	p.ResolveEach(parts, p.Types(), operands)
	parts.Results = append(parts.Results, parts.Operands[0].Type())
}

func printStructuredSplit(p *asm.Printer, op StructuredSplitOp) {
	p.Print(" ", op.Target(), " after ")
	if op.DynamicChunkSizes() != nil {
		p.Print(op.DynamicChunkSizes(), " ")
	} else {
		p.Print(op.StaticChunkSizes(), " ")
	}
	p.Attributes(op.Op(), "static_chunk_sizes")
	p.Print(" : ", op.Op().OperandTypes())
}

func verifyStructuredSplit(op StructuredSplitOp) error {
	if (op.StaticChunkSizes() == types.Dynamic) == (op.DynamicChunkSizes() == nil) {
		return op.Op().Errorf("expected either a static or a dynamic place to split")
	}
	return nil
}

func verifyStructuredBufferizeToAllocation(op StructuredBufferizeToAllocationOp) error {
	return cmp.Or(verifyChoice(op.Op(), op.MemcpyOp(), "bufferization.materialize_in_destination", "memref.copy", "linalg.copy"),
		verifyChoice(op.Op(), op.AllocOp(), "memref.alloc", "memref.alloca"))
}

func verifyLoops(op *ir.Operation, sizes []int64, found int) error {
	if want := len(slices.DeleteFunc(sizes, func(size int64) bool { return size == 0 })); want != found {
		return op.Errorf("expected a loop among the results for each of %d sizes other than zero, found %d", want, found)
	}
	return nil
}

func verifyStructuredFuse(op StructuredFuseOp) error {
	order, sizes := op.StaticTileInterchange(), op.StaticTileSizes()
	for i, d := range order {
		if len(order) > len(sizes) || d != types.Dynamic && (d < 0 || d >= int64(len(sizes)) || slices.Contains(order[:i], d)) {
			return op.Op().Errorf("expected an interchange of the %d tiled dimensions, found %v", len(sizes), order)
		}
	}
	if op.UseForall() {
		sizes = []int64{1}
	}
	return verifyLoops(op.Op(), sizes, len(op.Loops()))
}

func verifyScalable(op *ir.Operation, sizes []int64, flags []bool) error {
	if len(sizes) != len(flags) {
		return op.Errorf("expected a scalable flag for each of %d sizes, found %d", len(sizes), len(flags))
	}
	return nil
}

func verifyStructuredTileUsingFor(op StructuredTileUsingForOp) error {
	return cmp.Or(verifyScalable(op.Op(), op.StaticSizes(), op.ScalableSizes()), verifyLoops(op.Op(), op.StaticSizes(), len(op.Loops())))
}

func verifyStructuredVectorize(op StructuredVectorizeOp) error {
	return verifyScalable(op.Op(), op.StaticVectorSizes(), op.ScalableSizes())
}

func verifyStructuredTileUsingForall(op StructuredTileUsingForallOp) error {
	threads := min(len(op.StaticNumThreads()), 1) + int(stored.Count(op.PackedNumThreads()))
	sizes := min(len(op.StaticTileSizes()), 1) + int(stored.Count(op.PackedTileSizes()))
	if threads > 1 || sizes > 1 || threads+sizes == 0 {
		return op.Op().Errorf("expected numbers of threads or sizes of tiles, each either packed or as a list")
	}
	return nil
}

func verifyStructuredHoistPad(op StructuredHoistPadOp) error {
	return verifyPermutations(op.Op(), op.Transpose())
}

func verifyStructuredHoistPadBuildPackingLoopNest(op StructuredHoistPadBuildPackingLoopNestOp) error {
	return verifyPermutations(op.Op(), op.Transpose())
}

func verifyStructuredInterchange(op StructuredInterchangeOp) error {
	return verifyPermutations(op.Op(), op.IteratorInterchange())
}

func verifyStructuredPackGreedily(op StructuredPackGreedilyOp) error {
	sizes := op.StaticMatmulPackedSizes()
	for i, multiple := range op.MatmulPaddedSizesNextMultipleOf() {
		if i < len(sizes) && multiple != 0 && sizes[i] != 0 {
			return op.Op().Errorf("expected dimension %d to have a packed size or a multiple to pad to, found both", i)
		}
	}
	return verifyPermutations(op.Op(), op.MatmulInnerDimsOrder())
}

func verifyStructuredPackTranspose(op StructuredPackTransposeOp) error {
	if len(op.InnerPerm())+len(op.OuterPerm()) == 0 {
		return op.Op().Errorf("expected inner_perm or outer_perm")
	}
	return verifyPermutations(op.Op(), op.InnerPerm(), op.OuterPerm())
}

func verifyStructuredPad(op StructuredPadOp) error {
	o, dims, multiples := op.Op(), op.PaddingDimensions(), op.StaticPadToMultipleOf()
	switch {
	case slices.ContainsFunc(op.NofoldFlags(), func(flag int64) bool { return flag&^1 != 0 }):
		return o.Errorf("expected each of nofold_flags to be 0 or 1, found %v", op.NofoldFlags())
	case slices.ContainsFunc(dims, negative):
		return o.Errorf("expected no negative number in padding_dimensions, found %v", dims)
	case len(multiples) > 0 && len(multiples) != len(dims):
		return o.Errorf("expected a multiple for each of %d dimensions, found %d", len(dims), len(multiples))
	}
	return cmp.Or(verifyPermutations(o, op.TransposePaddings()...), verifyChoice(o, stored.String(define.PropertyOrDefault(o, "copy_back_op")),
		"bufferization.materialize_in_destination", "linalg.copy", "none"))
}

func verifyStructuredReplace(op StructuredReplaceOp) error {
	body := op.BodyRegion().Entry()
	if !op.BodyRegion().HasOneBlock() || body.First() == nil || body.First() != body.Last() {
		return op.Op().Errorf("expected one block with one op in it")
	}
	if only := body.First(); only.NumOperands() > 0 || only.NumRegions() > 0 && !only.Has(ir.IsolatedFromAbove) {
		return only.Errorf("expected a replacement that uses no value from outside it")
	}
	return nil
}

func complete(d *define.Dialect) {
	for i := range d.Ops {
		slicing.RequireValues(&d.Ops[i])
		addEffects(&d.Ops[i])
	}
}
