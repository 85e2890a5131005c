func.func private @work(i32) -> i32

func.func @decided(%x: i32) -> i32 {
  %no = arith.constant false
  %f = func.constant @work : (i32) -> i32
  cf.cond_br %no, ^never, ^always(%x : i32)
^never:
  cf.assert %no, "unreachable"
  return %x : i32
^always(%y: i32):
  %0 = func.call_indirect %f(%y) : (i32) -> i32
  return %0 : i32
}

func.func @diamond(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%x : i32)
^right:
  cf.br ^join(%y : i32)
^join(%z: i32):
  return %z : i32
}

// The counter feeds only itself.
func.func @idle_counter(%x: i32) {
  cf.br ^loop(%x : i32)
^loop(%n: i32):
  %more = "demo.more"() : () -> i1
  %next = arith.addi %n, %x : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  return
}

func.func @switches(%x: i32) {
  cf.switch %x : i32, [default: ^other, 1: ^other, 2: ^two]
^two:
  "demo.two"() : () -> ()
  cf.switch %x : i32, [default: ^other, 2: ^end]
^other:
  "demo.other"() : () -> ()
  return
^end:
  "demo.end"() : () -> ()
  return
}

func.func @forever() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}

func.func @structured(%x: i32, %y: i32, %n: index) -> (i32, i32, i32, i32, i32) {
  %yes = arith.constant true
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %0 = scf.if %yes -> i32 {
    %a = func.call @work(%x) : (i32) -> i32
    scf.yield %a : i32
  } else {
    scf.yield %y : i32
  }
  %1 = scf.for %i = %n to %n step %one iter_args(%s = %x) -> i32 {
    %a = func.call @work(%s) : (i32) -> i32
    scf.yield %a : i32
  }
  %2 = scf.for %i = %zero to %one step %one iter_args(%s = %y) -> i32 {
    %a = func.call @work(%s) : (i32) -> i32
    scf.yield %a : i32
  }
  %3 = scf.for %i = %zero to %n step %one iter_args(%s = %y) -> i32 {
    scf.yield %s : i32
  }
  scf.for %i = %zero to %n step %one {
  }
  %4 = scf.index_switch %one -> i32
  case 1 {
    scf.yield %y : i32
  }
  default {
    scf.yield %x : i32
  }
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

func.func @casts(%x: i32) -> i32 {
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  %1 = builtin.unrealized_conversion_cast %0 : f32 to i32
  return %1 : i32
}
