// Package dataflow finds facts that hold of a program however it runs, in any dialect.
//
// [Forward] finds a fact about each value, in a [Lattice] of your own. It is sparse: a
// fact goes from a value to its uses. And it is conditional: it follows control from the
// places where a program can start, and only along the branches, the paths between regions
// and the calls that the facts so far leave open. [Constants] is the lattice of pass sccp.
//
// [NewLiveness] tells where a value is still needed, and [NewCallGraph] who calls whom.
// Package dominance has dominators and post-dominators.
//
// All of them learn of control from the ops' declarations: see [define.Edge],
// [define.Successor] and package function. Where those say nothing, they assume the worst.
package dataflow
