package llvmir

import (
	"io"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/verify"
)

// Write verifies a module and writes it as LLVM IR. If an op has no form there, it
// writes nothing and returns an [ir.Diagnostic] that names the op.
func Write(out io.Writer, module *ir.Operation) error {
	if !module.Has(ir.SymbolTable) || module.NumRegions() != 1 || !module.Region(0).HasOneBlock() {
		return module.Errorf("expected a module to write as LLVM IR")
	}
	if err := verify.Op(module); err != nil {
		return err
	}
	w := &writer{
		op: module, symbols: symbol.NewTable(module),
		types: make(map[ir.Type]string), forms: make(map[*ir.OpName]form), intrinsics: make(map[string]bool),
		locations: make(map[sited]node), metadata: newMetadata(),
	}
	w.moduleAttributes(module)
	for op := range module.Region(0).Entry().Ops() {
		if w.op = op; w.err == nil {
			w.topLevel(op)
		}
	}
	if w.op = module; w.err == nil {
		w.finishMetadata()
	}
	if w.err != nil {
		return w.err
	}
	for _, part := range [][]byte{w.header, w.buf, w.declarations, w.metadata.text} {
		if _, err := out.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// A writer holds the text of one module, in the order of its parts.
type writer struct {
	header       []byte // what must precede its uses, such as named types
	buf          []byte // globals and functions
	declarations []byte // of intrinsics
	metadata     metadata

	op  *ir.Operation // the one being written
	err error         // the first

	symbols    *symbol.Table
	types      map[ir.Type]string
	forms      map[*ir.OpName]form
	locations  map[sited]node
	intrinsics map[string]bool        // the names of LLVM's own that have been declared
	tagged     map[blockTag]*ir.Block // nil until it is needed

	// Of the function being written.
	numbers    core.AddressMap[ir.Value, int]
	numbered   int
	subprogram *llvm.DISubprogramAttr
}

// fail reports a fault of the op being written.
func (w *writer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = w.op.Errorf(format, args...)
	}
}

func (w *writer) text(parts ...string) {
	for _, part := range parts {
		w.buf = append(w.buf, part...)
	}
}

func (w *writer) textIf(condition bool, parts ...string) {
	if condition {
		w.text(parts...)
	}
}

// comma precedes the i'th item of a list.
func (w *writer) comma(i int) { w.textIf(i > 0, ", ") }

// capture returns what write writes.
func (w *writer) capture(write func()) string {
	start := len(w.buf)
	write()
	text := string(w.buf[start:])
	w.buf = w.buf[:start]
	return text
}

func (w *writer) headerLine(parts ...string) {
	w.header = append(append(w.header, strings.Join(parts, "")...), '\n')
}

func (w *writer) topLevel(op *ir.Operation) {
	if op.HasUnknownProperties() {
		w.unknown()
		return
	}
	switch op.Name() {
	case "llvm.func":
		w.function(view[llvm.FuncOp](op))
	case "llvm.mlir.global":
		w.global(view[llvm.MlirGlobalOp](op))
	case "llvm.mlir.alias":
		w.alias(view[llvm.MlirAliasOp](op))
	case "llvm.mlir.ifunc":
		w.indirectFunction(view[llvm.MlirIFuncOp](op))
	case "llvm.mlir.global_ctors":
		w.structors("ctors")
	case "llvm.mlir.global_dtors":
		w.structors("dtors")
	case "llvm.comdat":
		for inner := range op.Region(0).Walk() {
			selector := view[llvm.ComdatSelectorOp](inner)
			w.headerLine("$", identifier(selector.SymName()), " = comdat ", selector.Comdat().String())
		}
	case "llvm.module_flags":
		for _, flag := range view[llvm.ModuleFlagsOp](op).Flags().Elements() {
			w.moduleFlag(flag.(*llvm.MlirModuleFlagAttr))
		}
	case "llvm.linker_options":
		w.metadata.add("llvm.linker.options", w.tuple(stored.List(op.Property("options"), metadataString)...))
	default:
		if !w.formOf(op).constant {
			w.unknown()
		}
	}
}

func (w *writer) unknown() {
	switch {
	case w.op.HasUnknownProperties():
		w.fail("cannot be written as LLVM IR, since it has a property whose meaning is not known")
	case w.op.OpName().Dialect() == "llvm":
		w.fail("cannot be written as LLVM IR in this place")
	default:
		w.fail("cannot be written as LLVM IR; lower it to the llvm dialect first")
	}
}

// view is ir.As for an op whose name is known.
func view[V ir.Viewer](op *ir.Operation) V { return V{op.View()} }

func (w *writer) moduleAttributes(module *ir.Operation) {
	if layout := w.dataLayout(module); layout != "" {
		w.headerLine("target datalayout = ", quote(layout))
	}
	if triple := stringOf(module.Attribute("llvm.target_triple")); triple != "" {
		w.headerLine("target triple = ", quote(triple))
	}
	for _, line := range elementsOf(module.Attribute("llvm.module_asm")) {
		w.headerLine("module asm ", quote(stringOf(line)))
	}
	for _, name := range []string{"llvm.ident", "llvm.commandline"} {
		if value := module.Attribute(name); value != nil {
			w.metadata.add(name, w.tuple(metadataString(value)))
		}
	}
	if libraries, ok := module.Attribute("llvm.dependent_libraries").(*llvm.DependentLibrariesAttr); ok {
		for _, library := range libraries.Libs() {
			w.metadata.add("llvm.dependent-libraries", w.tuple(metadataString(library)))
		}
	}
}

// stringOf returns the text of a string, and "" for anything else.
func stringOf(a ir.Attribute) string {
	if s, ok := a.(*attr.String); ok && s != nil {
		return s.Value()
	}
	return ""
}

// elementsOf returns those of an array, and none for anything else.
func elementsOf(a ir.Attribute) []ir.Attribute {
	if list, ok := a.(*attr.Array); ok && list != nil {
		return list.Elements()
	}
	return nil
}
