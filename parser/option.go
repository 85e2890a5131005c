package parser

import (
	"github.com/gomlir/gomlir/internal/format/load"
	"github.com/gomlir/gomlir/ir"
)

// An Option changes how text or bytecode is read.
type Option func(*settings)

type settings = load.Settings

// Filename sets the name that locations and errors give the input. The default is
// the path for [ParseFile], and otherwise "<input>".
func Filename(name string) Option { return func(s *settings) { s.Filename = name } }

// FirstLine sets the number of the first line, for text cut from a larger file.
func FirstLine(n int) Option { return func(s *settings) { s.FirstLine = n } }

// AllowUnregistered accepts the ops, types and attributes of dialects that the
// Context does not know. Such ops must be in generic form.
func AllowUnregistered() Option { return func(s *settings) { s.AllowUnregistered = true } }

// NoImplicitModule returns the file's one top-level op, whatever its kind, and
// refuses a file with none or several.
func NoImplicitModule() Option { return func(s *settings) { s.NoImplicitModule = true } }

// SkipVerify returns the IR as it was read, even if it is not valid.
func SkipVerify() Option { return func(s *settings) { s.SkipVerify = true } }

// KeepNames gives each value the name that it has in the text (see ir.Value.Name),
// so that a tool that patches a file prints the names back.
func KeepNames() Option { return func(s *settings) { s.KeepNames = true } }

// MaxDepth limits the nesting of regions, types, attributes, locations and affine
// expressions, all counted together and through aliases. The default is 10,000.
// A level takes up to a few kilobytes of stack, and Go ends a program whose stack
// outgrows the limit of runtime/debug.SetMaxStack.
func MaxDepth(levels int) Option { return func(s *settings) { s.MaxDepth = levels } }

// MaxExpansion limits the text that is spelled out in place of a file's aliases,
// summed over their uses, since a few lines can define one that would take years to
// print. An attribute that is printed as an alias again, as debug information is,
// counts once. The storage of constant elements wider than 128 bits counts too, and so
// do the results of an op that infers very many. The default is 1 GiB.
//
// Any one type, attribute or op may take a sixteenth of the limit, beyond 16 times the
// size of the file. Bytecode holds every type, attribute and string once, so there the
// whole limit too is beyond 16 times the size of the file.
func MaxExpansion(bytes int64) Option { return func(s *settings) { s.MaxExpansion = bytes } }

// OnWarning calls handle for each thing that is read but not understood, such as a
// property that its op does not have. By default warnings are dropped.
func OnWarning(handle func(*ir.Diagnostic)) Option { return func(s *settings) { s.Warn = handle } }
