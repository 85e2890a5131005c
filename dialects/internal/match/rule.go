package match

import (
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// Rule returns the pattern that replaces the one result of an op with what f returns,
// unless that is nil. If f has changed the op in place, it returns the op's own result.
func Rule[V interface {
	ir.Viewer
	define.View
}](name string, f func(r *rewrite.Rewriter, op V) *ir.Value) rewrite.Pattern {
	return rewrite.For(name, func(r *rewrite.Rewriter, op V) bool {
		v := f(r, op)
		if v != nil && v.DefiningOp() != op.Op() {
			r.Replace(op.Op(), v)
		}
		return v != nil
	})
}

// Each returns a pattern for each of the ops of a dialect, whose names have spaces between.
func Each(name, dialect, ops string, f func(r *rewrite.Rewriter, op *ir.Operation) bool) []rewrite.Pattern {
	return Map(strings.Fields(ops), func(op string) rewrite.Pattern {
		return rewrite.Pattern{Name: name, Op: dialect + "." + op, Rewrite: f}
	})
}

// Guarded returns the patterns, which create ops of the named dialects. They do nothing in
// a Context that has taken one of those for unregistered, and so cannot load it. Nor do they
// touch an op whose operands come from a cycle, around which they might go for ever.
func Guarded(dialects string, patterns ...[]rewrite.Pattern) []rewrite.Pattern {
	names, all := strings.Fields(dialects), slices.Concat(patterns...)
	for i, p := range all {
		all[i].Rewrite = func(r *rewrite.Rewriter, op *ir.Operation) bool {
			return CanCreate(op.Context(), names...) && !comesFromCycle(op) && p.Rewrite(r, op)
		}
	}
	return all
}

// comesFromCycle looks a little way back, within graph regions, for a use before its definition.
func comesFromCycle(op *ir.Operation) bool {
	var room [Reach]*ir.Operation
	seen := append(room[:0], op)
	for i := 0; i < len(seen); i++ {
		for j := range min(seen[i].NumOperands(), Reach) {
			from := seen[i].Operand(j).DefiningOp()
			if from == nil || from.Block().Region() == nil || !dominance.IsGraph(from.Block().Region()) {
				continue
			}
			if from.Block() == seen[i].Block() && !from.IsBefore(seen[i]) {
				return true
			}
			if len(seen) < Reach && !slices.Contains(seen, from) {
				seen = append(seen, from)
			}
		}
	}
	return false
}

// CanCreate reports whether ctx has the dialects, or could load them.
func CanCreate(ctx *ir.Context, dialects ...string) bool {
	return !slices.ContainsFunc(dialects, func(name string) bool { return core.UsedUnregistered(ctx, name) && ctx.Definition(name) == nil })
}

// Materializer returns create, as a [define.Dialect.Constant] that gives up where the
// dialects of its ops cannot be loaded.
func Materializer(create func(*ir.Builder, ir.Attribute, ir.Type) *ir.Value, dialects ...string) func(*ir.Builder, ir.Attribute, ir.Type) *ir.Value {
	return func(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
		if !CanCreate(b.Context(), dialects...) {
			return nil
		}
		return create(b, value, t)
	}
}

// Try calls change, which may set op's operands, properties and result types. If op is
// then invalid, it undoes that, and returns false.
func Try(r *rewrite.Rewriter, op *ir.Operation, change func()) bool {
	operands, results, properties := op.Operands(), op.ResultTypes(), maps.Collect(op.Properties())
	change()
	if op.Definition().Verify(op) == nil && op.Definition().VerifyRegions(op) == nil {
		now := op.Operands()
		op.SetOperands(operands...)
		r.Modify(op, func() { op.SetOperands(now...) })
		return true
	}
	op.SetOperands(operands...)
	for i, t := range results {
		op.Result(i).SetType(t)
	}
	for _, p := range op.Definition().Properties() {
		op.SetProperty(p.Name, properties[p.Name])
	}
	return false
}

// SetOperand changes one operand, and returns op's first result if it has one.
func SetOperand(r *rewrite.Rewriter, op *ir.Operation, i int, v *ir.Value) *ir.Value {
	r.Modify(op, func() { op.SetOperand(i, v) })
	if op.NumResults() == 0 {
		return nil
	}
	return op.Result(0)
}

// A Cast creates the op that gives v another type.
type Cast func(b *ir.Builder, t ir.Type, v *ir.Value) *ir.Value

// To casts v unless it has the type already.
func (cast Cast) To(b *ir.Builder, t ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return cast(b, t, v)
}

// Retype is [Try], and then casts each result whose type has changed back for its users.
func Retype(r *rewrite.Rewriter, op *ir.Operation, cast Cast, change func()) bool {
	old := op.ResultTypes()
	if !Try(r, op, change) {
		return false
	}
	r.After(op)
	for i, t := range old {
		CastBack(r, op.Result(i), t, cast)
	}
	r.Before(op)
	return true
}

// CastBack makes the users of v use a cast of it to t, which r creates.
func CastBack(r *rewrite.Rewriter, v *ir.Value, t ir.Type, cast Cast) {
	if v.Type() != t {
		back := cast(r.Builder, t, v)
		r.ReplaceUses(v, back)
		back.DefiningOp().SetOperand(0, v)
	}
}

// Remake creates an op like old, with other operands and result types, and moves old's
// regions to it.
func Remake(r *rewrite.Rewriter, old *ir.Operation, operands []*ir.Value, results []ir.Type) *ir.Operation {
	op := r.Create(old.OpName(), ir.Parts{Operands: operands, Results: results, Regions: make([]*ir.Region, old.NumRegions())})
	op.CopyAttributes(old)
	for i, region := range old.Regions() {
		op.Region(i).TakeBlocks(region)
	}
	return op
}

// Inline replaces op with one run of a region of at most one block. Op's results become
// what the terminator passes on.
func Inline(r *rewrite.Rewriter, op *ir.Operation, region *ir.Region, args ...*ir.Value) bool {
	if region.Empty() {
		r.Erase(op)
		return true
	}
	end := region.Entry().Last()
	r.Inline(region.Entry(), op, args...)
	_, passed, _ := define.PassedOn(end)
	r.Replace(op, passed...)
	r.Erase(end)
	return true
}

// Uncast returns the source of the memref.cast that gives v, if that has a rank, and otherwise v.
func Uncast(v *ir.Value) *ir.Value {
	if cast := Named(v, "memref.cast"); cast != nil {
		if _, ranked := cast.Operand(0).Type().(*types.MemRef); ranked {
			return cast.Operand(0)
		}
	}
	return v
}

// Sharpen returns the source of the tensor.cast that gives v, if that says at least as
// much of the shape, and otherwise v.
func Sharpen(v *ir.Value) *ir.Value {
	if cast := Named(v, "tensor.cast"); cast != nil && Refines(cast.Operand(0).Type(), v.Type()) {
		return cast.Operand(0)
	}
	return v
}

// Refines reports whether two ranked tensor types differ only in that the first has sizes
// where the second has none.
func Refines(sharp, vague ir.Type) bool {
	a, _ := sharp.(*types.Tensor)
	b, _ := vague.(*types.Tensor)
	return a != nil && b != nil && a.Element() == b.Element() && a.Encoding() == b.Encoding() &&
		slices.EqualFunc(a.Shape(), b.Shape(), func(x, y int64) bool { return x == y || y == types.Dynamic })
}

// DropMemRefCasts makes op use the memrefs that its operands are casts of, but for one
// that it stores.
func DropMemRefCasts(r *rewrite.Rewriter, op *ir.Operation) bool {
	for i := range op.NumOperands() {
		if Uncast(op.Operand(i)) != op.Operand(i) {
			operands := Map(op.Operands(), Uncast)
			if strings.HasSuffix(op.Name(), ".store") {
				operands[0] = op.Operand(0)
			}
			return !slices.Equal(operands, op.Operands()) && Try(r, op, func() { op.SetOperands(operands...) })
		}
	}
	return false
}

// DropTensorCasts is [DropMemRefCasts] for an op whose results have the types of the
// destinations in the named field.
func DropTensorCasts(r *rewrite.Rewriter, op *ir.Operation, destinations string, cast Cast) bool {
	operands := Map(op.Operands(), Sharpen)
	return !slices.Equal(operands, op.Operands()) && Retype(r, op, cast, func() {
		op.SetOperands(operands...)
		for i, v := range define.Operands(op, destinations) {
			if i < op.NumResults() {
				op.Result(i).SetType(v.Type())
			}
		}
	})
}
