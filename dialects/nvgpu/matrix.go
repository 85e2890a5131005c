package nvgpu

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const warpSize = 32

func verifyLdMatrix(view LdMatrixOp) error {
	op, t := view.Op(), view.Res().Type()
	bits := device.Bits(t)
	if bits == 0 || bits > 32 || view.Transpose() && bits != 16 {
		return op.Errorf("expected elements of at most 32 bits, and of 16 to transpose, found %v", t)
	}
	return cmp.Or(device.VerifyShared(op, device.MemRef(view.SrcMemref())), verifyFragment(op, "the result", view.Res(), int64(view.NumTiles()), 32/bits))
}

// verifyFragment checks one thread's part of a matrix: a row for each register.
func verifyFragment(op *ir.Operation, what string, v *ir.Value, registers, elements int64) error {
	if !slices.Equal(v.Type().(*types.Vector).Shape(), []int64{registers, elements}) {
		return op.Errorf("expected %s to have the shape %dx%d, found %v", what, registers, elements, v.Type())
	}
	return nil
}

func verifyMmaSync(op *ir.Operation) error { return verifyProduct(op, 1) }

func verifyMmaSpSync(op MmaSpSyncOp) error {
	if is.F64.Holds(types.ElementOf(op.MatrixA().Type())) {
		return op.Op().Errorf("expected a type other than f64 in a sparse product")
	}
	return cmp.Or(device.VerifyNumber(op.Op(), "sparsitySelector", int64(op.SparsitySelector()), is.Equal(0, 1)), verifyProduct(op.Op(), 2))
}

// verifyProduct checks that the operands are a thread's parts of matrices of the
// stated shape. Of the first, one element in so many is stored.
func verifyProduct(op *ir.Operation, sparsity int64) error {
	shape := stored.List(op.Property("mmaShape"), stored.Int[int64])
	if len(shape) != 3 {
		return op.Errorf("expected three sizes as mmaShape, found %d", len(shape))
	}
	element := types.ElementOf(op.Operand(0).Type())
	if allowed := is.AnyOf(is.F64, is.F32, is.BF16, is.F16, is.Integer(4, 8)); !allowed.Holds(element) {
		return op.Errorf("expected elements that are %v, found %v", allowed, element)
	}
	if op.Property("tf32Enabled") != nil && !is.F32.Holds(element) {
		return op.Errorf("expected f32 with tf32Enabled, found %v", element)
	}
	// The hardware's tile is 8 by 8, and as deep as four registers.
	m, n, k, packed := shape[0], shape[1], shape[2], max(32/device.Bits(element), 1)
	rows, columns, layers := m/8, n/8, k/(4*packed)
	for i, total := range []int64{m * k / sparsity, k * n, m * n} {
		if found := device.Count(op.Operand(i).Type()) * warpSize; found != total {
			return op.Errorf("expected the warp to hold %d elements of matrix %c, found %d", total, 'A'+i, found)
		}
	}
	return cmp.Or(
		verifyFragment(op, "matrix A", op.Operand(0), rows*layers/sparsity, packed),
		verifyFragment(op, "matrix B", op.Operand(1), layers*columns, packed),
		verifyFragment(op, "matrix C", op.Operand(2), rows*columns, 2))
}

func accumulatorOf(v *ir.Value) *types.Vector {
	return v.Type().(*WarpgroupAccumulatorType).Fragmented()
}

func isEightBitFloat(t ir.Type) bool {
	return types.IsFloat(t, types.FormatF8E5M2) || types.IsFloat(t, types.FormatF8E4M3FN)
}

// verifyColumns checks the number of columns in a warpgroup's product of such elements.
func verifyColumns(op *ir.Operation, n int64, element ir.Type) error {
	floats := is.AnyOf(is.BF16, is.F16, is.F32, is.FloatOf(types.FormatTF32)).Holds(element) || isEightBitFloat(element)
	integers := is.Integer(1, 8).Holds(element) && (n <= 24 || n%16 == 0)
	if !floats && !integers || n < 8 || n > 256 || n%8 != 0 {
		return op.Errorf("expected a number of columns that a warpgroup can multiply, found %d of %v", n, element)
	}
	return nil
}

func canAccumulate(c, a, b ir.Type) bool {
	switch {
	case isEightBitFloat(a) && isEightBitFloat(b), is.F16.Holds(a) && a == b:
		return is.F32.Holds(c) || is.F16.Holds(c)
	case is.BF16.Holds(a) && a == b:
		return is.F32.Holds(c) || is.F16.Holds(c)
	}
	return is.F32.Holds(c) && a == b && types.IsFloat(a, types.FormatTF32)
}

func verifyWarpgroupMma(view WarpgroupMmaOp) error {
	op, c := view.Op(), accumulatorOf(view.MatrixC())
	a, b := view.DescriptorA().Type().(*WarpgroupDescriptorType).Tensor(), view.DescriptorB().Type().(*WarpgroupDescriptorType).Tensor()
	switch {
	case view.TransposeA() && !view.TransposeB():
		return op.Errorf("expected transposeB beside transposeA")
	case c != accumulatorOf(view.MatrixD()):
		return op.Errorf("expected a result like the accumulator, %v, found %v", c, accumulatorOf(view.MatrixD()))
	case a.Rank() != 2 || b.Rank() != 2 || c.Rank() != 2 || a.Dim(1) != b.Dim(0) || a.Dim(0) != c.Dim(0) || b.Dim(1) != c.Dim(1):
		return op.Errorf("expected the shapes MxK, KxN and MxN, found %v, %v and %v", a, b, c)
	case !canAccumulate(c.Element(), a.Element(), b.Element()) || !is.F32.Holds(c.Element()) && device.Bits(a) != 16:
		return op.Errorf("expected types that a warpgroup can multiply, found %v += %v * %v", c.Element(), a.Element(), b.Element())
	}
	return verifyColumns(op, b.Dim(1), a.Element())
}

func verifyWarpgroupMmaStore(op WarpgroupMmaStoreOp) error {
	d, to := accumulatorOf(op.MatrixD()), device.MemRef(op.DstMemref())
	if !is.F32.Holds(d.Element()) || d.Rank() < 2 || to.Rank() < 2 || !slices.Equal(d.Shape()[:2], to.Shape()[:2]) {
		return op.Op().Errorf("expected a matrix of f32 and a memref of its shape, found %v and %v", d, to)
	}
	return nil
}

func verifyWarpgroupMmaInitAccumulator(op *ir.Operation) error {
	c := accumulatorOf(op.Result(0))
	if c.Rank() < 2 || c.Dim(0)%64 != 0 {
		return op.Errorf("expected a matrix with a multiple of 64 rows, found %v", c)
	}
	return verifyColumns(op, c.Dim(1), c.Element())
}

func verifyRcp(op RcpOp) error {
	if op.Rounding() != RcpRoundingModeApprox || !op.Ftz() {
		return op.Op().Errorf("expected approx with ftz, which alone is supported")
	}
	return nil
}
