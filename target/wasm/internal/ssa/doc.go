// Package ssa is WebAssembly's instructions in SSA form: the last step before its bytes.
// A runtime such as wazero optimises little, so what is easy only at this level is done here.
//
// # The model
//
// A [Func] is a graph of blocks, which take parameters. A [Value] that has an effect or reads
// memory is pinned to the block in which it was built. Any other floats: it is simplified as
// it is built, there is only one of it, and it gets its block last.
//
// [Module.Encode] then takes these steps for each function:
//  1. A cycle with several entries gets one, since WebAssembly has only loops.
//  2. A parameter that is always given one value becomes that value.
//  3. An address that moves evenly through a loop becomes a parameter of the loop.
//  4. Loops count their turns, if the function must be interruptible.
//  5. Each floating value goes to the latest block that lies in the fewest loops, as in
//     Click, "Global Code Motion / Global Value Numbering" (1995).
//  6. The graph becomes nested blocks, as in Ramsey, "Beyond Relooper" (2022).
//
// An operation takes its encoding from the type of its operands, so the same code builds
// arithmetic on scalars and on vectors.
//
// # Instructions that are left out
//
// Wazero 1.12 may give the register of a half-made result to an operand that it reloads.
// That spoils the instructions which it makes of several steps on several temporaries: on amd64
// select on floats and vectors, v128.bitselect, copysign, i64x2.mul, and a shuffle of two vectors;
// on arm64 the remainders. They are built here from simpler ones, which cost about the same.
package ssa
