// Package dominance answers whether control must pass one place in the IR
// before it reaches another, which is what decides where a value may be used.
//
// Within a region, block A dominates block B if every path from the entry block
// to B passes through A. A [Tree] holds that relation. No path leads to an
// unreachable block, so every block dominates it.
//
// [NewPostTree] gives the same relation for the paths that lead out of a region.
//
// Within a block, an op dominates those after it. A graph region (see [IsGraph])
// has no such order: each of its ops dominates all of them, itself included.
//
// Across regions, a place within an op stands where that op stands. So what
// dominates an op dominates all that it holds, and nothing within an op dominates
// anything outside it. An [Info] answers such questions, building trees as it
// needs them. Whether an op is isolated from above plays no part.
package dominance
