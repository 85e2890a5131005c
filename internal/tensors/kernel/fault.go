package kernel

import (
	"errors"
	"fmt"
)

// The causes of an [Error]. It can also be that of a context.
var (
	ErrUnsupported = errors.New("no meaning")
	ErrRule        = errors.New("a broken rule")
	ErrMemory      = errors.New("out of memory")
)

// An Error is why a kernel has no result.
type Error struct {
	Cause error
	Text  string
}

func (f *Error) Error() string { return f.Text }

// Fail ends the kernel with an [Error].
func Fail(cause error, format string, args ...any) {
	panic(&Error{cause, fmt.Sprintf(format, args...)})
}

// Catch calls f, and returns the Error that ends it, or nil.
func Catch(f func()) (fault *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if fault, ours = r.(*Error); !ours {
				panic(r)
			}
		}
	}()
	f()
	return nil
}

func badShape(want, found []int) {
	Fail(ErrRule, "expected the shape %s, found %s", ShapeText(want), ShapeText(found))
}
