package interp

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
)

// llvmOperations lists the instructions that are ops of arith by another name, and that
// also have a form with a mask.
const llvmOperations = `add=addi sub=subi mul=muli and=andi or=ori xor=xori sdiv=divsi udiv=divui urem=remui shl=shli ashr=shrsi lshr=shrui
	fadd=addf fsub=subf fmul=mulf fdiv=divf frem=remf fneg=negf sext=extsi zext=extui trunc=trunci fpext=extf fptrunc=truncf
	sitofp uitofp fptosi fptoui ptrtoint=extui inttoptr=extui`

func addLLVM(t table) {
	for name, o := range synonyms(llvmOperations + " icmp=cmpi fcmp=cmpf") {
		t["llvm."+name] = elementwise(o)
	}
	t["llvm.srem"] = elementwise(signedRemainder())
	t["llvm.select"] = prepareSelect
	t["llvm.bitcast"] = prepareRecast
	t["llvm.addrspacecast"] = forward
	t["llvm.fence"] = nothing
	t["llvm.mlir.poison"] = func(c *compiler, op *ir.Operation) step {
		return c.computing(c.undefinedOf(op.Result(0).Type(), run.ErrPoison))
	}
	t["llvm.mlir.undef"] = func(c *compiler, op *ir.Operation) step {
		return c.computing(c.undefinedOf(op.Result(0).Type(), run.ErrUninitialized))
	}
	t["llvm.mlir.zero"] = func(c *compiler, op *ir.Operation) step {
		fill := c.filler(op.Result(0).Type())
		return c.computing(func(f *frame) value { return fill(f, value{}) })
	}
	on(t, func(c *compiler, op llvm.MlirConstantOp) step {
		return c.computing(c.llvmConstant(op.Value(), op.Res().Type()))
	})
	t["llvm.freeze"] = func(c *compiler, op *ir.Operation) step {
		source, l := c.operand(0), c.layout(op.Result(0).Type())
		return c.computing(func(f *frame) value { return f.frozen(f.slots[source], l) })
	}
	on(t, func(c *compiler, op llvm.ExtractValueOp) step {
		container, path := c.slot(op.Container()), op.Position()
		return c.computing(func(f *frame) value {
			v := f.slots[container]
			for _, i := range path {
				v = v.parts()[i]
			}
			return v
		})
	})
	on(t, func(c *compiler, op llvm.InsertValueOp) step {
		container, part, path := c.slot(op.Container()), c.slot(op.Value()), op.Position()
		return c.computing(func(f *frame) value { return f.inserted(f.slots[container], path, f.slots[part]) })
	})
	t["llvm.extractelement"] = func(c *compiler, op *ir.Operation) step {
		source, lane := c.operand(0), c.lane(op.Operand(0), op.Operand(1))
		return c.computing(func(f *frame) value {
			i, poison := lane(f)
			if poison.ref != nil {
				return poison
			}
			return f.lanes(source)[i]
		})
	}
	t["llvm.insertelement"] = func(c *compiler, op *ir.Operation) step {
		source, part, lane, l := c.operand(0), c.operand(1), c.lane(op.Operand(0), op.Operand(2)), c.layout(op.Operand(0).Type())
		return c.computing(func(f *frame) value {
			i, poison := lane(f)
			if poison.ref != nil {
				return f.spread(l, poison)
			}
			return f.inserted(f.slots[source], []int64{i}, f.slots[part])
		})
	}
	on(t, func(c *compiler, op llvm.ShuffleVectorOp) step {
		var positions []int64
		for _, i := range op.Mask() {
			positions = append(positions, int64(i))
		}
		return c.shuffle(positions)
	})
}

// signedRemainder is undefined where the quotient overflows, as that of arith is not.
func signedRemainder() operation {
	return division(func(x, y number.Int) (number.Int, bool) {
		_, ok := x.DivS(y)
		remainder, _ := x.RemS(y)
		return remainder, ok
	})
}

// lane returns what gives the lane of a vector that an integer names, or else poison.
func (c *compiler) lane(vector, position *ir.Value) func(f *frame) (int64, value) {
	s, width, n := c.slot(position), c.scalars(position).width, c.layout(vector.Type()).count
	return func(f *frame) (int64, value) {
		if f.slots[s].isUndefined() {
			return 0, f.slots[s]
		}
		i := f.slots[s].int(width)
		if i.Width()-i.LeadingZeros() > 63 || int64(i.Uint64()) >= n {
			return 0, f.poison("the position is outside the vector")
		}
		return int64(i.Uint64()), value{}
	}
}

// inserted returns an aggregate with another part at the end of a path.
func (f *frame) inserted(container value, path []int64, part value) value {
	if len(path) == 0 {
		return part
	}
	parts := f.cloneLanes(container.parts())
	parts[path[0]] = f.inserted(parts[path[0]], path[1:], part)
	return aggregateOf(parts)
}

// frozen returns v with zeros for what is undefined.
func (f *frame) frozen(v value, l *layout) value {
	if v.isUndefined() {
		return f.spread(l, value{})
	}
	if !l.hasParts() {
		return v
	}
	parts := f.cloneLanes(v.parts())
	for i := range parts {
		member, _ := l.member(i)
		parts[i] = f.frozen(parts[i], member)
	}
	return aggregateOf(parts)
}

// llvmConstant is like [compiler.constant], with the forms that only llvm has.
func (c *compiler) llvmConstant(a ir.Attribute, t ir.Type) func(f *frame) value {
	l := c.layout(t)
	var members []ir.Type
	switch t := t.(type) {
	case *llvm.StructType:
		members = t.Members()
	case *llvm.ArrayType:
		members = []ir.Type{t.Element()}
	}
	switch a := a.(type) {
	case *llvm.ZeroAttr:
		return func(f *frame) value { return f.spread(l, value{}) }
	case *llvm.UndefAttr:
		return c.undefinedOf(t, run.ErrUninitialized)
	case *llvm.PoisonAttr:
		return c.undefinedOf(t, run.ErrPoison)
	case *attr.String:
		if l.hasParts() && l.size == len(a.Value()) {
			return func(f *frame) value { return f.load(&buffer{data: []byte(a.Value())}, 0, l) }
		}
	case *attr.Array:
		if l.hasParts() && int64(a.Len()) == l.count && members != nil {
			parts := make([]func(*frame) value, a.Len())
			for i := range parts {
				parts[i] = c.llvmConstant(a.At(i), members[min(i, len(members)-1)])
			}
			return func(f *frame) value {
				values := f.newLanes(l.count)
				for i, part := range parts {
					values[i] = part(f)
				}
				return aggregateOf(values)
			}
		}
	case attr.Elements:
		if l.hasParts() {
			return c.nestedElements(a, l)
		}
	}
	return c.constant(a, t)
}

// nestedElements returns what puts the elements of a constant, in order, in arrays, structs and vectors.
func (c *compiler) nestedElements(a attr.Elements, whole *layout) func(f *frame) value {
	elements := c.elementsOf(a)
	return func(f *frame) value {
		source := elements(f)
		next, n := 0, int(f.count(source.sizes))
		var pending []value // the parts of a complex number that are yet to be placed
		return f.assemble(whole, func(l *layout) value {
			from := source.layout
			if len(pending) == 0 {
				if next == n {
					f.fault(run.ErrUnsupported, "the constant has too few elements for its type")
				}
				pending, next = []value{f.getAt(source, next)}, next+1
				if from.form == complexForm {
					re, im := from.partsOf(&pending[0])
					pending = []value{re, im}
				}
			}
			if from.form == complexForm {
				from = from.inner
			}
			v := l.ofBits(from.bitsOf(&pending[0]).ResizeS(l.width))
			pending = pending[1:]
			return v
		})
	}
}
