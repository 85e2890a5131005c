package affine

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// AllowsInlining implements [function.DialectInlineRule]. Within a callee, an op needs the call to be
// where its inputs can stay dimensions and symbols. Around the call, it takes only a
// body that leaves it affine.
func (dialect) AllowsInlining(op *ir.Operation, site function.Site) bool {
	host := site.Call.Op().Parent()
	if op != host {
		return define.Has(host, define.AffineScope) || host.OpName().Dialect() == Dialect.Name()
	}
	s := scope{region: regionOfScope(site.Call.Op()), tables: new(symbol.Tables)}
	defer s.release()
	body := site.Callee.Body()
	for inner := range body.Walk() {
		if inner.OpName().Dialect() == Dialect.Name() && inner.OpName().HasProperty("map") {
			if !s.keepsInputs(inner, site.Call.Arguments(), body.Entry()) {
				return false
			}
		} else if accesses, known := define.OwnEffectsOf(inner); !known || len(accesses) > 0 || inner.NumRegions() > 0 && define.OpDeclarationOf(inner).Effects != define.NoEffect {
			return false
		}
	}
	return body.HasOneBlock()
}

// keepsInputs reports whether the inputs of op's map would be valid in s.
func (s *scope) keepsInputs(op *ir.Operation, arguments []*ir.Value, entry *ir.Block) bool {
	m := mapOf(op)
	for i, v := range op.Operands()[op.NumOperands()-m.NumInputs():] {
		source := v.DefiningOp()
		switch {
		case source == nil && v.Block() == entry:
			if passed := arguments[v.Index()]; !s.isSymbol(passed) && (i >= m.NumDims() || !s.isDim(passed)) {
				return false
			}
		case source == nil || !source.Has(ir.ConstantLike) && (i >= m.NumDims() || source.Name() != (ApplyOp{}).OpName()):
			return false
		}
	}
	return true
}
