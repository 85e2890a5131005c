package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// unmovable are the attributes of LLVM's that tie a function's body to a frame of its own.
var unmovable = []string{"noduplicate", "noinline", "optnone", "presplitcoroutine", "returns_twice", "strictfp"}

// AllowsInlining implements [function.InlineRule].
func (op FuncOp) AllowsInlining(site function.Site) bool {
	if site.Callee.Op() != op.Op() {
		return true
	}
	if _, unwinds := op.Personality(); unwinds || op.FunctionType().VarArg() || site.Call.Op().Name() != (CallOp{}).OpName() {
		return false
	}
	for i := range op.FunctionType().Params() {
		if site.Callee.ArgumentAttributes(i).Lookup("llvm.inalloca") != nil {
			return false
		}
	}
	if op.Op().Property("passthrough") == nil {
		return true
	}
	return !slices.ContainsFunc(op.Passthrough().Elements(), func(a ir.Attribute) bool { return slices.Contains(unmovable, stored.String(a)) })
}

// AllowsInlining implements [function.InlineRule]: the arguments would be the caller's.
func (IntrVaStartOp) AllowsInlining(function.Site) bool { return false }

// AllowsInlining implements [function.InlineRule]: a block's address names its function.
func (BlockTagOp) AllowsInlining(function.Site) bool { return false }

// AdaptBody implements [function.InlineAdapter]. It copies what is passed by value, keeps
// what the call and the parameters say of aliasing, and moves allocations out of loops.
func (op CallOp) AdaptBody(b *ir.Builder, callee function.Definition, body *ir.Region) []*ir.Value {
	arguments := op.CallArguments()
	for i, v := range arguments {
		if byval, ok := callee.ArgumentAttributes(i).Lookup("llvm.byval").(*attr.Type); ok {
			alignment := stored.Int[int64](callee.ArgumentAttributes(i).Lookup("llvm.align"))
			arguments[i] = passByValue(b, op.Op(), callee.Op(), v, byval.Value(), alignment)
		}
	}
	hoistAllocas(op.Op(), body)
	renewScopes(body)
	scopeParameters(b, callee, body)
	for _, name := range []string{"alias_scopes", "noalias_scopes", "access_groups"} {
		if list, ok := op.Op().Property(name).(*attr.Array); ok {
			for inner := range body.Walk() {
				extendList(inner, name, list.Elements())
			}
		}
	}
	return arguments
}

// frameOf returns the entry block of the nearest op whose end frees what op allocates.
func frameOf(op *ir.Operation) *ir.Block {
	for !op.Parent().Has(ir.IsolatedFromAbove) && !define.Has(op.Parent(), define.AutomaticAllocationScope) {
		op = op.Parent()
	}
	return op.Block().Region().Entry()
}

// passByValue returns a copy of what pointer points to, unless the callee could not tell.
func passByValue(b *ir.Builder, call, callee *ir.Operation, pointer *ir.Value, t ir.Type, alignment int64) *ir.Value {
	size, _ := datalayout.At(call).SizeOf(t)
	if e, ok := callee.Property("memory_effects").(*MemoryEffectsAttr); ok && (e.ArgMem()|e.Other())&ModRefInfoMod == 0 {
		if alignment <= size.Alignment || align(pointer, alignment) {
			return pointer
		}
	}
	i64 := types.I64(b.Context())
	b.AtStart(frameOf(call))
	own := BuildAlloca(b).ArraySize(MlirConstant(b, i64, attr.IntegerOf(i64, 1))).ElemType(t).Res(pointer.Type()).
		Alignment(max(alignment, size.Alignment)).Build().Res()
	b.Before(call)
	IntrMemcpy(b, own, pointer, MlirConstant(b, i64, attr.IntegerOf(i64, size.Bytes())), false)
	return own
}

// align reports whether a pointer is known to have an alignment, or can be given it.
func align(pointer *ir.Value, alignment int64) bool {
	if alloca, ok := ir.As[AllocaOp](pointer.DefiningOp()); ok {
		if own, _ := alloca.Alignment(); own < alignment {
			alloca.Op().SetProperty("alignment", attr.I64(alloca.Op().Context(), alignment))
		}
		return true
	}
	f, ok := function.Of(pointer.Block().Parent())
	return ok && pointer.DefiningOp() == nil && pointer.Block().IsEntry() &&
		stored.Int[int64](f.ArgumentAttributes(pointer.Index()).Lookup("llvm.align")) >= alignment
}

// hoistAllocas moves the allocations of a fixed size at the start of body to the caller's
// frame. What the others take is given back at each return.
func hoistAllocas(call *ir.Operation, body *ir.Region) {
	b := ir.NewBuilder(call.Context())
	b.AtStart(frameOf(call))
	var marked []*ir.Value
	var dynamic bool
	var ends []*ir.Operation
	for block := range body.Blocks() {
		if define.Has(block.Last(), define.ReturnLike) {
			ends = append(ends, block.Last())
		}
		for op := range block.Ops() {
			alloca, ok := ir.As[AllocaOp](op)
			if !ok {
				continue
			}
			count, fixed := define.ConstantOf(alloca.ArraySize()).(*attr.Integer)
			if !fixed || !block.IsEntry() {
				dynamic = true
				continue
			}
			if !count.IsZero() && !hasLifetime(alloca.Res()) {
				IntrLifetimeStart(builderBefore(op), alloca.Res())
				marked = append(marked, alloca.Res())
			}
			b.SetLoc(op.Loc())
			op.SetOperand(0, MlirConstant(b, count.Type(), count))
			b.Insert(op)
		}
	}
	var stack *ir.Value
	if dynamic {
		stack = IntrStackSave(builderBefore(body.Entry().First()), PtrTypeOf(b.Context(), 0))
	}
	for _, end := range ends {
		b = builderBefore(end)
		if dynamic {
			IntrStackRestore(b, stack)
		}
		for _, pointer := range marked {
			IntrLifetimeEnd(b, pointer)
		}
	}
}

func builderBefore(op *ir.Operation) *ir.Builder {
	b := ir.NewBuilder(op.Context())
	b.Before(op)
	b.SetLoc(op.Loc())
	return b
}

func hasLifetime(pointer *ir.Value) bool {
	for use := range pointer.Uses() {
		switch view, _ := define.As[define.View](use.Owner()); view := view.(type) {
		case IntrLifetimeStartOp, IntrLifetimeEndOp:
			return true
		case BitcastOp:
			if hasLifetime(view.Res()) {
				return true
			}
		}
	}
	return false
}
