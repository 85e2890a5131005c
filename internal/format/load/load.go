// Package load is what the reading of text and of bytecode share: the caller's
// choices, and the steps from a file's ops to its verified root.
package load

import (
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/internal/format/mlirbc"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/verify"
)

// Settings are the caller's choices. Package parser documents them.
type Settings struct {
	reader.Config
	NoImplicitModule, SkipVerify bool
}

// NewSettings returns the defaults as the options change them.
func NewSettings[Option ~func(*Settings)](options []Option) *Settings {
	s := &Settings{Config: reader.DefaultConfig()}
	for _, option := range options {
		option(s)
	}
	return s
}

// Root returns the op that stands for a file with the given top-level ops and
// external resources. With NoImplicitModule, there must be an op.
func (s *Settings) Root(ctx *ir.Context, top *ir.Block, external []ir.ExternalResource) (*ir.Operation, error) {
	root := top.First()
	switch _, isModule := ir.As[builtin.ModuleOp](root); {
	case root != nil && root.Next() == nil && (isModule || s.NoImplicitModule):
		root.Detach()
	case s.NoImplicitModule:
		return nil, ir.Errorf(root.Next().Loc(), "expected one top-level op, found a second")
	default:
		module := builtin.NewModule(ctx)
		module.Body().Erase()
		root = module.Op()
		root.SetLoc(ir.FileLoc(ctx, s.Filename, 0, 0))
		root.Region(0).Append(top)
	}
	if len(external) > 0 {
		root.SetExternalResources(external)
	}
	if !s.SkipVerify {
		if err := verify.Op(root); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// Bytecode reads a file of bytecode. If keep is true, the IR may share data.
func (s *Settings) Bytecode(ctx *ir.Context, data []byte, keep bool) (*ir.Operation, error) {
	ctx.Load(builtin.Dialect)
	top, external, err := mlirbc.Read(ctx, data, keep, s.Config)
	if err != nil {
		return nil, err
	}
	if s.NoImplicitModule && top.First() == nil {
		return nil, ir.Errorf(ir.NameLoc(ctx, s.Filename, ir.Location{}), "expected one top-level op, found none")
	}
	return s.Root(ctx, top, external)
}
