package jit

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// A view is where the elements of an array lie in the program's memory.
type view struct {
	allocated, aligned uint32
	offset             int64
	sizes, strides     []int64 // in elements
}

// elementSize returns the bytes from one element of an array to the next. Each row of a vector
// is padded to a power of two.
func (p *passing) elementSize() int64 {
	if len(p.shape) == 0 {
		return int64(p.element.Size())
	}
	last := len(p.shape) - 1
	return count(p.shape[:last]) << bits.Len64(uint64(p.shape[last]*int64(p.element.Size())-1))
}

// layOut returns the view that an array of a shape must have, less its address.
func (p *passing) layOut(shape []int64) view {
	w := view{sizes: shape[:len(shape)-len(p.shape)]}
	var strides []int64
	if t, ok := p.t.(*types.MemRef); ok {
		if strides, w.offset, _ = memref.Strides(t); w.offset == types.Dynamic {
			w.offset = 0
		}
	}
	w.strides = make([]int64, len(w.sizes))
	next := int64(1)
	for d, size := range slices.Backward(w.sizes) {
		if w.strides[d] = next; strides != nil && strides[d] != types.Dynamic {
			w.strides[d] = strides[d]
		}
		next = max(next, max(w.strides[d], -w.strides[d])*size)
	}
	return w
}

// span returns the bytes that w reaches, counted from its aligned address. It is false if they
// cannot all lie in a memory.
func (p *passing) span(w view) (low, high int64, ok bool) {
	const most = 1 << 32
	low, high, total := w.offset, w.offset+1, int64(1)
	if slices.Contains(w.sizes, 0) {
		return 0, 0, !slices.ContainsFunc(w.sizes, func(n int64) bool { return n < 0 })
	}
	for d, size := range w.sizes {
		stride := w.strides[d]
		if size < 0 || size > most/total || size > 1 && (stride > most/(size-1) || stride < -most/(size-1)) {
			return 0, 0, false
		}
		low, high, total = low+min((size-1)*stride, 0), high+max((size-1)*stride, 0), total*size
	}
	size := p.elementSize()
	return low * size, high * size, w.offset > -most && w.offset < most && low > -most/size && high <= most/size && total <= most/size
}

// isDense reports whether the elements of w lie as those of a run.Value do.
func (p *passing) isDense(w view) bool {
	next := int64(1)
	for d, size := range slices.Backward(w.sizes) {
		if size != 1 && w.strides[d] != next {
			return false
		}
		next *= size
	}
	return p.elementSize() == count(p.shape)*int64(p.element.Size())
}

// runs calls visit with each run of bytes that lies in one piece both in memory and in data.
func (in *instance) runs(p *passing, w view, data []byte, visit func(inside, outside []byte)) error {
	low, high, _ := p.span(w)
	memory, err := in.bytes(int64(w.aligned)+low, high-low)
	if err != nil || len(data) == 0 {
		return err
	}
	if p.isDense(w) {
		visit(memory, data)
		return nil
	}
	size, rows, row := p.elementSize(), int64(1), int64(p.element.Size())
	if last := len(p.shape) - 1; last >= 0 {
		rows, row = count(p.shape[:last]), row*p.shape[last]
	}
	var walk func(d int, at int64)
	walk = func(d int, at int64) {
		for i := int64(0); d < len(w.sizes) && i < w.sizes[d]; i++ {
			walk(d+1, at+i*w.strides[d]*size)
		}
		for i := int64(0); d == len(w.sizes) && i < rows; i++ {
			visit(memory[at+i*size/rows:][:row], data[:row])
			data = data[row:]
		}
	}
	walk(0, w.offset*size-low)
	return nil
}

func copyIn(inside, outside []byte) { copy(inside, outside) }

// copyOut writes nothing if nothing has changed, so that goroutines can share what they only read.
func copyOut(inside, outside []byte) {
	if !bytes.Equal(inside, outside) {
		copy(outside, inside)
	}
}

// read returns a copy of the array that w is the view of.
func (in *instance) read(p *passing, w view) (run.Value, error) {
	low, high, ok := p.span(w)
	if !ok {
		return run.Value{}, &trap{run.ErrBounds, fmt.Sprintf("%v: no memory holds an array of the sizes %v", run.ErrBounds, w.sizes)}
	}
	if _, err := in.bytes(int64(w.aligned)+low, high-low); err != nil {
		return run.Value{}, err
	}
	shape := slices.Concat(w.sizes, p.shape)
	size := count(shape) * int64(p.element.Size())
	if size > max(high-low, min(in.config.MemoryLimit, math.MaxInt)) { // strides of 0 repeat its elements
		return run.Value{}, &trap{run.ErrMemory, fmt.Sprintf("%v: an array has the sizes %v", run.ErrMemory, w.sizes)}
	}
	data := make([]byte, size)
	return run.ArrayOfBytes(p.element, data, shape...), in.runs(p, w, data, func(inside, outside []byte) { copy(outside, inside) })
}

func (w view) appendWords(words []uint64) []uint64 {
	words = append(words, uint64(w.allocated), uint64(w.aligned), uint64(w.offset))
	for _, list := range [...][]int64{w.sizes, w.strides} {
		for _, n := range list {
			words = append(words, uint64(n))
		}
	}
	return words
}

// viewOf returns the one that the words of an array describe.
func (in *instance) viewOf(p *passing, words []uint64) (view, error) {
	if p.form == unrankedForm {
		descriptor, err := in.bytes(int64(uint32(words[1])), 8*(3+2*int64(min(words[0], maxAddress))))
		if err != nil {
			return view{}, err
		}
		words = nil
		for word := range slices.Chunk(descriptor, 8) {
			words = append(words, binary.LittleEndian.Uint64(word))
		}
	}
	numbers := make([]int64, len(words)-3)
	for i := range numbers {
		numbers[i] = int64(words[3+i])
	}
	return view{uint32(words[0]), uint32(words[1]), int64(words[2]), numbers[:len(numbers)/2], numbers[len(numbers)/2:]}, nil
}
