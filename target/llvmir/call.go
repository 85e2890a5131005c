package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

// A caller is an llvm.call or an llvm.invoke.
type caller interface {
	Callee() (string, bool)
	CalleeOperands() []*ir.Value
	CConv() llvm.CConv
	VarCalleeType() *llvm.FuncType
	OpBundleOperands() [][]*ir.Value
}

func resultOf(op *ir.Operation) ir.Type {
	if op.NumResults() == 0 {
		return llvm.VoidTypeOf(op.Context())
	}
	return op.Result(0).Type()
}

func (w *writer) call(op *ir.Operation) {
	var c caller = view[llvm.InvokeOp](op)
	if call, ok := ir.As[llvm.CallOp](op); ok {
		c = call
		w.tail(call.TailCallKind())
	}
	w.text(mnemonic(op))
	w.resultFlags(op)
	w.text(" ")
	w.convention(c.CConv())
	args := c.CalleeOperands()
	callee, direct := c.Callee()
	t := resultOf(op)
	if variadic := c.VarCalleeType(); variadic != nil {
		t = variadic
	}
	w.resultAttributes(op)
	if !direct {
		space := args[0].Type().(*llvm.PtrType).AddressSpace()
		w.textIf(space != 0, "addrspace(", decimal(space), ") ")
	}
	w.text(w.typeOf(t), " ")
	if direct {
		w.symbol(callee)
	} else {
		w.value(args[0])
		args = args[1:]
	}
	w.arguments(args, elementsOf(op.Property("arg_attrs")))
	w.effects(op)
	w.bundles(op, c.OpBundleOperands())
	if op.NumSuccessors() > 0 {
		w.text(" to label %", edgeName(op, 0), " unwind label %", edgeName(op, 1))
	}
}

func (w *writer) tail(kind llvm.TailCallKind) {
	w.textIf(kind != llvm.TailCallNone, kind.String(), " ")
}

// arguments writes values in parentheses. Each may have a dictionary of attributes.
func (w *writer) arguments(args []*ir.Value, attributes []ir.Attribute) {
	w.text("(")
	for i, v := range args {
		w.comma(i)
		w.text(w.typeOf(v.Type()), w.parameterAttributes(attributes, i), " ")
		w.value(v)
	}
	w.text(")")
}

func (w *writer) bundles(op *ir.Operation, groups [][]*ir.Value) {
	for i, tag := range elementsOf(op.Property("op_bundle_tags")) {
		w.textIf(i == 0, " [ ")
		w.comma(i)
		w.text(quote(stringOf(tag)))
		w.arguments(groups[i], nil)
		w.textIf(i == len(groups)-1, " ]")
	}
}

func (w *writer) assembly(op *ir.Operation) {
	a := view[llvm.InlineAsmOp](op)
	dialect, _ := a.AsmDialect()
	w.tail(a.TailCallKind())
	w.text("call ", w.typeOf(resultOf(op)), " asm")
	w.textIf(a.HasSideEffects(), " sideeffect")
	w.textIf(a.IsAlignStack(), " alignstack")
	w.textIf(dialect != 0, " inteldialect")
	w.text(" ", quote(a.AsmString()), ", ", quote(a.Constraints()))
	attributes := elementsOf(op.Property("operand_attrs"))
	for i, given := range attributes {
		var entries []ir.NamedAttribute
		if d, ok := given.(*attr.Dictionary); ok && d.Lookup("elementtype") != nil {
			entries = append(entries, ir.NamedAttribute{Name: "llvm.elementtype", Value: d.Lookup("elementtype")})
		}
		attributes[i] = attr.DictionaryOf(op.Context(), entries...)
	}
	w.arguments(a.Operands(), attributes)
}

// namedIntrinsic writes llvm.call_intrinsic. Which types overload its name is not known
// here, but LLVM mends a name that lacks them or has others. So a name has them only where
// the module calls it with several signatures.
func (w *writer) namedIntrinsic(op *ir.Operation) {
	call := view[llvm.CallIntrinsicOp](op)
	name, parameters := call.Intrin(), w.typeList(ir.TypesOf(call.Args()))
	if signature := name + " " + w.typeOf(resultOf(op)) + parameters; !w.intrinsics[name] {
		w.intrinsics[signature] = true
	} else if !w.intrinsics[signature] {
		for _, t := range append(op.ResultTypes(), ir.TypesOf(call.Args())...) {
			name += "." + mangled(t)
		}
	}
	w.startIntrinsic(op, name, parameters)
	w.arguments(call.Args(), elementsOf(op.Property("arg_attrs")))
	w.bundles(op, call.OpBundleOperands())
}

// startIntrinsic declares an intrinsic, and writes a call of it up to the arguments.
func (w *writer) startIntrinsic(op *ir.Operation, name, parameters string) {
	if !w.intrinsics[name] && w.symbols.Lookup(name) == nil {
		w.intrinsics[name] = true
		declaration := strings.Join([]string{"\ndeclare ", w.typeOf(resultOf(op)), " @", identifier(name), "(", parameters, ")\n"}, "")
		w.declarations = append(w.declarations, declaration...)
	}
	w.text("call")
	w.resultFlags(op)
	w.text(" ")
	w.resultAttributes(op)
	w.text(w.typeOf(resultOf(op)), " ")
	w.symbol(name)
}

func metadataString(a ir.Attribute) string { return "!" + quote(stored.String(a)) }
