// MLIR 22 rewrites each of these, and changes its meaning or makes it invalid.

func.func @lossy_round_trip(%x: index) -> index {
  %0 = arith.index_cast %x : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

func.func @rounds_twice(%x: i64) -> f32 {
  %0 = arith.sitofp %x : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp slt(%0, %zero)
  return %1 : i1
}

func.func @no_infinity() -> f4E2M1FN {
  %inf = arith.constant 0x7C00 : f16
  %0 = arith.truncf %inf : f16 to f4E2M1FN
  return %0 : f4E2M1FN
}

func.func @unknown_size(%x: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.xori %x, %x : tensor<?xi8>
  return %0 : tensor<?xi8>
}

func.func @unknown_branch(%x: i8) {
  "demo.jump"(%x)[^next] : (i8) -> ()
^next(%unused: i8):
  return
}

// Nothing wraps in (10 - 5) + 2, but x + -3 would as unsigned. So would -1 * -128 as signed.
func.func @merged_flags(%x: i8, %w: i64) -> (i8, i8, i8, i8, i8) {
  %c2 = arith.constant 2 : i8
  %c5 = arith.constant 5 : i8
  %c64 = arith.constant 64 : i8
  %a = arith.subi %x, %c5 overflow<nsw, nuw> : i8
  %loses_nuw = arith.addi %a, %c2 overflow<nsw, nuw> : i8
  %keeps_both = arith.subi %a, %c2 overflow<nsw, nuw> : i8
  %m = arith.muli %x, %c64 overflow<nsw, nuw> : i8
  %loses_nsw = arith.muli %m, %c2 overflow<nsw, nuw> : i8
  %t = arith.trunci %w : i64 to i32
  %loses_all = arith.trunci %t overflow<nuw> : i32 to i8
  %u = arith.trunci %w overflow<nsw> : i64 to i32
  %keeps_nuw = arith.trunci %u overflow<nuw> : i32 to i8
  return %loses_nuw, %keeps_both, %loses_nsw, %loses_all, %keeps_nuw : i8, i8, i8, i8, i8
}

func.func private @narrow(i8)
func.func @direct_call_keeps_attributes(%x: i8) {
  %f = func.constant @narrow : (i8) -> ()
  "func.call_indirect"(%f, %x) <{arg_attrs = [{llvm.signext}]}> : ((i8) -> (), i8) -> ()
  return
}

// mlir-opt gives another result for each of these.
func.func @accumulator(%v: vector<2xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.multi_reduction <add>, %v, %acc [] : vector<2xf32> to vector<2xf32>
  return %0 : vector<2xf32>
}
func.func @masked_copy(%from: tensor<4xf32>, %to: tensor<4xf32>, %mask: vector<4xi1>, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %from[%c0], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %0 = vector.transfer_write %v, %to[%c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func @written_clone(%m: memref<f32>, %x: f32) -> f32 {
  %own = bufferization.clone %m : memref<f32> to memref<f32>
  memref.store %x, %own[] : memref<f32>
  %0 = memref.load %own[] : memref<f32>
  memref.dealloc %own : memref<f32>
  return %0 : f32
}
func.func @cancellation(%x: f32) -> f32 {
  %a = complex.create %x, %x : complex<f32>
  %huge = complex.constant [1.0e30 : f32, 0.0 : f32] : complex<f32>
  %sum = complex.add %a, %huge : complex<f32>
  %back = complex.sub %sum, %huge : complex<f32>
  %0 = complex.re %back : complex<f32>
  return %0 : f32
}

// Values that depend on themselves, as a graph region allows, are left in peace.
module {
  %a = tensor.cast %b : tensor<4xf32> to tensor<?xf32>
  %b = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  %c0 = arith.constant 0 : index
  %d = tensor.dim %a, %c0 : tensor<?xf32>
  %e = tensor.extract %a[%c0] : tensor<?xf32>
  "demo.use"(%a, %d, %e) : (tensor<?xf32>, index, f32) -> ()
}
module {
  %a = affine.apply affine_map<(i) -> (i + 1)>(%b)
  %b = affine.apply affine_map<(i) -> (i * 2)>(%a)
  %c = affine.min affine_map<(i) -> (i, 3)>(%d)
  %d = affine.min affine_map<(i) -> (i, 4)>(%c)
  "demo.use"(%a, %c) : (index, index) -> ()
}
module {
  %x = "demo.x"() : () -> f32
  %a = vector.insert %x, %b[0] : f32 into vector<4xf32>
  %b = vector.insert %x, %a[1] : f32 into vector<4xf32>
  %e = vector.extract %a[2] : f32 from vector<4xf32>
  %t = vector.transpose %u, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %u = vector.transpose %t, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %f = vector.extract %t[0, 0] : f32 from vector<3x2xf32>
  %s = vector.shape_cast %r : vector<6xf32> to vector<2x3xf32>
  %r = vector.shape_cast %s : vector<2x3xf32> to vector<6xf32>
  %g = vector.extract %r[0] : f32 from vector<6xf32>
  "demo.use"(%a, %e, %f, %g) : (vector<4xf32>, f32, f32, f32) -> ()
}
module {
  %a = memref.cast %b : memref<4xf32> to memref<?xf32>
  %b = memref.cast %a : memref<?xf32> to memref<4xf32>
  %c0 = arith.constant 0 : index
  %e = memref.load %a[%c0] : memref<?xf32>
  "demo.use"(%e) : (f32) -> ()
}
module {
  %x = "demo.x"() : () -> f32
  %c0 = arith.constant 0 : index
  %a = linalg.fill ins(%x : f32) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %b = linalg.fill ins(%x : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %d = tensor.dim %a, %c0 : tensor<?xf32>
  "demo.use"(%d) : (index) -> ()
}
func.func @guarded_shift(%x: i8, %n: i8, %m: memref<i8>) {
  %c8 = arith.constant 8 : i8
  %fits = arith.cmpi ult, %n, %c8 : i8
  %shifted = arith.shli %x, %n : i8
  %large = arith.cmpi sgt, %shifted, %c8 : i8
  scf.if %fits {
    scf.if %large {
      memref.store %shifted, %m[] : memref<i8>
    }
  }
  return
}
