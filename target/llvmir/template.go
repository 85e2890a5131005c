package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

// A step writes part of an op.
type step func(w *writer, op *ir.Operation)

// template returns the step that writes a text in which these stand for parts of the op:
//
//	%0      the first operand, with its type
//	$0      the same with no type
//	%r      the type of the result
//	^0      the first successor
//	{name}  a property, as property spells it
func template(text string) step {
	var steps []step
	for text != "" {
		var next step
		next, text = firstStep(text)
		steps = append(steps, next)
	}
	return func(w *writer, op *ir.Operation) {
		for _, s := range steps {
			s(w, op)
		}
	}
}

func firstStep(text string) (_ step, rest string) {
	end := strings.IndexAny(text+"{", "%$^{")
	if end > 0 {
		return func(w *writer, _ *ir.Operation) { w.text(text[:end]) }, text[end:]
	}
	switch i := int(text[1] - '0'); {
	case text[0] == '{':
		name, rest, _ := strings.Cut(text[1:], "}")
		return property(name), rest
	case text[1] == 'r':
		return func(w *writer, op *ir.Operation) { w.text(w.typeOf(op.Result(0).Type())) }, text[2:]
	case text[0] == '%':
		return func(w *writer, op *ir.Operation) { w.operand(op.Operand(i)) }, text[2:]
	case text[0] == '$':
		return func(w *writer, op *ir.Operation) { w.value(op.Operand(i)) }, text[2:]
	default:
		return func(w *writer, op *ir.Operation) { w.text("label %", edgeName(op, i)) }, text[2:]
	}
}

// flagKeywords are the words for the properties that are present or absent.
var flagKeywords = map[string]string{
	"isExact": " exact", "isDisjoint": " disjoint", "nonNeg": " nneg", "volatile_": " volatile", "weak": " weak", "inalloca": " inalloca",
}

// property returns the step for a property. It writes nothing for one that is absent, and
// otherwise begins with its own separator.
func property(name string) step {
	spell := spellings[name]
	if keyword, ok := flagKeywords[name]; ok {
		spell = func(*writer, ir.Attribute) string { return keyword }
	}
	return func(w *writer, op *ir.Operation) {
		if value := define.PropertyOrDefault(op, name); value != nil {
			w.text(spell(w, value))
		}
	}
}

var spellings = map[string]func(w *writer, value ir.Attribute) string{
	"overflowFlags": func(_ *writer, a ir.Attribute) string {
		return [...]string{"", " nsw", " nuw", " nuw nsw"}[overflowFlags(a)&3]
	},
	"fastmathFlags":    fastmath,
	"bin_op":           keyword[llvm.AtomicBinOp],
	"success_ordering": keyword[llvm.AtomicOrdering],
	"failure_ordering": keyword[llvm.AtomicOrdering],
	"ordering": func(w *writer, a ir.Attribute) string {
		return strings.TrimPrefix(keyword[llvm.AtomicOrdering](w, a), " not_atomic")
	},
	"predicate": func(w *writer, a ir.Attribute) string {
		if w.op.Name() == "llvm.icmp" {
			return keyword[llvm.ICmpPredicate](w, a)
		}
		return keyword[llvm.FCmpPredicate](w, a)
	},
	"syncscope": func(_ *writer, a ir.Attribute) string { return " syncscope(" + quote(stringOf(a)) + ")" },
	"alignment": func(_ *writer, a ir.Attribute) string {
		if n := stored.Int[uint64](a); n != 0 {
			return ", align " + decimal(n)
		}
		return ""
	},
	"elem_type": func(w *writer, a ir.Attribute) string { return " " + w.typeOf(a.(*attr.Type).Value()) },
	"position": func(_ *writer, a ir.Attribute) string {
		var text []byte
		for _, i := range stored.Numbers[int64](a) {
			text = append(append(text, ", "...), decimal(uint64(i))...)
		}
		return string(text)
	},
}

// keyword spells a case of an enum. MLIR puts an underscore before those that C++ reserves.
func keyword[E interface {
	~uint64
	String() string
}](_ *writer, a ir.Attribute) string {
	return " " + strings.TrimPrefix(stored.Int[E](a).String(), "_")
}

func overflowFlags(a ir.Attribute) llvm.IntegerOverflowFlags {
	if flags, ok := a.(*llvm.OverflowAttr); ok {
		return flags.Value()
	}
	return stored.Int[llvm.IntegerOverflowFlags](a)
}

func fastmath(_ *writer, a ir.Attribute) string {
	flags, ok := a.(*llvm.FastmathAttr)
	if !ok || flags.Value() == 0 {
		return ""
	}
	return " " + strings.ReplaceAll(flags.Value().String(), ",", "")
}
