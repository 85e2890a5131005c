#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 8, explicitVal = 1.0 : f32, implicitVal = 0.0 : f32 }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique, nonordered), j : singleton) }>
#blocks = #sparse_tensor.encoding<{ map = {a, b, c} (i = a, j = b * 4 + c) -> (a = i : dense, b = j floordiv 4 : dense, c = j mod 4 : structured[2, 4]) }>
#slice = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(1, ?, 2)>) -> (i : loose_compressed) }>
#symbolic = #sparse_tensor.encoding<{ map = [c](i, j) -> (c * i : batch, j : compressed) }>
func.func private @types(tensor<4x8xf32, #blocks>, tensor<4xf32, #slice>, tensor<?x?xf32, #symbolic>, !sparse_tensor.storage_specifier<#coo>)
func.func @loops(%t: tensor<4x8xf32, #coo>, %u: tensor<4x8xf32, #csr>, %zero: index) -> index {
  %p = sparse_tensor.positions %u {level = 1 : index} : tensor<4x8xf32, #csr> to memref<?xi32>
  %c = sparse_tensor.coordinates %t {level = 1 : index} : tensor<4x8xf32, #coo> to memref<?xindex, strided<[?], offset: ?>>
  %all = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #coo> -> !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
  %rows = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<4x8xf32, #coo> -> !sparse_tensor.iter_space<#coo, lvls = 0>
  sparse_tensor.iterate %it in %rows : !sparse_tensor.iter_space<#coo, lvls = 0> {
  }
  %last = sparse_tensor.iterate %it in %all at(_, %column) iter_args(%best = %zero) : !sparse_tensor.iter_space<#coo, lvls = 0 to 2> -> index {
    sparse_tensor.yield %column : index
  }
  %both = sparse_tensor.coiterate (%rows, %rows) at(%row) iter_args(%seen = %last) : (!sparse_tensor.iter_space<#coo, lvls = 0>, !sparse_tensor.iter_space<#coo, lvls = 0>) -> index
  case %a, %b {
    sparse_tensor.yield %row : index
  }
  case _, %b {
    sparse_tensor.yield %seen : index
  }
  return %both : index
}
