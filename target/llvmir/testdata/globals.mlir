module attributes {
  llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.ident = "a \"quoted\" name",
  dlti.dl_spec = #dlti.dl_spec<index = 64 : i32, i64 = dense<64> : vector<2xi64>, "dlti.endianness" = "little", "dlti.legal_int_widths" = array<i32: 32, 64>>
} {
  llvm.comdat @groups { llvm.comdat_selector @once any }
  llvm.mlir.global external @outside() : i32
  llvm.mlir.global internal constant @"text \22\0A"("a\00\22\5C\FF") {alignment = 1 : i64}
  llvm.mlir.global linkonce_odr hidden thread_local unnamed_addr @counter(-1 : i8) comdat(@groups::@once) {section = ".data.x"} : i8
  llvm.mlir.global private @"0"(dense<[[1.5, -0.0], [0x7FC00001, 0x7F800000]]> : tensor<2x2xf32>) : !llvm.array<2 x array<2 x f32>>
  llvm.mlir.global private @zeros(dense<0> : tensor<1000000000000xi64>) : !llvm.array<1000000000000 x i64>
  llvm.mlir.global private @negative_zeros(dense<-0.0> : tensor<2xf16>) : !llvm.array<2 x f16>
  llvm.mlir.global private @rows(dense<[[true, false], [false, true]]> : vector<2x2xi1>) : !llvm.array<2 x vector<2xi1>>
  llvm.mlir.global private @bytes(dense<[[1, 65], [0, 0]]> : tensor<2x2xi8>) : !llvm.array<2 x array<2 x i8>>
  llvm.mlir.global private @pairs(dense<[(1.0, 2.0)]> : tensor<1xcomplex<f64>>) : !llvm.array<1 x struct<(f64, f64)>>
  llvm.mlir.global private @scattered(sparse<[[1]], [7]> : tensor<3xi16>) : !llvm.array<3 x i16>
  llvm.mlir.global private @wide(-170141183460469231731687303715884105728 : i128) : i128
  llvm.mlir.global private @extended(1.0 : f80) : f80
  llvm.mlir.global private @quadruple(1.0 : f128) : f128
  llvm.mlir.global private @brain(1.0 : bf16) : bf16
  llvm.mlir.global internal @list() : !llvm.struct<"node", packed (ptr, array<2 x i64>)> {
    %start = llvm.mlir.zero : !llvm.struct<"node", packed (ptr, array<2 x i64>)>
    %self = llvm.mlir.addressof @list : !llvm.ptr
    %second = llvm.getelementptr inbounds %self[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"node", packed (ptr, array<2 x i64>)>
    %linked = llvm.insertvalue %second, %start[0] : !llvm.struct<"node", packed (ptr, array<2 x i64>)>
    %address = llvm.ptrtoint %self : !llvm.ptr to i64
    %filled = llvm.insertvalue %address, %linked[1, 1] : !llvm.struct<"node", packed (ptr, array<2 x i64>)>
    %three = llvm.mlir.constant(3 : i64) : i64
    %nine = llvm.mul %three, %three : i64
    %unused = llvm.insertvalue %three, %filled[1, 1] : !llvm.struct<"node", packed (ptr, array<2 x i64>)>
    %whole = llvm.insertvalue %nine, %filled[1, 0] : !llvm.struct<"node", packed (ptr, array<2 x i64>)>
    llvm.return %whole : !llvm.struct<"node", packed (ptr, array<2 x i64>)>
  }
  llvm.mlir.alias external @other_name : i128 {
    %0 = llvm.mlir.addressof @wide : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @start() { llvm.return }
  llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [#llvm.zero]
  llvm.mlir.global_ctors ctors = [@start], priorities = [2 : i32], data = [@wide]
}
