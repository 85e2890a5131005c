// expected-error @+1 {{not a value of type}}
%0 = smt.bv.constant #smt.bv<16> : !smt.bv<4>

// -----

// expected-error @+1 {{an SMT type}}
!a = !smt.array<[i32 -> !smt.int]>

// -----

func.func @f(%x: !smt.bv<8>) {
  // expected-error @+1 {{bits within}}
  %0 = smt.bv.extract %x from 6 : (!smt.bv<8>) -> !smt.bv<4>
  return
}
