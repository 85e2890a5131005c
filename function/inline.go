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

// A DialectInlineRule is a dialect that gives an [InlineRule] to each of its ops.
type DialectInlineRule interface {
	// AllowsInlining reports whether op allows it.
	AllowsInlining(op *ir.Operation, site Site) bool
}

// An InlineAdapter is a call that means more than running its callee's body, such as one
// that copies an argument.
type InlineAdapter interface {
	// AdaptBody may change body, which is about to take the call's place, and create ops
	// before the call with b. It returns the values for the body's arguments.
	AdaptBody(b *ir.Builder, callee Definition, body *ir.Region) []*ir.Value
}
