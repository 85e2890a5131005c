func.func @carried(%n: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %x, %sum = %y, %twin = %y, %unused = %x) -> (i32, i32, i32, i32) {
    %next = arith.addi %sum, %same : i32
    scf.yield %same, %next, %next, %next : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

func.func @conditionals(%c: i1, %d: i1, %x: i32, %m: memref<2xi32>) -> (i32, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r:2 = scf.if %c -> (i32, i1) {
    %v = memref.load %m[%c0] : memref<2xi32>
    scf.yield %v, %c : i32, i1
  } else {
    scf.yield %x, %d : i32, i1
  }
  scf.if %not {
    memref.store %r#0, %m[%c1] : memref<2xi32>
  }
  return %r#0, %r#1 : i32, i1
}

func.func @nested(%c: i1, %d: i1, %x: i32, %m: memref<i32>) {
  scf.if %c {
    scf.if %d {
      memref.store %x, %m[] : memref<i32>
    }
  }
  return
}

func.func @region(%c: i1, %x: i32, %m: memref<i32>) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^load, ^give
  ^load:
    %v = memref.load %m[] : memref<i32>
    scf.yield %v : i32
  ^give:
    scf.yield %x : i32
  }
  return %r : i32
}

func.func @repeat(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r:2 = scf.while (%i = %c1, %limit = %n) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %limit : i32
    scf.condition(%more) %i, %limit : i32, i32
  } do {
  ^body(%j: i32, %bound: i32):
    %again = arith.cmpi slt, %j, %bound : i32
    %step = arith.extui %again : i1 to i32
    %k = arith.addi %j, %step : i32
    scf.yield %k, %bound : i32, i32
  }
  return %r#0 : i32
}

func.func @parallel(%m: memref<4x4x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %c4) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%c4) step (%c1) {
      memref.store %k, %m[%i, %j, %k] : memref<4x4x4xindex>
    }
  }
  return
}

func.func @threads(%t: tensor<4xf32>, %u: tensor<4xf32>, %part: tensor<2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c1 = arith.constant 1 : index
  %r:2 = scf.forall (%i) in (%c1) shared_outs(%a = %t, %b = %u) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

func.func @maps(%m: memref<64xindex>, %n: index) {
  %c3 = arith.constant 3 : index
  %limit = affine.min affine_map<(d0) -> (d0 * 4, 20)>(%c3)
  affine.for %i = 0 to %limit step 4 {
    affine.for %j = 0 to 4 {
      %sum = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      %row = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%sum)
      %inner = affine.max affine_map<(d0, d1) -> (d1, d0, d1)>(%row, %n)
      %outer = affine.max affine_map<(d0) -> (d0, 1)>(%inner)
      affine.store %outer, %m[%sum mod 4 + symbol(%c3)] : memref<64xindex>
    }
  }
  return
}

func.func @bases(%x: index, %y: index) -> (index, index, index, index) {
  %c5 = arith.constant 5 : index
  %p:3 = affine.delinearize_index %x into (3, %c5) : index, index, index
  %whole = affine.linearize_index [%p#0, %p#1, %p#2] by (3, 5) : index
  %q:3 = affine.delinearize_index %y into (1, 4) : index, index, index
  return %whole, %q#0, %q#1, %q#2 : index, index, index, index
}
