// Package wasm compiles a module to WebAssembly: all that package lower takes, and the llvm
// dialect. The result needs version 2.0 of the standard, which has 128-bit SIMD. Package jit
// runs it within a Go program.
//
// # Values
//
// An index has 64 bits, and memory is laid out as on x86-64, so a pointer takes 8 bytes there
// though only 32 bits of it count. At the edges of the module, a value is a list of scalars:
//
//	an integer of up to 32 bits, a pointer   an i32, filled with zeros
//	an integer of up to 64 bits, an index    an i64
//	f32, f64                                 the same
//	any other float                          its bits, as an integer
//	an integer of more than 64 bits          an i64 for each 64, the lowest first
//	a complex number, a vector, a struct     its parts, in order
//	a memref or a tensor                     MLIR's descriptor: two pointers, the offset, the
//	                                         sizes and the strides
//	one with no rank                         the rank, and the address of a descriptor
//
// # Exports
//
// Each function that the module defines is exported by its name. So are these:
//
//	gomlir.memory                 the memory
//	gomlir.malloc, gomlir.free    (i64) -> i32 and (i32) -> (), if a function takes or returns a pointer
//	gomlir.fault, gomlir.site     after a trap, the [Fault], or 0, and the index in [Module.Sites]
//	gomlir.stack, gomlir.depth    the stack pointer, and how many more calls may nest; after a trap,
//	                              set both to what they were
//	gomlir.heap, gomlir.limit     the end of the heap, and the address that it may not pass
//	gomlir.last, gomlir.bins      setting both to 0 forgets all that lies below the end of the heap
//
// # Imports
//
// A function that the module calls but only declares is imported from "env". Those of vector.print
// and of C's math.h, such as printF32 and sinf, are among them. The module has its own malloc, calloc,
// aligned_alloc, realloc, free, memcpy, memmove, memset, abort and expf.
//
// Arithmetic for which WebAssembly has no short way is imported from "llvm", by the name of the
// instruction and its types: udiv.i128.i128 or fcmp.olt.f80.i1, where the last is that of the result.
// With [Interruptible], poll is imported from "gomlir".
package wasm
