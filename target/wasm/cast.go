package wasm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

func castHandler(name string) handler {
	switch name {
	case "bitcast":
		return (*function).bitcast
	case "trunc", "zext", "sext", "ptrtoint", "inttoptr", "fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui":
	default:
		return nil
	}
	signed := name == "sext" || name == "sitofp" || name == "fptosi"
	return func(f *function, op *ir.Operation) {
		in, out := f.shape(op.Operand(0)), f.shape(op.Result(0))
		if gep, ok := ir.As[llvm.GetElementPtrOp](op.Operand(0).DefiningOp()); ok && out.width == 64 && isBlank(gep.Base().DefiningOp()) {
			f.give(f.offsetOf(gep, 0, ssa.I64)) // this is how a size is asked for, which may be more than a pointer holds
		} else if chunks := f.castChunks(in, out, f.values[op.Operand(0)], signed); chunks != nil {
			f.give(chunks...)
		} else {
			lanes := f.split(op.Operand(0))
			for i, lane := range lanes {
				lanes[i] = f.cast(name, in.scalar(), out.scalar(), lane, signed)
			}
			f.join(lanes)
		}
	}
}

// castChunks converts a vector chunk by chunk, or returns nil if there is no way.
func (f *function) castChunks(in, out *shape, v value, signed bool) (chunks []*ssa.Value) {
	switch {
	case !out.chunked || in.element.isHalf() || out.element.isHalf():
	case v.mask != nil && !out.element.isFloat:
		for _, chunk := range f.maskOf(v, out.holder) {
			if !signed {
				chunk = f.With(ssa.And, chunk, 1)
			}
			chunks = append(chunks, chunk)
		}
	case !in.chunked:
	case !in.element.isFloat && !out.element.isFloat && in.holder < out.holder:
		chunks = f.widened(v.parts, out.holder, signed)
	case in.holder == ssa.F64x2 && out.holder == ssa.F32x4:
		for pair := range slices.Chunk(v.parts, 2) {
			chunks = append(chunks, f.Demote(pair[0], pair[1]))
		}
	case in.holder == ssa.F32x4 && out.holder == ssa.I32x4:
		for _, chunk := range v.parts {
			chunks = append(chunks, f.Convert(chunk, ssa.I32x4, signed))
		}
	case out.element.isFloat && in.element.width <= 32:
		if !in.element.isFloat {
			v.parts = f.widened(v.parts, ssa.I32x4, signed)
		}
		for _, chunk := range v.parts {
			if out.holder == ssa.F32x4 {
				chunks = append(chunks, f.Convert(chunk, ssa.F32x4, signed))
			} else {
				low, high := f.Widen(chunk, ssa.F64x2, signed)
				chunks = append(chunks, low, high)
			}
		}
	}
	return chunks
}

// cast converts one number.
func (f *function) cast(name string, in, out *shape, x []*ssa.Value, signed bool) []*ssa.Value {
	if !in.isFloat && !out.isFloat {
		return f.resize(in, out, x, signed)
	}
	const doubleDigits = 53
	if in.isWide() || out.isWide() || out.isHalf() && !in.isFloat && isBrain(out) && in.width > doubleDigits {
		return f.callArithmetic(name, in, out, x)
	}
	v := x[0]
	switch {
	case in.isHalf():
		v = f.fromHalf(in, v)
	case signed && !in.isFloat:
		v = f.signed(v, in.width)
	}
	switch {
	case out.isHalf() && in.isFloat:
		v = f.toHalf(out, v)
	case out.isHalf():
		v = f.toHalf(out, f.Convert(v, ssa.F64, signed))
	default:
		v = f.trimmed(f.Convert(v, out.holder, signed), out.width)
	}
	return []*ssa.Value{v}
}

// resize gives an integer or a pointer another width.
func (f *function) resize(in, out *shape, x []*ssa.Value, signed bool) []*ssa.Value {
	x, above := slices.Clone(x), f.Int(ssa.I64, 0)
	if last := len(x) - 1; signed {
		x[last] = f.signed(x[last], in.topWidth())
		above = f.With(ssa.ShrS, f.Convert(x[last], ssa.I64, true), 63)
	}
	parts := make([]*ssa.Value, out.parts)
	for i := range parts {
		if parts[i] = above; i < len(x) {
			parts[i] = f.Convert(x[i], out.holder, signed)
		}
	}
	if signed || out.width < in.width {
		f.trim(out, parts)
	}
	return parts
}

func (f *function) bitcast(op *ir.Operation) {
	in, out, parts := f.shape(op.Operand(0)), f.shape(op.Result(0)), slices.Clone(f.parts(op.Operand(0)))
	if in.chunked != out.chunked || !in.chunked && in.scalar().width != out.scalar().width {
		stream := bitStream{f: f}
		stream.write(in, parts)
		f.give(stream.read(out)...)
		return
	}
	for i, part := range parts {
		if out.chunked {
			parts[i] = f.Bitcast(part, out.holder)
		} else {
			parts[i] = f.Bitcast(part, out.scalar().holder)
		}
	}
	f.give(parts...)
}

// A bitStream cuts bits into other pieces than they came in. Zeros follow its end.
type bitStream struct {
	f            *function
	words        []*ssa.Value // I64
	added, taken int64        // bits
}

func (s *bitStream) word(i int64) *ssa.Value {
	for int64(len(s.words)) <= i {
		s.words = append(s.words, s.f.Int(ssa.I64, 0))
	}
	return s.words[i]
}

// add appends the low bits of an I64, above which it has zeros.
func (s *bitStream) add(v *ssa.Value, width int) {
	f, i, shift := s.f, s.added/64, s.added%64
	low := f.Op(ssa.Or, s.word(i), f.With(ssa.Shl, v, shift))
	if s.words[i] = low; shift+int64(width) > 64 {
		s.words = append(s.words, f.With(ssa.ShrU, v, 64-shift))
	}
	s.added += int64(width)
}

// take returns the next bits as an I64.
func (s *bitStream) take(width int) *ssa.Value {
	f, i, shift := s.f, s.taken/64, s.taken%64
	v := f.With(ssa.ShrU, s.word(i), shift)
	if s.taken += int64(width); shift+int64(width) > 64 {
		v = f.Op(ssa.Or, v, f.With(ssa.Shl, s.word(i+1), 64-shift))
	}
	return f.trimmed(v, width)
}

// partWidth returns how many bits the i'th part of a list of numbers has.
func (s *shape) partWidth(i int) int {
	if (i+1)%int(s.parts) == 0 {
		return s.topWidth()
	}
	return 64
}

// write adds the bits of a number or a vector.
func (s *bitStream) write(of *shape, parts []*ssa.Value) {
	for i, lane := range s.f.lanes(of, parts) {
		s.add(s.f.Convert(s.f.Bitcast(lane, lane.Type.Integer()), ssa.I64, false), of.scalar().partWidth(i))
	}
}

// read takes a number or a vector.
func (s *bitStream) read(of *shape) []*ssa.Value {
	scalar := of.scalar()
	lanes := make([]*ssa.Value, max(of.count, 1)*scalar.parts)
	for i := range lanes {
		lanes[i] = s.f.Bitcast(s.f.Convert(s.take(scalar.partWidth(i)), scalar.holder.Integer(), false), scalar.holder)
	}
	return s.f.pack(of, lanes)
}
