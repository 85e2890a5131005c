// expected-error @+1 {{lower-case letters}}
irdl.dialect @Upper

// -----

irdl.dialect @d {
  irdl.type @t {
    %0 = irdl.any
// expected-error @+1 {{"a" twice}}
    irdl.parameters(a: %0, a: %0)
  }
}
