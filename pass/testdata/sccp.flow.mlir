// The value is constant only because the other branch is never taken.
func.func @branches(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  cf.br ^head(%c1, %n : i32, i32)
^head(%x: i32, %left: i32):
  %same = arith.cmpi eq, %x, %c1 : i32
  cf.cond_br %same, ^next(%x : i32), ^change
^change:
  %other = arith.addi %x, %n : i32
  cf.br ^next(%other : i32)
^next(%y: i32):
  %rest = arith.subi %left, %c1 : i32
  %more = arith.cmpi sgt, %rest, %c1 : i32
  cf.cond_br %more, ^head(%y, %rest : i32, i32), ^done
^done:
  return %y : i32
}

func.func @regions(%n: index, %c: i1) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %c1, %grows = %c1) -> (index, index) {
    %a = arith.muli %same, %same : index
    %b = arith.addi %grows, %a : index
    scf.yield %a, %b : index, index
  }
  %s = scf.index_switch %r#0 -> index
  case 1 {
    scf.yield %c0 : index
  }
  default {
    scf.yield %n : index
  }
  return %r#0, %r#1, %s : index, index, index
}

func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func @calls(%n: i32) -> (i32, i32, i32) {
  %c3 = arith.constant 3 : i32
  %a = call @twice(%c3) : (i32) -> i32
  %b = call @escapes(%c3) : (i32) -> i32
  %f = constant @escapes : (i32) -> i32
  %c = call_indirect %f(%n) : (i32) -> i32
  return %a, %b, %c : i32, i32, i32
}
