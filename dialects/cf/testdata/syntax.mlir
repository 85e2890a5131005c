func.func @branches(%c: i1, %n: i8, %x: f32) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([9, 1]), ^pick, ^pair(%n, %x : i8, f32)
^pick:
  cf.switch %n : i8, [
    default: ^pair(%n, %x : i8, f32),
    -1: ^plain,
    20: ^pair(%n, %x : i8, f32)
  ] {demo.note}
^plain:
  cf.switch %n : i8, [default: ^pick]
^pair(%a: i8, %b: f32):
  cf.br ^plain
}
