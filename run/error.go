package run

import (
	"errors"

	"github.com/gomlir/gomlir/ir"
)

// The causes of an [Error]. It can also be that of a context, or what a host function returned.
var (
	ErrUnsupported = errors.New("no meaning in this engine")
	ErrArguments   = errors.New("wrong arguments")
	ErrClosed      = errors.New("the program is closed")

	ErrAssertion     = errors.New("failed assertion")
	ErrBounds        = errors.New("access out of bounds")
	ErrDivision      = errors.New("division by zero or with overflow")
	ErrFreed         = errors.New("use after free")
	ErrPoison        = errors.New("use of poison")
	ErrUninitialized = errors.New("use of uninitialised memory")
	// ErrUndefined stands for all other behaviour that MLIR leaves undefined.
	ErrUndefined = errors.New("undefined behaviour")
	ErrLeak      = errors.New("memory that is never freed")

	ErrMemory = errors.New("out of memory")
	ErrDepth  = errors.New("calls nested too deeply")
)

// An Error is a fault in loading or calling a program. errors.Is finds its cause, and
// errors.As its diagnostic.
type Error struct {
	Cause error
	// Diagnostic is at the op concerned. Its notes give the calls that led there.
	Diagnostic *ir.Diagnostic
}

func (e *Error) Error() string { return e.Diagnostic.Error() }

// Unwrap returns the diagnostic and the cause.
func (e *Error) Unwrap() []error { return []error{e.Diagnostic, e.Cause} }
