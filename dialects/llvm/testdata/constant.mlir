func.func @f() {
  %0 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %1 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  %2 = llvm.mlir.constant([1 : i8, 2.0]) : !llvm.struct<(i8, f64)>
  %3 = llvm.mlir.constant(dense<1> : vector<[2]xi8>) : vector<[2]xi8>
  %4 = llvm.mlir.constant(dense<[1.0, 2.0]> : tensor<2xf32>) : !llvm.array<1 x vector<2xf32>>
  %5 = llvm.mlir.constant([[[1], #llvm.zero]]) : !llvm.array<1 x array<2 x struct<(i64)>>>
  return
}

// -----

%0 = llvm.mlir.constant(dense<1> : memref<2xi8>) : vector<2xf32>
