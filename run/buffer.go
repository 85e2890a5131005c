package run

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/ir"
)

// A Buffer is an array that lies in a program's own memory, so that calls with it copy nothing.
// Its methods may be called from many goroutines at once.
type Buffer struct {
	program *Program
	element Element
	shape   []int64
	memory  Memory
}

// An Allocator is an [Engine] that has a memory of its own.
type Allocator interface {
	// Allocate returns so many bytes, which are zero.
	Allocate(ctx context.Context, size int64) (Memory, error)
}

// A Memory is the bytes of a [Buffer], as an engine holds them.
type Memory interface {
	// Access calls use with the bytes, while no call runs that could reach them.
	Access(ctx context.Context, use func(data []byte)) error
	// Free gives the bytes back. It may be called again.
	Free(ctx context.Context) error
}

// NewBuffer returns a Buffer of p that begins as a copy of an array.
func (p *Program) NewBuffer(ctx context.Context, array Value) (*Buffer, error) {
	if p.closed.Load() {
		return nil, p.fault(ErrClosed)
	}
	if !array.IsArray() || array.Memory() != nil || !fills(len(array.Bytes()), array.element.Size(), array.Shape()) {
		return nil, p.fault(fmt.Errorf("%w: expected an array with all its elements, found %s", ErrArguments, array.describe()))
	}
	b := &Buffer{program: p, element: array.element, shape: slices.Clone(array.Shape())}
	allocator, ok := p.engine.(Allocator)
	if !ok {
		b.memory = &goMemory{data: slices.Clone(array.Bytes())}
		return b, nil
	}
	var err error
	if b.memory, err = allocator.Allocate(ctx, int64(len(array.Bytes()))); err == nil {
		err = b.memory.Access(ctx, func(data []byte) { copy(data, array.Bytes()) })
	}
	if err != nil {
		return nil, p.fault(err)
	}
	return b, nil
}

// fault returns nil, or an error at the module.
func (p *Program) fault(cause error) error {
	if cause == nil {
		return nil
	}
	return &Error{cause, ir.Errorf(p.loc, "%v", cause)}
}

// Value returns b as an argument for its program. That is all it is good for: [Buffer.Access]
// has the elements.
func (b *Buffer) Value() Value {
	if plain, ok := b.memory.(*goMemory); ok {
		return ArrayOfBytes(b.element, plain.bytes(), b.shape...)
	}
	return Value{element: b.element, more: &contents{isArray: true, shape: b.shape, memory: b.memory}}
}

// Access calls use with b as an array, to read or change. It must not keep that, nor call the
// program, and no call may be given b meanwhile.
func (b *Buffer) Access(ctx context.Context, use func(array Value)) error {
	if b.program.closed.Load() {
		return b.program.fault(ErrClosed)
	}
	return b.program.fault(b.memory.Access(ctx, func(data []byte) { use(ArrayOfBytes(b.element, data, b.shape...)) }))
}

// Close gives b's memory back. Closing the program does that too.
func (b *Buffer) Close(ctx context.Context) error {
	if b.program.closed.Load() {
		return nil
	}
	return b.program.fault(b.memory.Free(ctx))
}

// Memory returns, for an engine, that of the Buffer which v stands for, or else nil.
func (v Value) Memory() Memory {
	if v.more == nil {
		return nil
	}
	return v.more.memory
}

// A goMemory is that of an engine which works on Go's memory.
type goMemory struct {
	mu    sync.Mutex
	data  []byte
	freed bool
}

func (m *goMemory) bytes() []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.data
}

func (m *goMemory) Access(_ context.Context, use func([]byte)) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.freed {
		return ErrClosed
	}
	use(m.data)
	return nil
}

func (m *goMemory) Free(context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.data, m.freed = nil, true
	return nil
}
