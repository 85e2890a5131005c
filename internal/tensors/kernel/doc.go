// Package kernel computes on whole tensors, as StableHLO specifies. It knows types and
// constants, but no op and no engine, so the interpreter and the folds both use it.
//
// # Arrays
//
// An [Array] is a view: a shape and strides over a buffer. So a broadcast, a
// transposition or a slice costs nothing, and neither do the windows of a convolution,
// which makes that a matrix product and pooling a reduction. Every kernel takes any view.
//
// # Lanes
//
// Elements are computed a block at a time, in one of four Go types: float32 for floats
// of up to 32 bits, float64, int64 for integers and booleans, and complex128. After
// each operation a narrower result is rounded or wrapped, which gives just what
// arithmetic in that type would. A [Formula] is a chain of such operations. It serves for
// fused elementwise ops, and as the body of a reduction, a scatter or a sort.
//
// # Memory
//
// A [Machine] owns the buffers, and counts their holders. What a kernel allocates is
// held until [Machine.Unwind], so kernels count nothing: their caller holds the results,
// and unwinds. Memory that came from outside is never written to, unless it was given.
//
// # Faults
//
// A kernel checks the shapes that it is given. It ends with an [Error] as its panic, which
// [Catch] makes an error, so none passes errors on. A Machine is spent after a fault.
package kernel
