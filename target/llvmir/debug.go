package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A record is a node of debug information that is being written. Its methods leave out a
// field that is zero.
type record struct {
	*writer
	kind   string
	fields []string
}

func (w *writer) record(kind string) *record { return &record{writer: w, kind: kind} }

func (r *record) String() string { return "!DI" + r.kind + "(" + strings.Join(r.fields, ", ") + ")" }

func (r *record) field(name, value string) *record {
	r.fields = append(r.fields, name+": "+value)
	return r
}

func (r *record) fieldIf(condition bool, name, value string) *record {
	if condition {
		r.field(name, value)
	}
	return r
}

func (r *record) number(name string, n uint64) *record { return r.fieldIf(n != 0, name, decimal(n)) }
func (r *record) flag(name string, set bool) *record   { return r.fieldIf(set, name, "true") }

func (r *record) string(name string, s *attr.String) *record {
	return r.fieldIf(stringOf(s) != "", name, quote(stringOf(s)))
}

// refer adds a field that is another node, an expression or a number.
func (r *record) refer(name string, a ir.Attribute) *record {
	text := r.item(a)
	return r.fieldIf(text != "null", name, text)
}

func (r *record) list(name string, list []ir.Attribute) *record {
	if len(list) == 0 {
		return r
	}
	items := make([]string, len(list))
	for i, a := range list {
		items[i] = r.item(a)
	}
	return r.field(name, r.tuple(items...).String())
}

func (r *record) place(scope ir.Attribute, file *llvm.DIFileAttr, line uint32) *record {
	return r.field("scope", r.item(scope)).refer("file", file).fieldIf(file != nil, "line", decimal(line))
}

func (w *writer) item(a ir.Attribute) string {
	if core.IsNil(a) {
		return "null"
	}
	switch a := a.(type) {
	case *attr.Integer:
		return a.Big().String()
	case *llvm.DIExpressionAttr:
		return debugExpression(a)
	}
	return w.debug(a).String()
}

func debugExpression(a *llvm.DIExpressionAttr) string {
	var numbers []string
	if a != nil {
		for _, operation := range a.Operations() {
			numbers = append(numbers, decimal(operation.Opcode()))
			for _, argument := range operation.Arguments() {
				numbers = append(numbers, decimal(argument))
			}
		}
	}
	return "!DIExpression(" + strings.Join(numbers, ", ") + ")"
}

func isDefinition(s *llvm.DISubprogramAttr) bool {
	return s.SubprogramFlags()&llvm.DISubprogramDefinition != 0
}

// debug returns the node for an attribute of debug information.
func (w *writer) debug(a ir.Attribute) node {
	w.metadata.debugged = true
	return w.once(a, func() node {
		switch a := a.(type) {
		case *llvm.DINullTypeAttr:
			return 0
		case *llvm.DIAnnotationAttr:
			return w.tuple(metadataString(a.Name()), metadataString(a.Value()))
		case *llvm.DICompileUnitAttr: // is written last, when its globals are known
			w.metadata.units = append(w.metadata.units, a)
			return w.metadata.reserve()
		case *llvm.DICompositeTypeAttr:
			return w.recursive(a, a.IsRecSelf(), a.RecID(), nil, func() string { return w.composite(a) })
		case *llvm.DISubprogramAttr:
			return w.recursive(a, a.IsRecSelf(), a.RecID(), a.ID(), func() string { return w.subprogramText(a) })
		case *llvm.DILexicalBlockAttr:
			r := w.record("LexicalBlock").place(a.Scope(), a.File(), a.Line())
			return w.metadata.intern("distinct " + r.fieldIf(a.File() != nil, "column", decimal(a.Column())).String())
		case *llvm.DIGlobalVariableAttr:
			return w.metadata.intern("distinct " + w.record("GlobalVariable").string("name", a.Name()).string("linkageName", a.LinkageName()).
				place(a.Scope(), a.File(), a.Line()).refer("type", a.TypeField()).flag("isLocal", a.IsLocalToUnit()).
				fieldIf(!a.IsDefined(), "isDefinition", "false").number("align", uint64(a.AlignInBits())).String())
		}
		if r := w.debugType(a); r != nil {
			return w.metadata.intern(r.String())
		}
		return w.metadata.intern(w.debugEntity(a).String())
	})
}

// recursive returns the node for an attribute that may refer to itself. Within it, a stand-in
// with the same recursion stands for it. All the attributes that share an identity are one node.
func (w *writer) recursive(a ir.Attribute, standsIn bool, recursion, identity *attr.Distinct, text func() string) node {
	m := &w.metadata
	var n node
	keys := make([]ir.Attribute, 0, 2)
	for _, key := range []*attr.Distinct{recursion, identity} {
		if key != nil {
			keys = append(keys, key)
			n = max(n, m.byKey[key])
		}
	}
	if len(keys) == 0 {
		return m.intern(text())
	}
	if n == 0 {
		n = m.reserve()
		m.pending[n] = a
	}
	for _, key := range keys {
		m.byKey[key] = n
	}
	if m.pending[n] != nil && !standsIn {
		delete(m.pending, n)
		m.define(n, text())
	}
	return n
}

func (w *writer) composite(a *llvm.DICompositeTypeAttr) string {
	r := w.record("CompositeType").field("tag", decimal(a.Tag())).string("name", a.Name()).place(a.Scope(), a.File(), a.Line()).
		refer("baseType", a.BaseType()).number("size", a.SizeInBits()).number("align", a.AlignInBits()).number("flags", uint64(a.Flags())).
		list("elements", a.Elements()).refer("dataLocation", a.DataLocation()).refer("rank", a.Rank()).
		refer("allocated", a.Allocated()).refer("associated", a.Associated())
	if a.RecID() != nil {
		return "distinct " + r.String()
	}
	return r.String()
}

func (w *writer) subprogramText(a *llvm.DISubprogramAttr) string {
	r := w.record("Subprogram").string("name", a.Name()).string("linkageName", a.LinkageName()).place(a.Scope(), a.File(), a.Line()).
		refer("type", a.TypeField()).number("scopeLine", uint64(a.ScopeLine())).field("spFlags", decimal(a.SubprogramFlags())).
		list("retainedNodes", a.RetainedNodes()).list("annotations", a.Annotations())
	if isDefinition(a) {
		return "distinct " + r.refer("unit", a.CompileUnit()).String()
	}
	return r.String()
}

// debugType returns the record of a type or of a part of one, or else nil.
func (w *writer) debugType(a ir.Attribute) *record {
	type bounded interface {
		Count() ir.Attribute
		LowerBound() ir.Attribute
		UpperBound() ir.Attribute
		Stride() ir.Attribute
	}
	bounds := func(kind string, b bounded) *record {
		return w.record(kind).refer("count", b.Count()).refer("lowerBound", b.LowerBound()).refer("upperBound", b.UpperBound()).refer("stride", b.Stride())
	}
	switch a := a.(type) {
	case *llvm.DIBasicTypeAttr:
		return w.record("BasicType").number("tag", uint64(a.Tag())).string("name", a.Name()).number("size", a.SizeInBits()).number("encoding", uint64(a.Encoding()))
	case *llvm.DIDerivedTypeAttr:
		r := w.record("DerivedType").field("tag", decimal(a.Tag())).string("name", a.Name()).field("baseType", w.item(a.BaseType())).
			number("size", a.SizeInBits()).number("align", uint64(a.AlignInBits())).number("offset", a.OffsetInBits()).refer("extraData", a.ExtraData())
		if space := a.DwarfAddressSpace(); space != nil {
			r.field("dwarfAddressSpace", decimal(*space))
		}
		return r
	case *llvm.DIStringTypeAttr:
		return w.record("StringType").number("tag", uint64(a.Tag())).string("name", a.Name()).refer("stringLength", a.StringLength()).
			refer("stringLengthExpression", a.StringLengthExp()).refer("stringLocationExpression", a.StringLocationExp()).
			number("size", a.SizeInBits()).number("align", uint64(a.AlignInBits())).number("encoding", uint64(a.Encoding()))
	case *llvm.DISubroutineTypeAttr:
		return w.record("SubroutineType").number("cc", uint64(a.CallingConvention())).fieldIf(len(a.Types()) == 0, "types", "!{}").list("types", a.Types())
	case *llvm.DISubrangeAttr:
		return bounds("Subrange", a)
	case *llvm.DIGenericSubrangeAttr:
		return bounds("GenericSubrange", a)
	}
	return nil
}

// debugEntity returns the record of a scope, or of something that is declared in one.
func (w *writer) debugEntity(a ir.Attribute) *record {
	switch a := a.(type) {
	case *llvm.DIFileAttr:
		return w.record("File").field("filename", quote(stringOf(a.Name()))).field("directory", quote(stringOf(a.Directory())))
	case *llvm.DILexicalBlockFileAttr:
		return w.record("LexicalBlockFile").refer("scope", a.Scope()).refer("file", a.File()).field("discriminator", decimal(a.Discriminator()))
	case *llvm.DINamespaceAttr:
		return w.record("Namespace").string("name", a.Name()).field("scope", w.item(a.Scope())).flag("exportSymbols", a.ExportSymbols())
	case *llvm.DIModuleAttr:
		return w.record("Module").field("name", quote(stringOf(a.Name()))).place(a.Scope(), a.File(), a.Line()).string("configMacros", a.ConfigMacros()).
			string("includePath", a.IncludePath()).string("apinotes", a.Apinotes()).flag("isDecl", a.IsDecl())
	case *llvm.DICommonBlockAttr:
		return w.record("CommonBlock").place(a.Scope(), a.File(), a.Line()).refer("declaration", a.Decl()).string("name", a.Name())
	case *llvm.DILocalVariableAttr:
		return w.record("LocalVariable").string("name", a.Name()).number("arg", uint64(a.Arg())).place(a.Scope(), a.File(), a.Line()).
			refer("type", a.TypeField()).number("flags", uint64(a.Flags())).number("align", uint64(a.AlignInBits()))
	case *llvm.DILabelAttr:
		return w.record("Label").field("scope", w.item(a.Scope())).field("name", quote(stringOf(a.Name()))).field("file", w.item(a.File())).field("line", decimal(a.Line()))
	case *llvm.DIImportedEntityAttr:
		return w.record("ImportedEntity").field("tag", decimal(a.Tag())).place(a.Scope(), a.File(), a.Line()).refer("entity", a.Entity()).
			string("name", a.Name()).list("elements", a.Elements())
	}
	w.fail("LLVM IR has no debug information for %v", a)
	return w.record("")
}

// globalVariable returns the node that describes a global, and lists it in its unit.
func (w *writer) globalVariable(a *llvm.DIGlobalVariableExpressionAttr) node {
	n := w.metadata.intern(w.record("GlobalVariableExpression").refer("var", a.Var()).field("expr", debugExpression(a.Expr())).String())
	var unit node // or else the first
	for scope := a.Var().Scope(); unit == 0 && !core.IsNil(scope); {
		switch s := scope.(type) {
		case *llvm.DICompileUnitAttr:
			unit = w.debug(s)
		case *llvm.DISubprogramAttr:
			scope = s.CompileUnit()
		case interface{ Scope() ir.Attribute }:
			scope = s.Scope()
		default:
			scope = nil
		}
	}
	w.metadata.globals[unit] = append(w.metadata.globals[unit], n.String())
	return n
}

func (w *writer) finishDebug() {
	m := &w.metadata
	for _, a := range m.pending {
		w.fail("the debug information refers to %v, but nowhere has what that stands for", a)
	}
	for i, a := range m.units {
		n := w.debug(a)
		globals := m.globals[n]
		if i == 0 {
			globals = append(globals, m.globals[0]...)
		}
		r := w.record("CompileUnit").field("language", decimal(a.SourceLanguage())).refer("file", a.File()).string("producer", a.Producer()).
			flag("isOptimized", a.IsOptimized()).string("splitDebugFilename", a.SplitDebugFilename()).
			number("emissionKind", uint64(a.EmissionKind())).number("nameTableKind", uint64(a.NameTableKind()))
		if len(globals) > 0 {
			r.field("globals", w.tuple(globals...).String())
		}
		m.add("llvm.dbg.cu", m.define(n, "distinct "+r.String()))
	}
	const version = "Debug Info Version"
	if m.debugged && !m.flags[version] {
		w.flag(llvm.ModFlagBehaviorWarning, version, "i32 3")
	}
}

func (w *writer) debugIntrinsic(op *ir.Operation) {
	name := "llvm" + strings.TrimPrefix(op.Name(), "llvm.intr")
	if op.NumOperands() == 0 {
		w.startIntrinsic(op, name, "metadata")
		w.text("(metadata ", w.item(op.Property("label")), ")")
		return
	}
	expression, _ := op.Property("locationExpr").(*llvm.DIExpressionAttr)
	w.startIntrinsic(op, name, "metadata, metadata, metadata")
	w.text("(metadata ")
	w.operand(op.Operand(0))
	w.text(", metadata ", w.item(op.Property("varInfo")), ", metadata ", debugExpression(expression), ")")
}
