func.func @f(%token: !gpu.async.token, %idx: index, %idx_grid: index, %idx_block: index, %i32: i32) {
  %0 = gpu.launch async [%token] clusters(%cx, %cy, %cz) in (%ca = %idx, %cb = %idx, %cc = %idx) blocks(%bx, %by, %bz) in (%ga = %idx_grid, %gb = %idx, %gc = %idx) threads(%tx, %ty, %tz) in (%ba = %idx, %bb = %idx_block, %bc = %idx) dynamic_shared_memory_size %i32 module(@m) function(@k) workgroup(%w : memref<4xf32, 3>) private(%q : memref<1xf32, #gpu.address_space<private>>) {
    "demo.use"(%cx, %by, %tz, %ca, %gb, %bc, %w, %q) : (index, index, index, index, index, index, memref<4xf32, 3>, memref<1xf32, #gpu.address_space<private>>) -> ()
    gpu.terminator
  } {demo.mark}
  return
}

// -----

func.func @f(%idx: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%ga = %idx, %gb = %idx, %gc = %idx) threads(%tx, %ty, %tz) in (%ba = %idx, %bb = %idx, %bc = %idx) {
    %0 = gpu.thread_id y
    %1 = gpu.cluster_dim_blocks z
    gpu.terminator
  }
  return
}

// -----

func.func @f(%token: !gpu.async.token, %idx: index, %m4xf32: memref<4xf32>) {
  gpu.wait
  gpu.wait [%token]
  %0 = gpu.wait async
  %1, %2 = gpu.alloc async [%0, %token] (%idx) : memref<?xf32>
  gpu.memcpy %1, %m4xf32 : memref<?xf32>, memref<4xf32>
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32 {demo.a}) workgroup(%w : memref<4xf32, 3> {demo.b}, %v : memref<1xi8, 3>) private(%q : memref<1xf32, 5> {demo.c}) kernel attributes {known_block_size = array<i32: 1, 2, 3>} {
      gpu.return
    }
    gpu.func @g(%x: f32) -> f32 {
      gpu.return %x : f32
    }
  }
  gpu.binary @b [#gpu.object<#nvvm.target, "">]
  func.func @f(%n: index, %w: i32, %x: f32) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    %0 = gpu.launch_func async @b::@k clusters in (%w, %w, %w) blocks in (%w, %w, %w) threads in (%w, %w, %w) : i32 dynamic_shared_memory_size %w
    return
  }
}
