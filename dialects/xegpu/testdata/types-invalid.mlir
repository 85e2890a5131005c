// expected-error @below {{expected different dimensions below 2}}
"demo.op"() {a = #xegpu.slice<#xegpu.layout<sg_layout = [1, 2]>, dims = [2]>} : () -> ()

// -----

// expected-error @below {{expected an end after the start}}
"demo.op"() {a = #xegpu.range<[4, 4]>} : () -> ()

// -----

// expected-error @below {{expected sg_data only beside sg_layout, and lane_data only beside lane_layout}}
"demo.op"() {a = #xegpu.layout<sg_data = [1], inst_data = [1]>} : () -> ()

// -----

// expected-error @below {{expected 1 numbers in each list}}
"demo.op"() {a = #xegpu.layout<sg_layout = [1], inst_data = [1, 2]>} : () -> ()

// -----

// expected-error @below {{the entry a is given twice}}
"demo.op"() {a = #xegpu.mem_layout<a = 1, a = 2>} : () -> ()

// -----

// expected-error @below {{expected at least one dimension, of integers or floats}}
func.func private @f(!xegpu.tensor_desc<f16>)

// -----

// expected-error @below {{expected a further, last dimension that is the chunk_size, 2, and a multiple of 1}}
func.func private @f(!xegpu.tensor_desc<8x4xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>)

// -----

// expected-error @below {{expected one dimension for a block in shared memory}}
func.func private @f(!xegpu.tensor_desc<8x4xf32, #xegpu.block_tdesc_attr<memory_space = slm>>)

// -----

// expected-error @below {{expected a layout that shares out the shape [8] evenly}}
func.func private @f(!xegpu.tensor_desc<8xf32, #xegpu.layout<lane_layout = [3]>>)
