pdl_interp.func @m(%t: !pdl.type) {
// expected-error @+1 {{a successor for each of 2}}
  pdl_interp.switch_type %t to [i1, i8](^end) -> ^end
^end:
  pdl_interp.finalize
}

// -----

// expected-error @+1 {{only of an op that infers them}}
%0 = pdl_interp.create_operation "pdl.type" -> <inferred>
