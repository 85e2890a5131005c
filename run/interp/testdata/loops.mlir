func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %fib:2 = scf.for %i = %c0 to %c10 step %c1 iter_args(%a = %c0, %b = %c1) -> (index, index) {
    %c = arith.addi %a, %b : index
    scf.yield %b, %c : index, index
  }
  vector.print %fib#0 : index // prints 55
  %power = scf.while (%p = %c1) : (index) -> index {
    %more = arith.cmpi ult, %p, %fib#0 : index
    scf.condition(%more) %p : index
  } do {
  ^bb0(%p: index):
    %next = arith.muli %p, %c3 : index
    scf.yield %next : index
  }
  vector.print %power : index // prints 81
  %sum = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c10) step (%c1, %c3) init (%c0) -> index {
    %term = arith.muli %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%x: index, %y: index):
      %both = arith.addi %x, %y : index
      scf.reduce.return %both : index
    }
  }
  vector.print %sum : index // prints 36
  %case = scf.index_switch %c3 -> index
  case 3 { scf.yield %c10 : index }
  default { scf.yield %c0 : index }
  vector.print %case : index // prints 10

  %m = memref.alloca() : memref<4xindex>
  affine.for %i = 0 to 8 step 2 {
    %v = affine.apply affine_map<(d) -> ((d - 3) floordiv 2 + (d - 3) mod 4 + 2)>(%i)
    affine.store %v, %m[%i floordiv 2] : memref<4xindex>
  }
  %most = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i64 {
    %v = affine.if affine_set<(d) : (d - 1 >= 0)>(%i) -> index {
      %loaded = affine.load %m[%i] : memref<4xindex>
      affine.yield %loaded : index
    } else {
      affine.yield %c10 : index
    }
    %term = arith.index_cast %v : index to i64
    affine.yield %term : i64
  }
  vector.print %most : i64 // prints 23
  %digits:3 = affine.delinearize_index %fib#0 into (4, 5) : index, index, index
  %again = affine.linearize_index [%digits#0, %digits#1, %digits#2] by (10, 10) : index
  vector.print %again : index // prints 230
  return
}
