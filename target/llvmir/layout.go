package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// dataLayout returns the layout that a module states, in LLVM's notation, or "".
func (w *writer) dataLayout(module *ir.Operation) string {
	spec, ok := module.Attribute("dlti.dl_spec").(*dlti.DlSpecAttr)
	if stated := module.Attribute("llvm.data_layout"); stated != nil || !ok {
		return stringOf(stated)
	}
	var parts []string
	for _, a := range spec.Entries() {
		if entry, ok := a.(*dlti.DlEntryAttr); ok {
			if part := w.layoutEntry(entry.Key(), entry.Value()); part != "" {
				parts = append(parts, part)
			}
		}
	}
	return strings.Join(parts, "-")
}

var layoutPrefixes = map[string]string{
	"dlti.stack_alignment": "S", "dlti.alloca_memory_space": "A", "dlti.program_memory_space": "P",
	"dlti.global_memory_space": "G", "dlti.legal_int_widths": "n",
}

func (w *writer) layoutEntry(key, value ir.Attribute) string {
	if t, ok := key.(*attr.Type); ok {
		switch t := t.Value().(type) {
		case *types.Integer:
			return "i" + decimal(t.Width()) + ":" + w.layoutNumbers(value)
		case *types.Float:
			return "f" + decimal(t.Width()) + ":" + w.layoutNumbers(value)
		case *llvm.PtrType:
			return "p" + decimal(t.AddressSpace()) + ":" + w.layoutNumbers(value)
		}
		return "" // such as index, which LLVM lacks
	}
	name := stringOf(key)
	switch alignment, _ := value.(*dlti.FunctionPointerAlignmentAttr); {
	case name == "dlti.endianness" && stringOf(value) == "big":
		return "E"
	case name == "dlti.endianness":
		return "e"
	case name == "dlti.mangling_mode":
		return "m:" + stringOf(value)
	case alignment != nil && alignment.FunctionDependent():
		return "Fn" + decimal(alignment.Alignment())
	case alignment != nil:
		return "Fi" + decimal(alignment.Alignment())
	case name == "dlti.stack_alignment" && w.layoutNumbers(value) == "0": // none is stated
	case layoutPrefixes[name] != "":
		return layoutPrefixes[name] + w.layoutNumbers(value)
	}
	return ""
}

// layoutNumbers returns one number or a list of them, between colons.
func (w *writer) layoutNumbers(value ir.Attribute) string {
	const most = 64
	var numbers []string
	list, isList := value.(*attr.Dense)
	switch n, ok := value.(*attr.Integer); {
	case ok:
		return decimal(n.Uint64())
	case isList && list.Len() > most:
	default:
		for _, n := range stored.Numbers[int64](value) {
			numbers = append(numbers, decimal(uint64(n)))
		}
	}
	if len(numbers) == 0 {
		w.fail("expected a few numbers in the data layout, found %v", value)
	}
	return strings.Join(numbers, ":")
}
