package affinemap

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// These names keep the embedded fields out of the API.
type (
	exprHeader      = core.Header //nolint:unused // see Expr
	attributeHeader = core.AttributeHeader
)

var (
	exprSyntax = core.Syntax{Builtin: true, Write: func(w *core.Writer, n core.Node) { w.Buf = n.(*Expr).Append(w.Buf, nil) }, Check: checkAffine}
	mapSyntax  = core.Syntax{Builtin: true, Write: writeMap, Alias: func(core.Node) string { return "map" }}
	setSyntax  = core.Syntax{Builtin: true, Write: writeSet, Alias: func(core.Node) string { return "set" }}
)

// checkAffine refuses what text cannot hold. The fault passes to any map or set of it.
func checkAffine(n core.Node) error {
	switch e := n.(*Expr); {
	case !e.kind.IsBinary() || e.kind == KindAdd || e.rhs.IsSymbolic():
	case e.kind != KindMul:
		return errors.New("the expression is not affine: a divisor depends on a dimension")
	case !e.lhs.IsSymbolic():
		return errors.New("the expression is not affine: both factors of a product depend on dimensions")
	}
	return nil
}

func internExpr(ctx *ir.Context, n node) *Expr {
	k := core.NewKey(ctx)
	k.Uint(uint64(n.kind))
	if n.kind.IsBinary() {
		k.Node(n.lhs)
		k.Node(n.rhs)
	} else {
		k.Int(n.value)
	}
	return core.Intern(&k, &exprSyntax,
		func(e *Expr) bool { return e.node == n },
		func() *Expr { return newExpr(ctx, n) })
}

func internMap(ctx *ir.Context, s space, results []*Expr) *Map {
	k := s.key(ctx)
	core.AddNodes(&k, results)
	return core.Intern(&k, &mapSyntax,
		func(m *Map) bool { return m.space == s && slices.Equal(m.results, results) },
		func() *Map { return &Map{space: s, results: slices.Clone(results)} })
}

func internSet(ctx *ir.Context, s space, constraints []Constraint) *Set {
	k := s.key(ctx)
	for _, c := range constraints {
		k.Node(c.Expr)
		k.Bool(c.Equality)
	}
	k.Count(len(constraints))
	return core.Intern(&k, &setSyntax,
		func(set *Set) bool { return set.space == s && slices.Equal(set.constraints, constraints) },
		func() *Set { return &Set{space: s, constraints: slices.Clone(constraints)} })
}

func (s space) key(ctx *ir.Context) core.Key {
	k := core.NewKey(ctx)
	k.Int(int64(s.dims))
	k.Int(int64(s.symbols))
	return k
}
