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
package parser

import (
	"errors"
	"io"
	"os"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/internal/core"
	"github.com/gomlir/gomlir/internal/reader"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/verify"
)

// ParseFile reads the file at path.
func ParseFile(ctx *ir.Context, path string, options ...Option) (*ir.Operation, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ParseString(ctx, core.Freeze(data), append([]Option{Filename(path)}, options...)...)
}

// Parse reads all of r.
func Parse(ctx *ir.Context, r io.Reader, options ...Option) (*ir.Operation, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return ParseString(ctx, core.Freeze(data), options...)
}

// ParseString reads text. The IR does not keep it alive.
func ParseString(ctx *ir.Context, text string, options ...Option) (*ir.Operation, error) {
	s := newSettings(options)
	root, err := run(ctx, text, s, func(p *reader.Parser) *ir.Operation {
		top, external := p.File()
		root := s.rootOf(p, top)
		if len(external) > 0 {
			root.SetExternalResources(external)
		}
		return root
	})
	if err != nil || s.skipVerify {
		return root, err
	}
	if err := verify.Op(root); err != nil {
		if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
			s.quote(d, text)
		}
		return nil, err
	}
	return root, nil
}

// ParseType reads text that is one type, such as "tensor<?xf32>".
func ParseType(ctx *ir.Context, text string, options ...Option) (ir.Type, error) {
	return run(ctx, text, newSettings(options), (*reader.Parser).Type)
}

// ParseAttribute reads text that is one attribute, such as "[1, 2]".
func ParseAttribute(ctx *ir.Context, text string, options ...Option) (ir.Attribute, error) {
	return run(ctx, text, newSettings(options), func(p *reader.Parser) ir.Attribute { return p.Attribute(nil) })
}

func run[T any](ctx *ir.Context, text string, s *settings, rule func(*reader.Parser) T) (T, error) {
	ctx.Load(builtin.Dialect)
	var result, none T
	if d := reader.Run(ctx, text, s.Config, func(p *reader.Parser) { result = rule(p) }); d != nil {
		s.quote(d, text)
		return none, d
	}
	return result, nil
}

// quote adds the source lines to d.
func (s *settings) quote(d *ir.Diagnostic, text string) {
	d.Quote(s.Filename, text, s.FirstLine)
}

// rootOf returns the op that stands for a file with the given top-level ops.
func (s *settings) rootOf(p *reader.Parser, top *ir.Block) *ir.Operation {
	only := top.First()
	if _, isModule := ir.As[builtin.ModuleOp](only); only != nil && only.Next() == nil && (isModule || s.noImplicitModule) {
		only.Detach()
		return only
	}
	switch {
	case s.noImplicitModule && only == nil:
		p.Expected("one top-level op")
	case s.noImplicitModule:
		p.Fail(ir.Errorf(only.Next().Loc(), "expected one top-level op, found a second"))
	}
	module := builtin.NewModule(p.Context())
	module.Op().SetLoc(ir.FileLoc(p.Context(), s.Filename, 0, 0))
	module.Body().Erase()
	module.Op().Region(0).Append(top)
	return module.Op()
}
