package pass

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gomlir/gomlir/internal/base/share"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/verify"
)

// An Option changes how [Run] works.
type Option func(*manager)

// SkipVerify makes [Run] verify nothing.
func SkipVerify() Option { return func(m *manager) { m.skipVerify = true } }

// Serial makes [Run] use one goroutine, and take ops in their order.
func Serial() Option { return func(m *manager) { m.serial = true } }

// AfterEach makes [Run] call report each time that a pass has run on an op, before
// that is verified. No two calls overlap.
func AfterEach(report func(name string, op *ir.Operation, took time.Duration)) Option {
	return func(m *manager) { m.reports = append(m.reports, report) }
}

// Around makes [Run] call before each time that a pass is about to run on an op, and then
// what that returns, with the pass's error or the verifier's. No two calls overlap.
func Around(before func(name string, op *ir.Operation) (after func(error))) Option {
	return func(m *manager) { m.watchers = append(m.watchers, before) }
}

// Run runs passes on op, which must be valid, and verifies it after each. It stops
// at the first failure, or soon after ctx is cancelled, and leaves the IR as far as
// it has got. Where several ops fail, the error is that of the first in the IR.
func Run(ctx context.Context, op *ir.Operation, passes []Pass, options ...Option) error {
	m := new(manager)
	for _, option := range options {
		option(m)
	}
	if !m.serial {
		m.pool.Fill()
	}
	return m.sequence(ctx, op, passes)
}

// A manager is one call of Run.
type manager struct {
	skipVerify, serial bool
	pool               share.Pool

	mu       sync.Mutex
	reports  []func(string, *ir.Operation, time.Duration)
	watchers []func(string, *ir.Operation) func(error)
}

func (m *manager) sequence(ctx context.Context, op *ir.Operation, passes []Pass) error {
	for _, p := range passes {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		var err error
		if p.nested || p.On != "" && p.On != anyOp && p.On != op.Name() {
			err = m.within(ctx, op, p)
		} else {
			err = m.on(ctx, op, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *manager) on(ctx context.Context, op *ir.Operation, p Pass) (err error) {
	if p.Run == nil {
		return m.sequence(ctx, op, p.steps)
	}
	for _, before := range m.watchers {
		var after func(error)
		m.locked(func() { after = before(p.Name, op) })
		defer m.locked(func() { after(err) })
	}
	start := time.Now()
	if err := p.Run(ctx, op); err != nil {
		if _, placed := errors.AsType[*ir.Diagnostic](err); !placed {
			err = fmt.Errorf("pass %s: %w", p.Name, err)
		}
		return err
	}
	took := time.Since(start)
	for _, report := range m.reports {
		m.locked(func() { report(p.Name, op, took) })
	}
	return m.verify(op, "the pass "+p.Name)
}

func (m *manager) locked(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

func (m *manager) verify(op *ir.Operation, after string) error {
	if m.skipVerify {
		return nil
	}
	err := verify.Op(op)
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		d.Notes = append(d.Notes, &ir.Diagnostic{Severity: ir.Note, Loc: op.Loc(), Message: "this was found after " + after})
	}
	return err
}

// within runs p on the ops directly within holder that it is for.
func (m *manager) within(ctx context.Context, holder *ir.Operation, p Pass) error {
	if p.On != anyOp {
		if name := holder.Context().RegisteredOpName(p.On); name == nil || name.Definition().Traits()&ir.IsolatedFromAbove == 0 {
			return fmt.Errorf("passes can run only on a known op that is isolated from above, which %q is not", p.On)
		}
	}
	var ops []*ir.Operation
	for _, r := range holder.Regions() {
		for b := range r.Blocks() {
			for op := range b.Ops() {
				if op.Name() == p.On || p.On == anyOp && op.Has(ir.IsolatedFromAbove) {
					ops = append(ops, op)
				}
			}
		}
	}
	if err := m.pool.Try(len(ops), func(i int) error { return m.on(ctx, ops[i], p) }); err != nil {
		return err
	}
	return m.verify(holder, "the passes on "+p.On) // what holds between the ops, as between a call and its callee
}
