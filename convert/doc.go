// Package convert takes IR from some dialects to others, and changes its types on the way.
//
// A [Conversion] has three parts. Its [Target] says which ops may remain. Its [TypeRule]s say
// what each type becomes: one type, several, or none. Its [Pattern]s each replace one kind of op:
//
//	get := convert.For("get", func(r *convert.Rewriter, op pico.GetOp) bool {
//		r.Replace(op.Op(), memref.Load(r.Builder, r.Value(op.Array()), r.Value(op.Index())))
//		return true
//	})
//
// A pattern sees its op as it was, with the old types. [Rewriter.Value] gives an operand in
// its converted form, and [Rewriter.Replace] takes results of the new types. A pattern may
// create ops that are not legal, and those are converted in turn. [Structural] is the ready
// pattern for functions, calls, branches and loops, which only pass values on.
//
// Each change takes effect at once, and none is undone, so a pattern must decide whether it
// applies before it changes anything. Where a converted value meets an op that is not converted
// yet, or the reverse, a builtin.unrealized_conversion_cast stands between them. Casts that undo
// each other go at the end. Those at the edge of a partial conversion stay for a later one to
// undo, unless [Conversion.Materialize] makes real ops of them.
package convert
