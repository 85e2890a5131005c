package llvmir

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

// A linked is what functions, globals and aliases have in common.
type linked interface {
	SymName() string
	Linkage() llvm.Linkage
	DsoLocal() bool
	Visibility() llvm.Visibility
}

// linkage writes how a symbol is linked, with a space after each word.
func (w *writer) linkage(s linked) {
	w.textIf(s.Linkage() != llvm.LinkageExternal, s.Linkage().String(), " ")
	w.textIf(s.DsoLocal(), "dso_local ")
	w.textIf(s.Visibility() != llvm.VisibilityDefault, s.Visibility().String(), " ")
}

func (w *writer) unnamedAddress(before, after string) {
	kind := stored.Int[llvm.UnnamedAddr](w.op.Property("unnamed_addr"))
	w.textIf(kind != llvm.UnnamedAddrNone, before, kind.String(), after)
}

// placement writes the section, comdat and alignment of a global or a function.
func (w *writer) placement(separator string) {
	section, comdat, alignment := w.op.Property("section"), w.op.Property("comdat"), stored.Int[uint64](w.op.Property("alignment"))
	w.textIf(section != nil, separator, "section ", quote(stringOf(section)))
	if comdat, ok := comdat.(*attr.SymbolRef); ok {
		w.text(separator, "comdat($", identifier(comdat.Leaf()), ")")
	}
	w.textIf(alignment != 0, separator, "align ", decimal(alignment))
}

func (w *writer) global(g llvm.MlirGlobalOp) {
	defined := g.Value() != nil || !g.Initializer().Empty()
	declared := !defined && (g.Linkage() == llvm.LinkageExternal || g.Linkage() == llvm.LinkageExternWeak)
	w.symbol(g.SymName())
	w.text(" = ")
	w.textIf(declared && g.Linkage() == llvm.LinkageExternal, "external ")
	w.linkage(g)
	w.textIf(g.ThreadLocal(), "thread_local ")
	w.unnamedAddress("", " ")
	w.textIf(g.AddrSpace() != 0, "addrspace(", decimal(g.AddrSpace()), ") ")
	w.textIf(g.ExternallyInitialized(), "externally_initialized ")
	w.textIf(g.Constant(), "constant ")
	w.textIf(!g.Constant(), "global ")
	w.text(w.typeOf(g.GlobalType()))
	switch w.textIf(!declared, " "); {
	case g.Value() != nil:
		w.constant(g.Value(), g.GlobalType())
	case defined:
		w.initializer(g.Initializer())
	case g.Linkage() == llvm.LinkageCommon:
		w.zero(g.GlobalType())
	case !declared:
		w.text("undef")
	}
	w.placement(", ")
	for _, expression := range g.DbgExprs() {
		w.text(", !dbg ", w.globalVariable(expression).String())
	}
	w.passthrough(g.Op().Property("target_specific_attrs"))
	w.text("\n")
}

func (w *writer) alias(a llvm.MlirAliasOp) {
	w.symbol(a.SymName())
	w.text(" = ")
	w.linkage(a)
	w.textIf(a.ThreadLocal(), "thread_local ")
	w.unnamedAddress("", " ")
	w.text("alias ", w.typeOf(a.AliasType()), ", ")
	// LLVM wants a type before a symbol here, and none before an expression.
	aliasee := w.capture(func() { w.initializer(a.Initializer()) })
	w.textIf(aliasee == "" || aliasee[0] == '@', w.typeOf(a.Initializer().Entry().Last().Operand(0).Type()), " ")
	w.text(aliasee, "\n")
}

func (w *writer) indirectFunction(f llvm.MlirIFuncOp) {
	w.symbol(f.SymName())
	w.text(" = ")
	w.linkage(f)
	w.unnamedAddress("", " ")
	w.text("ifunc ", w.typeOf(f.IFuncType()), ", ", w.typeOf(f.ResolverType()), " ")
	w.symbol(f.Resolver())
	w.text("\n")
}

// structors writes the list of constructors or of destructors. It takes in those of all the
// ops of the kind, and so writes nothing but for the first.
func (w *writer) structors(kind string) {
	const entry = "{ i32, ptr, ptr }"
	name := "llvm.global_" + kind
	if w.intrinsics[name] {
		return
	}
	w.intrinsics[name] = true
	count := 0
	list := w.capture(func() {
		for op := w.op; op != nil; op = op.Next() {
			if op.OpName() != w.op.OpName() {
				continue
			}
			priorities, data := elementsOf(op.Property("priorities")), elementsOf(op.Property("data"))
			for i, function := range elementsOf(op.Property(kind)) {
				w.comma(count)
				w.text(entry, " { i32 ", decimal(stored.Int[int32](priorities[i])), ", ptr ")
				w.constant(function, nil)
				w.text(", ptr ")
				w.constant(data[i], ir.Type(llvm.PtrTypeOf(op.Context(), 0)))
				w.text(" }")
				count++
			}
		}
	})
	w.textIf(count > 0, "@", name, " = appending global [", decimal(count), " x ", entry, "] [", list, "]\n")
}
