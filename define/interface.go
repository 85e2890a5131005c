package define

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// A Call is an op that calls a function. Ask for it with [As], or use package function.
type Call interface {
	View
	// CallTarget returns what is called: a symbol, or else a value.
	CallTarget() (*attr.SymbolRef, *ir.Value)
	// CallArguments returns the values that are passed, which are the last of the op's
	// first variadic field of operands.
	CallArguments() []*ir.Value
}

// A Function is a symbol that can be called. Its body is its first region, which
// is empty if it is only declared. Ask for it with [As].
type Function interface {
	View
	// Signature returns the types of the arguments and of the results.
	Signature() (inputs, results []ir.Type)
}

// A Loop is an op that runs regions repeatedly. Ask for it with [As].
type Loop interface {
	View
	// LoopRegions returns the regions that are repeated.
	LoopRegions() []*ir.Region
	// InductionVariables returns the counters, if the loop has any.
	InductionVariables() []*ir.Value
	// CarriedValues returns the first values of what passes from one iteration to
	// the next, and the block arguments that receive them.
	CarriedValues() (initial, arguments []*ir.Value)
}

// A Constant is a constant-like op whose value is not simply its property named
// "value". See [ConstantOf].
type Constant interface {
	View
	// ConstantValue returns the value of the op's result.
	ConstantValue() ir.Attribute
}

// ConstantOf returns the value of v if an op with the trait ir.ConstantLike
// defines it, and otherwise nil.
func ConstantOf(v *ir.Value) ir.Attribute {
	op := v.DefiningOp()
	if op == nil || !op.Has(ir.ConstantLike) || op.HasUnknownProperties() {
		return nil
	}
	if d := declared(op.Definition()); d != nil && !d.plainConstant.Load() {
		if c, ok := viewOf(op).(Constant); ok {
			return c.ConstantValue()
		}
		d.plainConstant.Store(true)
	}
	return op.Property("value")
}
