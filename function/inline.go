package function

import "github.com/gomlir/gomlir/ir"

// A Site is a call and the function that it runs.
type Site struct {
	Call   Call
	Callee Definition
}

// An InlineRule is an op with a say in whether a call is inlined: the call, the callee,
// an op at any depth within that, or the op whose region holds the call. Any other op
// within a callee goes by [define.Dialect.Inlinable].
type InlineRule interface {
	// AllowsInlining reports whether the op allows it.
	AllowsInlining(site Site) bool
}

// An InlineAdapter is a call that means more than running its callee's body, such as one
// that copies an argument.
type InlineAdapter interface {
	// Inline is given b inserting before the call. It calls splice once, with the values
	// for the callee's arguments, and may then change the ops that splice returns: those
	// of the body, less its returns, now in the call's place.
	Inline(b *ir.Builder, callee Definition, splice func(arguments []*ir.Value) []*ir.Operation)
}
