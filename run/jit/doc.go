// Package jit runs a module as machine code, with no cgo. It has the API of package interp:
//
//	program, err := jit.Load(ctx, module)
//	...
//	defer program.Close()
//	results, err := program.Call(ctx, "scale", run.Array(data, 3), run.Scalar[float32](2))
//
// # The model
//
// Package wasm compiles the module to WebAssembly, and wazero makes machine code of that, on
// amd64 and arm64. Elsewhere wazero interprets it.
//
// The code runs in a memory of its own, of at most 4 GiB, and can reach nothing else. An array is
// copied into that for a call, and back if it has changed. A [run.Buffer] lies there already.
//
// Calls run side by side, each in its own memory. Those that are given a Buffer take turns, and so
// do all calls if the module has a global that can change.
//
// # Faults
//
// A failed assertion, a division by zero, too much memory and too many calls are errors at their
// op. An access outside the program's memory is an error at the function that was called. Other
// undefined behaviour, such as an access beyond one array into the next, gives wrong numbers and no
// error: the interpreter finds it.
package jit
