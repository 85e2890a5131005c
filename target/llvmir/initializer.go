package llvmir

import (
	"maps"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
)

// An expression is a constant that the ops of an initializer make. It is the result of
// an op, or an attribute, and either may have had some of its parts replaced.
type expression struct {
	op        *ir.Operation
	operands  []*expression
	attribute ir.Attribute
	parts     map[int64]*expression
}

// initializer writes what a region returns as one constant.
func (w *writer) initializer(r *ir.Region) {
	owner := w.op
	made := make(map[*ir.Value]*expression)
	for op := range r.Entry().Ops() {
		operands := make([]*expression, op.NumOperands())
		for i := range operands {
			operands[i] = made[op.Operand(i)]
		}
		switch w.op = op; {
		case w.err != nil:
		case op.Name() == "llvm.return":
			w.expression(operands[0], op.Operand(0).Type())
		case op.NumResults() != 1:
			w.unknown()
		default:
			made[op.Result(0)] = w.evaluate(op, operands)
		}
	}
	w.op = owner
}

func (w *writer) evaluate(op *ir.Operation, operands []*expression) *expression {
	switch op.Name() {
	case "llvm.mlir.constant":
		return &expression{attribute: view[llvm.MlirConstantOp](op).ConstantValue()}
	case "llvm.mlir.zero":
		return &expression{attribute: llvm.ZeroAttrOf(op.Context())}
	case "llvm.mlir.undef":
		return &expression{attribute: llvm.UndefAttrOf(op.Context())}
	case "llvm.mlir.poison":
		return &expression{attribute: llvm.PoisonAttrOf(op.Context())}
	case "llvm.insertvalue":
		return w.insert(operands[0], op.Operand(0).HasOneUse(), stored.Numbers[int64](op.Property("position")), operands[1])
	case "llvm.insertelement":
		if position, ok := operands[2].attribute.(*attr.Integer); ok {
			return w.insert(operands[0], op.Operand(0).HasOneUse(), []int64{position.Int64()}, operands[1])
		}
	case "llvm.extractvalue":
		e := operands[0]
		for _, i := range stored.Numbers[int64](op.Property("position")) {
			e = w.part(e, i)
		}
		return e.copy()
	}
	if folded := foldIntegers(op, operands); folded != nil {
		return &expression{attribute: folded}
	}
	return &expression{op: op, operands: operands}
}

// foldIntegers does the arithmetic for which LLVM has no constant expressions.
func foldIntegers(op *ir.Operation, operands []*expression) ir.Attribute {
	var x [2]number.Int
	for i, e := range operands {
		n, ok := e.attribute.(*attr.Integer)
		if !ok || i == len(x) {
			return nil
		}
		x[i] = number.IntOfAttribute(n)
	}
	t := op.Result(0).Type()
	width, _ := integerWidth(t)
	switch op.Name() {
	case "llvm.mul":
		return x[0].Mul(x[1]).Attribute(t)
	case "llvm.and":
		return x[0].And(x[1]).Attribute(t)
	case "llvm.or":
		return x[0].Or(x[1]).Attribute(t)
	case "llvm.zext", "llvm.sext":
		return resize(x[0], width, op.Name() == "llvm.sext").Attribute(t)
	}
	return nil
}

func (e *expression) copy() *expression {
	twin := *e
	twin.parts = maps.Clone(e.parts)
	return &twin
}

// insert returns e with a part replaced. If nothing else uses e, it changes e, so that
// filling an array takes time in proportion to its length.
func (w *writer) insert(e *expression, unshared bool, position []int64, value *expression) *expression {
	if len(position) == 0 {
		return value.copy()
	}
	if !unshared {
		e = e.copy()
	}
	part := w.insert(w.part(e, position[0]), false, position[1:], value)
	if e.parts == nil {
		e.parts = make(map[int64]*expression)
	}
	e.parts[position[0]] = part
	return e
}

// part returns the i'th part of an aggregate.
func (w *writer) part(e *expression, i int64) *expression {
	if part := e.parts[i]; part != nil {
		return part
	}
	switch a := e.attribute.(type) {
	case *llvm.ZeroAttr, *llvm.UndefAttr, *llvm.PoisonAttr:
		return &expression{attribute: a}
	case *attr.Array:
		if i < int64(a.Len()) {
			return &expression{attribute: a.At(int(i))}
		}
	case *attr.Dense:
		if a.ShapedType().Rank() == 1 && i < a.Len() {
			return &expression{attribute: a.At(i)}
		}
	}
	w.fail("cannot take a part of this constant in an initializer")
	return e
}

func (w *writer) expression(e *expression, t ir.Type) {
	switch {
	case e.parts != nil:
		w.aggregate(t, func(i int64, member ir.Type) { w.expression(w.part(e, i), member) })
		return
	case e.attribute != nil:
		w.constant(e.attribute, t)
		return
	}
	op := e.op
	operand := func(i int) {
		w.text(w.typeOf(op.Operand(i).Type()), " ")
		w.expression(e.operands[i], op.Operand(i).Type())
	}
	switch w.op = op; op.Name() {
	case "llvm.getelementptr":
		gep := view[llvm.GetElementPtrOp](op)
		w.text("getelementptr", gepFlags(gep), " (", w.typeOf(gep.ElemType()), ", ")
		w.indices(gep, operand)
	case "llvm.trunc", "llvm.ptrtoint", "llvm.inttoptr", "llvm.bitcast", "llvm.addrspacecast":
		w.text(mnemonic(op), " (")
		operand(0)
		w.text(" to ", w.typeOf(t))
	case "llvm.add", "llvm.sub", "llvm.xor":
		w.text(mnemonic(op), " (")
		operand(0)
		w.text(", ")
		operand(1)
	default:
		if form := w.formOf(op); form.constant {
			form.write(w, op)
		} else {
			w.fail("is not a constant expression of LLVM IR, so it cannot be part of an initializer")
		}
		return
	}
	w.text(")")
}
