func.func @for(%i: index, %n: i16, %x: f32) {
  scf.for %k = %i to %i step %i {
  } {demo.unroll = 2}
  %0:2 = scf.for unsigned %k = %n to %n step %n iter_args(%a = %x, %b = %i) -> (f32, index) : i16 {
    scf.yield %a, %b : f32, index
  }
  return
}
func.func @while(%c: i1, %x: f32, %n: i16) {
  %0 = scf.while (%a = %x) : (f32) -> i16 {
    scf.condition(%c) %n : i16
  } do {
  ^body(%b: i16):
    scf.yield %x : f32
  } attributes {demo.note}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}
func.func @branches(%c: i1, %i: index, %x: f32) {
  scf.if %c {
  }
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  } {demo.note}
  %1 = scf.index_switch %i -> f32
  case -4 {
    scf.yield %0 : f32
  }
  case 9 {
    scf.yield %x : f32
  }
  default {
    scf.yield %x : f32
  }
  scf.index_switch %i default {
  }
  %2 = scf.execute_region -> f32 no_inline {
    cf.br ^last
  ^last:
    scf.yield %1 : f32
  }
  scf.execute_region {
    scf.yield
  } {demo.note}
  return
}
func.func @parallel(%i: index, %x: f32, %t: tensor<8xf32>, %part: tensor<2xf32>) {
  scf.parallel (%a, %b) = (%i, %i) to (%i, %i) step (%i, %i) {
  }
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%l: f32, %r: f32):
      scf.reduce.return %r : f32
    }
  }
  scf.forall (%a, %b) in (3, %i) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  %zero = arith.constant 0 : index
  scf.forall (%a) = (%zero) to (6) step (2) {
  }
  %1 = scf.forall (%a) = (%i) to (8) step (2) shared_outs(%shared = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%a] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return
}
