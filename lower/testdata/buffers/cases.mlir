// a chain of elementwise ops: allocs 1, copies 0
func.func @f(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.addf %x, %y : tensor<?xf32>
  %1 = math.absf %0 : tensor<?xf32>
  %2 = arith.mulf %x, %1 : tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// an argument that is returned: allocs 1, copies 1
func.func @f(%x: tensor<3xi32>) -> tensor<3xi32> {
  return %x : tensor<3xi32>
}

// -----

// a tiled product: allocs 1, copies 0
func.func @f(%a: tensor<4x6xi32>, %b: tensor<6x4xi32>) -> tensor<4x4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0 : i32
  %zeros = tensor.splat %zero : tensor<4x4xi32>
  %all = scf.for %i = %c0 to %c4 step %c2 iter_args(%c = %zeros) -> tensor<4x4xi32> {
    %tile = tensor.extract_slice %c[%i, 0] [2, 4] [1, 1] : tensor<4x4xi32> to tensor<2x4xi32>
    %sum = scf.for %k = %c0 to %c6 step %c2 iter_args(%acc = %tile) -> tensor<2x4xi32> {
      %x = tensor.extract_slice %a[%i, %k] [2, 2] [1, 1] : tensor<4x6xi32> to tensor<2x2xi32>
      %y = tensor.extract_slice %b[%k, 0] [2, 4] [1, 1] : tensor<6x4xi32> to tensor<2x4xi32>
      %more = linalg.matmul ins(%x, %y : tensor<2x2xi32>, tensor<2x4xi32>) outs(%acc : tensor<2x4xi32>) -> tensor<2x4xi32>
      scf.yield %more : tensor<2x4xi32>
    }
    %next = tensor.insert_slice %sum into %c[%i, 0] [2, 4] [1, 1] : tensor<2x4xi32> into tensor<4x4xi32>
    scf.yield %next : tensor<4x4xi32>
  }
  return %all : tensor<4x4xi32>
}

// -----

// a parallel loop: allocs 1, copies 1
func.func @f(%x: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %all = scf.forall (%i) in (3) shared_outs(%out = %x) -> tensor<3x2xi32> {
    %row = tensor.extract_slice %out[%i, 0] [1, 2] [1, 1] : tensor<3x2xi32> to tensor<2xi32>
    %square = arith.muli %row, %row : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<3x2xi32>
    }
  }
  return %all : tensor<3x2xi32>
}

// -----

// one copy for the loop and one for other callers of the update: allocs 2, copies 2
func.func @clear(%t: tensor<?xi32>, %i: index) -> tensor<?xi32> {
  %zero = arith.constant 0 : i32
  %old = tensor.extract %t[%i] : tensor<?xi32>
  %negative = arith.cmpi slt, %old, %zero : i32
  %result = scf.if %negative -> tensor<?xi32> {
    %cleared = tensor.insert %zero into %t[%i] : tensor<?xi32>
    scf.yield %cleared : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %result : tensor<?xi32>
}
func.func @f(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %all = affine.for %i = 0 to %n iter_args(%t = %x) -> tensor<?xi32> {
    %next = func.call @clear(%t, %i) : (tensor<?xi32>, index) -> tensor<?xi32>
    affine.yield %next : tensor<?xi32>
  }
  return %all : tensor<?xi32>
}

// -----

// a tensor that grows in a loop of branches: allocs 2, copies 3
func.func @f(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  cf.br ^loop(%x : tensor<?xi32>)
^loop(%t: tensor<?xi32>):
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %short = arith.cmpi ult, %n, %c9 : index
  cf.cond_br %short, ^grow, ^end
^grow:
  %longer = tensor.concat dim(0) %t, %x : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  cf.br ^loop(%longer : tensor<?xi32>)
^end:
  return %t : tensor<?xi32>
}

// -----

// padding, gathering and scattering: allocs 4, copies 2
func.func @f(%x: tensor<2x?xi32>) -> (tensor<3x?xi32>, tensor<4x?xi32>) {
  %nine = arith.constant 9 : i32
  %rows = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %framed = tensor.pad %x low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : tensor<2x?xi32> to tensor<3x?xi32>
  %counted = tensor.pad %framed low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    %n = arith.index_cast %j : index to i32
    tensor.yield %n : i32
  } : tensor<3x?xi32> to tensor<4x?xi32>
  %picked = tensor.gather %counted[%rows] gather_dims([0]) : (tensor<4x?xi32>, tensor<2x1xi32>) -> tensor<2x?xi32>
  %others = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %put = tensor.scatter %picked into %framed[%others] scatter_dims([0]) unique : (tensor<2x?xi32>, tensor<3x?xi32>, tensor<2x1xindex>) -> tensor<3x?xi32>
  %copy = bufferization.alloc_tensor() copy(%counted) : tensor<4x?xi32>
  %0:2 = arith.mului_extended %copy, %copy : tensor<4x?xi32>
  %c1 = arith.constant 1 : index
  %width = tensor.dim %x, %c1 : tensor<2x?xi32>
  %top = tensor.insert_slice %x into %0#0[0, 0] [2, %width] [1, 1] : tensor<2x?xi32> into tensor<4x?xi32>
  return %put, %top : tensor<3x?xi32>, tensor<4x?xi32>
}

// -----

// buffers of the program's own: allocs 2, copies 3
func.func @f(%x: tensor<2xi32>, %m: memref<2xi32>) -> (tensor<*xi32>, i32) {
  %c0 = arith.constant 0 : index
  %before = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  bufferization.materialize_in_destination %x in writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  %buffer = bufferization.to_buffer %x : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
  %first = memref.load %buffer[%c0] : memref<2xi32, strided<[?], offset: ?>>
  %unranked = tensor.cast %before : tensor<2xi32> to tensor<*xi32>
  return %unranked, %first : tensor<*xi32>, i32
}

// -----

// a slice that is put over itself: allocs 2, copies 2
func.func @f(%x: tensor<4x2xi32>) -> tensor<4x2xi32> {
  %0 = arith.addi %x, %x : tensor<4x2xi32>
  %upper = tensor.extract_slice %0[0, 0] [3, 1] [1, 1] : tensor<4x2xi32> to tensor<3xi32>
  %1 = tensor.insert_slice %upper into %0[1, 0] [3, 1] [1, 1] : tensor<3xi32> into tensor<4x2xi32>
  return %1 : tensor<4x2xi32>
}
