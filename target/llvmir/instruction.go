package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A form is how one kind of op is written.
type form struct {
	write     step // nil if there is no way
	constant  bool // it is written where it is used
	annotated bool // it may have metadata besides its location
	debug     bool // it says something only to a debugger
}

func mnemonic(op *ir.Operation) string { return strings.TrimPrefix(op.Name(), "llvm.") }

func (w *writer) formOf(op *ir.Operation) form {
	f, known := w.forms[op.OpName()]
	if !known && op.OpName().Dialect() == "llvm" && op.Definition() != nil {
		f = newForm(op.OpName())
		w.forms[op.OpName()] = f
	}
	return f
}

func newForm(kind *ir.OpName) form {
	name := strings.TrimPrefix(kind.String(), "llvm.")
	if write := constantStep(name); write != nil {
		return form{write: write, constant: true}
	}
	f := form{write: irregularStep(name), debug: strings.HasPrefix(name, "intr.dbg.")}
	if operands := operandTemplate(name); operands != "" {
		f.write = template(name + operands)
	} else if intrinsic, ok := strings.CutPrefix(name, "intr."); ok && f.write == nil {
		f.write = intrinsicStep(intrinsic)
	}
	for _, annotation := range annotations {
		f.annotated = f.annotated || kind.HasProperty(annotation.property)
	}
	return f
}

// operandTemplate returns what follows the name of an instruction that is named as its op is.
func operandTemplate(name string) string {
	switch name {
	case "add", "sub", "mul", "shl":
		return "{overflowFlags} %0, $1"
	case "udiv", "sdiv", "lshr", "ashr":
		return "{isExact} %0, $1"
	case "urem", "srem", "and", "xor":
		return " %0, $1"
	case "or":
		return "{isDisjoint} %0, $1"
	case "fadd", "fsub", "fmul", "fdiv", "frem":
		return "{fastmathFlags} %0, $1"
	case "fneg":
		return "{fastmathFlags} %0"
	case "icmp":
		return "{predicate} %0, $1"
	case "fcmp":
		return "{fastmathFlags}{predicate} %0, $1"
	case "trunc":
		return "{overflowFlags} %0 to %r"
	case "zext", "uitofp":
		return "{nonNeg} %0 to %r"
	case "sext", "fpext", "fptrunc", "fptosi", "fptoui", "sitofp", "ptrtoint", "inttoptr", "bitcast":
		return " %0 to %r"
	case "freeze", "resume":
		return " %0"
	case "extractelement":
		return " %0, %1"
	case "insertelement":
		return " %0, %1, %2"
	case "extractvalue":
		return " %0{position}"
	case "insertvalue":
		return " %0, %1{position}"
	case "va_arg":
		return " %0, %r"
	case "atomicrmw":
		return "{volatile_}{bin_op} %0, %1{syncscope}{ordering}{alignment}"
	case "cmpxchg":
		return "{weak}{volatile_} %0, %1, %2{syncscope}{success_ordering}{failure_ordering}{alignment}"
	case "fence":
		return "{syncscope}{ordering}"
	case "br":
		return " ^0"
	}
	return ""
}

func irregularStep(name string) step {
	switch name {
	case "unreachable":
		return template("unreachable")
	case "cond_br":
		return template("br %0, ^0, ^1")
	case "load":
		return access("load", "{volatile_} %r, %0{syncscope}{ordering}{alignment}")
	case "store":
		return access("store", "{volatile_} %0, %1{syncscope}{ordering}{alignment}")
	case "alloca":
		write := template("alloca{inalloca}{elem_type}, %0{alignment}")
		return func(w *writer, op *ir.Operation) {
			write(w, op)
			space := op.Result(0).Type().(*llvm.PtrType).AddressSpace()
			w.textIf(space != 0, ",", addressSpace(space))
		}
	case "addrspacecast":
		operands := template(" %0 to %r")
		return func(w *writer, op *ir.Operation) {
			same := op.Operand(0).Type() == op.Result(0).Type() // which LLVM refuses
			w.textIf(same, "bitcast")
			w.textIf(!same, name)
			operands(w, op)
		}
	case "select":
		operands := template(" %0, %1, %2")
		return func(w *writer, op *ir.Operation) {
			w.text("select")
			w.resultFlags(op)
			operands(w, op)
		}
	}
	return map[string]step{
		"return": (*writer).ret, "switch": (*writer).switchOn, "indirectbr": (*writer).indirectBranch,
		"getelementptr": (*writer).elementPointer, "shufflevector": (*writer).shuffle, "landingpad": (*writer).landingPad,
		"call": (*writer).call, "invoke": (*writer).call, "inline_asm": (*writer).assembly, "call_intrinsic": (*writer).namedIntrinsic,
		"intr.dbg.value": (*writer).debugIntrinsic, "intr.dbg.declare": (*writer).debugIntrinsic, "intr.dbg.label": (*writer).debugIntrinsic,
	}[name]
}

func constantStep(name string) step {
	switch name {
	case "mlir.constant":
		return func(w *writer, op *ir.Operation) { w.constant(op.Property("value"), op.Result(0).Type()) }
	case "mlir.zero":
		return func(w *writer, op *ir.Operation) { w.zero(op.Result(0).Type()) }
	case "mlir.undef", "mlir.poison", "mlir.none":
		return template(strings.TrimPrefix(name, "mlir."))
	case "mlir.addressof":
		return func(w *writer, op *ir.Operation) { w.constant(op.Property("global_name"), nil) }
	case "dso_local_equivalent":
		return func(w *writer, op *ir.Operation) {
			w.text("dso_local_equivalent ")
			w.constant(op.Property("function_name"), nil)
		}
	case "blockaddress":
		return (*writer).blockAddress
	case "blocktag": // is only a mark for blockAddress
		return template("")
	}
	return nil
}

func (w *writer) instruction(op *ir.Operation) {
	w.op = op
	f := w.formOf(op)
	switch {
	case f.write == nil || op.HasUnknownProperties():
		w.unknown()
		return
	case f.constant || f.debug && w.subprogram == nil:
		return
	}
	if w.text("  "); op.NumResults() == 1 && !isVoid(op.Result(0).Type()) {
		w.name(op.Result(0))
		w.text(" = ")
	}
	if f.write(w, op); f.annotated {
		w.annotate(op)
	}
	if w.subprogram != nil {
		w.debugLocation(op)
	}
	w.text("\n")
}

func isVoid(t ir.Type) bool {
	_, ok := t.(*llvm.VoidType)
	return ok
}

func integerWidth(t ir.Type) (int, bool) {
	if n, ok := t.(*types.Integer); ok {
		return n.Width(), true
	}
	return 0, false
}

// resultFlags writes the fast-math flags of a call or a select, which LLVM allows only
// where the result is made of floats.
func (w *writer) resultFlags(op *ir.Operation) {
	if op.NumResults() == 1 && llvm.IsCompatibleFloatingPointType(types.ElementOf(op.Result(0).Type())) {
		w.text(fastmath(w, op.Property("fastmathFlags")))
	}
}

// access returns the step for a load or a store.
func access(name, operands string) step {
	write := template(operands)
	return func(w *writer, op *ir.Operation) {
		w.text(name)
		w.textIf(stored.Int[llvm.AtomicOrdering](op.Property("ordering")) != llvm.AtomicOrderingNotAtomic, " atomic")
		write(w, op)
	}
}

func (w *writer) ret(op *ir.Operation) {
	if w.text("ret "); op.NumOperands() == 0 {
		w.text("void")
	} else {
		w.operand(op.Operand(0))
	}
}

func (w *writer) switchOn(op *ir.Operation) {
	t := op.Operand(0).Type()
	w.text("switch ")
	w.operand(op.Operand(0))
	w.text(", label %", edgeName(op, 0), " [")
	for i := 1; i < op.NumSuccessors(); i++ {
		w.text("\n    ", w.typeOf(t), " ")
		w.constant(op.Property("case_values").(*attr.Dense).At(int64(i-1)), t)
		w.text(", label %", edgeName(op, i))
	}
	w.text("\n  ]")
}

func (w *writer) indirectBranch(op *ir.Operation) {
	w.text("indirectbr ")
	w.operand(op.Operand(0))
	w.text(", [")
	for i, successor := range op.Successors() {
		w.comma(i)
		w.text("label %", blockName(successor))
	}
	w.text("]")
}

func (w *writer) blockAddress(op *ir.Operation) {
	address := view[llvm.BlockAddressOp](op).BlockAddr()
	if w.tagged == nil {
		w.tagged = make(map[blockTag]*ir.Block)
		for inner := range w.symbols.Op().Walk() {
			if tag, ok := ir.As[llvm.BlockTagOp](inner); ok {
				w.tagged[blockTag{inner.Parent(), tag.Tag()}] = inner.Block()
			}
		}
	}
	name := address.Function().Leaf()
	b := w.tagged[blockTag{w.symbols.Lookup(name), address.Tag()}]
	if b == nil {
		w.fail("found no block with this tag in %v", address.Function())
		return
	}
	w.text("blockaddress(")
	w.symbol(name)
	w.text(", %", blockName(b), ")")
}

type blockTag struct {
	function *ir.Operation
	tag      *llvm.BlockTagAttr
}

func gepFlags(op llvm.GetElementPtrOp) string {
	const inbounds, nusw, nuw = 1, 2, 4
	var text string
	switch flags := op.NoWrapFlags(); {
	case flags&inbounds != 0:
		text = " inbounds"
	case flags&nusw != 0:
		text = " nusw"
	}
	if op.NoWrapFlags()&nuw != 0 {
		text += " nuw"
	}
	return text
}

func (w *writer) elementPointer(op *ir.Operation) {
	gep := view[llvm.GetElementPtrOp](op)
	w.text("getelementptr", gepFlags(gep), " ", w.typeOf(gep.ElemType()), ", ")
	w.indices(gep, func(i int) { w.operand(op.Operand(i)) })
}

// indices writes the base and the indices of op, given how to write an operand.
func (w *writer) indices(op llvm.GetElementPtrOp, operand func(i int)) {
	operand(0)
	next := 1
	for _, index := range op.RawConstantIndices() {
		if w.text(", "); index == llvm.DynamicIndex {
			operand(next)
			next++
		} else {
			w.text("i32 ")
			w.int(int64(index))
		}
	}
}

func (w *writer) shuffle(op *ir.Operation) {
	result := op.Result(0).Type().(*types.Vector)
	t := types.WithElement(result, types.I32(op.Context()))
	w.text("shufflevector ")
	w.operand(op.Operand(0))
	w.text(", ")
	w.operand(op.Operand(1))
	if w.text(", ", w.typeOf(t), " "); result.IsScalable() {
		w.zero(t)
		return
	}
	mask := view[llvm.ShuffleVectorOp](op).Mask()
	w.aggregate(t, func(i int64, _ ir.Type) {
		w.textIf(mask[i] < 0, "poison")
		w.textIf(mask[i] >= 0, decimal(mask[i]))
	})
}

func (w *writer) landingPad(op *ir.Operation) {
	w.text("landingpad ", w.typeOf(op.Result(0).Type()))
	w.textIf(op.Property("cleanup") != nil, " cleanup")
	for _, clause := range op.Operands() {
		_, isFilter := clause.Type().(*llvm.ArrayType)
		w.textIf(isFilter, " filter ")
		w.textIf(!isFilter, " catch ")
		w.operand(clause)
	}
}
