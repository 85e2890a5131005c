package affinemap

import (
	"cmp"
	"fmt"

	"github.com/gomlir/gomlir/ir"
)

// A variable is a dimension or a symbol.
type variable struct {
	kind     Kind
	position int
}

func (e *Expr) variable() variable { return variable{e.kind, int(e.value)} }

// compare orders dimensions before symbols, and each by position.
func (v variable) compare(other variable) int {
	return cmp.Or(cmp.Compare(v.kind, other.kind), cmp.Compare(v.position, other.position))
}

// variables returns count dimensions or symbols, starting at a position.
func variables(ctx *ir.Context, kind Kind, start, count int) []*Expr {
	list := make([]*Expr, count)
	for i := range list {
		list[i] = variableOf(ctx, kind, start+i)
	}
	return list
}

// A space is the variables that a map or set declares.
type space struct{ dims, symbols int }

func spaceOf(dims, symbols int) space {
	if dims < 0 || symbols < 0 {
		panic(fmt.Sprintf("gomlir: cannot have %d dimensions and %d symbols", dims, symbols))
	}
	return space{dims, symbols}
}

// checkExpr panics unless e is an expression of ctx over the variables of s.
func (s space) checkExpr(ctx *ir.Context, e *Expr) {
	checkContext(ctx, e)
	if e.dims > s.dims || e.symbols > s.symbols {
		panic(fmt.Sprintf("gomlir: %v uses a dimension or symbol that is not among %s", e, s.appendVariables(nil)))
	}
}

func (s space) checkPoint(dims, symbols []int64) error {
	if len(dims) != s.dims || len(symbols) != s.symbols {
		return fmt.Errorf("expected values for %s, found %d for dimensions and %d for symbols",
			s.appendVariables(nil), len(dims), len(symbols))
	}
	return nil
}
