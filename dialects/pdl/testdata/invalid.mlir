// expected-error @+1 {{a range of attributes}}
!r = !pdl.range<range<type>>

// -----

pdl.pattern : benefit(1) {
// expected-error @+1 {{a use through which}}
  %t = pdl.type
  %op = pdl.operation
  pdl.rewrite %op with "x"
}

// -----

// expected-error @+1 {{to be connected}}
pdl.pattern : benefit(1) {
  %a = pdl.operation
  %b = pdl.operation
  pdl.rewrite %a with "x"(%b : !pdl.operation)
}
