package llvmir

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
)

// quote returns s as a string of LLVM IR, in which any byte can be escaped.
func quote[S string | []byte](s S) string {
	const digits = "0123456789ABCDEF"
	text := append(make([]byte, 0, len(s)+2), '"')
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			text = append(text, '\\', digits[c>>4], digits[c&15])
		} else {
			text = append(text, c)
		}
	}
	return string(append(text, '"'))
}

// identifier returns a name as it follows @, % or $.
func identifier(name string) string {
	isOdd := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '.'
	}
	if name == "" || name[0] >= '0' && name[0] <= '9' || strings.ContainsFunc(name, isOdd) {
		return quote(name)
	}
	return name
}

func (w *writer) symbol(name string) {
	if name == "" || strings.Contains(name, "\x00") {
		w.fail("LLVM IR has no way to name the symbol %q", name)
	}
	w.text("@", identifier(name))
}

func (w *writer) int(n int64) { w.buf = strconv.AppendInt(w.buf, n, 10) }

func decimal[N ~int | ~int32 | ~uint32 | ~uint64](n N) string {
	if n < 0 {
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatUint(uint64(n), 10)
}

// name writes the name of a value that is not a constant. It gets one when it is first
// met, which may be before its definition.
func (w *writer) name(v *ir.Value) {
	number := w.numbers.At(v)
	if *number == 0 {
		w.numbered++
		*number = w.numbered
	}
	w.text("%v")
	w.int(int64(*number))
}

// value writes an operand with no type.
func (w *writer) value(v *ir.Value) {
	if op := v.DefiningOp(); op != nil && op.NumOperands() == 0 && w.formOf(op).constant {
		user := w.op
		w.op = op
		w.formOf(op).write(w, op)
		w.op = user
	} else {
		w.name(v)
	}
}

// operand writes an operand after its type.
func (w *writer) operand(v *ir.Value) {
	w.text(w.typeOf(v.Type()), " ")
	w.value(v)
}

func blockName(b *ir.Block) string { return "b" + strconv.Itoa(b.ID()) }
