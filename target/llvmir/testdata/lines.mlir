llvm.func @outside()
llvm.func @f(%a: i32) -> i32 {
  %0 = llvm.add %a, %a : i32 loc("src/main.pico":4:7)
  %1 = llvm.mul %0, %a : i32 loc(callsite("src/square.pico":1:1 at "src/main.pico":5:3))
  %2 = llvm.sub %1, %a : i32 loc("named"("lib/other.pico":9:100000))
  llvm.call @outside() : () -> () loc(unknown)
  llvm.return %2 : i32 loc(unknown)
} loc("src/main.pico":3:1)
llvm.func @nowhere() {
  llvm.return loc(unknown)
} loc(unknown)
