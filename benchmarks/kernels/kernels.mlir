// Each kernel leaves its result in its last argument. kernels.go has the same loops in Go.

func.func @matmul(%a: memref<256x256xf32>, %b: memref<256x256xf32>, %c: memref<256x256xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<256x256xf32>)
  linalg.matmul ins(%a, %b : memref<256x256xf32>, memref<256x256xf32>) outs(%c : memref<256x256xf32>)
  return
}

// -----

func.func @convolution(%image: memref<516x516xf32>, %filter: memref<5x5xf32>, %out: memref<512x512xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%out : memref<512x512xf32>)
  linalg.conv_2d ins(%image, %filter : memref<516x516xf32>, memref<5x5xf32>) outs(%out : memref<512x512xf32>)
  return
}

// -----

func.func @stencil(%in: memref<514x514xf64>, %out: memref<512x512xf64>) {
  %fifth = arith.constant 0.2 : f64
  affine.for %i = 0 to 512 {
    affine.for %j = 0 to 512 {
      %north = affine.load %in[%i, %j + 1] : memref<514x514xf64>
      %west = affine.load %in[%i + 1, %j] : memref<514x514xf64>
      %here = affine.load %in[%i + 1, %j + 1] : memref<514x514xf64>
      %east = affine.load %in[%i + 1, %j + 2] : memref<514x514xf64>
      %south = affine.load %in[%i + 2, %j + 1] : memref<514x514xf64>
      %0 = arith.addf %north, %west : f64
      %1 = arith.addf %0, %here : f64
      %2 = arith.addf %1, %east : f64
      %3 = arith.addf %2, %south : f64
      %mean = arith.mulf %3, %fifth : f64
      affine.store %mean, %out[%i, %j] : memref<512x512xf64>
    }
  }
  return
}

// -----

func.func @elementwise(%x: memref<262144xf32>, %y: memref<262144xf32>, %out: memref<262144xf32>) {
  %gain = arith.constant 1.5 : f32
  %one = arith.constant 1.0 : f32
  linalg.map ins(%x, %y : memref<262144xf32>, memref<262144xf32>) outs(%out : memref<262144xf32>) (%a: f32, %b: f32, %old: f32) {
    %0 = arith.mulf %a, %gain : f32
    %1 = arith.subf %0, %b : f32
    %2 = arith.mulf %1, %1 : f32
    %3 = arith.addf %2, %one : f32
    %4 = math.sqrt %3 : f32
    %5 = arith.divf %1, %4 : f32
    linalg.yield %5 : f32
  }
  return
}

// -----

func.func @softmax(%in: memref<256x512xf32>, %out: memref<256x512xf32>) {
  %least = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 256 {
    %most = affine.for %j = 0 to 512 iter_args(%m = %least) -> f32 {
      %x = affine.load %in[%i, %j] : memref<256x512xf32>
      %next = arith.maximumf %m, %x : f32
      affine.yield %next : f32
    }
    %total = affine.for %j = 0 to 512 iter_args(%sum = %zero) -> f32 {
      %x = affine.load %in[%i, %j] : memref<256x512xf32>
      %below = arith.subf %x, %most : f32
      %e = math.exp %below : f32
      affine.store %e, %out[%i, %j] : memref<256x512xf32>
      %next = arith.addf %sum, %e : f32
      affine.yield %next : f32
    }
    affine.for %j = 0 to 512 {
      %e = affine.load %out[%i, %j] : memref<256x512xf32>
      %share = arith.divf %e, %total : f32
      affine.store %share, %out[%i, %j] : memref<256x512xf32>
    }
  }
  return
}

// -----

// select sum(price * discount) where quantity < 24 and discount >= 50
func.func @filter(%quantity: memref<500000xi32>, %discount: memref<500000xi32>, %price: memref<500000xi64>, %out: memref<1xi64>) {
  %zero = arith.constant 0 : i64
  %few = arith.constant 24 : i32
  %much = arith.constant 50 : i32
  %total = affine.for %i = 0 to 500000 iter_args(%sum = %zero) -> i64 {
    %q = affine.load %quantity[%i] : memref<500000xi32>
    %d = affine.load %discount[%i] : memref<500000xi32>
    %small = arith.cmpi slt, %q, %few : i32
    %cheap = arith.cmpi sge, %d, %much : i32
    %chosen = arith.andi %small, %cheap : i1
    %next = scf.if %chosen -> i64 {
      %p = affine.load %price[%i] : memref<500000xi64>
      %wide = arith.extsi %d : i32 to i64
      %saved = arith.muli %p, %wide : i64
      %more = arith.addi %sum, %saved : i64
      scf.yield %more : i64
    } else {
      scf.yield %sum : i64
    }
    affine.yield %next : i64
  }
  affine.store %total, %out[0] : memref<1xi64>
  return
}

// -----

func.func @sieve(%prime: memref<1000000xi8>) {
  %no = arith.constant 0 : i8
  %yes = arith.constant 1 : i8
  %size = arith.constant 1000000 : index
  linalg.fill ins(%yes : i8) outs(%prime : memref<1000000xi8>)
  affine.for %i = 2 to 1000 {
    %mark = affine.load %prime[%i] : memref<1000000xi8>
    %is = arith.cmpi ne, %mark, %no : i8
    scf.if %is {
      %square = arith.muli %i, %i : index
      scf.for %j = %square to %size step %i {
        memref.store %no, %prime[%j] : memref<1000000xi8>
      }
    }
  }
  return
}

// -----

func.func @recursion(%out: memref<1xi64>) {
  %n = arith.constant 28 : i64
  %f = call @fibonacci(%n) : (i64) -> i64
  affine.store %f, %out[0] : memref<1xi64>
  return
}

func.func private @fibonacci(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %small = arith.cmpi slt, %n, %two : i64
  %f = scf.if %small -> i64 {
    scf.yield %n : i64
  } else {
    %0 = arith.subi %n, %one : i64
    %1 = func.call @fibonacci(%0) : (i64) -> i64
    %2 = arith.subi %n, %two : i64
    %3 = func.call @fibonacci(%2) : (i64) -> i64
    %sum = arith.addi %1, %3 : i64
    scf.yield %sum : i64
  }
  return %f : i64
}
