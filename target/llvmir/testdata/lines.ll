
declare void @outside()

define i32 @f(i32 %v1) !dbg !0 {
b0:
  %v2 = add i32 %v1, %v1, !dbg !4
  %v3 = mul i32 %v2, %v1, !dbg !5
  %v4 = sub i32 %v3, %v1, !dbg !8
  call void @outside(), !dbg !9
  ret i32 %v4
}

define void @nowhere() {
b0:
  ret void
}

!1 = !DIFile(filename: "main.pico", directory: "src")
!2 = !DISubroutineType(types: !{})
!0 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 3, type: !2, scopeLine: 3, spFlags: 8, unit: !3)
!4 = !DILocation(line: 4, column: 7, scope: !0)
!5 = !DILocation(line: 5, column: 3, scope: !0)
!6 = !DIFile(filename: "other.pico", directory: "lib")
!7 = !DILexicalBlockFile(scope: !0, file: !6, discriminator: 0)
!8 = !DILocation(line: 9, column: 0, scope: !7)
!9 = !DILocation(line: 0, column: 0, scope: !0)
!3 = distinct !DICompileUnit(language: 2, file: !1, producer: "gomlir", emissionKind: 2)
!10 = !{i32 2, !"Debug Info Version", i32 3}
!llvm.dbg.cu = !{!3}
!llvm.module.flags = !{!10}
