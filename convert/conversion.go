package convert

import (
	"context"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/internal/kinds"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Conversion says how to take IR to a target. Running it changes nothing in it, so one
// may serve many goroutines and Contexts.
type Conversion struct {
	Target   Target
	Types    []TypeRule
	Patterns []Pattern
	// Materialize, which may be nil, is asked for real ops in place of each cast that is left
	// at the end. It returns values of the types, or nil to leave the cast.
	Materialize func(b *ir.Builder, to []ir.Type, from []*ir.Value) []*ir.Value
	// Backward makes the ops of each region go from the last to the first, each still before those
	// within it. That is for patterns that split blocks, which otherwise move the same ops again and again.
	Backward bool
}

// Partial converts the ops within root, but not root itself. Ops that the target says
// nothing of may remain, and so may casts.
//
// The error is that of ctx, or of a pattern that fails, or an [*ir.Diagnostic] at the first
// op that is left illegal, with a note for each pattern that was tried. The IR is then partly
// converted, and need not be valid.
func (c Conversion) Partial(ctx context.Context, root *ir.Operation) error {
	return (&driver{Conversion: c}).run(ctx, root)
}

// Full is like [Conversion.Partial], but all that remains must be legal. A cast may remain
// only if the target has a key for that very op.
func (c Conversion) Full(ctx context.Context, root *ir.Operation) error {
	return (&driver{Conversion: c, full: true}).run(ctx, root)
}

// maxDepth is how many times in a row a pattern may be given what a pattern made.
const maxDepth = 10_000

// A driver is one run of a conversion.
type driver struct {
	Conversion
	r     Rewriter
	full  bool
	kinds kinds.Table[kind]

	work    []task // a stack
	depth   int    // of the ops that are created now
	changed bool
	reasons []string       // why each pattern declined the last op
	stuck   *ir.Diagnostic // for the first op of this round that is left illegal
	culprit *ir.Operation  // that op
}

type task struct {
	op    *ir.Operation
	depth int
}

// A kind is what the driver does with one kind of op.
type kind struct {
	legal    Legality // nil if the target does not say
	patterns []*Pattern
}

func (d *driver) run(ctx context.Context, root *ir.Operation) error {
	if err := d.check(root); err != nil {
		return err
	}
	root.Context().Load(builtin.Dialect)
	d.r = Rewriter{
		Rewriter: rewrite.NewRewriter(ir.NewBuilder(root.Context(), ir.OnCreate(d.add))),
		types:    NewTypes(d.Types...),
		caster:   root.Context().OpName(builtin.UnrealizedConversionCastOp{}.OpName()),
	}
	if len(d.Types) > 0 {
		d.r.casts = castsWithin(root)
	}
	// What a pattern creates is converted at once. Another round finds what it cloned, and
	// retries what declined.
	for d.changed = true; d.changed; d.depth++ {
		d.changed, d.stuck = false, nil
		d.list(root)
		slices.Reverse(d.work)
		if err := d.drain(ctx); err != nil {
			return err
		}
	}
	if d.stuck != nil {
		return d.stuck
	}
	return d.finishCasts()
}

// check finds the names of ops that do not exist.
func (d *driver) check(root *ir.Operation) error {
	for _, p := range d.Patterns {
		if !strings.Contains(p.Op, ".") {
			continue
		}
		if err := kinds.Check(root, p.Op); err != nil {
			return ir.Errorf(root.Loc(), "the pattern %s can never apply: %v", p.Name, err)
		}
	}
	for name := range d.Target {
		if !strings.Contains(name, ".") {
			continue
		}
		if err := kinds.Check(root, name); err != nil {
			return ir.Errorf(root.Loc(), "the target of the conversion is wrong: %v", err)
		}
	}
	return nil
}

func (d *driver) kindOf(name *ir.OpName) *kind {
	k := d.kinds.Get(name)
	if k != nil {
		return k
	}
	k = &kind{legal: d.Target.legalityOf(name)}
	for i := range d.Patterns {
		if p := &d.Patterns[i]; p.Op == "" || p.Op == name.String() || p.Op == name.Dialect() {
			k.patterns = append(k.patterns, p)
		}
	}
	if name == d.r.caster {
		k.legal = Legal // until the end
	}
	d.kinds.Add(name, k)
	return k
}

// settled reports whether there is nothing to do for op.
func (d *driver) settled(k *kind, op *ir.Operation) bool {
	if k.legal == nil {
		return len(k.patterns) == 0 && !d.full
	}
	return k.legal(d.r.types, op)
}

func (d *driver) add(op *ir.Operation) { d.work = append(d.work, task{op, d.depth}) }

func (d *driver) list(parent *ir.Operation) {
	for i := range parent.NumRegions() {
		if d.Backward {
			for block := parent.Region(i).Last(); block != nil; block = block.Prev() {
				for op := block.Last(); op != nil; op = op.Prev() {
					d.visit(op)
				}
			}
			continue
		}
		for block := parent.Region(i).Entry(); block != nil; block = block.Next() {
			for op := block.First(); op != nil; op = op.Next() {
				d.visit(op)
			}
		}
	}
}

func (d *driver) visit(op *ir.Operation) {
	if !d.settled(d.kindOf(op.OpName()), op) {
		d.add(op)
	}
	d.list(op)
}

func (d *driver) drain(ctx context.Context) error {
	defer func(round int) { d.depth = round }(d.depth)
	for steps := 0; len(d.work) > 0; steps++ {
		if steps%1024 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		t := d.work[len(d.work)-1]
		if d.work = d.work[:len(d.work)-1]; t.op.Erased() || t.op.Block() == nil {
			continue
		}
		k := d.kindOf(t.op.OpName())
		if d.settled(k, t.op) {
			continue
		}
		if t.depth > maxDepth {
			return t.op.Errorf("its conversion does not end: patterns keep making ops that need converting")
		}
		d.depth = t.depth + 1
		rest := len(d.work)
		if err := d.convert(k, t.op); err != nil {
			return err
		}
		if !d.Backward {
			slices.Reverse(d.work[rest:])
		}
	}
	return nil
}

// convert tries the patterns of an op that is not legal.
func (d *driver) convert(k *kind, op *ir.Operation) error {
	d.reasons = d.reasons[:0]
	if op.HasUnknownProperties() || d.obstacle(op) != nil {
		d.leave(k, op)
		return nil
	}
	loc, name := op.Loc(), op.OpName()
	for _, p := range k.patterns {
		d.r.Before(op)
		d.r.SetLoc(loc)
		d.r.reason = "it does not apply"
		created := len(d.work)
		done := p.Convert(&d.r, op)
		if err := d.r.Err(); err != nil {
			return kinds.Failure(loc, name, p.Name, err)
		}
		if done {
			if d.changed = true; !op.Erased() {
				d.add(op)
			}
			return nil
		}
		if op.Erased() {
			panic("gomlir: the pattern " + p.Name + " erased its op, and returned false")
		}
		d.discard(created)
		d.reasons = append(d.reasons, d.r.reason)
	}
	d.leave(k, op)
	return nil
}

// obstacle returns a type of op that cannot be converted, or nil.
func (d *driver) obstacle(op *ir.Operation) ir.Type {
	if len(d.Types) > 0 {
		for t := range typesOf(op) {
			if !d.r.types.convert(t).ok {
				return t
			}
		}
	}
	return nil
}

// discard erases what a pattern created before it declined, which is the work from an index on.
func (d *driver) discard(from int) {
	for _, t := range slices.Backward(d.work[from:]) {
		if !t.op.Erased() && !t.op.HasUses() {
			t.op.Erase()
		}
	}
	d.work = d.work[:from]
}

// leave notes an op that stays as it is, if that is the first that must not.
func (d *driver) leave(k *kind, op *ir.Operation) {
	if k.legal == nil && !d.full || d.stuck != nil && (!d.Backward || !d.culprit.Erased() && d.culprit.Contains(op)) {
		return
	}
	d.culprit = op
	switch t := d.obstacle(op); {
	case op.HasUnknownProperties():
		d.stuck = op.Errorf("it cannot be converted, since it has properties whose meaning is not known")
	case t != nil:
		d.stuck = op.Errorf("it is not legal, and its type %v cannot be converted", t)
	case len(k.patterns) == 0:
		d.stuck = op.Errorf("it is not legal, and no pattern converts it")
	default:
		d.stuck = op.Errorf("it is not legal, and no pattern for it applies")
		for i, reason := range d.reasons {
			d.stuck = d.stuck.Notef(op.Loc(), "the pattern %s was tried: %s", k.patterns[i].Name, reason)
		}
	}
}

func (d *driver) finishCasts() error {
	for _, cast := range reconcile(d.r.casts) {
		if d.Materialize != nil {
			d.r.Before(cast)
			d.r.SetLoc(cast.Loc())
			if values := d.Materialize(d.r.Builder, cast.ResultTypes(), cast.Operands()); values != nil {
				d.r.Rewriter.Replace(cast, values...)
				continue
			}
		}
		if allowed := d.Target[cast.Name()]; d.full && (allowed == nil || !allowed(d.r.types, cast)) {
			return unresolved(cast)
		}
	}
	return nil
}

func unresolved(cast *ir.Operation) error {
	problem := ir.Errorf(cast.Loc(), "the conversion leaves a cast from %v to %v", cast.OperandTypes(), cast.ResultTypes())
	for _, result := range cast.Results() {
		for use := range result.Uses() {
			return problem.Notef(use.Owner().Loc(), "%s needs it", use.Owner().Name())
		}
	}
	return problem
}
