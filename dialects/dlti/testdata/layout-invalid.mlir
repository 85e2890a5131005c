// expected-error @below {{in the data layout for index: expected a width}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----

// expected-error @below {{in the data layout for i8: expected a preferred alignment of at least 16}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<[16, 8]> : vector<2xi64>>} {}

// -----

// expected-error @below {{in the data layout for i8: expected a dense attribute of 1 or 2 i64}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = 8>} {}

// -----

// expected-error @below {{in the data layout for none: expected a type whose layout can be set}}
module attributes {dlti.dl_spec = #dlti.dl_spec<none = 8>} {}

// -----

// expected-error @below {{in the data layout for !llvm.struct<(i8)>: expected the struct with no members, which stan}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<8> : vector<1xi64>>} {}

// -----

// expected-error @below {{in the data layout for "dlti.endianness": expected "big" or "little"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @below {{in the data layout for "dlti.colour": expected one of dlti's keys: alloca_memory_space, de}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}

// -----

// expected-error @below {{in the data layout for "builtin.key": dialect builtin has no keys}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"builtin.key" = 1>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  // expected-error @below {{in the data layout for "dlti.endianness": expected "big", as the enclosing layout has}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"demo.key" = 1>} {
  // expected-error @below {{in the data layout for "demo.key": expected 1 : i64, as the enclosing layout has}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"demo.key" = 2>} {}
}

// -----

// expected-error @below {{in the data layout for index: expected a width}}
gpu.module @m attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}
