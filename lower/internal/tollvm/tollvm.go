// Package tollvm has the patterns that take the low dialects to llvm.
//
// A memref becomes MLIR's descriptor, a struct of two pointers, an offset, sizes and strides.
// A vector of several dimensions becomes nested arrays of its rows, which are vectors of one.
// Patterns take such aggregates apart by looking through the ops that built them, so most
// are never needed as a whole, and [Sweep] then erases them.
//
// A pattern that needs a loop creates an op of scf, which the conversion must also lower.
package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Lowering is the state of one conversion.
type Lowering struct {
	ctx   *ir.Context
	index *types.Integer // what index becomes
	ptr   ir.Type

	r       *convert.Rewriter // of the pattern that is running
	b       *ir.Builder
	op      *ir.Operation
	modules map[*ir.Operation]*module
}

// New returns a Lowering to a target whose index has so many bits.
func New(ctx *ir.Context, indexBits int) *Lowering {
	ctx.Load(llvm.Dialect)
	return &Lowering{
		ctx: ctx, index: types.IntegerOf(ctx, indexBits, types.Signless), ptr: llvm.PtrTypeOf(ctx, 0),
		modules: make(map[*ir.Operation]*module),
	}
}

// Patterns returns the patterns for the ops of a dialect.
func (l *Lowering) Patterns(dialect string) []convert.Pattern {
	switch dialect {
	case "arith":
		return l.arithPatterns()
	case "cf":
		return l.cfPatterns()
	case "complex":
		return l.complexPatterns()
	case "func":
		return l.funcPatterns()
	case "index":
		return l.indexPatterns()
	case "math":
		return l.mathPatterns()
	case "memref":
		return slices.Concat(l.memoryPatterns(), l.viewPatterns())
	case "ub":
		return l.ubPatterns()
	case "vector":
		return slices.Concat(l.vectorPatterns(), l.shufflePatterns(), l.transferPatterns())
	}
	return nil
}

// named returns the pattern that lowers the ops with a name.
func (l *Lowering) named(name string, lower func(*ir.Operation) bool) convert.Pattern {
	return convert.Pattern{Name: "to llvm", Op: name, Convert: func(r *convert.Rewriter, op *ir.Operation) bool {
		l.r, l.b, l.op = r, r.Builder, op
		return lower(op)
	}}
}

// on returns the pattern that lowers the ops that V views.
func on[V ir.Viewer](l *Lowering, lower func(V) bool) convert.Pattern {
	var kind V
	return l.named(kind.OpName(), func(op *ir.Operation) bool {
		view, ok := ir.As[V](op)
		return ok && lower(view)
	})
}

// replace replaces the op that is being lowered, and returns true.
func (l *Lowering) replace(values ...*ir.Value) bool {
	l.r.Replace(l.op, values...)
	return true
}

// resultType returns what the first result of the op that is being lowered becomes.
func (l *Lowering) resultType() ir.Type { return l.r.Type(l.op.Result(0).Type()) }

// inherit gives to the discardable attributes of from. One with the name of a property of
// to, with or without the prefix "llvm.", sets that.
func inherit(to, from *ir.Operation) {
	for name, value := range from.Attributes() {
		switch short := trimDialect(name); {
		case name == "operandSegmentSizes":
		case to.OpName().HasProperty(short):
			to.SetProperty(short, value)
		default:
			to.SetAttribute(name, value)
		}
	}
}

// Sweep erases the unused constants and aggregates within root.
func Sweep(root *ir.Operation) {
	var kinds []*ir.OpName
	for _, name := range [...]string{"mlir.constant", "insertvalue", "extractvalue", "mlir.poison", "shufflevector", "insertelement"} {
		kinds = append(kinds, root.Context().OpName("llvm."+name))
	}
	sweep(root, kinds)
}

func sweep(parent *ir.Operation, kinds []*ir.OpName) {
	for i := range parent.NumRegions() {
		for block := parent.Region(i).Last(); block != nil; block = block.Prev() {
			for op := range block.Backward() {
				if op.NumRegions() > 0 {
					sweep(op, kinds)
				} else if !op.HasUses() && slices.Contains(kinds, op.OpName()) {
					op.Erase()
				}
			}
		}
	}
}
