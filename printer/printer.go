// Package printer writes IR as MLIR text, byte for byte as mlir-opt 22 does.
//
// Ops are written in their custom syntax where they have one, and otherwise in
// the generic form, which every MLIR tool can read whatever dialects it knows.
// Custom syntax leaves out what valid IR implies, so the printer verifies first,
// and writes IR that is not valid in generic form throughout. What it writes reads
// back as the same IR: an op whose custom syntax would lose something, as it does
// in mlir-opt, is written in generic form.
//
// An op that is in no block is written as a whole file, with aliases at the top
// and resources at the end. Any other op is written by itself, and its values are
// numbered within the nearest op around it that is isolated from above.
//
// Printing never changes the IR, and holds little of the text in memory.
package printer

import (
	"io"
	"strings"

	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/verify"
)

// Fprint writes op to w, with a newline at the end. The only errors are those of w.
func Fprint(w io.Writer, op *ir.Operation, options ...Option) error {
	if op == nil || op.Erased() {
		panic("gomlir: cannot print a nil or erased Operation")
	}
	s := settings{Config: writer.DefaultConfig()}
	for _, option := range options {
		option(&s)
	}
	s.Generic = s.Generic || !s.verified && verify.Op(op) != nil
	return writer.Print(w, op, s.Config)
}

// Sprint returns the text that [Fprint] writes.
func Sprint(op *ir.Operation, options ...Option) string {
	var text strings.Builder
	_ = Fprint(&text, op, options...) // a strings.Builder never fails
	return text.String()
}

// An Option changes how IR is written.
type Option func(*settings)

type settings struct {
	writer.Config
	verified bool
}

// Generic writes every op in generic form.
func Generic() Option { return func(s *settings) { s.Generic = true } }

// DebugInfo writes the location of each op and block argument.
func DebugInfo() Option { return func(s *settings) { s.DebugInfo = true } }

// LocalScope writes the op by itself: with no aliases, and without the data of
// its resources.
func LocalScope() Option { return func(s *settings) { s.LocalScope = true } }

// ElideAbove leaves out the data of constants with more than n elements, unless
// they are splats. The text is then for people: it no longer holds the program.
func ElideAbove(n int64) Option { return func(s *settings) { s.ElideAbove = n } }

// HexAbove writes constants with more than n elements in hexadecimal, which is
// much quicker to read back. The default is 100, and a negative n means never.
func HexAbove(n int64) Option { return func(s *settings) { s.HexAbove = n } }

// NamesFromLocations names each value that has a name location after that.
func NamesFromLocations() Option { return func(s *settings) { s.NamesFromLocations = true } }

// AssumeVerified saves the time of verifying IR that is known to be valid. With
// IR that is not, printing may panic.
func AssumeVerified() Option { return func(s *settings) { s.verified = true } }
