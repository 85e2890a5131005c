package define

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// convert returns the stored form of a native property that text gives as another
// attribute of the same meaning: true for a flag, an integer of any type, or the
// dialect's attribute of an enum. Anything else is left for the verifier to refuse.
func (v *variable) convert(given ir.Attribute) ir.Attribute {
	ctx, enum := given.Context(), v.Notation.enum
	if wrapper, ok := given.(Instance); ok && enum != nil && wrapper.self().kind.wraps(enum) {
		given = ParameterOf(wrapper, 0)
	}
	switch given := given.(type) {
	case *attr.Integer:
		switch model, ok := v.fallback.(*attr.Integer); {
		case v.isFlag && given == attr.Bool(ctx, true):
			return attr.Unit(ctx)
		case v.isFlag || !ok:
		case enum != nil:
			return attr.IntegerOf(model.Type(), int64(given.Uint64()))
		default:
			return attr.IntegerOf(model.Type(), given.Int64())
		}
	case *attr.Array: // an optional value, whose numbers are stored as i64
		elements := given.Elements()
		for i, e := range elements {
			if n, ok := e.(*attr.Integer); ok && !types.IsSignless(n.Type(), 1) {
				elements[i] = attr.I64(ctx, n.Int64())
			}
		}
		return attr.ArrayOf(ctx, elements...)
	}
	return given
}
