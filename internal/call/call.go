// Package call checks calls and returns against the signatures of functions.
package call

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// Callee returns the op that ref names, as seen from op. It must have one of the
// names in kinds.
func Callee(op *ir.Operation, tables *symbol.Tables, ref *attr.SymbolRef, kinds ...string) (*ir.Operation, error) {
	callee := tables.Resolve(op, ref)
	if callee == nil {
		return nil, op.Errorf("expected %v to name a %s, found no such symbol", ref, strings.Join(kinds, " or "))
	}
	if !slices.Contains(kinds, callee.Name()) {
		return nil, op.Errorf("expected %v to name a %s, found a %s", ref, strings.Join(kinds, " or "), callee.Name()).
			Notef(callee.Loc(), "it is defined here")
	}
	return callee, nil
}

// Verify checks that op passes arguments of the callee's input types, and has
// results of its result types.
func Verify(op, callee *ir.Operation, arguments []*ir.Value, inputs, results []ir.Type) error {
	if found := ir.TypesOf(arguments); !slices.Equal(found, inputs) {
		return op.Errorf("expected arguments of types %v, found %v", inputs, found).Notef(callee.Loc(), "the callee is here")
	}
	if !HaveTypes(op.NumResults(), op.Result, results) {
		return op.Errorf("expected results of types %v, found %v", results, op.ResultTypes()).Notef(callee.Loc(), "the callee is here")
	}
	return nil
}

// HaveTypes reports whether the n values that at gives have just the types.
func HaveTypes(n int, at func(int) *ir.Value, types []ir.Type) bool {
	for i, t := range types {
		if i == n || at(i).Type() != t {
			return false
		}
	}
	return n == len(types)
}

// VerifyReturn checks that op's operands have the result types of the op around it.
func VerifyReturn(op *ir.Operation, results []ir.Type) error {
	if !HaveTypes(op.NumOperands(), op.Operand, results) {
		return op.Errorf("expected operands of types %v, found %v", results, op.OperandTypes()).
			Notef(op.Parent().Loc(), "the results are declared here")
	}
	return nil
}
