package ir

import (
	"iter"

	"github.com/gomlir/gomlir/internal/base/core"
)

// A formatter is a Dialect that brings the full printer with it. The builtin
// dialect is one, which lets String use a printer that this package cannot import.
type formatter interface{ Format(*Operation) string }

// String returns op as MLIR text, for logs and debugging. Package printer has
// the options, and streams.
func (op *Operation) String() string {
	if op == nil {
		return "<nil>"
	}
	if op.Erased() {
		return "erased op"
	}
	for _, l := range *op.Context().dialects.Load() {
		if f, ok := l.dialect.(formatter); ok {
			return f.Format(op)
		}
	}
	s := sketch{core.NewWriter(nil), make(map[*Value]int), make(map[*Block]int)}
	s.op(op, "\n")
	return string(s.Buf)
}

// A sketch writes the generic form plainly, for a Context that has neither read
// text nor made a module, and so lacks the builtin dialect.
type sketch struct {
	*core.Writer
	values map[*Value]int
	blocks map[*Block]int
}

func number[K comparable](s sketch, prefix string, numbers map[K]int, key K) {
	if _, ok := numbers[key]; !ok {
		numbers[key] = len(numbers)
	}
	s.Text(prefix)
	s.Int(int64(numbers[key]))
}

// list writes items between brackets, or nothing if there are none.
func list[T any](s sketch, open, end string, items []T, write func(T)) {
	for i, item := range items {
		if i == 0 {
			s.Text(open)
		}
		s.Comma(i)
		write(item)
	}
	if len(items) > 0 {
		s.Text(end)
	}
}

func (s sketch) value(v *Value) { number(s, "%", s.values, v) }
func (s sketch) label(b *Block) { number(s, "^bb", s.blocks, b) }

func (s sketch) op(op *Operation, newline string) {
	list(s, "", " = ", op.Results(), s.value)
	s.Quote(op.Name())
	s.Text("(")
	list(s, "", "", op.Operands(), s.value)
	s.Text(")")
	list(s, "[", "]", op.Successors(), s.label)
	if whole := op.Property(""); whole != nil {
		s.Text(" <" + whole.String() + ">")
	} else {
		s.dictionary(" <{", "}>", op.Properties())
	}
	list(s, " (", ")", op.regions(), func(r *Region) { s.region(r, newline) })
	s.dictionary(" {", "}", op.Attributes())
	s.Text(" : (")
	core.List(s.Writer, op.OperandTypes())
	s.Text(") -> (")
	core.List(s.Writer, op.ResultTypes())
	s.Text(")")
}

func (s sketch) dictionary(open, end string, all iter.Seq2[string, Attribute]) {
	var entries []NamedAttribute
	for name, value := range all {
		entries = append(entries, NamedAttribute{name, value})
	}
	list(s, open, end, entries, func(e NamedAttribute) {
		s.Name(e.Name)
		s.Text(" = ")
		s.Node(e.Value)
	})
}

func (s sketch) region(r *Region, newline string) {
	s.Text("{")
	for b := range r.Blocks() {
		s.Text(newline)
		s.label(b)
		list(s, "(", ")", b.args, func(arg *Value) {
			s.value(arg)
			s.Text(": " + arg.Type().String())
		})
		s.Text(":")
		for op := range b.Ops() {
			s.Text(newline + "  ")
			s.op(op, newline+"  ")
		}
	}
	s.Text(newline + "}")
}
