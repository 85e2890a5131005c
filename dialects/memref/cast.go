package memref

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyCast(op *ir.Operation) error {
	if err := cmp.Or(verifyElement(op), verifySpace(op)); err != nil {
		return err
	}
	in, inRanked := op.Operand(0).Type().(*types.MemRef)
	out, outRanked := op.Result(0).Type().(*types.MemRef)
	switch {
	case !inRanked && !outRanked:
		return op.Errorf("expected a rank on the source or the result, found neither")
	case inRanked && outRanked && in.Layout() != out.Layout() && !layoutsAgree(in, out):
		return op.Errorf("expected a layout that can be that of %v, found %v", in, out)
	}
	return nil
}

// layoutsAgree reports whether two memrefs of one rank could have the same strides and offset.
func layoutsAgree(a, b *types.MemRef) bool {
	aStrides, aOffset, aOK := strided.Of(a)
	bStrides, bOffset, bOK := strided.Of(b)
	return aOK && bOK && strided.Agree(aOffset, bOffset) && types.CompatibleDims(aStrides, bStrides)
}

func verifyMemorySpaceCast(op *ir.Operation) error {
	in, out := op.Operand(0).Type(), op.Result(0).Type()
	same := !out.(types.Shaped).HasRank()
	if t, ok := in.(*types.MemRef); ok {
		same = t.WithMemorySpace(spaceOf(out)) == out
	}
	if !same {
		return op.Errorf("expected a result that differs from %v only in its memory space, found %v", in, out)
	}
	return nil
}

func verifyReinterpretCast(op ReinterpretCastOp) error {
	t := ranked(op.Result())
	if err := cmp.Or(slicing.Verify(op.Op(), 1, t.Rank()), verifySpace(op.Op()), verifyElement(op.Op())); err != nil {
		return err
	}
	strides, offset, _ := strided.Of(t)
	stated := slices.Concat(op.StaticOffsets(), op.StaticSizes(), op.StaticStrides())
	if !slices.EqualFunc(slices.Concat([]int64{offset}, t.Shape(), strides), stated, allows) {
		want := withStrides(t, op.StaticSizes(), op.StaticStrides(), op.StaticOffsets()[0])
		return op.Op().Errorf("expected a result of type %v, or a more dynamic one, found %v", want, t)
	}
	return nil
}

// allows reports whether a number in a type is dynamic, or else is n.
func allows(inType, n int64) bool { return inType == types.Dynamic || inType == n }

// withStrides returns a memref with the elements and memory space of t.
func withStrides(t *types.MemRef, shape, strides []int64, offset int64) *types.MemRef {
	return withShape(t, shape).WithLayout(attr.StridedOf(t.Context(), offset, strides...))
}

// withShape returns a memref with the elements and memory space of t, and the identity layout.
func withShape(t *types.MemRef, shape []int64) *types.MemRef {
	return types.MemRefOf(t.Element(), shape...).WithMemorySpace(t.MemorySpace())
}

func verifyView(op ViewOp) error {
	return cmp.Or(verifyIdentity(op.Op()), verifySpace(op.Op()), slicing.VerifySizes(op.Op(), op.Result().Type(), op.Sizes()))
}

func inferExtractStridedMetadata(op *ir.Operation) ([]ir.Type, error) {
	t := ranked(op.Operand(0))
	results := slices.Repeat([]ir.Type{types.Index(op.Context())}, 2+2*t.Rank())
	results[0] = withShape(t, nil)
	return results, nil
}

// %memref (d0, …) -> (…) {…}? : type to type
func parseTranspose(p *asm.Parser, parts *ir.Parts) {
	in := p.Operand()
	asm.Set(parts, "permutation", p.AffineMap())
	p.Attributes(parts)
	p.Expect(":")
	p.Resolve(parts, asm.TypeOf[*types.MemRef](p, "a ranked memref type"), in)
	p.Expect("to")
	parts.Results = append(parts.Results, p.Type())
}

func printTranspose(p *asm.Printer, op TransposeOp) {
	p.Print(" ", op.In(), " ", string(op.Permutation().Append(nil)))
	p.Attributes(op.Op(), "permutation")
	p.Print(" : ", op.In().Type(), " to ", op.Result().Type())
}

func impliedTransposeResult(in *ir.Value, permutation *affinemap.Map) ir.Type {
	t, ok := in.Type().(*types.MemRef)
	if !ok || permutation == nil || !permutation.IsPermutation() || permutation.NumDims() != t.Rank() {
		return in.Type() // the verifier says why
	}
	from, offset, ok := strided.Of(t)
	if !ok {
		return t
	}
	var shape, strides []int64
	for _, e := range permutation.Results() {
		shape, strides = append(shape, t.Dim(e.Position())), append(strides, from[e.Position()])
	}
	return withStrides(t, shape, strides, offset)
}

func verifyTranspose(op TransposeOp) error {
	in, out, order := ranked(op.In()), ranked(op.Result()), op.Permutation()
	if !order.IsPermutation() || order.NumDims() != in.Rank() {
		return op.Op().Errorf("expected a permutation of %d dimensions, found %v", in.Rank(), order)
	}
	outStrides, outOffset, _ := strided.Of(out)
	if want := impliedTransposeResult(op.In(), order); want != withStrides(out, out.Shape(), outStrides, outOffset) {
		return op.Op().Errorf("expected a result of type %v, or an equivalent one, found %v", want, out)
	}
	return nil
}
