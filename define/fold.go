package define

import "github.com/gomlir/gomlir/ir"

// A Folded is what a result is known to be: a value that exists, or else a constant.
type Folded struct {
	Value    *ir.Value
	Constant ir.Attribute
}

// FoldTo returns what [Op.Fold] does for an op whose one result is v. It returns
// nil if v is nil.
func FoldTo(v *ir.Value) []Folded {
	if v == nil {
		return nil
	}
	return []Folded{{Value: v}}
}

// FoldToConstant is like [FoldTo] for a constant.
func FoldToConstant(value ir.Attribute) []Folded {
	if value == nil {
		return nil
	}
	return []Folded{{Constant: value}}
}
