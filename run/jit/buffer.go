package jit

import (
	"cmp"
	"context"
	"slices"

	"github.com/gomlir/gomlir/run"
)

// A buffer is part of the home's memory.
type buffer struct {
	engine        *engine
	address, size uint32
	freed         bool
}

const (
	pageSize = 1 << 16
	// bufferAlignment is a line of the cache.
	bufferAlignment = 64
)

// Allocate implements [run.Allocator].
func (e *engine) Allocate(ctx context.Context, size int64) (run.Memory, error) {
	release, err := e.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	in, b := e.home, &buffer{engine: e, size: uint32(size)}
	switch {
	case size > maxAddress || in.nesting > 0 && !e.module.Pointers:
		return nil, run.ErrMemory
	case e.module.Pointers:
		in.allow(maxAddress)
		if b.address, err = in.malloc(ctx, size); err != nil {
			return nil, run.ErrMemory
		}
	case !in.reserve(b):
		return nil, run.ErrMemory
	}
	data, _ := in.bytes(int64(b.address), size) // it has just been allocated
	clear(data)
	return b, nil
}

// reserve puts b in the first gap below the heap that holds it, or else moves the heap up.
func (in *instance) reserve(b *buffer) bool {
	align := func(address int64) int64 { return (address + bufferAlignment) &^ (bufferAlignment - 1) }
	start, i := align(int64(in.base)), 0
	for ; i < len(in.buffers) && start+int64(b.size) >= int64(in.buffers[i].address); i++ {
		start = align(int64(in.buffers[i].address) + int64(in.buffers[i].size))
	}
	end := align(start + int64(b.size))
	if end > maxAddress {
		return false
	}
	if lacking := end - int64(in.memory.Size()); lacking > 0 {
		if _, ok := in.memory.Grow(uint32((lacking + pageSize - 1) / pageSize)); !ok {
			return false
		}
	}
	b.address, in.floor, in.buffers = uint32(start), max(in.floor, uint32(end)), slices.Insert(in.buffers, i, b)
	return true
}

// Access implements [run.Memory].
func (b *buffer) Access(ctx context.Context, use func(data []byte)) error {
	release, err := b.engine.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer release()
	if b.freed {
		return run.ErrClosed
	}
	data, err := b.engine.home.bytes(int64(b.address), int64(b.size))
	if err == nil {
		use(data)
	}
	return err
}

// Free implements [run.Memory].
func (b *buffer) Free(ctx context.Context) error {
	release, err := b.engine.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer release()
	switch in := b.engine.home; {
	case b.freed:
	case b.engine.module.Pointers:
		in.free(ctx, b.address)
	default:
		i, _ := slices.BinarySearchFunc(in.buffers, b, func(x, y *buffer) int { return cmp.Compare(x.address, y.address) })
		if in.buffers = slices.Delete(in.buffers, i, i+1); i == len(in.buffers) {
			in.floor = b.address
		}
	}
	b.freed = true
	return nil
}
