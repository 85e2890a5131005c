package memref

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/reshape"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyReshape(op *ir.Operation) error {
	return cmp.Or(reshape.VerifyDynamic(op), verifyIdentity(op))
}

// verifyGroups checks the shapes of an expansion or a collapse.
func verifyGroups(op *ir.Operation, expanded, collapsed *types.MemRef) error {
	if collapsed.Rank() == 0 && slices.ContainsFunc(expanded.Shape(), func(size int64) bool { return size != 1 }) {
		return op.Errorf("expected only sizes of 1 opposite a memref of rank 0, found %v", expanded)
	}
	return reshape.Verify(op, expanded.Shape(), collapsed.Shape())
}

// reshaped returns in with the shape and the strides, or no layout if in has none.
func reshaped(in *types.MemRef, shape, strides []int64, offset int64) *types.MemRef {
	if strided.IsIdentity(in) {
		return withShape(in, shape)
	}
	return withStrides(in, shape, strides, offset)
}

// verifyReshaped checks that op's result is its source, reshaped with the strides.
func verifyReshaped(op *ir.Operation, strides []int64, offset int64) error {
	in, out := ranked(op.Operand(0)), ranked(op.Result(0))
	if want := reshaped(in, out.Shape(), strides, offset); want != out {
		return op.Errorf("expected a result of type %v, found %v", want, out)
	}
	return nil
}

func verifyExpandShape(op ExpandShapeOp) error {
	in, out := ranked(op.Src()), ranked(op.Result())
	if err := verifyGroups(op.Op(), out, in); err != nil {
		return err
	}
	from, offset, _ := strided.Of(in)
	strides := slices.Repeat([]int64{1}, out.Rank())
	for i, group := range op.Reassociation() {
		stride := from[i]
		for _, dim := range slices.Backward(group) {
			strides[dim], stride = stride, strided.Mul(stride, out.Dim(int(dim)))
		}
	}
	sizes := op.StaticOutputShape()
	if !slices.EqualFunc(out.Shape(), sizes, allows) {
		return op.Op().Errorf("expected an output shape that matches %v, found %v", out, sizes)
	}
	return cmp.Or(verifyReshaped(op.Op(), strides, offset), slicing.VerifyList(op.Op(), "output sizes", out.Rank(), sizes, op.OutputShape()))
}

func impliedCollapseShapeResult(src *ir.Value, reassociation [][]int64) ir.Type {
	in, ok := src.Type().(*types.MemRef)
	if !ok || !reshape.InOrder(reassociation, in.Rank()) {
		return src.Type() // the verifier says why
	}
	from, offset, ok := strided.Of(in)
	if !ok {
		return in
	}
	strides := make([]int64, len(reassociation))
	for i, group := range reassociation {
		strides[i], _ = mergedStride(in.Shape(), from, group)
	}
	return reshaped(in, reshape.Collapse(in.Shape(), reassociation), strides, offset)
}

func verifyCollapseShape(op CollapseShapeOp) error {
	in := ranked(op.Src())
	if err := verifyGroups(op.Op(), in, ranked(op.Result())); err != nil {
		return err
	}
	from, offset, _ := strided.Of(in)
	var strides []int64
	for _, group := range op.Reassociation() {
		stride, ok := mergedStride(in.Shape(), from, group)
		if !ok && !strided.IsIdentity(in) {
			return op.Op().Errorf("expected the dimensions %v to be contiguous, found %v", group, in)
		}
		strides = append(strides, stride)
	}
	return verifyReshaped(op.Op(), strides, offset)
}

// mergedStride returns the stride of a group of dimensions taken as one, or false
// if there are known to be gaps between them. Those of size 1 have any stride.
func mergedStride(shape, strides, group []int64) (merged int64, ok bool) {
	last := len(group) - 1
	for last > 0 && shape[group[last]] == 1 {
		last--
	}
	merged = strides[group[last]]
	if last > 0 && shape[group[last]] == types.Dynamic {
		merged = types.Dynamic
	}
	stride := merged
	for _, dim := range slices.Backward(group[1:]) {
		if stride = strided.Mul(stride, shape[dim]); shape[dim-1] != 1 && !strided.Agree(stride, strides[dim-1]) {
			return 0, false
		}
	}
	return merged, true
}
