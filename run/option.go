package run

import (
	"context"
	"io"
	"os"
)

// A Function is the body of a function that a module only declares. An array that
// stands for a memref may be changed, and no other. None may be kept after the
// function returns. A program may call it from many goroutines at once.
type Function func(ctx context.Context, args []Value) ([]Value, error)

// The limits that a program has unless an option changes them.
const (
	DefaultMemoryLimit = 4 << 30
	DefaultDepthLimit  = 10_000
)

// An Option changes how a program is loaded and run.
type Option func(*Config)

// Output says where vector.print and the printing functions write, in place of
// standard output. Each of them writes once, and no two write at the same time.
func Output(w io.Writer) Option { return func(c *Config) { c.Output = w } }

// Supply gives a body to the declared function with the name, or to StableHLO's custom
// calls with that target.
func Supply(name string, f Function) Option { return func(c *Config) { c.Functions[name] = f } }

// MemoryLimit sets the most bytes that a call may hold at one time, apart from its
// arguments. A call that needs more fails with [ErrMemory].
func MemoryLimit(bytes int64) Option { return func(c *Config) { c.MemoryLimit = bytes } }

// DepthLimit sets how deeply calls may nest. A deeper one fails with [ErrDepth].
func DepthLimit(calls int) Option { return func(c *Config) { c.DepthLimit = calls } }

// CheckLeaks makes a call fail with [ErrLeak] if it allocates memory that it neither
// frees, returns nor leaves in a global. Such memory is given back in any case.
func CheckLeaks() Option { return func(c *Config) { c.CheckLeaks = true } }

// A Config is the outcome of the options, for an engine to read.
type Config struct {
	Output      io.Writer
	Functions   map[string]Function
	MemoryLimit int64
	DepthLimit  int
	CheckLeaks  bool
}

// NewConfig returns the defaults, as the options change them.
func NewConfig(options ...Option) *Config {
	c := &Config{Output: os.Stdout, Functions: map[string]Function{}, MemoryLimit: DefaultMemoryLimit, DepthLimit: DefaultDepthLimit}
	for _, option := range options {
		option(c)
	}
	return c
}
