package interp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// A view is a memref, or the elements of a tensor: an arrangement of part of a buffer.
type view struct {
	*buffer
	layout         *layout // of an element
	base           int64   // in bytes; offset and strides count elements from there
	offset         int64
	sizes, strides []int64
}

func viewValue(v *view) value { return value{ref: v} }

func isTensor(t ir.Type) bool {
	switch t.(type) {
	case *types.Tensor, *types.UnrankedTensor:
		return true
	}
	return false
}

func shapeOf(v *ir.Value) []int64 {
	if t, ok := v.Type().(types.Shaped); ok {
		return t.Shape()
	}
	return nil
}

// view returns the memref in a slot, or the elements of the tensor there.
func (f *frame) view(s slot) *view { return f.viewOf(&f.slots[s]) }

func (f *frame) viewOf(v *value) *view {
	if memref, ok := v.ref.(*view); ok {
		return memref
	}
	f.observe(v)
	return f.elements(v.ref.(*version))
}

// count returns the number of elements in a shape.
func (f *frame) count(sizes []int64) int64 {
	n := int64(1)
	if slices.Contains(sizes, 0) {
		n = 0
	}
	for _, size := range sizes {
		n = f.product(n, size)
	}
	return n
}

func rowMajor(sizes []int64) []int64 {
	strides, stride := make([]int64, len(sizes)), int64(1)
	for d, size := range slices.Backward(sizes) {
		strides[d], stride = stride, stride*size
	}
	return strides
}

// dense returns the view of a shape with no gaps, at the start of b.
func dense(b *buffer, l *layout, sizes []int64) *view {
	return &view{buffer: b, layout: l, sizes: sizes, strides: rowMajor(sizes)}
}

// newView allocates a view of zeros with no gaps.
func (f *frame) newView(kind storage, l *layout, sizes []int64) *view {
	return dense(f.allocate(kind, f.product(f.count(sizes), int64(l.size))), l, sizes)
}

// contiguous reports whether the elements of v lie in order with no gaps.
func (v *view) contiguous() bool {
	stride := int64(1)
	for d, size := range slices.Backward(v.sizes) {
		if size > 1 && v.strides[d] != stride {
			return slices.Contains(v.sizes, 0)
		}
		stride *= size
	}
	return true
}

// each calls visit with every index of a shape, and its position in row-major order.
func (f *frame) each(shape []int64, visit func(i int, index []int64)) {
	if slices.ContainsFunc(shape, func(size int64) bool { return size <= 0 }) {
		return
	}
	index := make([]int64, len(shape))
	for i, d := 0, 0; d >= 0; i++ {
		f.spend(1)
		visit(i, index)
		for d = len(shape) - 1; d >= 0; d-- { //nolint:modernize // d is -1 once all have wrapped
			if index[d]++; index[d] < shape[d] {
				break
			}
			index[d] = 0
		}
	}
}

func (f *frame) badIndex(i int64, d int, size int64) {
	f.fault(run.ErrBounds, "the index %d is outside dimension %d, whose size is %d", i, d, size)
}

// has reports whether an index is in bounds.
func (v *view) has(index []int64) bool {
	for d, i := range index {
		if i < 0 || i >= v.sizes[d] {
			return false
		}
	}
	return true
}

// locate returns the offset in bytes of the element at an index, or faults.
func (f *frame) locate(v *view, index []int64) int {
	at := v.offset
	for d, i := range index {
		if uint64(i) >= uint64(v.sizes[d]) {
			f.badIndex(i, d, v.sizes[d])
		}
		at += i * v.strides[d]
	}
	return f.within(v.buffer, v.base+at*int64(v.layout.size), int64(v.layout.size))
}

// locateSlots is locate for an index that is in slots.
func (f *frame) locateSlots(v *view, index []slot) int {
	at := v.offset
	for d, s := range index {
		i := f.index(s)
		if uint64(i) >= uint64(v.sizes[d]) {
			f.badIndex(i, d, v.sizes[d])
		}
		at += i * v.strides[d]
	}
	return f.within(v.buffer, v.base+at*int64(v.layout.size), int64(v.layout.size))
}

func (f *frame) get(v *view, index []int64) value {
	return f.load(v.buffer, f.locate(v, index), v.layout)
}

func (f *frame) set(v *view, index []int64, element value) {
	f.writable(v.buffer)
	f.store(v.buffer, f.locate(v, index), v.layout, &element)
}

// getAt and setAt serve for a view of a whole buffer, by the position in row-major order.
func (f *frame) getAt(v *view, i int) value { return f.load(v.buffer, i*v.layout.size, v.layout) }

func (f *frame) setAt(v *view, i int, element value) {
	f.store(v.buffer, i*v.layout.size, v.layout, &element)
}

// filled gives each element of a view of a whole buffer one value, and returns the view.
func (f *frame) filled(v *view, element value) *view {
	if size := v.layout.size; len(v.data) > 0 {
		f.setAt(v, 0, element)
		for done := size; done < len(v.data); done *= 2 {
			v.copyFrom(done, v.buffer, 0, min(done, len(v.data)-done))
		}
	}
	return v
}

// reach returns the offsets in elements of the first and the last of v in memory.
func (f *frame) reach(v *view) (first, last int64) {
	first, last = v.offset, v.offset
	for d, size := range v.sizes {
		if stride := v.strides[d]; stride < 0 {
			first -= f.product(size-1, -stride)
		} else {
			last += f.product(size-1, stride)
		}
		f.product(max(-first, last, 0), int64(max(v.layout.size, 2))) // so that nothing overflows
	}
	return first, last
}

// accessible faults unless each element of v is in its buffer. It reports whether there are any.
func (f *frame) accessible(v *view) bool {
	if slices.Contains(v.sizes, 0) {
		return false
	}
	first, last := f.reach(v)
	size := int64(v.layout.size)
	f.within(v.buffer, v.base+first*size, size)
	f.within(v.buffer, v.base+last*size, size)
	return true
}

func (v *view) start() int { return int(v.base + v.offset*int64(v.layout.size)) }

// sameShape faults unless two shapes are equal.
func (f *frame) sameShape(want, got []int64) {
	if len(want) != len(got) || !types.CompatibleDims(want, got) {
		f.fault(run.ErrUndefined, "expected the shape %s, found %s", shapeText(want), shapeText(got))
	}
}

func shapeText(shape []int64) string {
	text := strings.ReplaceAll(fmt.Sprint(shape), " ", ", ")
	return strings.ReplaceAll(text, strconv.FormatInt(types.Dynamic, 10), "?")
}

// copy copies the elements of one view to another of its shape.
func (f *frame) copy(to, from *view) {
	if f.sameShape(to.sizes, from.sizes); !f.accessible(to) || !f.accessible(from) {
		return
	}
	f.writable(to.buffer)
	outer, run, size := len(to.sizes), int64(1), int64(to.layout.size)
	for outer > 0 && (to.sizes[outer-1] == 1 || to.strides[outer-1] == run && from.strides[outer-1] == run) {
		outer--
		run *= to.sizes[outer]
	}
	f.each(to.sizes[:outer], func(_ int, index []int64) {
		f.spend(int(run >> 4))
		to.copyFrom(f.locate(to, index), from.buffer, f.locate(from, index), int(run*size))
	})
}

// copyOf returns a copy of v with no gaps.
func (f *frame) copyOf(kind storage, v *view) *view {
	result := f.newView(kind, v.layout, v.sizes)
	f.copy(result, v)
	return result
}

// slice returns part of v, with as many dimensions. A nil strides stands for ones.
func (f *frame) slice(v *view, offsets, sizes, strides []int64) *view {
	part := *v
	part.sizes, part.strides = sizes, slices.Clone(v.strides)
	empty := f.count(sizes) == 0
	for d, size := range sizes {
		first, stride := offsets[d], int64(1)
		if strides != nil {
			stride = strides[d]
		}
		last := first + (size-1)*stride
		if !empty && (first < 0 || first >= v.sizes[d] || last < 0 || last >= v.sizes[d] || size > 1 && (last-first)/(size-1) != stride) {
			f.fault(run.ErrBounds, "%d elements from %d in steps of %d go outside dimension %d, whose size is %d", size, first, stride, d, v.sizes[d])
		}
		part.offset += first * v.strides[d]
		part.strides[d] *= stride
	}
	return &part
}

// A slicer is what the ops on slices of tensors and memrefs have in common.
type slicer interface {
	Offsets() []*ir.Value
	Sizes() []*ir.Value
	Strides() []*ir.Value
	StaticOffsets() []int64
	StaticSizes() []int64
	StaticStrides() []int64
}

// slicing returns what takes an op's slice of a view, less the dimensions of size 1
// that the shape lacks.
func (c *compiler) slicing(op slicer, shape []int64) func(f *frame, v *view) *view {
	offsets, sizes, strides := c.mixed(op.StaticOffsets(), op.Offsets()), c.mixed(op.StaticSizes(), op.Sizes()), c.mixed(op.StaticStrides(), op.Strides())
	var kept []int
	for d, size := range op.StaticSizes() {
		if len(kept) < len(shape) && (size != 1 || shape[len(kept)] == 1 || len(sizes)-d == len(shape)-len(kept)) {
			kept = append(kept, d)
		}
	}
	return func(f *frame, v *view) *view {
		return f.slice(v, f.terms(offsets), f.terms(sizes), f.terms(strides)).permuted(kept)
	}
}

// permuted returns the view that has some of v's dimensions, in the given order.
func (v *view) permuted(dims []int) *view {
	result := *v
	result.sizes, result.strides = pick(v.sizes, dims), pick(v.strides, dims)
	return &result
}

func pick[I int | int64](values []int64, positions []I) []int64 {
	picked := make([]int64, len(positions))
	for i, at := range positions {
		picked[i] = values[at]
	}
	return picked
}
