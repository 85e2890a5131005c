package interp

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/internal/library"
	"github.com/gomlir/gomlir/run/interp/internal/graph"
	"github.com/gomlir/gomlir/types"
)

// admit returns a value from Go, which has passed [run.Value.Check] for t. It uses
// Go's memory for an array only if that is lent for the whole call.
func (f *frame) admit(v run.Value, t ir.Type, lent bool) value {
	if e, ok := run.ElementOf(t); ok {
		if e.Width() <= 64 && !e.IsComplex() {
			return value{bits: run.ScalarOfBits(e, v.Bits()).Bits()}
		}
		return f.load(&buffer{data: v.Bytes()}, 0, numberLayout(e))
	}
	if members, ok := graph.Members(t); ok {
		return f.admitTuple(v, members, lent)
	}
	shaped, isShaped := t.(types.Shaped)
	_, isPointer := t.(*llvm.PtrType)
	if !v.IsArray() || !isShaped && !isPointer {
		if isPointer {
			f.fault(run.ErrArguments, "expected an array for %v", t)
		}
		return value{ref: &opaque{v}}
	}
	b := &buffer{data: v.Bytes(), kind: hostStorage, origin: f.at}
	if isPointer || !isTensor(t) {
		if !lent {
			b = f.allocate(heapStorage, int64(len(v.Bytes())))
			copy(b.data, v.Bytes())
		} else {
			f.borrowed = append(f.borrowed, b)
		}
	}
	if isPointer {
		return value{bits: f.addressOf(b)}
	}
	_, e, _ := run.ArrayType(shaped)
	l, shape := numberLayout(e), v.Shape()
	if inner, ok := shaped.Element().(*types.Vector); ok {
		l, shape = lanesLayout(l, f.count(inner.Shape())), shape[:len(shape)-inner.Rank()]
	}
	switch t := t.(type) {
	case *types.Vector:
		lanes := f.load(b, 0, lanesLayout(l, f.count(shape)))
		if !lent {
			f.heap.release(b, f.at)
		}
		return lanes
	case *types.MemRef:
		return viewValue(f.arranged(dense(b, l, shape), t))
	case *types.UnrankedMemRef:
		return viewValue(dense(b, l, shape))
	}
	if v.IsGiven() {
		return value{ref: &version{view: *dense(b, l, shape), given: true}}
	}
	if lent {
		return sharedTensorValue(dense(b, l, shape))
	}
	return tensorValue(f.copyOf(valueStorage, dense(b, l, shape)))
}

func lanesLayout(inner *layout, n int64) *layout {
	return &layout{form: listForm, inner: inner, count: n, size: int(n) * inner.size}
}

// arranged returns v, or else a copy that has the offset and strides of t.
func (f *frame) arranged(v *view, t *types.MemRef) *view {
	shaped := f.arrange(v.layout, v.sizes, t, nil)
	if shaped.offset == 0 && shaped.contiguous() {
		shaped.buffer = v.buffer
		return shaped
	}
	kind := heapStorage
	if v.kind == hostStorage {
		kind = globalStorage // it is no leak, and ends with the call
	}
	f.back(shaped, kind)
	if f.copy(shaped, v); v.kind == hostStorage {
		f.borrowed = append(f.borrowed, shaped.buffer)
	} else {
		f.heap.release(v.buffer, f.at)
	}
	return shaped
}

// giveBack ends the loan of an argument. It faults if that now holds what is not defined.
func (f *frame) giveBack(arg run.Value, v value) {
	if memref, ok := v.ref.(*view); ok && !memref.isFreed {
		if f.observeAll(memref); memref.kind != hostStorage {
			f.copy(dense(&buffer{data: arg.Bytes()}, memref.layout, memref.sizes), memref)
		}
	}
}

// observeAll faults if any element of v is undefined.
func (f *frame) observeAll(v *view) {
	if !f.accessible(v) || v.marks == nil {
		return
	}
	check := func(at, size int) {
		if u := v.firstUndefined(at, size); u != nil {
			f.observe(&value{ref: u})
		}
	}
	if v.contiguous() {
		check(v.start(), int(f.count(v.sizes))*v.layout.size)
		return
	}
	f.each(v.sizes, func(_ int, index []int64) { check(f.locate(v, index), v.layout.size) })
}

// A use is what Go does with a value that it is given.
type use uint8

const (
	read    use = iota // looks at it, until a host function returns
	changed            // the same, and may write to a memref, which need not be defined before
	kept               // has it for good
)

// export returns a value of type t for Go.
func (f *frame) export(v value, t ir.Type, u use) run.Value {
	f.observe(&v)
	if e, ok := run.ElementOf(t); ok {
		if e.Width() <= 64 && !e.IsComplex() {
			return run.ScalarOfBits(e, v.bits)
		}
		b := &buffer{data: make([]byte, e.Size())}
		f.store(b, 0, numberLayout(e), &v)
		return run.ArrayOfBytes(e, b.data).At(0)
	}
	if o, ok := v.ref.(*opaque); ok {
		return o.Value
	}
	if members, ok := graph.Members(t); ok {
		return f.exportTuple(v, members, u)
	}
	if graph.IsToken(t) {
		return run.Opaque(struct{}{})
	}
	if _, ok := t.(*llvm.PtrType); ok {
		return f.exportPointer(v.bits, u)
	}
	shaped, _ := t.(types.Shaped)
	var e run.Element
	ok := shaped != nil
	if ok {
		_, e, ok = run.ArrayType(shaped)
	}
	if !ok {
		f.fault(run.ErrUnsupported, "Go has no value for %v", t)
	}
	var elements *view
	if vector, ok := t.(*types.Vector); ok {
		elements = f.newTensor(numberLayout(e), vector.Shape())
		f.store(elements.buffer, 0, lanesLayout(elements.layout, int64(len(v.parts()))), &v)
	} else {
		elements = f.viewOf(&v)
	}
	tensor, _ := v.ref.(*version)
	if _, isMemRef := v.ref.(*view); u != changed || !isMemRef {
		f.observeAll(elements)
	}
	lasting := tensor != nil && tensor.shared || elements.kind == globalStorage || f.program.heap != nil
	if !f.accessible(elements) || !elements.contiguous() || u == kept && lasting || u == changed && elements.readOnly {
		elements = f.copyOf(valueStorage, elements)
	}
	shape := elements.sizes
	if inner, ok := shaped.Element().(*types.Vector); ok {
		shape = slices.Concat(shape, inner.Shape())
	}
	size := int(f.count(elements.sizes)) * elements.layout.size
	return run.ArrayOfBytes(e, elements.data[elements.start():][:size:size], shape...)
}

// exportPointer returns the bytes from a pointer to the end of its allocation.
func (f *frame) exportPointer(pointer uint64, u use) run.Value {
	var data []byte
	if pointer != 0 {
		b, at := f.deref(pointer, 0)
		if data = b.data[at:]; u == kept || b.readOnly {
			data = slices.Clone(data)
		} else if u == changed {
			b.mark(at, len(data), nil)
		}
	}
	return run.Array(data, int64(len(data)))
}

// A hostFunction is the body of a function that is only declared.
type hostFunction func(f *frame, args, results []slot)

func (l *loader) hostFunction(fn *function) hostFunction {
	body, u := l.config.Functions[fn.name], changed
	if body == nil {
		if builtin := memoryFunction(fn); builtin != nil {
			return builtin
		}
		body, u = library.Lookup(fn.name, l.config.Output), read
	}
	if body == nil || fn.variadic {
		return nil
	}
	return func(f *frame, args, results []slot) {
		f.callGo("@"+fn.name, u, args, fn.inputs, results, fn.results, func(in []run.Value) ([]run.Value, error) {
			return body(f.contextForHost(), in)
		})
	}
}

func (m *machine) contextForHost() context.Context {
	if m.hostContext == nil {
		m.hostContext, m.innerTurn = context.WithValue(m.ctx, callerKey{m.program}, m), make(chan struct{}, 1)
	}
	return m.hostContext
}

// callGo gives some slots to Go code, and fills others with its answer.
func (f *frame) callGo(name string, u use, args []slot, inputs []ir.Type, results []slot, outputs []ir.Type, body func([]run.Value) ([]run.Value, error)) {
	in := make([]run.Value, len(args))
	for i, s := range args {
		in[i] = f.export(f.slots[s], inputs[i], u)
	}
	out, err := body(in)
	if own, ok := errors.AsType[*run.Error](err); ok && name == "" { // from one of an op's regions
		panic(stop{own})
	}
	if name != "" {
		name += ": "
	}
	if err != nil {
		f.fault(err, "%s%v", name, err)
	}
	for i, s := range args {
		if memref, ok := f.slots[s].ref.(*view); ok && u == changed && !memref.readOnly {
			f.copy(memref, dense(&buffer{data: in[i].Bytes()}, memref.layout, memref.sizes))
		}
	}
	f.admitAll(name+"result", out, outputs, results)
}

// admitAll checks some values from Go, and puts them in slots.
func (f *frame) admitAll(what string, values []run.Value, want []ir.Type, slots []slot) {
	if len(values) < len(slots) || len(values) > len(slots) && len(slots) > 0 {
		f.fault(run.ErrArguments, "%ss: expected %d from Go, found %d", what, len(slots), len(values))
	}
	for i, s := range slots {
		if err := values[i].Check(want[i]); err != nil {
			f.fault(run.ErrArguments, "%s %d from Go: %v", what, i, err)
		}
		f.slots[s] = f.admit(values[i], want[i], false)
	}
}

// evaluator prepares an op of a user's dialect.
func (c *compiler) evaluator(e run.Evaluator) step {
	op := e.Op()
	regions := map[*ir.Region]*block{}
	for _, r := range op.Regions() {
		regions[r] = c.region(r)
	}
	args, inputs, results, outputs := c.list(op.Operands()), op.OperandTypes(), c.list(op.Results()), op.ResultTypes()
	return func(f *frame) {
		for _, s := range args {
			if _, ok := f.slots[s].ref.(*version); ok && len(regions) > 0 {
				f.pinned(s)
			}
		}
		f.callGo("", changed, args, inputs, results, outputs, func(in []run.Value) ([]run.Value, error) {
			return e.Evaluate(evaluation{f, regions}, in)
		})
	}
}

// An evaluation is the [run.Machine] of one op.
type evaluation struct {
	f       *frame
	regions map[*ir.Region]*block
}

func (e evaluation) Context() context.Context { return e.f.contextForHost() }

func (e evaluation) Output() io.Writer { return e.f.program.config.Output }

func (e evaluation) Run(region *ir.Region, args ...run.Value) (results []run.Value, err error) {
	f, entry := e.f, e.regions[region]
	at, depth := f.at, len(f.frames)
	defer func() { f.at, f.frames = at, f.frames[:depth] }()
	defer catch(&err)
	if entry == nil || region.Empty() {
		f.fault(run.ErrArguments, "expected a region of this op that has a block")
	}
	f.admitAll("argument", args, region.Entry().ArgTypes(), entry.args)
	last := f.run(entry)
	f.at = last.site
	for i, s := range last.results {
		if _, ok := f.slots[s].ref.(*version); ok {
			f.pinned(s)
		}
		results = append(results, f.export(f.slots[s], last.types[i], kept))
	}
	return results, nil
}
