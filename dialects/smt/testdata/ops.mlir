%x = smt.declare_fun "x y" : !smt.bv<4>
%k = smt.bv.constant #smt.bv<15> : !smt.bv<4>
%wide = smt.bv.repeat 3 times %x {note} : !smt.bv<4>
%both = smt.bv.concat %x, %wide : !smt.bv<4>, !smt.bv<12>
%0 = smt.eq %x, %k : !smt.bv<4>
%zero = smt.int.constant 0
%less = smt.int.constant -9 {note}
%more = smt.int.constant 1234
%1 = smt.distinct %zero, %less, %more : !smt.int
%yes = smt.constant true
%2 = smt.forall ["n"] {
^bb0(%n: !smt.int):
  smt.yield %yes : !smt.bool
}
