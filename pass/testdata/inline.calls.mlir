// A chain of private functions, each called once.
func.func private @third(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func private @second(%x: i32) -> i32 {
  %y = call @third(%x) : (i32) -> i32
  %z = arith.addi %y, %x : i32
  return %z : i32
}
func.func @chain(%x: i32) -> i32 {
  %y = call @second(%x) : (i32) -> i32
  return %y : i32
}

// Several blocks go where several may be, and not into a loop.
func.func private @larger(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^second, ^first
^first:
  %doubled = arith.addi %a, %a : i32
  return %doubled : i32
^second:
  return %b : i32
}
func.func @blocks(%a: i32, %b: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = call @larger(%a, %b) : (i32, i32) -> i32
  %y = call @larger(%b, %x) : (i32, i32) -> i32
  %z = scf.for %i = %c0 to %n step %c1 iter_args(%s = %y) -> i32 {
    %t = func.call @larger(%s, %a) : (i32, i32) -> i32
    scf.yield %t : i32
  }
  return %z : i32
}

func.func @factorial(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi sgt, %n, %c1 : index
  %r = scf.if %more -> index {
    %m = arith.subi %n, %c1 : index
    %f = func.call @factorial(%m) : (index) -> index
    %p = arith.muli %f, %n : index
    scf.yield %p : index
  } else {
    scf.yield %c1 : index
  }
  return %r : index
}
func.func @kept(%x: i32) -> i32 attributes {no_inline} {
  return %x : i32
}
func.func @refused(%x: i32, %n: index) -> (i32, i32, index) {
  %a = call @kept(%x) : (i32) -> i32
  %b = call @chain(%x) {no_inline} : (i32) -> i32
  %c = call @factorial(%n) : (index) -> index
  return %a, %b, %c : i32, i32, index
}
