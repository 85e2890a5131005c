// Package bytecode reads and writes MLIR's binary format, that of .mlirbc files.
// It is smaller than text, and far quicker for large constants.
//
//	err := bytecode.Write(file, module)
//	module, err := bytecode.Read(ctx, data)
//
// Package parser recognises bytecode too, so parser.ParseFile opens either kind
// of file. Reading takes the parser's options, keeps to its limits, and gives a
// verified module or an *ir.Diagnostic, which names the offset of a damaged byte.
//
// Bytecode holds all that text with locations does, and the order of each value's
// uses. An op's properties are stored without their names, so reading them needs
// the dialect that wrote them. Types and attributes are stored as text, unless
// their dialect has a define.Encoding.
package bytecode

import (
	"fmt"
	"io"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/load"
	"github.com/gomlir/gomlir/internal/format/mlirbc"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// Read reads a file of bytecode, of any version up to MLIR 22's. The IR does not
// keep data: each constant and resource is copied from it once.
func Read(ctx *ir.Context, data []byte, options ...parser.Option) (*ir.Operation, error) {
	return load.NewSettings(options).Bytecode(ctx, data, false)
}

// ReadInPlace is like [Read], but the caller hands data over and must never change
// or unmap it. Resources and large constants are not copied: they are parts of
// data, all of which stays in memory until the last of them is dropped.
func ReadInPlace(ctx *ir.Context, data []byte, options ...parser.Option) (*ir.Operation, error) {
	return load.NewSettings(options).Bytecode(ctx, data, true)
}

// Write writes op to w as a whole file. Constants and resources go straight from
// the IR to w, and the same IR always gives the same bytes.
//
// It does not verify op. If the IR cannot be stored, as when a required property
// is missing or a value comes from outside op, the error is an *ir.Diagnostic and
// nothing has been written.
func Write(w io.Writer, op *ir.Operation, options ...Option) error {
	if op == nil || op.Erased() {
		panic("gomlir: cannot write a nil or erased Operation")
	}
	s := settings{version: mlirbc.Version, maxExpansion: core.DefaultMaxExpansion}
	for _, option := range options {
		option(&s)
	}
	if s.version < 0 || s.version > mlirbc.Version {
		return fmt.Errorf("expected a version of bytecode from 0 to %d, found %d", mlirbc.Version, s.version)
	}
	return mlirbc.Write(w, op, s.version, mlirbc.Producer, s.maxExpansion)
}

// An Option changes how IR is written.
type Option func(*settings)

type settings struct {
	version      int
	maxExpansion int64
}

// Version writes an older version of the format, from 0 on; the default is 6.
// Below 3 the order of uses is not kept. Below 5, [Write] refuses the properties
// of unregistered ops and native ones that differ from their defaults.
func Version(n int) Option { return func(s *settings) { s.version = n } }

// MaxExpansion limits the bytes spent on spelling out again the shared parts of types
// and attributes that are stored as text, where there are no aliases. Any one of them
// may take a sixteenth. The default is 1 GiB.
func MaxExpansion(bytes int64) Option { return func(s *settings) { s.maxExpansion = bytes } }
