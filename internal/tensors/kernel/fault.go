package kernel

import (
	"errors"
	"fmt"
)

// The causes of a [Fault]. It can also be that of a context.
var (
	ErrUnsupported = errors.New("no meaning")
	ErrRule        = errors.New("a broken rule")
	ErrMemory      = errors.New("out of memory")
)

// A Fault is why a kernel has no result.
type Fault struct {
	Cause error
	Text  string
}

func (f *Fault) Error() string { return f.Text }

// Fail ends the kernel with a [Fault].
func Fail(cause error, format string, args ...any) {
	panic(&Fault{cause, fmt.Sprintf(format, args...)})
}

// Catch calls f, and returns the Fault that ends it, or nil.
func Catch(f func()) (fault *Fault) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if fault, ours = r.(*Fault); !ours {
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
