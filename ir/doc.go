// Package ir is MLIR's intermediate representation, held in Go memory.
//
// # The model
//
// An [Operation] has a name such as "arith.addi", takes operands and yields
// results. It may hold regions; a [Region] is a list of blocks; and a [Block]
// takes arguments and is a list of operations. That one nesting describes
// modules, functions, loops and instructions alike.
//
// A [Value] is a result or a block argument. It has a [Type] and knows each
// [Use] of it, so replacing a value costs only as much as it has uses. The last
// op of a block may name other blocks as its successors.
//
// Constant data is an [Attribute]. An op's properties are the attributes that
// its definition gives it; any others are discardable, and are kept apart.
// Types and attributes are immutable and interned in a [Context]: compare them
// with ==, and tell their kind with a type switch. Packages types and attr hold
// the builtin ones.
//
// A [Dialect] defines a family of ops, types and attributes. An op that no
// loaded dialect defines is unregistered: it can be built, read and printed in
// generic form, but nothing is known of its rules.
//
// # Building and changing IR
//
// A [Builder] creates ops at its insertion point. Each dialect package has a
// constructor for each of its ops; [Builder.Create] makes any op from its parts.
// Nothing is checked while building, so IR may be invalid between steps: package
// verify checks it. Misuse of the API, such as a nil value, an erased op or two
// Contexts mixed, panics with a message that names the mistake.
//
// Inserting, moving and erasing an op, and changing an operand, take constant
// time. A loop over ops, blocks or uses may erase or move the current one. If a
// change would make it skip others, it visits them or panics; see [Block.Ops].
// Methods that return a slice return a copy, which is the caller's to keep.
//
// # Memory and concurrency
//
// The garbage collector frees IR; nothing is released by hand. Ops lie in slabs of
// a few kilobytes, most of which the collector need not read. A pointer to an op
// or a value keeps its slab alive, so a stale one never names another op. A slab is
// freed with its last op, and never spans two top-level ops. An op moved from one
// module to another can keep the first alive: clone it instead.
//
// A Context is safe for concurrent use, and any number of goroutines may read
// the same IR. Ops that are isolated from above, such as functions, may be
// changed on different goroutines, each with a Builder of its own.
package ir
