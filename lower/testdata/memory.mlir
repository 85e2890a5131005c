memref.global "private" constant @table : memref<2x3xindex> = dense<[[1, 2, 3], [4, 5, -6]]>
memref.global @one : memref<f32> = dense<1.5>
memref.global "private" @scratch : memref<4xi1> = uninitialized
memref.global "private" @tiny : memref<2xf8E4M3FN> = dense<[0.5, -3.0]>

func.func @count(%rows: index, %columns: index) -> memref<?x?xi32> {
  %m = memref.alloc(%rows, %columns) {alignment = 128} : memref<?x?xi32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<?x?xi32>) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %n = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    %v = arith.index_cast %n : index to i32
    linalg.yield %v : i32
  }
  return %m : memref<?x?xi32>
}

func.func @show(%any: memref<*xi32>) {
  %m = memref.cast %any : memref<*xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %v = vector.transfer_read %m[%c0, %c0], %pad : memref<?x?xi32, strided<[?, ?], offset: ?>>, vector<5x7xi32>
  vector.print %v : vector<5x7xi32>
  return
}

func.func @forget(%m: memref<?x?xi32>) -> (memref<*xi32>, i8) {
  %any = memref.cast %m : memref<?x?xi32> to memref<*xi32>
  %seven = arith.constant 7 : i8
  return %any, %seven : memref<*xi32>, i8
}

func.func @bare(%m: memref<2x3xindex>) -> memref<2x3xindex> attributes {llvm.bareptr} {
  return %m : memref<2x3xindex>
}

func.func @views(%m: memref<?x?xi32>, %one: index, %two: index) {
  %every = memref.subview %m[%one, 5] [2, 3] [%two, -2] : memref<?x?xi32> to memref<2x3xi32, strided<[?, -2], offset: ?>>
  %a = memref.cast %every : memref<2x3xi32, strided<[?, -2], offset: ?>> to memref<*xi32>
  call @show(%a) : (memref<*xi32>) -> ()
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  %b = memref.cast %turned : memref<?x?xi32, strided<[1, ?]>> to memref<*xi32>
  call @show(%b) : (memref<*xi32>) -> ()

  // A column, whose last size turns out to be 1, steps as its rows do.
  %column = memref.subview %m[0, 2] [4, %one] [1, 1] : memref<?x?xi32> to memref<4x?xi32, strided<[?, 1], offset: 2>>
  %flat = memref.collapse_shape %column [[0, 1]] : memref<4x?xi32, strided<[?, 1], offset: 2>> into memref<?xi32, strided<[?], offset: 2>>
  %square = memref.expand_shape %flat [[0, 1]] output_shape [%two, 2] : memref<?xi32, strided<[?], offset: 2>> into memref<?x2xi32, strided<[?, ?], offset: 2>>
  %c = memref.cast %square : memref<?x2xi32, strided<[?, ?], offset: 2>> to memref<*xi32>
  call @show(%c) : (memref<*xi32>) -> ()

  %row = memref.subview %m[%two, 1] [1, 3] [1, 1] : memref<?x?xi32> to memref<3xi32, strided<[1], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row : memref<3xi32, strided<[1], offset: ?>> -> memref<i32>, index, index, index
  vector.print %offset : index
  %dim = memref.dim %m, %one : memref<?x?xi32>
  vector.print %dim : index

  %twin = memref.alloca() : memref<2x3xi32>
  %d = memref.cast %twin : memref<2x3xi32> to memref<*xi32>
  memref.copy %a, %d : memref<*xi32> to memref<*xi32>
  call @show(%d) : (memref<*xi32>) -> ()
  %corner = memref.subview %m[0, 0] [2, 3] [1, 1] : memref<?x?xi32> to memref<2x3xi32, strided<[?, 1]>>
  memref.copy %d, %corner : memref<*xi32> to memref<2x3xi32, strided<[?, 1]>>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %m = call @count(%c4, %c6) : (index, index) -> memref<?x?xi32>
  call @views(%m, %c1, %c2) : (memref<?x?xi32>, index, index) -> ()
  %any, %seven = call @forget(%m) : (memref<?x?xi32>) -> (memref<*xi32>, i8)
  call @show(%any) : (memref<*xi32>) -> ()
  %rank = memref.rank %any : memref<*xi32>
  %width = memref.dim %any, %c1 : memref<*xi32>
  vector.print %rank : index
  vector.print %width : index

  %shape = memref.alloca(%c2) : memref<?xindex>
  memref.store %c6, %shape[%c0] : memref<?xindex>
  memref.store %c4, %shape[%c1] : memref<?xindex>
  %tall = memref.reshape %any(%shape) : (memref<*xi32>, memref<?xindex>) -> memref<*xi32>
  %clone = bufferization.clone %tall : memref<*xi32> to memref<*xi32>
  call @show(%clone) : (memref<*xi32>) -> ()
  memref.dealloc %clone : memref<*xi32>

  %three = arith.constant 3 : i32
  %old = memref.atomic_rmw muli %three, %m[%c2, %c2] : (i32, memref<?x?xi32>) -> i32
  %new = memref.atomic_rmw maxs %three, %m[%c2, %c2] : (i32, memref<?x?xi32>) -> i32
  vector.print %old : i32
  vector.print %new : i32
  %true = arith.constant true
  %false = arith.constant false
  %kept = bufferization.dealloc (%m : memref<?x?xi32>) if (%true) retain (%m : memref<?x?xi32>)
  bufferization.dealloc (%m, %m, %m : memref<?x?xi32>, memref<?x?xi32>, memref<?x?xi32>) if (%false, %kept, %true)

  %spaced = memref.alloc()[%c2, %c6] : memref<3x2xi32, strided<[?, 2], offset: ?>>
  memref.store %three, %spaced[%c2, %c1] : memref<3x2xi32, strided<[?, 2], offset: ?>>
  %layout:6 = memref.extract_strided_metadata %spaced : memref<3x2xi32, strided<[?, 2], offset: ?>> -> memref<i32>, index, index, index, index, index
  vector.print %layout#1 : index
  vector.print %layout#4 : index
  memref.dealloc %spaced : memref<3x2xi32, strided<[?, 2], offset: ?>>

  %short = memref.alloc() : memref<2xi32>
  memref.store %three, %short[%c1] : memref<2xi32>
  %long = memref.realloc %short(%c6) : memref<2xi32> to memref<?xi32>
  %cut = memref.realloc %long : memref<?xi32> to memref<3xi32>
  %moved = memref.load %cut[%c1] : memref<3xi32>
  vector.print %moved : i32
  memref.dealloc %cut : memref<3xi32>

  %table = memref.get_global @table : memref<2x3xindex>
  %same = call @bare(%table) : (memref<2x3xindex>) -> memref<2x3xindex>
  %last = memref.load %same[%c1, %c2] : memref<2x3xindex>
  %signed = arith.index_cast %last : index to i64
  vector.print %signed : i64
  %one = memref.get_global @one : memref<f32>
  %x = memref.load %one[] : memref<f32>
  vector.print %x : f32
  %tiny = memref.get_global @tiny : memref<2xf8E4M3FN>
  %y = memref.load %tiny[%c1] : memref<2xf8E4M3FN>
  %wide = arith.extf %y : f8E4M3FN to f32
  vector.print %wide : f32

  // In memory each truth value takes a byte, though in a vector it takes a bit.
  %truths = memref.get_global @scratch : memref<4xi1>
  %pattern = arith.constant dense<[false, true, true, false]> : vector<4xi1>
  vector.store %pattern, %truths[%c0] : memref<4xi1>, vector<4xi1>
  %third = memref.load %truths[%c2] : memref<4xi1>
  vector.print %third : i1
  return
}
