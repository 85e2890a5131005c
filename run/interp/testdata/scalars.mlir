func.func private @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %small = arith.cmpi sle, %n, %one : i64
  cf.cond_br %small, ^done(%one : i64), ^again
^again:
  %less = arith.subi %n, %one overflow<nsw> : i64
  %rest = func.call @factorial(%less) : (i64) -> i64
  %product = arith.muli %n, %rest : i64
  cf.br ^done(%product : i64)
^done(%result: i64):
  return %result : i64
}

func.func @main() {
  %twenty = arith.constant 20 : i64
  %f = func.constant @factorial : (i64) -> i64
  %big = func.call_indirect %f(%twenty) : (i64) -> i64
  vector.print %big : i64 // prints 2432902008176640000

  %wide = arith.extui %big : i64 to i130
  %square = arith.muli %wide, %wide : i130
  %seventy = arith.constant 70 : i130
  %high = arith.shrui %square, %seventy : i130
  %cut = arith.trunci %high : i130 to i64
  vector.print %cut : i64 // prints 5013598332836815

  %a = arith.constant -7 : i5
  %b = arith.constant 2 : i5
  %floor = arith.floordivsi %a, %b : i5
  vector.print %floor : i5 // prints -4
  %low, %carry = arith.addui_extended %a, %a : i5, i1
  vector.print %carry : i1 // prints 1
  %ones = math.ctpop %a : i5
  vector.print %ones : i5 // prints 3
  %i = index.constant -1
  vector.print %i : index // prints 18446744073709551615

  %x = arith.constant 2049.0 : f32
  %half = arith.truncf %x : f32 to f16
  %back = arith.extf %half : f16 to f32
  vector.print %back : f32 // prints 2048
  %root = math.sqrt %back : f32
  %whole = arith.fptosi %root : f32 to i8
  vector.print %whole : i8 // prints 45

  %z = complex.constant [3.0 : f32, -4.0 : f32] : complex<f32>
  %zz = complex.mul %z, %z : complex<f32>
  %im = complex.im %zz : complex<f32>
  vector.print %im : f32 // prints -24
  %abs = complex.abs %zz : complex<f32>
  vector.print %abs : f32 // prints 25

  // Poison that nothing observes does no harm.
  %poison = ub.poison : i8
  %sum = arith.addi %poison, %whole : i8
  %chosen = arith.select %carry, %whole, %sum : i8
  cf.switch %chosen : i8, [default: ^end(%poison : i8), 45: ^end(%whole : i8)]
^end(%last: i8):
  vector.print %last : i8 // prints 45
  return
}
