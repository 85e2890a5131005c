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
