
declare signext i32 @printf(ptr align(1) noundef, ...) nofree "custom" "key"="a \22value\22" alignstack(16)

define internal fastcc i32 @arithmetic(i32 %v1, float %v2, <2 x float> %v3) noinline {
b0:
  %v4 = add nuw nsw i32 %v1, 1
  %v5 = sdiv exact i32 %v4, %v1
  %v6 = or disjoint i32 %v5, 1
  %v7 = trunc nuw i32 %v6 to i8
  %v8 = zext nneg i8 %v7 to i64
  %v9 = fmul nnan contract float %v2, %v2
  %v10 = fcmp fast true float %v9, %v2
  %v11 = icmp ule i32 %v1, 1
  %v12 = select i1 %v11, i32 %v1, i32 %v6
  %v13 = shufflevector <2 x float> %v3, <2 x float> %v3, <3 x i32> <i32 3, i32 poison, i32 0>
  %v14 = call afn <3 x float> @llvm.sqrt.v3f32(<3 x float> %v13)
  %v15 = call i32 @llvm.ctlz.i32(i32 %v1, i1 true)
  %v16 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %v1, i32 %v15)
  %v17 = extractvalue { i32, i1 } %v16, 1
  %v18 = call float @llvm.powi.f32.i32(float %v2, i32 %v1)
  call void @llvm.assume(i1 %v17)
  ret i32 %v12
}

define void @memory(ptr %v1, i64 %v2, <2 x i1> %v3) {
b0:
  %v4 = alloca i32, i64 %v2, align 16
  call void @llvm.lifetime.start.p0(i64 -1, ptr %v4)
  %v5 = getelementptr inbounds nuw { i8, i32 }, ptr %v1, i64 %v2, i32 1
  %v6 = load atomic volatile i32, ptr %v5 syncscope("singlethread") acquire, align 4, !tbaa !2
  store i32 %v6, ptr %v4, !noalias !5, !nontemporal !6
  %v7 = atomicrmw xor ptr %v1, i32 %v6 monotonic
  %v8 = cmpxchg weak ptr %v1, i32 %v6, i32 %v7 acq_rel monotonic
  fence seq_cst
  call void @llvm.memcpy.p0.p0.i64(ptr %v4, ptr %v1, i64 %v2, i1 false)
  %v9 = call <2 x float> @llvm.masked.load.v2f32.p0(ptr %v1, i32 4, <2 x i1> %v3, <2 x float> poison)
  %v10 = tail call i32 (ptr, ...) @printf(ptr nonnull %v1, i32 %v6)
  call void %v1(i64 %v2)
  %v11 = call i64 asm sideeffect "mov $1, $0\0A", "=r,r"(i64 %v2)
  %v12 = call i64 @llvm.ctpop(i64 %v2)
  %v13 = call i32 @llvm.ctpop.i32.i32(i32 %v6)
  ret void
}

define i32 @branches(i1 %v1, i32 %v2, i32 %v3) {
b0:
  br i1 %v1, label %b2, label %b0.1, !prof !7
b0.1:
  br label %b2
b1:
  %v4 = phi i32 [ %v2, %b2.1 ], [ %v5, %b2.2 ]
  %v6 = add i32 %v4, %v5
  ret i32 %v6
b2:
  %v7 = phi i32 [ %v2, %b0 ], [ %v3, %b0.1 ], [ %v5, %b3 ]
  %v5 = sub i32 %v7, %v3
  switch i32 %v7, label %b3 [
    i32 -1, label %b2.1
    i32 2, label %b2.2
  ]
b2.1:
  br label %b1
b2.2:
  br label %b1
b3:
  br label %b2, !llvm.loop !11
b4:
  %v8 = freeze i32 poison
  ret i32 %v8
}

declare <3 x float> @llvm.sqrt.v3f32(<3 x float>)

declare i32 @llvm.ctlz.i32(i32, i1)

declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)

declare float @llvm.powi.f32.i32(float, i32)

declare void @llvm.assume(i1)

declare void @llvm.lifetime.start.p0(i64, ptr)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare <2 x float> @llvm.masked.load.v2f32.p0(ptr, i32, <2 x i1>, <2 x float>)

declare i64 @llvm.ctpop(i64)

declare i32 @llvm.ctpop.i32.i32(i32)

!0 = !{!"types"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
!3 = distinct !{!3, !"f"}
!4 = distinct !{!4, !3}
!5 = !{!4}
!6 = !{i32 1}
!7 = !{!"branch_weights", i32 3, i32 1}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.vectorize.enable", i1 false}
!10 = !{!"llvm.loop.unroll.count", i32 4}
!11 = distinct !{!11, !8, !9, !10}
