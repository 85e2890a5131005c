// Package verify checks that IR is well formed, and says where and why if not.
//
// [Op] checks an op and all that it holds. These rules hold for every op:
//
//   - Its types and attributes keep their own invariants.
//   - Each block ends with a terminator, or with an unregistered op, which might
//     be one. The only block of a region needs none if the region's op is
//     unregistered or has the trait [ir.NoTerminator].
//   - Only the last op of a block has successors. They are blocks of the same
//     region, and none is its entry block.
//   - Each operand is defined within the same top-level op, and dominates its use
//     (see package dominance) unless that is in an unreachable block.
//   - An op whose dialect the Context knows is one that the dialect defines,
//     unless the dialect allows others. Ops of other dialects are accepted.
//
// Each [ir.Trait] adds its rule. An op with the trait [ir.Symbol] and no sym_name
// is not a symbol: whether the name may be left out is for its definition to say.
//
// # The rules of dialects
//
// All other rules come from definitions, whose methods may be called on several
// goroutines at once, and must not change the IR. For each op, in this order:
//
//  1. For each discardable attribute named "dialect.something", that dialect's
//     definition is asked, if it is an [AttributeVerifier].
//  2. The op's traits and successors are checked, and then Verify is called. It
//     may rely on those, and on the ops around this one, up to the one given
//     to [Op], having come this far.
//  3. The ops within it are checked, those that are isolated from above last.
//  4. If the op is a symbol table whose contents are valid so far, each op in its
//     scope whose definition is a [SymbolUseVerifier] is asked.
//  5. If all that passed, VerifyRegions is called.
//
// Dominance comes last, once for each op that is isolated from above. That is the
// order of mlir-opt, so of several faults the two report the same one first.
//
// Ops that are isolated from above are checked in parallel where they are large
// or many. The result is the same on every run.
package verify
