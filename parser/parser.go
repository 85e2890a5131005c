// Package parser reads MLIR text into IR.
//
// The Context decides which dialects can be read; builtin is always among them:
//
//	ctx := ir.NewContext(arith.Dialect, fn.Dialect)
//	module, err := parser.ParseFile(ctx, "model.mlir")
//
// The result is the file's one module or else, as in MLIR, a new module around
// its ops. It has been verified. An error is an *ir.Diagnostic that gives the
// place, what was expected and what was found, and shows the line.
//
// No input makes the parser panic, or use time or memory out of proportion to its
// size: see [MaxDepth] and [MaxExpansion]. A byte order mark and CRLF line ends
// are read as if they were not there.
//
// Input that begins as bytecode does is read as that: see package bytecode.
package parser

import (
	"errors"
	"io"
	"os"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/load"
	"github.com/gomlir/gomlir/internal/format/mlirbc"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

// ParseFile reads the file at path.
func ParseFile(ctx *ir.Context, path string, options ...Option) (*ir.Operation, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseOwned(ctx, data, append([]Option{Filename(path)}, options...))
}

// Parse reads all of r.
func Parse(ctx *ir.Context, r io.Reader, options ...Option) (*ir.Operation, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return parseOwned(ctx, data, options)
}

// parseOwned reads bytes that nobody else holds.
func parseOwned(ctx *ir.Context, data []byte, options []Option) (*ir.Operation, error) {
	if mlirbc.Recognize(data) {
		return load.NewSettings(options).Bytecode(ctx, data, true)
	}
	return ParseString(ctx, core.Freeze(data), options...)
}

// ParseString reads text. The IR does not keep it alive.
func ParseString(ctx *ir.Context, text string, options ...Option) (*ir.Operation, error) {
	if mlirbc.Recognize(text) {
		return parseOwned(ctx, []byte(text), options)
	}
	s := load.NewSettings(options)
	var external []ir.ExternalResource
	top, err := run(ctx, text, s, func(p *reader.Parser) (top *ir.Block) {
		if top, external = p.File(); s.NoImplicitModule && top.First() == nil {
			p.Expected("one top-level op")
		}
		return top
	})
	if err != nil {
		return nil, err
	}
	root, err := s.Root(ctx, top, external)
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		d.Quote(s.Filename, text, s.FirstLine)
	}
	return root, err
}

// ParseType reads text that is one type, such as "tensor<?xf32>".
func ParseType(ctx *ir.Context, text string, options ...Option) (ir.Type, error) {
	return run(ctx, text, load.NewSettings(options), (*reader.Parser).Type)
}

// ParseAttribute reads text that is one attribute, such as "[1, 2]".
func ParseAttribute(ctx *ir.Context, text string, options ...Option) (ir.Attribute, error) {
	return run(ctx, text, load.NewSettings(options), func(p *reader.Parser) ir.Attribute { return p.Attribute(nil) })
}

func run[T any](ctx *ir.Context, text string, s *settings, rule func(*reader.Parser) T) (T, error) {
	ctx.Load(builtin.Dialect)
	var result, none T
	if d := reader.Run(ctx, text, s.Config, func(p *reader.Parser) { result = rule(p) }); d != nil {
		d.Quote(s.Filename, text, s.FirstLine)
		return none, d
	}
	return result, nil
}
