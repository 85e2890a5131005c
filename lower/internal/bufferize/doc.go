// Package bufferize gives each tensor a buffer, in one pass over each block.
//
// A tensor has a place: a memref, and the storage that this is a view of. A storage
// counts the uses that are still to come, through any tensor, in the block that made it.
// All follows from that count:
//
//   - An op writes in place if it has the last use of its destination's storage, and the
//     only one. Otherwise it gets a copy, or just room if it reads nothing there.
//   - A storage that the block owns is freed after its last use, unless that use hands
//     it on: a terminator, and an op that takes values into its regions, move or copy.
//   - A storage of an outer block, of an argument or of a constant is only read.
//
// Where a loop, a conditional or a function only ever updates a tensor that it is given,
// it is lent that tensor's buffer, and passes none back. Likewise a slice that is put back
// where it came from is lent that part of its source.
//
// At the edges of a function a tensor is a memref with no gaps. The caller keeps its
// arguments, unchanged, and must free the results.
package bufferize
