package interp

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
)

func addPointers(t table) {
	on(t, prepareAddressOf)
	on(t, prepareGetElementPtr)
	on(t, prepareAtomicRMW)
	on(t, prepareCmpXchg)
	on(t, func(c *compiler, op llvm.AllocaOp) step {
		count, width, l := c.slot(op.ArraySize()), c.scalars(op.ArraySize()).width, c.llvmLayout(op.ElemType())
		return c.computing(func(f *frame) value {
			size := f.product(f.signed(&f.slots[count], width), l.stride)
			return value{bits: f.addressOf(f.uninitialized(f.allocate(stackStorage, size)))}
		})
	})
	on(t, func(c *compiler, op llvm.LoadOp) step {
		pointer, l := c.slot(op.Addr()), c.llvmLayout(op.Res().Type())
		return c.computing(func(f *frame) value { return f.peek(&f.slots[pointer], l) })
	})
	on(t, func(c *compiler, op llvm.StoreOp) step {
		pointer, v, l := c.slot(op.Addr()), c.slot(op.Value()), c.llvmLayout(op.Value().Type())
		return func(f *frame) { f.poke(&f.slots[pointer], l, &f.slots[v]) }
	})
	t["llvm.intr.stacksave"] = func(c *compiler, _ *ir.Operation) step {
		return c.computing(func(f *frame) value { return indexValue(int64(len(f.stack))) })
	}
	t["llvm.intr.stackrestore"] = func(c *compiler, _ *ir.Operation) step {
		saved := c.operand(0)
		return func(f *frame) {
			n := f.index(saved)
			if n < int64(f.stackBase) || n > int64(len(f.stack)) {
				f.fault(run.ErrUndefined, "the stack of this function was never so deep")
			}
			f.popStack(int(n), f.at)
		}
	}
	for name, apply := range map[string]func(f *frame, to, from *value, size int64){"memcpy": copyBytes, "memmove": copyBytes, "memset": setBytes} {
		t.share("llvm.intr."+name+" llvm.intr."+name+".inline", func(c *compiler, op *ir.Operation) step {
			to, from := c.operand(0), c.operand(1)
			if size, inline := op.Property("len").(*attr.Integer); inline {
				return func(f *frame) { apply(f, &f.slots[to], &f.slots[from], size.Int64()) }
			}
			size := c.operand(2)
			return func(f *frame) { apply(f, &f.slots[to], &f.slots[from], f.index(size)) }
		})
	}
	addMaskedMemory(t)
}

func (f *frame) peek(pointer *value, l *layout) value {
	b, at := f.deref(f.word(pointer), int64(l.size))
	return f.load(b, at, l)
}

func (f *frame) poke(pointer *value, l *layout, v *value) {
	b, at := f.deref(f.word(pointer), int64(l.size))
	f.writable(b)
	f.store(b, at, l, v)
}

// copyByValue returns the steps that give a function its own copy of each argument with llvm.byval.
func (c *compiler) copyByValue(function llvm.FuncOp) (steps []instruction) {
	c.op = function.Op()
	for i, attributes := range function.ArgAttrs() {
		if t, ok := attributes.Lookup("llvm.byval").(*attr.Type); ok {
			arg, size := c.fn.entry.args[i], c.llvmLayout(t.Value()).stride
			steps = append(steps, instruction{func(f *frame) {
				own := value{bits: f.addressOf(f.allocate(stackStorage, size))}
				copyBytes(f, &own, &f.slots[arg], size)
				f.slots[arg] = own
			}, c.fn.site})
		}
	}
	return steps
}

func copyBytes(f *frame, to, from *value, size int64) {
	if size != 0 {
		target, at := f.deref(f.word(to), size)
		source, start := f.deref(f.word(from), size)
		f.writable(target)
		f.spend(int(size >> 6))
		target.copyFrom(at, source, start, int(size))
	}
}

func setBytes(f *frame, to, with *value, size int64) {
	if size != 0 {
		b, at := f.deref(f.word(to), size)
		f.poke(to, byteLayout(), with)
		f.spend(int(size >> 6))
		for done := 1; done < int(size); done *= 2 {
			b.copyFrom(at+done, b, at, min(done, int(size)-done))
		}
	}
}

func prepareGetElementPtr(c *compiler, op llvm.GetElementPtrOp) step {
	type scaled struct {
		slot   slot
		width  int
		stride int64
		shaped bool
	}
	var terms []scaled
	var fixed int64
	l, dynamic := &layout{inner: c.llvmLayout(op.ElemType())}, op.DynamicIndices()
	for _, i := range op.RawConstantIndices() {
		switch {
		case l.form == structForm:
			fixed, l = fixed+int64(l.members[i].offset), l.members[i].layout
		case i != llvm.DynamicIndex:
			fixed, l = fixed+int64(i)*l.inner.stride, l.inner
		default:
			v := dynamic[0]
			terms = append(terms, scaled{c.slot(v), c.scalars(v).width, l.inner.stride, c.layout(v.Type()).hasParts()})
			dynamic, l = dynamic[1:], l.inner
		}
	}
	terms = append(terms, scaled{c.slot(op.Base()), 64, 1, c.layout(op.Base().Type()).hasParts()})
	address := func(f *frame, lane int, _ []int64) value {
		sum := fixed
		for _, t := range terms {
			v := &f.slots[t.slot]
			if t.shaped {
				v = &v.parts()[lane]
			}
			if v.isUndefined() {
				return *v
			}
			sum += v.int(t.width).Int64() * t.stride
		}
		return indexValue(sum)
	}
	if c.layout(op.Res().Type()).hasParts() {
		return c.lanewise(0, address)
	}
	return c.computing(func(f *frame) value { return address(f, 0, nil) })
}

func prepareAddressOf(c *compiler, op llvm.MlirAddressOfOp) step {
	target := c.resolve(op.GlobalName())
	definition, ok := ir.As[llvm.MlirGlobalOp](target)
	if !ok {
		address := value{bits: c.function(target, c.op).address}
		return c.computing(func(*frame) value { return address })
	}
	g := c.globals[target]
	if g == nil {
		l := c.llvmLayout(definition.GlobalType())
		g = &global{site: c.siteOf(target), readOnly: definition.Constant(), size: func(*frame) int64 { return l.stride }}
		c.globals[target], c.changesGlobals = g, c.changesGlobals || !g.readOnly
		initial := c.initialValue(definition)
		g.initialize = func(f *frame, b *buffer) {
			v := initial(f)
			f.store(b, 0, l, &v)
		}
	}
	return c.computing(func(f *frame) value { return value{bits: f.addressOf(f.global(g))} })
}

func (c *compiler) initialValue(g llvm.MlirGlobalOp) func(f *frame) value {
	switch {
	case g.Value() != nil:
		return c.llvmConstant(g.Value(), g.GlobalType())
	case !g.Initializer().Empty():
		fn, result := &function{name: g.SymName(), site: c.siteOf(g.Op())}, slot(0)
		c.define(fn, g.Initializer())
		return func(f *frame) value {
			saved := f.slots[result] // any slot will do, and that of the address is one
			f.call(fn, nil, []slot{result})
			f.slots[result], saved = saved, f.slots[result]
			return saved
		}
	case g.Linkage() == llvm.LinkageExternal || g.Linkage() == llvm.LinkageExternWeak:
		refuse(c.op, "@%s is only declared", g.SymName())
	}
	return c.undefinedOf(g.GlobalType(), run.ErrUninitialized)
}

func prepareAtomicRMW(c *compiler, op llvm.AtomicRMWOp) step {
	pointer, operand, l, r := c.slot(op.Ptr()), c.slot(op.Val()), c.llvmLayout(op.Val().Type()), c.result()
	combine, known := kernel(replacement), op.BinOp() == llvm.AtomicBinOpXchg
	for name, o := range synonyms(`add=addi sub=subi _and=andi _or=ori _xor=xori max=maxsi min=minsi umax=maxui umin=minui
		fadd=addf fsub=subf fmax=maxnumf fmin=minnumf fmaximum=maximumf fminimum=minimumf`) {
		if name == op.BinOp().String() && !l.hasParts() {
			combine, known = plain(o, l), true
		}
	}
	if op.BinOp() == llvm.AtomicBinOpNand {
		combine, known = plain(total(func(x, y number.Int) number.Int { return x.And(y).Not() }), l), true
	}
	if !known {
		refuse(c.op, "the interpreter has no meaning for %v on %v", op.BinOp(), op.Val().Type())
	}
	return func(f *frame) {
		f.slots[r] = f.peek(&f.slots[pointer], l)
		modified := combine(f, &f.slots[r], &f.slots[operand], &f.slots[operand])
		f.poke(&f.slots[pointer], l, &modified)
	}
}

func prepareCmpXchg(c *compiler, op llvm.CmpXchgOp) step {
	pointer, expected, replacement, l := c.slot(op.Ptr()), c.slot(op.Cmp()), c.slot(op.Val()), c.llvmLayout(op.Val().Type())
	return c.computing(func(f *frame) value {
		old := f.peek(&f.slots[pointer], l)
		f.observe(&old)
		f.observe(&f.slots[expected])
		equal := l.bitsOf(&old).Equal(l.bitsOf(&f.slots[expected]))
		if equal {
			f.poke(&f.slots[pointer], l, &f.slots[replacement])
		}
		return aggregateOf([]value{old, boolValue(equal)})
	})
}
