// Package affinemap holds MLIR's affine expressions, maps and integer sets.
//
// An [Expr] is a tree of +, *, floordiv, ceildiv and mod over integer constants,
// dimensions (d0, d1, …) and symbols (s0, s1, …). Dimensions are the indices that
// vary, such as those of a loop nest; symbols are unknown but fixed, such as the
// size of a buffer. A [Map] takes a point to a list of expressions, and a [Set]
// is the points that meet a list of constraints. Both are attributes:
//
//	affine_map<(d0, d1)[s0] -> (d0 + s0, d1 floordiv 4)>
//	affine_set<(d0)[s0] : (d0 >= 0, -d0 + s0 - 1 >= 0)>
//
// All three are immutable and interned in an [ir.Context], so == tells whether
// two have the same form. The arithmetic methods of Expr make the local
// simplifications that MLIR makes, so an expression built here is the one that
// the parser gives for the same text. [Expr.Simplify] goes further and collects
// like terms.
package affinemap
