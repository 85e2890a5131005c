target datalayout = "i64:64:64-e-n32:64"
target triple = "x86_64-unknown-linux-gnu"
$once = comdat any
%node = type <{ ptr, [2 x i64] }>
@outside = external global i32
@"text \22\0A" = internal constant [5 x i8] c"a\00\22\5C\FF", align 1
@counter = linkonce_odr hidden thread_local unnamed_addr global i8 -1, section ".data.x", comdat($once)
@"0" = private global [2 x [2 x float]] [[2 x float] [float 0x3FF8000000000000, float 0x8000000000000000], [2 x float] [float 0x7FF8000020000000, float 0x7FF0000000000000]]
@zeros = private global [1000000000000 x i64] zeroinitializer
@negative_zeros = private global [2 x half] [half 0xH8000, half 0xH8000]
@rows = private global [2 x <2 x i1>] [<2 x i1> <i1 true, i1 false>, <2 x i1> <i1 false, i1 true>]
@bytes = private global [2 x [2 x i8]] [[2 x i8] c"\01A", [2 x i8] zeroinitializer]
@pairs = private global [1 x { double, double }] [{ double, double } { double 0x3FF0000000000000, double 0x4000000000000000 }]
@scattered = private global [3 x i16] [i16 0, i16 7, i16 0]
@wide = private global i128 -170141183460469231731687303715884105728
@extended = private global x86_fp80 0xK3FFF8000000000000000
@quadruple = private global fp128 0xL00000000000000003FFF000000000000
@brain = private global bfloat 0xR3F80
@list = internal global %node <{ ptr getelementptr inbounds (%node, ptr @list, i32 0, i32 1), [2 x i64] [i64 9, i64 ptrtoint (ptr @list to i64)] }>
@other_name = alias i128, ptr @wide

define void @start() {
b0:
  ret void
}
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }, { i32, ptr, ptr } { i32 2, ptr @start, ptr @wide }]

!0 = !{!"a \22quoted\22 name"}
!llvm.ident = !{!0}
