module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32, f32 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>, !llvm.struct<()> = dense<0> : vector<1xi64>, "dlti.endianness" = "big", "demo.key" = 1>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", "dlti.stack_alignment" = 8>} {}
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.array<2 x i8> = 1>} {}
