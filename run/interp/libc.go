package interp

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/internal/library"
	"github.com/gomlir/gomlir/types"
)

// memoryFunction returns the body of a function of C, or of the runner utilities, that
// manages memory or ends the program. It is nil unless fn has such a name and signature.
func memoryFunction(fn *function) hostFunction {
	var signature []byte
	for _, t := range slices.Concat(fn.inputs, []ir.Type{nil}, fn.results) {
		_, isPointer := t.(*llvm.PtrType)
		switch e, isNumber := run.ElementOf(t); {
		case t == nil:
			signature = append(signature, '>')
		case isPointer:
			signature = append(signature, 'p')
		case isNumber && !e.IsFloat() && !e.IsComplex() && e.Width() <= 64:
			signature = append(signature, 'i')
		default:
			return nil
		}
	}
	allocating := func(size func(f *frame, args []slot) int64, initialized bool) hostFunction {
		return func(f *frame, args, results []slot) {
			b := f.allocate(heapStorage, size(f, args))
			if !initialized {
				f.uninitialized(b)
			}
			f.slots[results[0]] = value{bits: f.addressOf(b)}
		}
	}
	onBytes := func(apply func(f *frame, to, from *value, size int64)) hostFunction {
		return func(f *frame, args, results []slot) {
			apply(f, &f.slots[args[0]], &f.slots[args[1]], f.index(args[2]))
			f.slots[results[0]] = f.slots[args[0]]
		}
	}
	switch fn.name + " " + string(signature) {
	case "malloc i>p", "aligned_alloc ii>p":
		return allocating(func(f *frame, args []slot) int64 { return f.index(args[len(args)-1]) }, false)
	case "calloc ii>p":
		return allocating(func(f *frame, args []slot) int64 { return f.product(f.index(args[0]), f.index(args[1])) }, true)
	case "realloc pi>p":
		return reallocate
	case "free p>":
		return func(f *frame, args, _ []slot) {
			if b := f.allocationAt(args[0]); b != nil {
				f.free(b)
			}
		}
	case "memcpy ppi>p", "memmove ppi>p":
		return onBytes(copyBytes)
	case "memset pii>p":
		return onBytes(setBytes)
	case "memrefCopy ipp>":
		return func(f *frame, args, _ []slot) {
			l := bytesLayout(int(min(f.product(f.index(args[0]), 1), maxSize)))
			f.copy(f.described(args[2], l), f.described(args[1], l))
		}
	case "abort >":
		return func(f *frame, _, _ []slot) { f.fault(run.ErrAssertion, "the program calls abort") }
	}
	return descriptorPrinter(fn, string(signature))
}

// allocationAt returns the buffer that a pointer is the start of, or nil for the null pointer.
func (f *frame) allocationAt(pointer slot) *buffer {
	if f.index(pointer) == 0 {
		return nil
	}
	b, at := f.deref(uint64(f.index(pointer)), 0)
	if at != 0 {
		f.fault(run.ErrUndefined, "the pointer is %d bytes into its allocation", at)
	}
	return b
}

func reallocate(f *frame, args, results []slot) {
	old, b := f.allocationAt(args[0]), f.uninitialized(f.allocate(heapStorage, f.index(args[1])))
	if old != nil {
		b.copyFrom(0, old, 0, min(len(old.data), len(b.data)))
		f.free(old)
	}
	f.slots[results[0]] = value{bits: f.addressOf(b)}
}

// field returns the i'th word behind a pointer.
func (f *frame) field(pointer uint64, i int64) int64 {
	v := f.peek(&value{bits: pointer + 8*uint64(i)}, wordLayout())
	return int64(f.word(&v))
}

var wordLayout = sync.OnceValue(func() *layout { return numberLayout(run.Scalar(0).Element()) })

// described returns the memref that a pointer to an unranked descriptor stands for.
func (f *frame) described(pointer slot, l *layout) *view {
	unranked := uint64(f.index(pointer))
	return f.ranked(f.field(unranked, 0), uint64(f.field(unranked, 1)), l)
}

// ranked returns the memref that a pointer to a descriptor of some rank stands for.
func (f *frame) ranked(rank int64, descriptor uint64, l *layout) *view {
	v := &view{buffer: &buffer{}, layout: l, offset: f.field(descriptor, 2)}
	for d := range rank {
		v.sizes, v.strides = append(v.sizes, f.field(descriptor, 3+d)), append(v.strides, f.field(descriptor, 3+rank+d))
	}
	if f.count(v.sizes) > 0 {
		var base int
		v.buffer, base = f.deref(uint64(f.field(descriptor, 1)), 0)
		v.base = int64(base)
	}
	return v
}

// descriptorPrinter returns the body of a function such as printMemrefF32, as lowered code calls it.
func descriptorPrinter(fn *function, signature string) hostFunction {
	name, _ := strings.CutPrefix(fn.name, "_mlir_ciface_")
	element := library.PrintedElement(name)
	if element == nil || signature != "ip>" && signature != "p>" {
		return nil
	}
	e, _ := run.ElementOf(element)
	l, t := numberLayout(e), types.UnrankedMemRefOf(element, nil)
	return func(f *frame, args, _ []slot) {
		var v *view
		if len(args) == 1 {
			v = f.described(args[0], l)
		} else {
			v = f.ranked(f.index(args[0]), uint64(f.index(args[1])), l)
		}
		if _, err := library.Lookup(name, f.program.config.Output)(f.ctx, []run.Value{f.export(viewValue(v), t, read)}); err != nil {
			f.fault(err, "@%s: %v", fn.name, err)
		}
	}
}
