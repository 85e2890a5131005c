func.func @choose(%n: index) -> i32 {
  %r = scf.index_switch %n -> i32
  case 2 {
    %two = arith.constant 2 : i32
    scf.yield %two : i32
  }
  default {
    %other = arith.constant -1 : i32
    scf.yield %other : i32
  }
  return %r : i32
}

// The last step would take the counter past 127.
func.func @steps(%upper: i8, %step: i8) -> i32 {
  %zero = arith.constant 0 : i8
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %n = scf.for %i = %zero to %upper step %step iter_args(%sum = %none) -> i32 : i8 {
    %next = arith.addi %sum, %one : i32
    scf.yield %next : i32
  }
  return %n : i32
}

func.func @collatz(%start: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %r:2 = scf.while (%n = %start, %count = %c0) : (i64, i64) -> (i64, i64) {
    %more = arith.cmpi ne, %n, %c1 : i64
    scf.condition(%more) %n, %count : i64, i64
  } do {
  ^bb0(%n: i64, %count: i64):
    %odd = arith.trunci %n : i64 to i1
    %next = scf.execute_region -> i64 {
      cf.cond_br %odd, ^up, ^down
    ^up:
      %triple = arith.muli %n, %c3 : i64
      %up = arith.addi %triple, %c1 : i64
      scf.yield %up : i64
    ^down:
      %half = arith.shrui %n, %c1 : i64
      cf.switch %half : i64, [default: ^end]
    ^end:
      scf.yield %half : i64
    }
    %more = arith.addi %count, %c1 : i64
    scf.yield %next, %more : i64, i64
  }
  return %r#1 : i64
}

func.func @digits(%n: index, %base: index) -> vector<7xi64> {
  %d:3 = affine.delinearize_index %n into (%base, 4) : index, index, index
  %back = affine.linearize_index [%d#0, %d#1, %d#2] by (%base, 4) : index
  %floor = affine.apply affine_map<(n)[b] -> (n floordiv b)>(%n)[%base]
  %ceil = affine.apply affine_map<(n)[b] -> (n ceildiv b)>(%n)[%base]
  %mod = affine.apply affine_map<(n)[b] -> (n mod b)>(%n)[%base]
  %all = vector.from_elements %d#0, %d#1, %d#2, %back, %floor, %ceil, %mod : vector<7xindex>
  %signed = arith.index_cast %all : vector<7xindex> to vector<7xi64>
  return %signed : vector<7xi64>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %far = arith.constant 4294967298 : index
  %chosen = call @choose(%far) : (index) -> i32
  vector.print %chosen : i32
  %upper = arith.constant 127 : i8
  %step = arith.constant 50 : i8
  %steps = call @steps(%upper, %step) : (i8, i8) -> i32
  vector.print %steps : i32
  %start = arith.constant 27 : i64
  %f = func.constant @collatz : (i64) -> i64
  %length = call_indirect %f(%start) : (i64) -> i64
  vector.print %length : i64
  %fine = arith.cmpi sgt, %length, %start : i64
  cf.assert %fine, "too \22short\22"

  affine.for %i = -14 to 15 step 7 {
    %digits = func.call @digits(%i, %c3) : (index, index) -> vector<7xi64>
    affine.if affine_set<(i) : (i mod 2 == 0, 10 - i >= 0)>(%i) {
      vector.print %digits : vector<7xi64>
    } else {
      vector.print str "skipped\n"
    }
  }
  %sum, %least = affine.parallel (%i, %j) = (0, 1) to (min(%c3, 5), 6) step (1, 2) reduce ("addi", "minimumf") -> (i64, f32) {
    %n = affine.apply affine_map<(i, j) -> (i * 7 + j)>(%i, %j)
    %v = arith.index_cast %n : index to i64
    %x = arith.sitofp %v : i64 to f32
    affine.yield %v, %x : i64, f32
  }
  vector.print %sum : i64
  vector.print %least : f32
  scf.forall (%i, %j) = (1, 0) to (%c3, 4) step (1, %c3) {
    %n = index.add %i, %j
    vector.print %n : index
  }

  // Together these would take gigabytes of the stack.
  %many = arith.constant 2000 : index
  %size = arith.constant 100000 : index
  %total = scf.for %i = %c0 to %many step %c1 iter_args(%sofar = %c0) -> index {
    %fixed = memref.alloca() : memref<100000xi8>
    %varying = memref.alloca(%size) : memref<?xi8>
    %one = arith.constant 1 : i8
    memref.store %one, %fixed[%i] : memref<100000xi8>
    memref.store %one, %varying[%i] : memref<?xi8>
    %next = arith.addi %sofar, %i : index
    scf.yield %next : index
  }
  vector.print %total : index
  return
}
