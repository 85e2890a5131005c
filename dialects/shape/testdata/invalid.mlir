func.func @f(%i: index, %z: !shape.size) {
  // expected-error @+1 {{can be an error}}
  %0 = shape.add %z, %i : !shape.size, index -> index
  return
}

// -----

func.func @f(%s: !shape.shape, %z: !shape.size) {
  // expected-error @+1 {{two sizes, or two shapes}}
  %0 = shape.meet %z, %s : !shape.size, !shape.shape -> !shape.shape
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{follow from the operands}}
  %0 = shape.const_shape [1] : tensor<2xindex>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{follow from the operands}}
  %0 = shape.shape_of %v : tensor<4xf32> -> tensor<2xindex>
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{at least 2 shapes}}
  %0 = shape.cstr_broadcastable %s : !shape.shape
  return
}

// -----

func.func @f(%w: !shape.witness) {
  // expected-error @+1 {{to pass on values}}
  %0 = shape.assuming %w -> f32 {
  }
  return
}

// -----

func.func @f(%x: f32, %s: !shape.shape) {
  // expected-error @+1 {{the body's arguments}}
  %0 = shape.reduce(%s, %x) : !shape.shape -> f32 {
  ^step(%a: index, %d: index, %y: f32):
    shape.yield %y : f32
  }
  return
}

// -----

// expected-error @+1 {{to name function libraries}}
module attributes {shape.lib = @none} {
}
