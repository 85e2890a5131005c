async.func @relay(%v: !async.value<f32>, %t: !async.token) -> !async.value<f32> {
  %done, %r = async.execute [%t] (%v as %x: !async.value<f32>) -> !async.value<f32> attributes {note} {
    async.yield %x : f32
  }
  async.await %done : !async.token
  %0 = async.await %r : !async.value<f32>
  return %0 : f32
}
