package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
)

// traceMember returns the earliest value that is known to have what v has at a position,
// and the position there. It returns just those if the way is long.
func traceMember(start *ir.Value, wanted []int64) (*ir.Value, []int64) {
	v, position := start, wanted
	for range 4 * match.Reach {
		if outer, ok := match.Def[ExtractValueOp](v); ok && len(position) > 0 {
			v, position = outer.Container(), append(outer.Position(), position...)
			continue
		}
		insert, ok := match.Def[InsertValueOp](v)
		if !ok || len(position) == 0 {
			return v, position
		}
		at := insert.Position()
		switch n := min(len(at), len(position)); {
		case !slices.Equal(at[:n], position[:n]):
			v = insert.Container()
		case len(at) <= len(position):
			v, position = insert.Value(), position[n:]
		default:
			return v, position
		}
	}
	return start, wanted
}

func foldExtractValue(op ExtractValueOp) []define.Folded {
	from, position := traceMember(op.Container(), op.Position())
	if len(position) == 0 {
		return define.FoldTo(from)
	}
	switch value := define.ConstantOf(from).(type) {
	case *ZeroAttr, *UndefAttr, *PoisonAttr:
		return define.FoldToConstant(value)
	}
	return nil
}

// foldBitcast folds a cast to the type that a value has, or had before another cast.
func foldBitcast(op *ir.Operation) []define.Folded {
	if inner := match.Named(op.Operand(0), op.Name()); inner != nil && inner.Operand(0).Type() == op.Result(0).Type() {
		return define.FoldTo(inner.Operand(0))
	}
	return match.Same(op, op.Operand(0))
}

var foldAddrSpaceCast = foldBitcast

func foldGetElementPtr(op GetElementPtrOp) []define.Folded {
	if indices := op.RawConstantIndices(); len(indices) != 1 || indices[0] != 0 && (op.Op().NumOperands() == 1 || !fold.Is(op.Op().Operand(1), 0)) {
		return nil
	}
	return match.Same(op.Op(), op.Base())
}

func foldShl(op *ir.Operation) []define.Folded { return foldIntegers(op, number.Int.Shl) }

func foldOr(op *ir.Operation) []define.Folded { return foldIntegers(op, fold.Or) }

func foldIntegers(op *ir.Operation, f fold.Binary) []define.Folded {
	return define.FoldToConstant(fold.Map(op.Result(0).Type(), f.Elements, op.Operands()...))
}

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return match.Guarded("",
		match.Each("join casts", "llvm", "bitcast addrspacecast", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			inner := match.Named(op.Operand(0), op.Name())
			return inner != nil && inner != op && match.Try(r, op, func() { op.SetOperand(0, inner.Operand(0)) })
		}),
		[]rewrite.Pattern{rewrite.For("extract from the source", func(r *rewrite.Rewriter, op ExtractValueOp) bool {
			from, position := traceMember(op.Container(), op.Position())
			return from != op.Container() && from != op.Res() && len(position) > 0 && match.Try(r, op.Op(), func() {
				op.Op().SetOperand(0, from)
				op.Op().SetProperty("position", attr.I64Array(r.Context(), position...))
			})
		})})
}
