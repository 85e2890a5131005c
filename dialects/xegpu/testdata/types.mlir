func.func private @f(!xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<array_length = 1>>, !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, #xegpu.block_tdesc_attr<array_length = 2>>, !xegpu.mem_desc<4x8xf16, #xegpu.mem_layout<stride = [1, 4], block = [2, 2]>>)

// -----

"demo.op"() {a = #xegpu.slice<#xegpu.slice<#xegpu.layout<sg_layout = [1, 2, 4]>, dims = [2]>, dims = [1]>, b = #xegpu.range<[0, 4]>} : () -> ()
