package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// toTensor takes a copy, since the program may go on to change or free the buffer.
func (z *bufferizer) toTensor(op *ir.Operation) {
	source, t := op.Operand(0), op.Result(0).Type()
	if !t.(types.Shaped).HasRank() {
		z.replace(z.owner(op.Block(), bufferization.Clone(z.Builder, z.inSpace(source, nil))))
		return
	}
	p := z.allocate(t, z.dynamicSizes(source, t)...)
	memref.Copy(z.Builder, source, p.memref)
	z.replace(p)
}

// inSpace returns a buffer as one of a memory space.
func (z *bufferizer) inSpace(buffer *ir.Value, space ir.Attribute) *ir.Value {
	t := ir.Type(types.UnrankedMemRefOf(types.ElementOf(buffer.Type()), space))
	if ranked, ok := buffer.Type().(*types.MemRef); ok {
		t = ranked.WithMemorySpace(space)
	}
	if t == buffer.Type() {
		return buffer
	}
	return memref.MemorySpaceCast(z.Builder, t, buffer)
}

func (z *bufferizer) materialize(op *ir.Operation) {
	source, dest := op.Operand(0), op.Operand(1)
	if !isTensor(dest) {
		memref.Copy(z.Builder, z.read(source), dest)
		op.Erase()
		return
	}
	p := z.places[dest]
	switch {
	case z.read(source) == p.memref:
	case z.last(p.storage, 1) || !dest.Type().(types.Shaped).HasRank():
		p = z.writable(dest, 0)
		memref.Copy(z.Builder, z.read(source), p.memref)
	default:
		p = z.roomFor(dest)
		memref.Copy(z.Builder, z.read(source), p.memref)
	}
	p.blank = false
	z.replace(p)
}

// toBuffer gives the program a buffer of its own. That is freed after its last use, unless
// the program frees it or lets it out of the block.
func (z *bufferizer) toBuffer(op *ir.Operation) bool {
	source, t := op.Operand(0), op.Result(0).Type().(interface {
		types.Shaped
		MemorySpace() ir.Attribute
	})
	var buffer, result *ir.Value
	if ranked, ok := t.(*types.MemRef); !ok || fitsPlain(ranked) {
		buffer = z.give(source, 1)
		if result = z.inSpace(buffer, t.MemorySpace()); result.Type() != ir.Type(t) {
			result = memref.Cast(z.Builder, t, result)
		}
	} else if ranked.LayoutMap().NumSymbols() == 0 {
		buffer = memref.Alloc(z.Builder, t, z.dynamicSizes(z.read(source), t)...)
		memref.Copy(z.Builder, z.read(source), buffer)
		result = buffer
	} else {
		return false
	}
	if views, stay := viewsOf(op.Result(0)); stay {
		s := z.owner(op.Block(), buffer).storage
		for _, v := range views {
			z.count(v, s)
		}
	}
	op.ReplaceAllUses(result)
	op.Erase()
	return true
}

// fitsPlain reports whether a buffer with no gaps can be cast to t.
func fitsPlain(t *types.MemRef) bool {
	want, offset, strided := memref.Strides(t)
	have, _, _ := memref.Strides(types.MemRefOf(t.Element(), t.Shape()...))
	return strided && (offset == 0 || offset == types.Dynamic) && slices.EqualFunc(have, want, func(have, want int64) bool { return have == want || want == types.Dynamic })
}

// viewsOf returns a buffer and all that ops may derive from it, and whether those are known to stay in its block.
func viewsOf(buffer *ir.Value) ([]*ir.Value, bool) {
	views, seen := []*ir.Value{buffer}, map[*ir.Operation]bool{}
	for i := 0; i < len(views); i++ { // it grows meanwhile
		for use := range views[i].Uses() {
			user := use.Owner()
			_, structured := linalg.AsStructured(user)
			switch name := user.Name(); {
			case within(buffer.Block(), user) == nil, user.Has(ir.Terminator), user.NumRegions() > 0 && !structured,
				name == "memref.dealloc", name == "memref.realloc", name == "bufferization.dealloc", name == "memref.store" && use.Index() == 0,
				name == "memref.extract_aligned_pointer_as_index", name == "builtin.unrealized_conversion_cast":
				return nil, false
			case seen[user]:
				continue
			}
			seen[user] = true
			for _, v := range user.Results() {
				switch v.Type().(type) {
				case *types.MemRef, *types.UnrankedMemRef:
					views = append(views, v)
				}
			}
		}
	}
	return views, true
}
