func.func private @nothing()
func.func nested @"odd name"(i32 {demo.role = "left"}, f32) -> (i1 {demo.role = "flag"})
func.func private @curried(i8) -> ((i8) -> i8)
func.func @swap(%a: i32 {demo.map = affine_map<(d0) -> (d0 * 3)>} loc("a.go":3:1), %b: f32) -> (f32, i32 {demo.last}) attributes {demo.hot, no_inline} {
  return %b, %a : f32, i32
}
func.func @labelled(i32, f32) -> i32 {
^entry(%a: i32, %b: f32):
  %pair:2 = call @swap(%a, %b) : (i32, f32) -> (f32, i32)
  %callee = constant @nothing : () -> ()
  call_indirect %callee() : () -> ()
  scf.execute_region {
    func.call @nothing() : () -> ()
    scf.yield
  }
  return %pair#1 : i32
}
