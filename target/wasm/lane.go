package wasm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// lanes returns the parts that a value would have if it were not chunked.
func (f *function) lanes(s *shape, parts []*ssa.Value) []*ssa.Value {
	if !s.chunked {
		return parts
	}
	lanes := make([]*ssa.Value, 0, s.count)
	for _, chunk := range parts {
		for i := range chunk.Type.Lanes() {
			lanes = append(lanes, f.Extract(chunk, i))
		}
	}
	return lanes
}

// pack is the inverse of lanes.
func (f *function) pack(s *shape, lanes []*ssa.Value) []*ssa.Value {
	if !s.chunked {
		return lanes
	}
	return f.chunks(s.holder, lanes)
}

func (f *function) chunks(t ssa.Type, lanes []*ssa.Value) (parts []*ssa.Value) {
	for own := range slices.Chunk(lanes, t.Lanes()) {
		parts = append(parts, f.Pack(t, own))
	}
	return parts
}

// split returns the parts of each lane of a vector.
func (f *function) split(v *ir.Value) [][]*ssa.Value {
	s := f.shape(v)
	return slices.Collect(slices.Chunk(f.lanes(s, f.parts(v)), int(s.scalar().parts)))
}

// join gives the op being compiled a result with the lanes.
func (f *function) join(lanes [][]*ssa.Value) {
	f.give(f.pack(f.shape(f.op.Result(0)), slices.Concat(lanes...))...)
}

func (f *function) choose(condition *ssa.Value, x, y []*ssa.Value) []*ssa.Value {
	parts := make([]*ssa.Value, len(x))
	for i := range parts {
		parts[i] = f.Select(condition, x[i], y[i])
	}
	return parts
}

// laneHandler knows the ops that move the parts of vectors, arrays and structs about.
func laneHandler(name string) handler {
	if kind, ok := strings.CutPrefix(name, "vector.reduce."); ok {
		return reduction(kind)
	}
	switch name {
	case "extractvalue":
		return func(f *function, op *ir.Operation) {
			m := f.position(op)
			f.give(slices.Clone(f.parts(op.Operand(0))[m.firstPart:][:m.parts])...)
		}
	case "insertvalue":
		return (*function).insertValue
	case "extractelement":
		return (*function).extractElement
	case "insertelement":
		return (*function).insertElement
	case "select":
		return (*function).selectOp
	case "shufflevector":
		return func(f *function, op *ir.Operation) {
			both := append(f.split(op.Operand(0)), f.split(op.Operand(1))...)
			var lanes [][]*ssa.Value
			for _, i := range stored.Numbers[int32](op.Property("mask")) {
				lanes = append(lanes, both[max(i, 0)])
			}
			f.join(lanes)
		}
	case "stepvector":
		return func(f *function, op *ir.Operation) {
			s := f.shape(op.Result(0))
			var lanes [][]*ssa.Value
			for i := range min(s.count, maxParts) {
				lanes = append(lanes, f.number(run.OfInt(number.IntOf(i, 64)), s.element))
			}
			f.join(lanes)
		}
	case "vector.extract":
		return func(f *function, op *ir.Operation) { f.join(f.span(op, f.split(op.Operand(0)), op.Result(0))) }
	case "vector.insert":
		return func(f *function, op *ir.Operation) {
			lanes := f.split(op.Operand(0))
			copy(f.span(op, lanes, op.Operand(1)), f.split(op.Operand(1)))
			f.join(lanes)
		}
	case "vector.interleave2":
		return func(f *function, op *ir.Operation) {
			var lanes [][]*ssa.Value
			odd := f.split(op.Operand(1))
			for i, even := range f.split(op.Operand(0)) {
				lanes = append(lanes, even, odd[i])
			}
			f.join(lanes)
		}
	case "vector.deinterleave2":
		return func(f *function, op *ir.Operation) {
			var halves [2][]*ssa.Value
			for i, lane := range f.split(op.Operand(0)) {
				halves[i%2] = append(halves[i%2], lane...)
			}
			half := f.shape(op.Result(0)).members[0].shape
			f.give(slices.Concat(f.pack(half, halves[0]), f.pack(half, halves[1]))...)
		}
	}
	return nil
}

// span returns the lanes at op's position, as many as part has.
func (f *function) span(op *ir.Operation, lanes [][]*ssa.Value, part *ir.Value) [][]*ssa.Value {
	from, n := stored.Int[uint64](op.Property("pos")), uint64(f.shape(part).count)
	if from > uint64(len(lanes)) || n > uint64(len(lanes))-from {
		f.refuse("the position lies beyond the vector, since vscale is 1")
	}
	return lanes[from:][:n]
}

// position returns the member that op names within its first operand.
func (f *function) position(op *ir.Operation) member {
	m := member{shape: f.shape(op.Operand(0))}
	for _, i := range stored.Numbers[int64](op.Property("position")) {
		inner := m.member(i)
		m = member{shape: inner.shape, firstPart: m.firstPart + inner.firstPart}
	}
	return m
}

// changed returns the parts of op's first operand, for op to change. They are not copied along a
// chain of such ops, which would make filling an array take quadratic time.
func (f *function) changed(op *ir.Operation) []*ssa.Value {
	v := op.Operand(0)
	if from := v.DefiningOp(); from != nil && from.OpName() == op.OpName() && v.HasOneUse() {
		return f.parts(v)
	}
	return slices.Clone(f.parts(v))
}

func (f *function) insertValue(op *ir.Operation) {
	parts := f.changed(op)
	copy(parts[f.position(op).firstPart:], f.parts(op.Operand(1)))
	f.give(parts...)
}

func (f *function) extractElement(op *ir.Operation) {
	s, parts, position := f.shape(op.Operand(0)), f.parts(op.Operand(0)), f.one(op.Operand(1))
	if n, constant := position.Constant(); constant {
		if i := int64(n % uint64(s.count)); s.chunked { // one beyond the end gives poison
			f.give(f.Extract(parts[int(i)/s.holder.Lanes()], int(i)%s.holder.Lanes()))
		} else {
			f.give(slices.Clone(parts[i*s.element.parts:][:s.element.parts])...)
		}
		return
	}
	lanes := f.split(op.Operand(0))
	result := lanes[0]
	for i, lane := range lanes {
		result = f.choose(f.With(ssa.Eq, position, int64(i)), lane, result)
	}
	f.give(result...)
}

func (f *function) insertElement(op *ir.Operation) {
	s, element, position := f.shape(op.Operand(0)), f.parts(op.Operand(1)), f.one(op.Operand(2))
	if n, constant := position.Constant(); constant {
		parts := f.changed(op)
		if i := int64(n % uint64(s.count)); s.chunked {
			chunk := parts[int(i)/s.holder.Lanes():][:1]
			lanes := f.lanes(vectorShape(s.element, int64(s.holder.Lanes())), chunk)
			lanes[int(i)%len(lanes)] = element[0]
			chunk[0] = f.Pack(s.holder, lanes)
		} else {
			copy(parts[i*s.element.parts:], element)
		}
		f.give(parts...)
		return
	}
	lanes := f.split(op.Operand(0))
	for i, lane := range lanes {
		lanes[i] = f.choose(f.With(ssa.Eq, position, int64(i)), element, lane)
	}
	f.join(lanes)
}

func (f *function) selectOp(op *ir.Operation) {
	s, condition, x, y := f.shape(op.Result(0)), f.values[op.Operand(0)], f.parts(op.Operand(1)), f.parts(op.Operand(2))
	if !f.shape(op.Operand(0)).vector {
		f.give(f.choose(condition.parts[0], x, y)...)
		return
	}
	conditions := condition.parts
	if s.chunked {
		conditions = f.maskOf(condition, s.holder.Integer())
	}
	parts := make([]*ssa.Value, len(x))
	for i := range parts {
		parts[i] = f.Select(conditions[i*len(conditions)/len(parts)], x[i], y[i])
	}
	f.give(parts...)
}

// maskOf returns a vector of i1 as chunks of type t, whose lanes are all ones or all zeros.
func (f *function) maskOf(v value, t ssa.Type) []*ssa.Value {
	if v.mask != nil && v.mask[0].Type.Bits() <= t.Bits() {
		return f.widened(v.mask, t, true)
	}
	lanes := make([]*ssa.Value, len(v.parts))
	for i, lane := range v.parts {
		lanes[i] = f.trimmed(f.Convert(f.Op(ssa.Sub, f.i32(0), lane), t.Scalar(), true), t.Bits())
	}
	return f.chunks(t, lanes)
}

// widened returns chunks of integers as chunks of type t, whose lanes are no narrower.
func (f *function) widened(chunks []*ssa.Value, t ssa.Type, signed bool) []*ssa.Value {
	for chunks[0].Type != t {
		var wider []*ssa.Value
		for _, chunk := range chunks {
			low, high := f.Widen(chunk, chunk.Type+1, signed)
			wider = append(wider, low, high)
		}
		chunks = wider
	}
	return chunks
}

// masked returns the vector of i1 that chunks of comparisons stand for.
func (f *function) masked(mask []*ssa.Value) value {
	v := value{mask: mask}
	for _, chunk := range mask {
		for i := range chunk.Type.Lanes() {
			v.parts = append(v.parts, f.With(ssa.And, f.Convert(f.Extract(chunk, i), ssa.I32, false), 1))
		}
	}
	return v
}

// reducing returns the operation of llvm.intr.vector.reduce.kind.
func reducing(kind string) operation {
	return operationNamed(cmp.Or(map[string]string{"fmax": "maxnum", "fmin": "minnum", "fmaximum": "maximum", "fminimum": "minimum"}[kind], kind))
}

func reduction(kind string) handler {
	o := reducing(kind)
	return func(f *function, op *ir.Operation) {
		s, lanes := f.shape(op.Result(0)), f.split(op.Operand(op.NumOperands()-1))
		if op.NumOperands() > 1 {
			lanes = slices.Insert(lanes, 0, f.parts(op.Operand(0)))
		}
		result := lanes[0]
		for _, lane := range lanes[1:] {
			result = f.apply(o, s, s, result, lane).parts
		}
		f.give(slices.Clone(result)...)
	}
}
