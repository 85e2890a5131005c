package wasm

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

func memoryHandler(name string) handler {
	switch name {
	case "load":
		return func(f *function, op *ir.Operation) { f.give(f.load(f.shape(op.Result(0)), f.one(op.Operand(0)))...) }
	case "store":
		return func(f *function, op *ir.Operation) {
			f.store(f.shape(op.Operand(0)), f.parts(op.Operand(0)), f.one(op.Operand(1)))
		}
	case "getelementptr":
		return (*function).elementPointer
	case "alloca":
		return (*function).alloca
	case "stacksave":
		return func(f *function, _ *ir.Operation) { f.give(f.Get(f.stack)) }
	case "stackrestore":
		return func(f *function, op *ir.Operation) { f.Set(f.stack, f.one(op.Operand(0))) }
	case "memcpy", "memmove":
		return func(f *function, op *ir.Operation) {
			f.Copy(f.one(op.Operand(0)), f.one(op.Operand(1)), f.length(f.one(op.Operand(2))))
		}
	case "memset":
		return func(f *function, op *ir.Operation) {
			f.Fill(f.one(op.Operand(0)), f.one(op.Operand(1)), f.length(f.one(op.Operand(2))))
		}
	case "atomicrmw":
		return (*function).readModifyWrite
	case "cmpxchg":
		return (*function).compareExchange
	case "masked.load", "masked.gather", "masked.expandload":
		return func(f *function, op *ir.Operation) { f.maskedLoad(op, name == "masked.expandload") }
	case "masked.store", "masked.scatter", "masked.compressstore":
		return func(f *function, op *ir.Operation) { f.maskedStore(op, name == "masked.compressstore") }
	}
	return nil
}

func (f *function) at(address *ssa.Value, offset int64) *ssa.Value {
	return f.With(ssa.Add, address, offset)
}

// pieces calls visit for each part of a number or a vector, with where it lies and how many bytes
// it has. The last comes first, since a check of its address covers the others.
func pieces(leaf member, visit func(part int, s *shape, offset int64, bytes int)) {
	s := leaf.scalar()
	for i := leaf.parts - 1; i >= 0; i-- {
		if leaf.chunked {
			visit(int(leaf.firstPart+i), leaf.shape, leaf.offset+16*i, 16)
		} else {
			visit(int(leaf.firstPart+i), s, leaf.offset+i/s.parts*s.size+i%s.parts*8, int(min(s.size, 8)))
		}
	}
}

// packedPieces calls visit for each run of 8, 4, 2 or 1 bytes of a packed vector.
func packedPieces(s *shape, visit func(offset int64, bytes int)) {
	for offset, size := int64(0), (s.count*int64(s.element.width)+7)/8; offset < size; {
		bytes := 1 << (bits.Len64(uint64(min(size-offset, 8))) - 1)
		visit(offset, bytes)
		offset += int64(bytes)
	}
}

func (f *function) load(s *shape, address *ssa.Value) []*ssa.Value {
	parts := make([]*ssa.Value, min(s.parts, maxParts))
	f.leaves(s, func(leaf member) {
		own := parts[leaf.firstPart:][:leaf.parts]
		if leaf.isPacked() {
			stream := bitStream{f: f}
			packedPieces(leaf.shape, func(offset int64, bytes int) {
				stream.add(f.Load(ssa.I64, bytes, f.at(address, leaf.offset+offset)), 8*bytes)
			})
			copy(own, stream.read(leaf.shape))
			return
		}
		pieces(leaf, func(part int, s *shape, offset int64, bytes int) {
			if s.pointer {
				bytes = 4
			}
			parts[part] = f.Load(s.holder, bytes, f.at(address, offset))
		})
		if scalar := leaf.scalar(); !leaf.chunked && int64(scalar.width) != 8*scalar.size {
			for lane := range slices.Chunk(own, int(scalar.parts)) {
				f.trim(scalar, lane)
			}
		}
	})
	return parts
}

func (f *function) store(s *shape, parts []*ssa.Value, address *ssa.Value) {
	f.leaves(s, func(leaf member) {
		if leaf.isPacked() {
			stream := bitStream{f: f}
			stream.write(leaf.shape, parts[leaf.firstPart:][:leaf.parts])
			packedPieces(leaf.shape, func(offset int64, bytes int) { f.Store(stream.take(8*bytes), bytes, f.at(address, leaf.offset+offset)) })
			return
		}
		pieces(leaf, func(part int, s *shape, offset int64, bytes int) {
			v := parts[part]
			if s.pointer {
				v = f.Convert(v, ssa.I64, false)
			}
			f.Store(v, bytes, f.at(address, offset))
		})
	})
}

func (f *function) elementPointer(op *ir.Operation) {
	gep, _ := ir.As[llvm.GetElementPtrOp](op)
	base := f.parts(gep.Base())
	addresses := make([]*ssa.Value, f.shape(gep.Res()).parts)
	for lane := range addresses {
		addresses[lane] = f.Op(ssa.Add, base[lane%len(base)], f.offsetOf(gep, lane, ssa.I32))
	}
	f.give(addresses...)
}

// offsetOf returns the bytes that op adds to its base, for one lane of its result.
func (f *function) offsetOf(op llvm.GetElementPtrOp, lane int, t ssa.Type) *ssa.Value {
	offset, dynamic := f.Int(t, 0), op.DynamicIndices()
	s := &shape{element: f.shapeOf(op.ElemType())}
	for _, n := range op.RawConstantIndices() {
		if s.element == nil {
			m := s.member(int64(n))
			offset, s = f.With(ssa.Add, offset, m.offset), m.shape
			continue
		}
		index := f.Int(t, int64(n))
		if n == llvm.DynamicIndex {
			own := f.shape(dynamic[0])
			lanes, scalar := f.lanes(own, f.parts(dynamic[0])), own.scalar()
			index, dynamic = f.signed(lanes[lane*int(scalar.parts)%len(lanes)], min(scalar.width, 64)), dynamic[1:]
			if t == ssa.I32 {
				index = f.Address(index)
			}
		}
		offset, s = f.Op(ssa.Add, offset, f.With(ssa.Mul, f.Convert(index, t, true), s.element.size)), s.element
	}
	return offset
}

func (f *function) alloca(op *ir.Operation) {
	a, _ := ir.As[llvm.AllocaOp](op)
	s, count := f.shapeOf(a.ElemType()), f.Convert(f.one(a.ArraySize()), ssa.I64, false)
	f.trapIf(f.With(ssa.GtU, count, maxAddress/max(s.size, 1)), FaultStack)
	f.give(f.push(f.With(ssa.Mul, count, s.size), max(s.align, stored.Int[int64](op.Property("alignment")))))
}

// push takes so many bytes of the stack.
func (f *function) push(size *ssa.Value, alignment int64) *ssa.Value {
	top := f.With(ssa.And, f.Op(ssa.Sub, f.Convert(f.Get(f.stack), ssa.I64, false), size), -powerOfTwo(min(max(alignment, 16), maxSize)))
	f.trapIf(f.With(ssa.LtS, top, int64(f.stackEnd)), FaultStack)
	address := f.Convert(top, ssa.I32, false)
	f.Set(f.stack, address)
	return address
}

// readModifyWrite needs to do nothing to be atomic, since a memory has one thread.
func (f *function) readModifyWrite(op *ir.Operation) {
	rmw, _ := ir.As[llvm.AtomicRMWOp](op)
	s, address, updated := f.shape(rmw.Val()), f.one(rmw.Ptr()), f.parts(rmw.Val())
	old := f.load(s, address)
	name, ok := map[string]string{
		"xchg": "", "add": "add", "sub": "sub", "_and": "and", "_or": "or", "_xor": "xor", "max": "smax", "min": "smin", "umax": "umax", "umin": "umin",
		"fadd": "fadd", "fsub": "fsub", "fmax": "maxnum", "fmin": "minnum", "fmaximum": "maximum", "fminimum": "minimum",
	}[rmw.BinOp().String()]
	if !ok {
		f.refuse("%v cannot be compiled to WebAssembly", rmw.BinOp())
	}
	if name != "" {
		updated = f.apply(operationNamed(name), s, s, old, updated).parts
	}
	f.store(s, updated, address)
	f.give(old...)
}

func (f *function) compareExchange(op *ir.Operation) {
	s, address := f.shape(op.Operand(1)), f.one(op.Operand(0))
	old := f.load(s, address)
	equal := f.compareLimbs(ssa.Eq, s, old, f.parts(op.Operand(1)))
	f.store(s, f.choose(equal, f.parts(op.Operand(2)), old), address)
	f.give(append(old, equal)...)
}

// maskedAddresses returns where each lane of an access goes. One that the mask leaves out goes to 0.
func (f *function) maskedAddresses(s *shape, base, mask []*ssa.Value, compressed bool) []*ssa.Value {
	if s.isPacked() && len(base) < len(mask) {
		f.refuse("a masked access of %v cannot be compiled to WebAssembly", s.t)
	}
	addresses, next := make([]*ssa.Value, len(mask)), base[0]
	for i, set := range mask {
		if len(base) > 1 {
			next = base[i]
		}
		if addresses[i] = f.Select(set, next, f.i32(0)); compressed {
			next = f.Op(ssa.Add, next, f.With(ssa.Mul, set, s.element.size))
		} else {
			next = f.at(next, s.element.size)
		}
	}
	return addresses
}

func (f *function) maskedLoad(op *ir.Operation, compressed bool) {
	s, mask := f.shape(op.Result(0)), f.parts(op.Operand(1))
	otherwise, n := f.zeros(s), int(s.element.parts)
	if op.NumOperands() > 2 {
		otherwise = f.parts(op.Operand(2))
	}
	otherwise = f.lanes(s, otherwise)
	var lanes []*ssa.Value
	for i, address := range f.maskedAddresses(s, f.parts(op.Operand(0)), mask, compressed) {
		lanes = append(lanes, f.choose(mask[i], f.load(s.element, address), otherwise[i*n:][:n])...)
	}
	f.give(f.pack(s, lanes)...)
}

func (f *function) maskedStore(op *ir.Operation, compressed bool) {
	s := f.shape(op.Operand(0))
	lanes, n := f.lanes(s, f.parts(op.Operand(0))), int(s.element.parts)
	for i, address := range f.maskedAddresses(s, f.parts(op.Operand(1)), f.parts(op.Operand(2)), compressed) {
		f.store(s.element, lanes[i*n:][:n], address)
	}
}
