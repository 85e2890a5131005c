package ir

import (
	"reflect"
	"runtime"
	"strings"
)

// callers finds the line of the user's program that is building an op. It
// remembers each call site, since resolving one is slow.
type callers struct {
	sites map[uintptr]Location // unknown for a site within the library
}

func (c *callers) locate(ctx *Context) Location {
	var stack [32]uintptr
	for _, pc := range stack[:runtime.Callers(3, stack[:])] {
		loc, ok := c.sites[pc]
		if !ok {
			if frame, _ := runtime.CallersFrames([]uintptr{pc}).Next(); !isLibrary(frame) {
				loc = FileLoc(ctx, frame.File, frame.Line, 0)
			}
			if c.sites == nil {
				c.sites = make(map[uintptr]Location)
			}
			c.sites[pc] = loc
		}
		if loc != (Location{}) {
			return loc
		}
	}
	return Location{}
}

// isLibrary reports whether a frame builds ops on behalf of its caller: it is in
// this module's building packages, or in a file that gomlir-gen wrote.
func isLibrary(frame runtime.Frame) bool {
	if strings.HasSuffix(frame.File, "_test.go") {
		return false
	}
	module := strings.TrimSuffix(reflect.TypeFor[Builder]().PkgPath(), "ir")
	name, ours := strings.CutPrefix(frame.Function, module)
	for _, prefix := range [...]string{"ir.", "define.", "dialects/", "internal/", "rewrite."} {
		if ours && strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return strings.HasSuffix(frame.File, ".gen.go")
}
