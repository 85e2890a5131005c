func.func private @simple(!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.ppc_fp128, !llvm.x86_amx, !llvm.ptr<2>)

// -----

func.func private @arrays(!llvm.array<2 x array<3 x ptr>>, !llvm.array<0 x !llvm.struct<(index)>>, !llvm.array<1 x ppc_fp128>)

// -----

func.func private @functions(!llvm.func<void ()>, !llvm.func<i32 (...)>, !llvm.func<ptr (i8, struct<()>, ...)>)

// -----

func.func private @targets(!llvm.target<"a">, !llvm.target<"b", ptr, i8>, !llvm.target<"c", 1, 2>, !llvm.target<"d", f32, 7>)

// -----

func.func private @structs(!llvm.struct<packed (i8, i64)>, !llvm.struct<"h", opaque>, !llvm.struct<"a\22b", packed (f32)>)

// -----

func.func private @recursive(!llvm.struct<"even", (struct<"odd", (struct<"even">)>)>, !llvm.struct<"odd", (struct<"even", (struct<"odd">)>)>)
