package graph

import (
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

type (
	array   = kernel.Array
	machine = kernel.Machine
)

// A value is a tensor of the graph.
type value struct {
	t        types.Shaped
	element  kernel.Element // as it is stored
	slot     int
	block    *block // nil for a constant
	constant *array
	narrower *value // the numbers that it is a conversion of, if that is exact

	// These serve while its block is finished.
	user      *node // that alone needs it, once the nodes are fused
	manyUsers bool
}

// A node computes values. An elementwise one has a term, and gets its run when it is fused.
type node struct {
	site          *site
	args, results []*value
	captured      []*value // what its regions use from outside
	term          func(f *kernel.Formula, args []kernel.Term) kernel.Term
	run           func(c *call) []*array

	members []*node  // those that are fused into it, last first
	dying   []*value // after it
	lastUse []bool   // of each argument: it is dying, and is used just once here
}

// A block is some nodes in order.
type block struct {
	args, results []*value
	nodes         []*node
	captured      []*value
	unused, dying []*value // the arguments that nothing needs; the results that are its own
}

// Members returns the types of which a tuple or a future is made, and false for any other type.
func Members(t ir.Type) ([]ir.Type, bool) {
	switch t := t.(type) {
	case *types.Tuple:
		return t.Types(), true
	case *stablehlo.FutureType:
		return t.Types(), true
	}
	return nil, false
}

// IsToken reports whether t is the type of StableHLO's tokens.
func IsToken(t ir.Type) bool {
	_, ok := t.(*stablehlo.TokenType)
	return ok
}

// Carries reports whether a plan can hold values of a type.
func Carries(t ir.Type) bool {
	members, ok := Members(t)
	for _, member := range members {
		ok = ok && Carries(member)
	}
	switch t.(type) {
	case *types.Tensor, *types.UnrankedTensor:
		_, ok = storedAs(types.ElementOf(t))
	}
	return ok || IsToken(t)
}

// Leaves returns the tensors within some types that a plan carries, in order.
func Leaves(list ...ir.Type) (leaves []types.Shaped) {
	for _, t := range list {
		if members, ok := Members(t); ok {
			leaves = append(leaves, Leaves(members...)...)
		} else if !IsToken(t) {
			leaves = append(leaves, t.(types.Shaped))
		}
	}
	return leaves
}

func storedAs(element ir.Type) (kernel.Element, bool) {
	switch element.(type) {
	case *quant.UniformType, *quant.UniformPerAxisType:
		s := element.(quant.QuantizedType).Storage()
		_, ok := kernel.ElementOf(s.Type)
		return kernel.Integer(s.Type.Width(), s.Signed), ok
	}
	return kernel.ElementOf(element)
}

func withElement(t types.Shaped, element ir.Type) types.Shaped {
	return types.WithElement(t, element).(types.Shaped)
}

// check faults unless x has v's type.
func (v *value) check(x *array) {
	fits := !v.t.HasRank() || len(v.t.Shape()) == x.Rank()
	for d, size := range v.t.Shape() {
		fits = fits && (size == types.Dynamic || size == int64(x.Shape[d]))
	}
	if !fits || x.Element != v.element {
		kernel.Fail(kernel.ErrRule, "expected %v, found %s of %v", v.t, kernel.ShapeText(x.Shape), x.Element)
	}
}
