package jit

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/base/slab"
	"github.com/gomlir/gomlir/run"
)

// An exchange moves the values of one call into the program's memory, and back.
type exchange struct {
	*instance
	ctx   context.Context
	words []uint64
	loans []loan
	owned []uint32 // the memory to free at the end
}

// A loan is an array that the program may change.
type loan struct {
	*passing
	view view
	data []byte
}

func unsupported(p *passing) error {
	return &trap{run.ErrUnsupported, fmt.Sprintf("a value of type %v cannot pass between Go and compiled code", p.t)}
}

// lend appends the words for the arguments of a call.
func (x *exchange) lend(inputs []passing, args []run.Value) error {
	var shared map[int]uint32
	for i := range inputs {
		p := &inputs[i]
		if p.form == wordForm {
			x.words = append(x.words, run.ScalarOfBits(p.element, args[i].Bits()).Bits())
			continue
		}
		if shared == nil {
			var err error
			if shared, err = x.placeOverlapping(inputs, args); err != nil {
				return err
			}
		}
		if err := x.put(p, args[i], shared[i]); err != nil {
			return err
		}
	}
	return nil
}

// placeOverlapping gives addresses to the memrefs that share memory in Go, so that they do here too.
func (x *exchange) placeOverlapping(inputs []passing, args []run.Value) (map[int]uint32, error) {
	start := func(i int) uintptr { return slab.Address(&args[i].Bytes()[0]) }
	end := func(i int) uintptr { return start(i) + uintptr(len(args[i].Bytes())) }
	var arrays []int
	for i, v := range args {
		if p := &inputs[i]; p.isMemRef() && v.IsArray() && len(v.Bytes()) > 0 {
			arrays = append(arrays, i)
		}
	}
	slices.SortFunc(arrays, func(i, j int) int { return cmp.Compare(start(i), start(j)) })
	shared := make(map[int]uint32)
	for len(arrays) > 0 {
		n, last := 1, end(arrays[0])
		for ; n < len(arrays) && start(arrays[n]) < last; n++ {
			last = max(last, end(arrays[n]))
		}
		if n > 1 {
			address, err := x.allocate(int64(last - start(arrays[0])))
			if err != nil {
				return nil, err
			}
			for _, i := range arrays[:n] {
				shared[i] = address + uint32(start(i)-start(arrays[0]))
			}
		}
		arrays = arrays[n:]
	}
	return shared, nil
}

func (x *exchange) allocate(size int64) (uint32, error) {
	address, err := x.malloc(x.ctx, size)
	if err == nil {
		x.owned = append(x.owned, address)
	}
	return address, err
}

// put appends the words for a value. An array goes to an address, unless that is 0.
func (x *exchange) put(p *passing, v run.Value, address uint32) error {
	switch {
	case p.form <= numbersForm && v.Memory() == nil:
		x.words = p.appendNumbers(x.words, v)
		return nil
	case p.form <= numbersForm || p.form == noForm || !v.IsArray():
		return unsupported(p)
	}
	held := p
	if p.form == pointerForm {
		held = &passing{form: arrayForm, t: p.t, element: v.Element()}
	}
	w, err := x.place(held, v, address)
	if err != nil {
		return err
	}
	switch p.form {
	case pointerForm:
		x.words = append(x.words, uint64(w.aligned))
	case arrayForm:
		x.words = w.appendWords(x.words)
	default:
		words := w.appendWords(nil)
		if address, err = x.allocate(8 * int64(len(words))); err != nil {
			return err
		}
		descriptor, _ := x.bytes(int64(address), 8*int64(len(words))) // it has just been allocated
		for i, word := range words {
			binary.LittleEndian.PutUint64(descriptor[8*i:], word)
		}
		x.words = append(x.words, uint64(len(w.sizes)), uint64(address))
	}
	return nil
}

// place returns the view of an array, which it copies into memory unless it is there.
func (x *exchange) place(p *passing, v run.Value, address uint32) (w view, err error) {
	w = p.layOut(v.Shape())
	low, high, ok := p.span(w)
	if (address != 0 || v.Memory() != nil) && (!p.isDense(w) || w.offset != 0) {
		return w, &trap{run.ErrArguments, fmt.Sprintf("a buffer, or an array that overlaps another, cannot be laid out as %v", p.t)}
	}
	if memory := v.Memory(); memory != nil {
		b, own := memory.(*buffer)
		if !own || b.engine != x.engine || b.freed {
			return w, &trap{run.ErrArguments, "the buffer is closed, or belongs to another program"}
		}
		w.allocated, w.aligned = b.address, b.address
		return w, nil
	}
	if !ok {
		high = maxAddress + 1
	}
	if low = min(low, 0); address == 0 {
		if address, err = x.allocate(max(high, 0) - low); err != nil {
			return w, err
		}
	}
	w.allocated, w.aligned = address, address+uint32(-low)
	if p.isMemRef() {
		x.loans = append(x.loans, loan{p, w, v.Bytes()})
	}
	return w, x.runs(p, w, v.Bytes(), copyIn)
}

// takeBack copies the changes to the arguments.
func (x *exchange) takeBack() {
	for _, l := range x.loans {
		_ = x.runs(l.passing, l.view, l.data, copyOut) // it was there before, and a memory never shrinks
	}
}

// take returns the value that some words stand for. An array is a copy, and w its view.
func (x *exchange) take(p *passing, words []uint64) (v run.Value, w view, err error) {
	switch p.form {
	case wordForm:
		return run.ScalarOfBits(p.element, words[0]), w, nil
	case numbersForm:
		return p.numbers(words), w, nil
	case arrayForm, unrankedForm:
		if w, err = x.viewOf(p, words); err == nil {
			v, err = x.read(p, w)
		}
		return v, w, err
	}
	return v, w, unsupported(p)
}

func (x *exchange) takeResults(passings []passing) ([]run.Value, error) {
	if len(passings) == 0 {
		return nil, nil
	}
	results, words := make([]run.Value, len(passings)), x.words
	for i := range passings {
		p := &passings[i]
		if p.form == wordForm {
			results[i], words = run.ScalarOfBits(p.element, words[0]), words[1:]
			continue
		}
		v, w, err := x.take(p, words[:p.words])
		if err != nil {
			return nil, err
		}
		if p.form == unrankedForm {
			x.owned = append(x.owned, uint32(words[1]))
		}
		if p.form >= arrayForm && !p.isMemRef() {
			x.owned = append(x.owned, w.allocated)
		}
		results[i], words = v, words[p.words:]
	}
	return results, nil
}

// release frees what the call was lent and has returned, unless the whole heap is about to go.
func (x *exchange) release() {
	if x.nesting > 0 || x.engine.module.Pointers {
		for _, address := range x.owned {
			x.free(x.ctx, address)
		}
	}
}
