package define

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Encoding is how a dialect stores its types and attributes in bytecode. What
// it does not store is stored as text, so any of its functions may be nil.
//
// The bytes are the dialect's own affair. By custom they begin with a number that
// tells the kinds apart, and a number that has been used keeps its meaning.
type Encoding struct {
	// WriteType and WriteAttribute return false to have text stored instead, and
	// whatever they wrote is then dropped.
	WriteType      func(e Encoder, t ir.Type) bool
	WriteAttribute func(e Encoder, a ir.Attribute) bool
	// ReadType and ReadAttribute read all that the writers wrote. They return nil
	// for a kind that they do not know. The bytes may be damaged, but a result
	// that breaks its declared invariants is refused with no check of theirs.
	ReadType      func(d Decoder) ir.Type
	ReadAttribute func(d Decoder) ir.Attribute
	// Upgrade is given the top-level ops of each file that names the dialect, before
	// they are verified, and brings what the file has up to date.
	Upgrade func(top *ir.Block) error
}

// An Encoder writes the parts of one type or attribute, each as MLIR does. Package
// bytecode supplies it, and may give it more methods.
type Encoder interface {
	Uint(v uint64)
	Int(v int64)
	Bool(v bool)
	Float(v float64)
	// Text writes a reference to a string, which the file holds once.
	Text(s string)
	// Blob writes bytes and their number. It makes no copy of many.
	Blob(data string)
	// Number writes the value of an *attr.Integer or an *attr.Float, and Dense the
	// elements of a, as the builtin dialect does. Neither writes the type.
	Number(a ir.Attribute)
	Dense(a *attr.Dense)
	// Type and Attribute write a reference. OptionalAttribute takes nil too.
	Type(t ir.Type)
	Attribute(a ir.Attribute)
	OptionalAttribute(a ir.Attribute)
}

// A Decoder reads what an [Encoder] wrote. Its methods return no error: the first
// fault ends the reading of the file. Package bytecode supplies it, and may give
// it more methods.
type Decoder interface {
	// Context returns the Context into which the file is read.
	Context() *ir.Context
	Uint() uint64
	// Count is Uint for the length of a list. It fails if fewer bytes are left.
	Count() int
	Int() int64
	Bool() bool
	Float() float64
	// Text returns a part of the file: clone it to keep it, as attributes do.
	Text() string
	Blob() string
	// Number and Dense read a value of the type.
	Number(t ir.Type) ir.Attribute
	Dense(t types.Shaped) *attr.Dense
	Type() ir.Type
	Attribute() ir.Attribute
	OptionalAttribute() ir.Attribute
	// Expand is called before making n items of so many bytes that the file does
	// not spell out one by one. It fails if they are beyond the caller's limit.
	Expand(n int64, size int)
	// Failf ends the reading with an error that gives the offset.
	Failf(format string, args ...any)
}

// WriteList writes the length of a list, and then each item.
func WriteList[T any](e Encoder, items []T, write func(T)) {
	e.Uint(uint64(len(items)))
	for _, item := range items {
		write(item)
	}
}

// ReadList reads what [WriteList] wrote.
func ReadList[T any](d Decoder, read func() T) []T {
	items := make([]T, d.Count())
	for i := range items {
		items[i] = read()
	}
	return items
}
