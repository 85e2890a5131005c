// MLIR 19 to 22 all read this text, and store it in different ways.
module attributes {demo.targets = [#nvvm.target, #nvvm.target<chip = "features = ">, #nvvm.target<features = "+ptx80">, #rocdl.target]} {
  func.func @atomics(%m: memref<4xi32>, %f: memref<4xf32>, %i: index, %v: i32, %x: f32) {
    %0 = memref.atomic_rmw addf %x, %f[%i] : (f32, memref<4xf32>) -> f32
    %1 = memref.atomic_rmw addi %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %2 = memref.atomic_rmw assign %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %3 = memref.atomic_rmw maximumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
    %4 = memref.atomic_rmw maxs %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %5 = memref.atomic_rmw maxu %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %6 = memref.atomic_rmw minimumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
    %7 = memref.atomic_rmw mins %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %8 = memref.atomic_rmw minu %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %9 = memref.atomic_rmw mulf %x, %f[%i] : (f32, memref<4xf32>) -> f32
    %10 = memref.atomic_rmw muli %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %11 = memref.atomic_rmw ori %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %12 = memref.atomic_rmw andi %v, %m[%i] : (i32, memref<4xi32>) -> i32
    %13 = memref.atomic_rmw maxnumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
    %14 = memref.atomic_rmw minnumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
    %15:2 = affine.parallel (%j) = (0) to (4) reduce ("muli", "ori") -> (i32, i32) {
      affine.yield %v, %v : i32, i32
    }
    return
  }
  func.func private @others(%p: !llvm.ptr, %a: vector<2xf32>, %t: tensor<2xf32>, %c: i1, %m: memref<4xi32>, %i: index) {
    %0 = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
    %1 = llvm.getelementptr %p[2] : (!llvm.ptr) -> !llvm.ptr, i32
    %2 = vector.shuffle %a, %a [3, 0] : vector<2xf32>, vector<2xf32>
    %3 = tosa.maximum %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %4 = memref.load %m[%i] {nontemporal = true} : memref<4xi32>
    acc.kernels if(%c) {
      acc.terminator
    }
    cf.cond_br %c, ^bb1, ^bb1
  ^bb1:
    return
  }
}
