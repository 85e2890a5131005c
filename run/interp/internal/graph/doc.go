// Package graph runs stretches of StableHLO and CHLO on the kernels of package kernel.
//
// A [Planner] makes a [Plan] of some ops in three steps. It builds a graph of nodes, in
// which calls are inlined, tuples are taken apart, tokens vanish, and an op on quantized
// numbers becomes one on floats between two conversions. It fuses the elementwise nodes
// whose results only each other need. Then it finds the last use of each value, after
// which the memory is used again, by that very node if it can work in place.
//
// Any other op within a region, and any that Go supplies, is [Foreign]: the plan hands
// its tensors to the caller, which runs it. Values of other types stay with the caller.
package graph
