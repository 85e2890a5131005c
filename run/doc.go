// Package run is what the engines that execute IR share: programs, the values that go
// in and come out, the options and the errors. Code that is tested with one engine
// works with the other.
//
// An engine loads a module and gives a [Program]:
//
//	program, err := interp.Load(ctx, module)
//	...
//	defer program.Close()
//	results, err := program.Call(ctx, "scale", run.Array(data, 3), run.Scalar[float32](2))
//
// A [Value] is a scalar, or an array with a shape, which stands for a vector, a tensor
// or a memref. An array shares the memory of its Go slice. One given for a memref is
// changed in place, and one given for a tensor never is.
//
// A function that the module only declares is written in Go and given to [Supply].
// The printing functions of MLIR's runner utilities, and C's functions on floats, are
// there already. An op of a user's dialect gets its meaning by being an [Evaluator].
//
// What goes wrong in a program is an [Error]: a diagnostic at the op, with the stack
// of calls as its notes, that errors.Is can compare with such causes as [ErrBounds].
// The host is not harmed, and the program can be called again.
package run
