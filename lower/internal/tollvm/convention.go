package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// In MLIR's calling convention a memref is passed as the scalars of its descriptor, and
// several results are returned as a struct.

// parameters returns the types as which an argument is passed.
func (l *Lowering) parameters(t ir.Type) []ir.Type {
	switch t := t.(type) {
	case *types.MemRef:
		pointer := l.pointerIn(t.MemorySpace())
		return append([]ir.Type{pointer, pointer}, slices.Repeat([]ir.Type{l.index}, 1+2*t.Rank())...)
	case *types.UnrankedMemRef:
		return []ir.Type{l.index, l.ptr}
	}
	return []ir.Type{l.r.Type(t)}
}

// unpack returns the values as which the converted form of an argument of type t is passed.
func (l *Lowering) unpack(t ir.Type, v *ir.Value) []*ir.Value {
	switch t := t.(type) {
	case *types.MemRef:
		if t.Rank() == 0 {
			return l.members(v, 3)
		}
		m := l.members(v, 5)
		return slices.Concat(m[:3], l.members(m[3], t.Rank()), l.members(m[4], t.Rank()))
	case *types.UnrankedMemRef:
		return l.members(v, 2)
	}
	return []*ir.Value{v}
}

// repack is the inverse of unpack.
func (l *Lowering) repack(t ir.Type, parts []*ir.Value) *ir.Value {
	if ranked, ok := t.(*types.MemRef); ok && ranked.Rank() > 0 {
		n := ranked.Rank()
		list := l.arrayOf(l.index, []int64{int64(n)})
		parts = []*ir.Value{parts[0], parts[1], parts[2], l.aggregate(list, parts[3:3+n]...), l.aggregate(list, parts[3+n:]...)}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return l.aggregate(l.r.Type(t), parts...)
}

// A convention says how a function takes and returns memrefs.
type convention struct {
	*Lowering
	bare bool // as one pointer, since their types tell the rest
}

func (l *Lowering) conventionOf(function *ir.Operation) convention {
	return convention{l, function.Attribute("llvm.bareptr") != nil}
}

// asPointer returns t if its values are passed as bare pointers, and otherwise nil.
func (c convention) asPointer(t ir.Type) *types.MemRef {
	if ranked, ok := t.(*types.MemRef); ok && c.bare {
		return ranked
	}
	return nil
}

func (c convention) allows(t ir.Type) bool {
	if _, unranked := t.(*types.UnrankedMemRef); c.r.Type(t) == nil || c.bare && unranked {
		return false
	}
	if t := c.asPointer(t); t != nil {
		strides, offset, _ := memref.Strides(t)
		return !slices.Contains(slices.Concat(t.Shape(), strides, []int64{offset}), types.Dynamic)
	}
	return true
}

func (c convention) argumentTypes(t ir.Type) []ir.Type {
	if c.asPointer(t) != nil {
		return c.parameters(t)[:1]
	}
	return c.parameters(t)
}

// send returns the arguments for a value that is not yet converted.
func (c convention) send(v *ir.Value) []*ir.Value {
	if c.asPointer(v.Type()) != nil {
		return []*ir.Value{c.viewOf(v).aligned}
	}
	return c.unpack(v.Type(), c.r.Value(v))
}

// receive is the inverse of send, and gives the converted value.
func (c convention) receive(t ir.Type, parts []*ir.Value) []*ir.Value {
	if t := c.asPointer(t); t != nil {
		unknown := make([]amount, t.Rank())
		return []*ir.Value{c.descriptor(t, view{allocated: parts[0], aligned: parts[0], sizes: unknown, strides: unknown})}
	}
	return []*ir.Value{c.repack(t, parts)}
}

// signature returns nil if a type cannot be passed.
func (c convention) signature(inputs, results []ir.Type, variadic bool) *llvm.FuncType {
	if slices.ContainsFunc(slices.Concat(inputs, results), func(t ir.Type) bool { return !c.allows(t) }) {
		return nil
	}
	var params []ir.Type
	for _, t := range inputs {
		params = append(params, c.argumentTypes(t)...)
	}
	returned, _ := c.r.Types().All(results...)
	for i, t := range results {
		if c.asPointer(t) != nil {
			returned[i] = c.argumentTypes(t)[0]
		}
	}
	switch len(returned) {
	case 0:
		return c.funcType(nil, params, variadic)
	case 1:
		return c.funcType(returned[0], params, variadic)
	}
	return c.funcType(llvm.StructTypeOf(c.ctx, returned...), params, variadic)
}

func (l *Lowering) signatureOf(f fn.FuncOp) *llvm.FuncType {
	inputs, results := f.Signature()
	return l.conventionOf(f.Op()).signature(inputs, results, f.Op().Attribute("func.varargs") == ir.Attribute(attr.Bool(l.ctx, true)))
}
