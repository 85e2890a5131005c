// Package dialects lists all of MLIR's upstream dialects, each of which is a
// package below this one. A program that imports it links them all; one that
// names its dialects in ir.NewContext links only those.
package dialects

import (
	"github.com/gomlir/gomlir/dialects/acc"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amx"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/armneon"
	"github.com/gomlir/gomlir/dialects/armsme"
	"github.com/gomlir/gomlir/dialects/armsve"
	"github.com/gomlir/gomlir/dialects/async"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/emitc"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/irdl"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/mlprogram"
	"github.com/gomlir/gomlir/dialects/mpi"
	"github.com/gomlir/gomlir/dialects/nvgpu"
	"github.com/gomlir/gomlir/dialects/nvvm"
	"github.com/gomlir/gomlir/dialects/omp"
	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/dialects/pdlinterp"
	"github.com/gomlir/gomlir/dialects/ptr"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shape"
	"github.com/gomlir/gomlir/dialects/shard"
	"github.com/gomlir/gomlir/dialects/smt"
	"github.com/gomlir/gomlir/dialects/sparsetensor"
	"github.com/gomlir/gomlir/dialects/spirv"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/tosa"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/dialects/wasmssa"
	"github.com/gomlir/gomlir/dialects/x86vector"
	"github.com/gomlir/gomlir/dialects/xegpu"
	"github.com/gomlir/gomlir/dialects/xevm"
	"github.com/gomlir/gomlir/ir"
)

// All returns every upstream dialect, for ir.NewContext. StableHLO and CHLO are not
// part of MLIR, so add those of packages stablehlo and chlo to it.
func All() []ir.Dialect {
	return []ir.Dialect{
		acc.Dialect, affine.Dialect, amdgpu.Dialect, amx.Dialect, arith.Dialect,
		armneon.Dialect, armsme.Dialect, armsve.Dialect, async.Dialect, bufferization.Dialect,
		builtin.Dialect, cf.Dialect, complexops.Dialect, dlti.Dialect, emitc.Dialect,
		fn.Dialect, gpu.Dialect, index.Dialect, irdl.Dialect, linalg.Dialect,
		llvm.Dialect, mathops.Dialect, memref.Dialect, mlprogram.Dialect, mpi.Dialect,
		nvgpu.Dialect, nvvm.Dialect, omp.Dialect, pdl.Dialect, pdlinterp.Dialect,
		ptr.Dialect, quant.Dialect, rocdl.Dialect, scf.Dialect, shape.Dialect,
		shard.Dialect, smt.Dialect, sparsetensor.Dialect, spirv.Dialect, tensor.Dialect,
		tosa.Dialect, transform.Dialect, ub.Dialect, vector.Dialect, wasmssa.Dialect,
		x86vector.Dialect, xegpu.Dialect, xevm.Dialect,
	}
}
