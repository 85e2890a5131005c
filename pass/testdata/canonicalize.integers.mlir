func.func @wraps() -> (i8, i8, i70, i1, index) {
  %big = arith.constant 100 : i8
  %wide = arith.constant 295147905179352825856 : i70
  %yes = arith.constant true
  %four = index.constant 4
  %0 = arith.addi %big, %big : i8
  %1 = arith.muli %big, %big : i8
  %2 = arith.addi %wide, %wide : i70
  %3 = arith.addi %yes, %yes : i1
  %4 = index.shl %four, %four
  return %0, %1, %2, %3, %4 : i8, i8, i70, i1, index
}

func.func @undefined_stays() -> (i8, i8, i8, i8, vector<2xi8>) {
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %some = arith.constant dense<[3, 0]> : vector<2xi8>
  %0 = arith.divui %least, %zero : i8
  %1 = arith.remsi %least, %zero : i8
  %2 = arith.divsi %least, %minus : i8
  %3 = arith.shli %minus, %least : i8
  %4 = arith.divsi %some, %some : vector<2xi8>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, vector<2xi8>
}

func.func @rounding() -> (vector<4xi16>, vector<4xi16>, vector<4xi16>) {
  %x = arith.constant dense<[7, -7, 7, -7]> : vector<4xi16>
  %y = arith.constant dense<[2, 2, -2, -2]> : vector<4xi16>
  %0 = arith.ceildivsi %x, %y : vector<4xi16>
  %1 = arith.floordivsi %x, %y : vector<4xi16>
  %2 = arith.ceildivui %x, %y : vector<4xi16>
  return %0, %1, %2 : vector<4xi16>, vector<4xi16>, vector<4xi16>
}

func.func @terms(%x: i32, %y: i32) -> (i32, i32, i32) {
  %three = arith.constant 3 : i32
  %ten = arith.constant 10 : i32
  %minus = arith.constant -1 : i32
  %0 = arith.addi %three, %x overflow<nsw> : i32
  %1 = arith.subi %ten, %0 : i32
  %2 = arith.muli %y, %minus : i32
  %3 = arith.addi %x, %2 : i32
  %4 = arith.xori %x, %y : i32
  %5 = arith.xori %y, %4 : i32
  return %1, %3, %5 : i32, i32, i32
}

func.func @narrow(%a: i8, %b: i8, %c: i1) -> (i1, i16, i32, i8) {
  %0 = arith.extsi %a : i8 to i32
  %1 = arith.extsi %b : i8 to i32
  %2 = arith.cmpi eq, %0, %1 : i32
  %3 = arith.trunci %0 : i32 to i16
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %4 = arith.select %c, %zero, %one : i32
  %low, %high = arith.mului_extended %a, %b : i8
  return %2, %3, %4, %low : i1, i16, i32, i8
}

// An index may have 32 bits or 64, so what differs between them stays.
func.func @targets(%x: index) -> (index, index, i1, index) {
  %big = index.constant 4294967298
  %two = index.constant 2
  %0 = index.divu %big, %two
  %1 = index.add %big, %two
  %2 = index.maxs %x, %two
  %zero = index.constant 0
  %3 = index.cmp sgt(%2, %zero)
  %4 = index.mul %x, %two
  %5 = index.mul %4, %two
  return %0, %1, %3, %5 : index, index, i1, index
}

func.func @poison(%x: i32, %c: i1) -> (i32, i32) {
  %p = ub.poison : i32
  %0 = arith.muli %x, %p : i32
  %1 = arith.select %c, %p, %x : i32
  return %0, %1 : i32, i32
}
