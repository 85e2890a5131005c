package llvmir

import (
	"cmp"
	"context"
	"math"
	"path/filepath"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
)

// AddLineTables gives a module the debug information with which a debugger shows, for
// each instruction, the file and line of its op's location. It changes the locations of
// the llvm.func ops that have no debug information yet, and of some ops within them.
func AddLineTables(module *ir.Operation) {
	ctx := module.Context()
	identity := func() *attr.Distinct { return attr.NewDistinct(attr.Unit(ctx)) }
	fileOf := func(path string) *llvm.DIFileAttr {
		return llvm.DIFileAttrOf(ctx, attr.StringOf(ctx, filepath.Base(path)), attr.StringOf(ctx, filepath.Dir(path)))
	}
	var unit *llvm.DICompileUnitAttr
	module.Inspect(func(op *ir.Operation) bool {
		f, ok := ir.As[llvm.FuncOp](op)
		if !ok || f.Body().Empty() || subprogramOf(op.Loc()) != nil {
			return !ok
		}
		path, line, ok := firstPosition(op)
		if !ok {
			return false
		}
		if unit == nil {
			const languageC = 2
			unit = llvm.DICompileUnitAttrOf(ctx, identity(), languageC, fileOf(path), attr.StringOf(ctx, "gomlir"), false,
				llvm.DIEmissionLineTablesOnly, llvm.DINameTableDefault, nil)
		}
		name, file := attr.StringOf(ctx, f.SymName()), fileOf(path)
		subprogram := llvm.DISubprogramAttrOf(ctx, nil, false, identity(), unit, file, name, nil, file, line, line,
			llvm.DISubprogramDefinition, llvm.DISubroutineTypeAttrOf(ctx, 0, nil), nil, nil)
		op.SetLoc(ir.FusedLoc(ctx, subprogram, op.Loc()))
		for inner := range f.Body().Walk() {
			if own, _, _, ok := outermost(inner.Loc()).Position(); ok && own != path {
				inner.SetLoc(ir.FusedLoc(ctx, llvm.DILexicalBlockFileAttrOf(ctx, subprogram, fileOf(own), 0), inner.Loc()))
			}
		}
		return false
	})
}

// LineTables returns [AddLineTables] as a pass.
func LineTables() pass.Pass {
	return pass.Pass{
		Name: "ensure-debug-info-scope-on-llvm-func", Summary: "give the llvm dialect line tables from its file locations",
		Run: func(_ context.Context, module *ir.Operation) error {
			AddLineTables(module)
			return nil
		},
	}
}

// firstPosition returns that of op, or else of the first op within it that has one.
func firstPosition(op *ir.Operation) (path string, line uint32, ok bool) {
	for inner := range op.Walk() {
		if path, line, _, ok := outermost(inner.Loc()).Position(); ok {
			return path, uint32(line), true
		}
	}
	return "", 0, false
}

// outermost returns the location of the first call that led to loc, or else loc.
func outermost(loc ir.Location) ir.Location {
	for loc.Kind() == ir.CallSiteLocation {
		loc = loc.Parts()[1]
	}
	return loc
}

// subprogramOf returns the subprogram with which the location of a function is fused, or nil.
func subprogramOf(loc ir.Location) *llvm.DISubprogramAttr {
	for loc.Kind() == ir.NameLocation {
		loc = loc.Parts()[0]
	}
	s, _ := loc.Metadata().(*llvm.DISubprogramAttr)
	return s
}

// debugLocation writes the location of an instruction. LLVM requires one of a call, so a
// call that has none gets line 0.
func (w *writer) debugLocation(op *ir.Operation) {
	n := w.location(op.Loc())
	if n == 0 {
		var scope ir.Attribute
		switch op.Name() {
		case "llvm.call", "llvm.invoke":
			scope = w.subprogram
		case "llvm.intr.dbg.value", "llvm.intr.dbg.declare":
			scope = op.Property("varInfo").(*llvm.DILocalVariableAttr).Scope()
		case "llvm.intr.dbg.label":
			scope = view[llvm.IntrDbgLabelOp](op).Label().Scope()
		default:
			return
		}
		n = w.position(0, 0, site{scope: w.debug(scope)})
	}
	w.text(", !dbg ", n.String())
}

// A site is the scope that a location lies in, and the call at which that was inlined.
type site struct{ scope, call node }

// A sited is a location within a site.
type sited struct {
	loc ir.Location
	site
}

// location returns the node for a location in the function being written, or null.
func (w *writer) location(loc ir.Location) node {
	return w.locate(loc, site{scope: w.debug(w.subprogram)})
}

func (w *writer) locate(loc ir.Location, in site) (n node) {
	switch loc.Kind() {
	case ir.UnknownLocation:
		return 0
	case ir.FileLocation:
		_, line, column, _ := loc.Position()
		return w.position(line, column, in)
	}
	n, known := w.locations[sited{loc, in}]
	if !known { // parts are shared, so a plain search could take exponential time
		n = w.locateParts(loc, in)
		w.locations[sited{loc, in}] = n
	}
	return n
}

func (w *writer) locateParts(loc ir.Location, in site) node {
	parts := loc.Parts()
	if loc.Kind() == ir.CallSiteLocation {
		// A callee that states no scope cannot be shown as a frame, so its call stands for it.
		call := w.locate(parts[1], in)
		if call == 0 {
			return 0
		}
		return cmp.Or(w.locate(parts[0], site{call: call}), call)
	}
	switch scope := loc.Metadata().(type) {
	case *llvm.DISubprogramAttr, *llvm.DILexicalBlockAttr, *llvm.DILexicalBlockFileAttr:
		in.scope = w.debug(scope)
	}
	for _, part := range parts {
		if n := w.locate(part, in); n != 0 {
			return n
		}
	}
	return 0
}

func (w *writer) position(line, column int, in site) node {
	if in.scope == 0 {
		return 0
	}
	if column > math.MaxUint16 {
		column = 0
	}
	text := "!DILocation(line: " + decimal(uint32(line)) + ", column: " + decimal(column) + ", scope: " + in.scope.String()
	if in.call != 0 {
		text += ", inlinedAt: " + in.call.String()
	}
	return w.metadata.intern(text + ")")
}
