package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// typeOf returns the text of a type.
func (w *writer) typeOf(t ir.Type) string {
	text, known := w.types[t]
	if !known {
		text = w.spell(t)
		w.types[t] = text
	}
	return text
}

func (w *writer) typeList(list []ir.Type) string {
	texts := make([]string, len(list))
	for i, t := range list {
		texts[i] = w.typeOf(t)
	}
	return strings.Join(texts, ", ")
}

var floatTypes = map[string]string{"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f80": "x86_fp80", "f128": "fp128"}

func (w *writer) spell(t ir.Type) string {
	switch t := t.(type) {
	case *types.Integer:
		if t.Signedness() == types.Signless && t.Width() > 0 {
			return t.String()
		}
	case *types.Float:
		if name, ok := floatTypes[t.String()]; ok {
			return name
		}
	case *types.Vector:
		if t.Rank() == 1 && t.IsScalable() {
			return "<vscale x " + decimal(uint64(t.Dim(0))) + " x " + w.typeOf(t.Element()) + ">"
		} else if t.Rank() == 1 {
			return "<" + decimal(uint64(t.Dim(0))) + " x " + w.typeOf(t.Element()) + ">"
		}
	case *llvm.PtrType:
		return "ptr" + addressSpace(t.AddressSpace())
	case *llvm.ArrayType:
		return "[" + decimal(t.NumElements()) + " x " + w.typeOf(t.Element()) + "]"
	case *llvm.StructType:
		return w.structure(t)
	case *llvm.FuncType:
		return w.typeOf(t.ReturnType()) + " (" + w.typeList(t.Params()) + ellipsis(t) + ")"
	case *llvm.TargetType:
		parts := []string{quote(t.ExtTypeName())}
		for _, parameter := range t.TypeParams() {
			parts = append(parts, w.typeOf(parameter))
		}
		for _, parameter := range t.IntParams() {
			parts = append(parts, decimal(parameter))
		}
		return "target(" + strings.Join(parts, ", ") + ")"
	case *llvm.VoidType, *llvm.TokenType, *llvm.LabelType, *llvm.MetadataType, *llvm.PPCFP128Type, *llvm.X86AMXType:
		return strings.TrimPrefix(t.String(), "!llvm.")
	}
	w.fail("LLVM IR has no type %v", t)
	return ""
}

func addressSpace(n uint32) string {
	if n == 0 {
		return ""
	}
	return " addrspace(" + decimal(n) + ")"
}

// ellipsis returns what follows the parameters of a function.
func ellipsis(t *llvm.FuncType) string {
	switch {
	case !t.VarArg():
		return ""
	case len(t.Params()) == 0:
		return "..."
	}
	return ", ..."
}

// maxLiteral is the longest text that a literal struct has. A longer one gets a name, so
// that structs which hold each other many times take no more text than they do in MLIR.
const maxLiteral = 1 << 16

func (w *writer) structure(t *llvm.StructType) string {
	name, identified := t.Name()
	if identified {
		name = "%" + identifier(name)
		w.types[t] = name // it may hold itself
	}
	body := "{ " + w.typeList(t.Members()) + " }"
	switch {
	case t.IsOpaque():
		body = "opaque"
	case t.IsPacked():
		body = "<" + body + ">"
	}
	if !identified {
		if len(body) <= maxLiteral {
			return body
		}
		name = `%"literal ` + decimal(len(w.types)) + `"`
	}
	w.headerLine(name, " = type ", body)
	return name
}

// mangled returns a type as it stands in the name of an intrinsic.
func mangled(t ir.Type) string {
	switch t := t.(type) {
	case *llvm.PtrType:
		return "p" + decimal(t.AddressSpace())
	case *llvm.PPCFP128Type:
		return "ppcf128"
	case *llvm.ArrayType:
		return "a" + decimal(t.NumElements()) + mangled(t.Element())
	case *llvm.StructType:
		if name, identified := t.Name(); identified {
			return "s_" + name + "s"
		}
		var members strings.Builder
		for _, member := range t.Members() {
			members.WriteString(mangled(member))
		}
		return "sl_" + members.String() + "s"
	case *types.Vector:
		count, _ := types.NumElements(t)
		if t.IsScalable() {
			return "nxv" + decimal(uint64(count)) + mangled(t.Element())
		}
		return "v" + decimal(uint64(count)) + mangled(t.Element())
	}
	return t.String()
}

// memberOf returns the type of the i'th part of an array, a struct or a vector, and how
// many parts that has. The type is nil if t is none of those, or i is out of range.
func memberOf(t ir.Type, i int64) (member ir.Type, count int64) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return t.Element(), int64(t.NumElements())
	case *types.Vector:
		count, _ = types.NumElements(t)
		return t.Element(), count
	case *llvm.StructType:
		members := t.Members()
		if i < int64(len(members)) {
			member = members[i]
		}
		return member, int64(len(members))
	}
	return nil, 0
}
