func.func @f(%v2xi8: vector<2xi8>, %f32: f32) {
  %0 = llvm.icmp "ult" %v2xi8, %v2xi8 {demo.mark} : vector<2xi8>
  %1 = llvm.fcmp "_true" %f32, %f32 : f32
  %2 = llvm.fcmp "oeq" %f32, %f32 {fastmathFlags = #llvm.fastmath<fast>} : f32
  return
}

// -----

func.func @f(%i32: i32) {
  %0 = llvm.alloca inalloca %i32 x i8 {alignment = 4} : (i32) -> !llvm.ptr
  %1 = llvm.alloca %i32 x i8 {alignment = 0} : (i32) -> !llvm.ptr<5>
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i32: i32, %pair: !llvm.struct<(i8, array<2 x f32>)>, %i8: i8) {
  %0 = llvm.getelementptr inbounds %p[%i32, 1, -1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)>
  %1 = llvm.extractvalue %pair[1, 0] : !llvm.struct<(i8, array<2 x f32>)>
  %2 = llvm.insertvalue %i8, %pair[0] : !llvm.struct<(i8, array<2 x f32>)>
  return
}

// -----

func.func @f(%v2xi8: vector<2xi8>, %p: !llvm.ptr, %i8: i8, %v2xf16: vector<2xf16>) {
  %0 = llvm.shufflevector %v2xi8, %v2xi8 [0, -1, 3] : vector<2xi8>
  %1 = llvm.cmpxchg %p, %i8, %i8 acq_rel monotonic : !llvm.ptr, i8
  %2 = llvm.load %p atomic acquire {alignment = 8} : !llvm.ptr -> !llvm.ptr
  %3 = llvm.atomicrmw fadd %p, %v2xf16 monotonic : !llvm.ptr, vector<2xf16>
  return
}

// -----

func.func @f(%f32: f32) {
  %0 = llvm.intr.sincos(%f32) : (f32) -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @f(%i8: i8, %i32: i32) {
  %0 = llvm.add %i8, %i8 overflow<nuw, nsw> : i8
  %1 = llvm.trunc %i32 overflow<none> {overflowFlags = 0 : i32} : i32 to i8
  %2 = "llvm.mul"(%i8, %i8) <{overflowFlags = #llvm.overflow<nsw>}> : (i8, i8) -> i8
  return
}

// -----

func.func @f() {
  llvm.inline_asm "nop", "" : () -> ()
  return
}

// -----

// A native enum may be given as any integer, or as its attribute.
llvm.func @flags(%a: i32) {
  %0 = "llvm.mul"(%a, %a) <{overflowFlags = 1 : i64}> : (i32, i32) -> i32
  %1 = "llvm.mul"(%a, %a) <{overflowFlags = true}> : (i32, i32) -> i32
  %2 = "llvm.mul"(%a, %a) <{overflowFlags = -1 : si2}> : (i32, i32) -> i32
  %3 = "llvm.mul"(%a, %a) <{overflowFlags = 4294967298 : index}> : (i32, i32) -> i32
  %4 = "llvm.mul"(%a, %a) <{overflowFlags = #llvm.overflow<nuw>}> : (i32, i32) -> i32
  llvm.return
}
