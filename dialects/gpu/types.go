package gpu

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// AsyncTokenType is the type !gpu.async.token, which stands for work that may not have finished.
type AsyncTokenType struct{ define.TypeBase }

// AsyncTokenTypeOf returns !gpu.async.token.
func AsyncTokenTypeOf(ctx *ir.Context) *AsyncTokenType {
	return define.NewType(ctx, Dialect, "async.token").(*AsyncTokenType)
}

// SparseDnTensorHandleType is the type !gpu.sparse.dntensor_handle, of a dense tensor in a sparse library.
type SparseDnTensorHandleType struct{ define.TypeBase }

// SparseDnTensorHandleTypeOf returns !gpu.sparse.dntensor_handle.
func SparseDnTensorHandleTypeOf(ctx *ir.Context) *SparseDnTensorHandleType {
	return define.NewType(ctx, Dialect, "sparse.dntensor_handle").(*SparseDnTensorHandleType)
}

// SparseSpMatHandleType is the type !gpu.sparse.spmat_handle, of a sparse matrix.
type SparseSpMatHandleType struct{ define.TypeBase }

// SparseSpMatHandleTypeOf returns !gpu.sparse.spmat_handle.
func SparseSpMatHandleTypeOf(ctx *ir.Context) *SparseSpMatHandleType {
	return define.NewType(ctx, Dialect, "sparse.spmat_handle").(*SparseSpMatHandleType)
}

// SparseSpGEMMOpHandleType is the type !gpu.sparse.spgemmop_handle, of a product of sparse matrices in progress.
type SparseSpGEMMOpHandleType struct{ define.TypeBase }

// SparseSpGEMMOpHandleTypeOf returns !gpu.sparse.spgemmop_handle.
func SparseSpGEMMOpHandleTypeOf(ctx *ir.Context) *SparseSpGEMMOpHandleType {
	return define.NewType(ctx, Dialect, "sparse.spgemmop_handle").(*SparseSpGEMMOpHandleType)
}

// complete declares what ODS does not.
func complete(d *define.Dialect) {
	d.Types = append(d.Types,
		declareMatrix(),
		define.Type{Name: "async.token", New: func() ir.Type { return new(AsyncTokenType) }},
		define.Type{Name: "sparse.dntensor_handle", New: func() ir.Type { return new(SparseDnTensorHandleType) }},
		define.Type{Name: "sparse.spmat_handle", New: func() ir.Type { return new(SparseSpMatHandleType) }},
		define.Type{Name: "sparse.spgemmop_handle", New: func() ir.Type { return new(SparseSpGEMMOpHandleType) }},
	)
	for _, name := range []string{
		"block_dim", "block_id", "cluster_block_id", "cluster_dim", "cluster_dim_blocks", "cluster_id", "global_id", "grid_dim", "thread_id",
	} {
		d.Op(name).NameResults = func(op *ir.Operation, suggest func(*ir.Value, string)) {
			suggest(op.Result(0), name+"_"+stored.Wrapped[Dimension](op.Property("dimension")).String())
		}
	}
}
