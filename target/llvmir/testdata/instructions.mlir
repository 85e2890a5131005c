llvm.func @printf(!llvm.ptr {llvm.noundef, llvm.align = 1 : i64}, ...) -> (i32 {llvm.signext})
  attributes {passthrough = ["nofree", "custom", ["key", "a \22value\22"], ["alignstack", "16"]]}

llvm.func internal fastcc @arithmetic(%a: i32, %x: f32, %v: vector<2xf32>) -> i32 attributes {no_inline} {
  %one = llvm.mlir.constant(1 : index) : i32
  %0 = llvm.add %a, %one overflow<nsw, nuw> : i32
  %1 = llvm.sdiv exact %0, %a : i32
  %2 = llvm.or disjoint %1, %one : i32
  %3 = llvm.trunc %2 overflow<nuw> : i32 to i8
  %4 = llvm.zext nneg %3 : i8 to i64
  %5 = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %6 = llvm.fcmp "_true" %5, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
  %7 = llvm.icmp "ule" %a, %one : i32
  %8 = llvm.select %7, %a, %2 {fastmathFlags = #llvm.fastmath<fast>} : i1, i32
  %9 = llvm.shufflevector %v, %v [3, -1, 0] : vector<2xf32>
  %10 = llvm.intr.sqrt(%9) {fastmathFlags = #llvm.fastmath<afn>} : (vector<3xf32>) -> vector<3xf32>
  %11 = "llvm.intr.ctlz"(%a) <{is_zero_poison = true}> : (i32) -> i32
  %12 = "llvm.intr.sadd.with.overflow"(%a, %11) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %13 = llvm.extractvalue %12[1] : !llvm.struct<(i32, i1)>
  %14 = llvm.intr.powi(%x, %a) : (f32, i32) -> f32
  llvm.intr.assume %13 : i1
  llvm.return %8 : i32
}

#root = #llvm.tbaa_root<id = "types">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#scope = #llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>, description = "f">>
llvm.func @memory(%p: !llvm.ptr, %n: i64, %mask: vector<2xi1>) {
  %0 = llvm.alloca %n x i32 {alignment = 16 : i64} : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %0 : !llvm.ptr
  %1 = llvm.getelementptr inbounds|nuw %p[%n, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %2 = llvm.load volatile %1 atomic syncscope("singlethread") acquire {alignment = 4 : i64, tbaa = [#llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>]} : !llvm.ptr -> i32
  llvm.store %2, %0 {nontemporal, noalias_scopes = [#scope]} : i32, !llvm.ptr
  %3 = llvm.atomicrmw _xor %p, %2 monotonic : !llvm.ptr, i32
  %4 = llvm.cmpxchg weak %p, %2, %3 acq_rel monotonic : !llvm.ptr, i32
  llvm.fence seq_cst
  "llvm.intr.memcpy"(%0, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %5 = llvm.intr.masked.load %p, %mask {alignment = 4 : i32} : (!llvm.ptr, vector<2xi1>) -> vector<2xf32>
  %6 = llvm.call tail @printf(%p, %2) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.nonnull}, i32) -> i32
  llvm.call %p(%n) : !llvm.ptr, (i64) -> ()
  %7 = llvm.inline_asm has_side_effects "mov $1, $0\0A", "=r,r" %n : (i64) -> i64
  %8 = llvm.call_intrinsic "llvm.ctpop"(%n) : (i64) -> i64
  %9 = llvm.call_intrinsic "llvm.ctpop"(%2) : (i32) -> i32
  llvm.return
}

llvm.func @branches(%c: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %c weights([3, 1]), ^loop(%a : i32), ^loop(%b : i32)
^exit(%r: i32):
  %sum = llvm.add %r, %later : i32
  llvm.return %sum : i32
^loop(%i: i32):
  %later = llvm.sub %i, %b : i32
  llvm.switch %i : i32, ^again [
    -1: ^exit(%a : i32),
    2: ^exit(%later : i32)
  ]
^again:
  llvm.br ^loop(%later : i32) {loop_annotation = #llvm.loop_annotation<mustProgress = true, unroll = <count = 4 : i32>, vectorize = <disable = true>>}
^unreached(%u: i32):
  llvm.return %u : i32
}
