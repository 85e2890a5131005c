package wasm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// isBlank reports whether op gives a value of which all the bits may be zero.
func isBlank(op *ir.Operation) bool {
	return op != nil && (op.Name() == "llvm.mlir.zero" || op.Name() == "llvm.mlir.undef" || op.Name() == "llvm.mlir.poison")
}

func isZeroSplat(a attr.Elements) bool {
	dense, ok := a.(*attr.Dense)
	return ok && (dense.IsSplat() || dense.Len() == 0) && strings.Trim(dense.Raw(), "\x00") == ""
}

// integerOf returns the value of an integer that is a constant.
func integerOf(v *ir.Value) (int64, bool) {
	if op, ok := ir.As[llvm.MlirConstantOp](v.DefiningOp()); ok {
		if n, ok := op.ConstantValue().(*attr.Integer); ok {
			return n.Int64(), true
		}
	}
	return 0, false
}

func (f *function) zeros(s *shape) []*ssa.Value {
	holders := f.holders(false, s.t)
	parts := make([]*ssa.Value, len(holders))
	for i, t := range holders {
		parts[i] = f.Const(t, 0)
	}
	return parts
}

// number returns the parts of a constant number.
func (f *function) number(v run.Value, s *shape) []*ssa.Value {
	bits := v.Int()
	if e := v.Element(); e.IsFloat() || e.IsUnsigned() || e.Width() == 1 {
		bits = bits.ResizeU(s.width)
	} else {
		bits = bits.ResizeS(s.width)
	}
	parts := make([]*ssa.Value, s.parts)
	for i := range parts {
		parts[i] = f.Const(s.holder, bits.Uint64())
		if s.isWide() {
			bits, _ = bits.ShrU(number.IntOf(64, s.width))
		}
	}
	return parts
}

// constant returns the parts of an attribute that stands for a value of a shape.
func (f *function) constant(a ir.Attribute, s *shape) (parts []*ssa.Value) {
	switch a := a.(type) {
	case *llvm.ZeroAttr, *llvm.UndefAttr, *llvm.PoisonAttr:
		return f.zeros(s)
	case *attr.SymbolRef:
		return []*ssa.Value{f.addressOf(a.Leaf())}
	case *attr.String:
		return f.spread(run.Array([]byte(a.Value()), int64(len(a.Value()))), s)
	case *attr.Array:
		if int64(a.Len()) != s.count || s.vector {
			break
		}
		for i := range s.count {
			parts = append(parts, f.constant(a.At(int(i)), s.member(i).shape)...)
		}
		return parts
	case attr.Elements:
		if parts = f.zeros(s); isZeroSplat(a) {
			return parts
		}
		return f.spread(f.elements(a), s)
	default:
		if v, err := run.Constant(a, 0); err == nil && s.isNumber() {
			return f.number(v, s)
		}
	}
	f.refuse("expected a constant of type %v, found %v", s.t, a)
	return nil
}

// spread returns the parts of a value whose numbers are the elements of an array.
func (f *function) spread(array run.Value, s *shape) (parts []*ssa.Value) {
	var pending []run.Value
	taken := 0
	next := func(s *shape) []*ssa.Value {
		if len(pending) == 0 {
			if taken == array.Len() {
				f.refuse("the constant has too few elements")
			}
			pending, taken = []run.Value{array.At(taken)}, taken+1
			if array.Element().IsComplex() {
				re, im := pending[0].Parts()
				pending = []run.Value{re, im}
			}
		}
		v := pending[0]
		pending = pending[1:]
		return f.number(v, s)
	}
	f.leaves(s, func(leaf member) {
		var lanes []*ssa.Value
		for range max(leaf.count, 1) {
			lanes = append(lanes, next(leaf.scalar())...)
		}
		parts = append(parts, f.pack(leaf.shape, lanes)...)
	})
	return slices.Clip(parts)
}

func (f *function) addressOf(name string) *ssa.Value {
	if address, ok := f.addresses[name]; ok {
		return f.Const(ssa.I32, uint64(address))
	}
	if _, ok := ir.As[llvm.FuncOp](f.symbols.Lookup(name)); !ok {
		f.refuse("nothing in the module defines @%s", name)
	}
	return f.Int(ssa.I32, int64(f.out.Slot(f.function(name))))
}
