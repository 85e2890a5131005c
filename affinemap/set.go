package affinemap

import (
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Constraint requires that an expression is at least zero, or equal to zero.
type Constraint struct {
	Expr     *Expr
	Equality bool // Expr == 0 rather than Expr >= 0
}

// A Set is the integer points that meet all of some constraints. It is the
// attribute affine_set<(d0)[s0] : (d0 >= 0, d0 - s0 == 0)>. Sets of a Context
// with equal constraints are the same pointer.
type Set struct {
	attributeHeader
	space
	constraints []Constraint
}

var _ ir.Attribute = (*Set)(nil)

// SetOf returns the set with so many dimensions and symbols, and these
// constraints. It panics if a constraint uses any other. As in MLIR, a set that is
// given no constraint has the single one 0 == 0.
func SetOf(ctx *ir.Context, dims, symbols int, constraints ...Constraint) *Set {
	s := spaceOf(dims, symbols)
	if len(constraints) == 0 {
		constraints = []Constraint{{Expr: Constant(ctx, 0), Equality: true}}
	}
	for _, c := range constraints {
		s.checkExpr(ctx, c.Expr)
	}
	return internSet(ctx, s, constraints)
}

// Context returns the context that s is interned in.
func (s *Set) Context() *ir.Context { return core.OwnerOf(s).(*ir.Context) }

// String returns s as MLIR text: affine_set<...>.
func (s *Set) String() string { return core.Text(s) }

// NumDims returns the number of dimensions that s declares.
func (s *Set) NumDims() int { return s.dims }

// NumSymbols returns the number of symbols that s declares.
func (s *Set) NumSymbols() int { return s.symbols }

// NumInputs returns the number of dimensions and symbols together, which is how
// many operands an op needs to test s.
func (s *Set) NumInputs() int { return s.dims + s.symbols }

// NumConstraints returns the number of constraints of s.
func (s *Set) NumConstraints() int { return len(s.constraints) }

// Constraint returns constraint i of s.
func (s *Set) Constraint(i int) Constraint { return s.constraints[i] }

// Constraints returns a copy of the constraints of s.
func (s *Set) Constraints() []Constraint { return slices.Clone(s.constraints) }
