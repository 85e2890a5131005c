// Package destination holds the rule of destination-passing style: an op writes
// into some of its operands, and has a result for each of those that is a tensor.
package destination

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Trait returns the rule for ops whose destinations are the first of the named
// fields of operands that they declare.
func Trait(fields ...string) define.Trait {
	return define.Trait{Name: marker.Name, VerifyRegions: func(op *ir.Operation) error {
		declared := define.OpDeclarationOf(op).Operands
		for _, name := range fields {
			if slices.ContainsFunc(declared, func(v define.Value) bool { return v.Name == name }) {
				return Verify(op, define.Operands(op, name))
			}
		}
		return nil
	}}
}

// Verify checks op's results against its destinations.
func Verify(op *ir.Operation, destinations []*ir.Value) error {
	tensors, results := 0, 0
	for i := range op.NumResults() {
		if IsTensor(op.Result(i).Type()) {
			results++
		}
	}
	for _, v := range destinations {
		if IsTensor(v.Type()) {
			tensors++
		} else if !IsMemRef(v.Type()) {
			return op.Errorf("expected a tensor or a memref as a destination, found %v", v.Type())
		}
	}
	if tensors != results {
		return op.Errorf("expected a tensor result for each of %d tensor destinations, found %d", tensors, results)
	}
	for i, v := range destinations {
		if IsTensor(v.Type()) && (i >= op.NumResults() || op.Result(i).Type() != v.Type()) {
			return op.Errorf("expected result %d to have its destination's type %v, found the results %v", i, v.Type(), op.ResultTypes())
		}
	}
	return nil
}

// Results returns the result types that the destinations imply: those that are ranked tensors.
func Results(destinations []*ir.Value) (results []ir.Type) {
	for _, v := range destinations {
		if t := Result(v); t != nil {
			results = append(results, t)
		}
	}
	return results
}

// Result returns the type of the result that one destination implies, or nil.
func Result(destination *ir.Value) ir.Type {
	if t, ok := destination.Type().(*types.Tensor); ok {
		return t
	}
	return nil
}

// IsTensor reports whether t is a tensor, with a rank or without.
func IsTensor(t ir.Type) bool {
	switch t.(type) {
	case *types.Tensor, *types.UnrankedTensor:
		return true
	}
	return false
}

// IsMemRef reports whether t is a memref, with a rank or without.
func IsMemRef(t ir.Type) bool {
	switch t.(type) {
	case *types.MemRef, *types.UnrankedMemRef:
		return true
	}
	return false
}

// Of returns the destinations of an op in this style, and nil for any other.
func Of(op *ir.Operation) []*ir.Value {
	if field := Field(op); field != "" {
		return define.Operands(op, field)
	}
	return nil
}

// Field returns the name of the field that [Of] gives, or "".
func Field(op *ir.Operation) string {
	if define.Has(op, marker) {
		for _, v := range slices.Backward(define.OpDeclarationOf(op).Operands) {
			if slices.Contains([]string{"outputs", "inits", "init", "output", "dest", "base"}, v.Name) {
				return v.Name
			}
		}
	}
	return ""
}

var marker = define.Trait{Name: "DestinationStyle"}
