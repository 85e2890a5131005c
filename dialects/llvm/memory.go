package llvm

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// parseAlloca reads
//
//	inalloca? %count x type attributes : (i32) -> !llvm.ptr
func parseAlloca(p *asm.Parser, parts *ir.Parts) {
	parseFlag(p, parts, "inalloca", "inalloca")
	count := p.Operand()
	p.Expect("x")
	asm.Set(parts, "elem_type", attr.TypeOf(p.Type()))
	p.Attributes(parts)
	parts.Attributes = slices.DeleteFunc(parts.Attributes, func(a ir.NamedAttribute) bool {
		alignment, ok := a.Value.(*attr.Integer)
		return a.Name == "alignment" && ok && alignment.IsZero()
	})
	p.Expect(":")
	pos := p.Pos()
	inputs, results := p.Signature()
	if len(inputs) != 1 || len(results) != 1 {
		p.Failf(pos, "expected one operand and one result, found %d and %d", len(inputs), len(results))
	}
	p.Resolve(parts, inputs[0], count)
	parts.Results = append(parts.Results, results...)
}

func printAlloca(p *asm.Printer, op AllocaOp) {
	p.Print(" ")
	printFlag(p, op.Inalloca(), "inalloca")
	p.Print(op.ArraySize(), " x ", op.ElemType())
	if alignment, _ := op.Alignment(); alignment == 0 {
		p.Attributes(op.Op(), "elem_type", "inalloca", "alignment")
	} else {
		p.Attributes(op.Op(), "elem_type", "inalloca")
	}
	p.Print(" : (", op.ArraySize().Type(), ") -> ", op.Res().Type())
}

func verifyAlloca(op AllocaOp) error {
	if t, ok := op.ElemType().(*TargetType); ok && !isLoadableType(t) {
		return op.Op().Errorf("expected a type that can lie in memory, found %v", t)
	}
	return nil
}

func verifyLoad(op LoadOp) error {
	return verifyAccess(op.Op(), op.Res().Type(), op.Ordering(), AtomicOrderingRelease)
}

func verifyStore(op StoreOp) error {
	return verifyAccess(op.Op(), op.Value().Type(), op.Ordering(), AtomicOrderingAcquire)
}

// verifyAccess checks a load or a store of a t, which cannot have the ordering of the other.
func verifyAccess(op *ir.Operation, t ir.Type, ordering, other AtomicOrdering) error {
	switch {
	case ordering == AtomicOrderingNotAtomic:
		if scope := op.Property("syncscope"); scope != nil {
			return op.Errorf("expected no syncscope where the access is not atomic, found %v", scope)
		}
		return nil
	case ordering == other || ordering == AtomicOrderingAcqRel:
		return op.Errorf("expected an ordering other than %v and acq_rel, found %v", other, ordering)
	case op.Property("alignment") == nil:
		return op.Errorf("expected an alignment, as the access is atomic")
	}
	return verifyAtomicType(op, t)
}

func verifyAtomicType(op *ir.Operation, t ir.Type) error {
	if !canBeAtomic(op, t) {
		return op.Errorf("expected an integer, a float or a pointer whose size in bytes is a power of two, found %v", t)
	}
	return nil
}

func canBeAtomic(op *ir.Operation, t ir.Type) bool {
	var width int64
	switch t := t.(type) {
	case *PtrType:
		width = pointerWidth(op, t)
	case *PPCFP128Type:
		width = 128
	case *types.Integer:
		width = int64(t.Width())
	case *types.Float:
		if IsCompatibleFloatingPointType(t) {
			width = int64(t.Width())
		}
	}
	return width >= 8 && is.PowerOfTwo.Holds(width)
}

// AllowsAccess reports whether op, of dialect ptr, may load or store a t in the address space.
func (a *AddressSpaceAttr) AllowsAccess(op *ir.Operation, t ir.Type, atomic bool) bool {
	return isLoadableType(t) && (!atomic || canBeAtomic(op, t))
}

func impliedAllocaRes(ctx *ir.Context) ir.Type { return PtrTypeOf(ctx, 0) }

func accessesLoad(op LoadOp) []define.Access {
	return accessesOf(define.Read, op.Addr(), op.Volatile(), op.Ordering())
}

func accessesStore(op StoreOp) []define.Access {
	return accessesOf(define.Write, op.Addr(), op.Volatile(), op.Ordering())
}

// accessesOf takes an access that is volatile or ordered to touch all memory.
func accessesOf(effect define.Effect, address *ir.Value, volatile bool, ordering AtomicOrdering) []define.Access {
	accesses := []define.Access{{Effect: effect, Value: address}}
	if volatile || ordering > AtomicOrderingUnordered {
		accesses = append(accesses, define.Access{Effect: define.Read | define.Write})
	}
	return accesses
}

func traitDereferenceable() define.Trait {
	return define.Trait{Name: "Dereferenceable", Verify: func(op *ir.Operation) error {
		if t := op.Result(0).Type(); !isa[*PtrType](t) && op.Property("dereferenceable") != nil {
			return op.Errorf("expected a pointer as a result that is dereferenceable, found %v", t)
		}
		return nil
	}}
}

func verifyAtomicRMW(op AtomicRMWOp) error {
	switch t := op.Val().Type(); op.BinOp() {
	case AtomicBinOpFadd, AtomicBinOpFsub, AtomicBinOpFmin, AtomicBinOpFmax, AtomicBinOpFminimum, AtomicBinOpFmaximum:
		if isScalableVectorType(t) || !IsCompatibleFloatingPointType(types.ElementOf(t)) {
			return op.Op().Errorf("expected a float or a fixed vector of floats for %v, found %v", op.BinOp(), t)
		}
	case AtomicBinOpXchg:
		if err := verifyAtomicType(op.Op(), t); err != nil {
			return err
		}
	default:
		if expected := is.Integer(8, 16, 32, 64); !expected.Holds(t) {
			return op.Op().Errorf("expected %v for %v, found %v", expected, op.BinOp(), t)
		}
	}
	return verifyOrdered(op.Op(), op.Ordering(), AtomicOrderingMonotonic)
}

func verifyOrdered(op *ir.Operation, ordering, least AtomicOrdering) error {
	if ordering < least {
		return op.Errorf("expected an ordering at least as strong as %v, found %v", least, ordering)
	}
	return nil
}

func deriveCmpXchgRes(t ir.Type) ir.Type { return StructTypeOf(t.Context(), t, types.I1(t.Context())) }

func verifyCmpXchg(op CmpXchgOp) error {
	failure := op.FailureOrdering()
	if failure == AtomicOrderingRelease || failure == AtomicOrderingAcqRel {
		return op.Op().Errorf("expected an ordering on failure that releases nothing, found %v", failure)
	}
	return cmp.Or(verifyAtomicType(op.Op(), op.Val().Type()), verifyOrdered(op.Op(), min(op.SuccessOrdering(), failure), AtomicOrderingMonotonic))
}

func verifyFence(op FenceOp) error {
	return verifyOrdered(op.Op(), op.Ordering(), AtomicOrderingAcquire)
}
