package rewrite

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/effects"
	"github.com/gomlir/gomlir/internal/kinds"
	"github.com/gomlir/gomlir/ir"
)

// Apply folds, and applies patterns to, the ops within root until nothing changes.
// It does not rewrite root itself. The IR must be valid, and is if the patterns
// keep it so, even when Apply fails.
//
// The error is that of ctx; or that of a pattern that calls [Rewriter.Fail]; or an
// [*ir.Diagnostic] if the patterns do not settle, or one is for an op that its dialect lacks.
func Apply(ctx context.Context, root *ir.Operation, patterns []Pattern, options ...Option) error {
	for i := range patterns {
		if p := &patterns[i]; p.Op != p.checked {
			if err := kinds.Check(root, p.Op); err != nil {
				return ir.Errorf(root.Loc(), "the pattern %s can never apply: %v", p.Name, err)
			}
		}
	}
	d := &driver{
		root: root, limit: -1, maxRounds: math.MaxInt, perRound: math.MaxInt,
		patterns: patterns,
	}
	d.work = new(worklist)
	d.Builder = ir.NewBuilder(root.Context(), ir.OnCreate(d.work.add))
	for _, option := range options {
		option(d)
	}
	for fewest, idle := math.MaxInt, 0; d.round < d.maxRounds; idle++ {
		size := d.fill()
		if d.limit < 0 {
			d.limit = 10_000 + 100*min(size, math.MaxInt/200)
		}
		if size < fewest {
			fewest, idle = size, 0
		}
		changed, err := d.drain(ctx)
		if err != nil {
			return err
		}
		if !d.simplifyBlocks() && !changed {
			return nil
		}
		if d.round++; idle >= maxIdleRounds && d.maxRounds == math.MaxInt && (d.perRound == math.MaxInt || d.round > d.limit) {
			return d.unsettled()
		}
	}
	if d.mustSettle {
		return root.Errorf("the IR had not settled by round %d, which is the last allowed", d.round)
	}
	return nil
}

// plainRounds is how many rounds leave what follows from a changed branch to the next,
// as MLIR does, which decides the order of the constants. Later ones erase unreachable
// blocks and revisit the branches around at once, or a chain of branches of which each
// decides another would take a round for each.
const plainRounds = 4

// maxIdleRounds bounds the rounds in a row that leave no fewer ops than an earlier one.
const maxIdleRounds = 100

// A driver is one call of Apply.
type driver struct {
	Rewriter
	root                    *ir.Operation
	keepBlocks, mergeBlocks bool
	unknown                 bool // an op with unknown properties has been met
	bottomUp, mustSettle    bool
	round, maxRounds        int
	perRound                int

	patterns []Pattern
	kinds    kinds.Table[kind]
	within   *ir.Block // is known to lie within root

	limit, rewrites int
	recent          [64]application // a ring, indexed by rewrites
	failed          application
}

type application struct {
	pattern *Pattern
	op      *ir.OpName
}

// A kind is what the driver does with one kind of op.
type kind struct {
	folder
	patterns []*Pattern
}

func (d *driver) kindOf(op *ir.Operation) *kind {
	k := d.kinds.Get(op.OpName())
	if k == nil {
		k = &kind{folder: folderOf(op)}
		for i := range d.patterns {
			if p := &d.patterns[i]; p.Op == "" || p.Op == op.Name() {
				k.patterns = append(k.patterns, p)
			}
		}
		slices.SortStableFunc(k.patterns, func(a, b *Pattern) int { return cmp.Compare(b.Benefit, a.Benefit) })
		d.kinds.Add(op.OpName(), k)
	}
	return k
}

// fill begins a round: it erases unreachable blocks, gathers the constants and lists
// every op. It returns how many there are.
func (d *driver) fill() int {
	d.work.clear() // of what a round that was cut short has left
	d.effects, d.eager = effects.Cache{}, d.round >= plainRounds
	for _, r := range d.root.Regions() {
		d.list(r, &constantPool{entry: r.Entry()})
	}
	if !d.bottomUp {
		slices.Reverse(d.work.ops)
	}
	return len(d.work.ops)
}

func (d *driver) list(r *ir.Region, pool *constantPool) {
	if !d.keepBlocks && r.Entry() != r.Last() {
		eraseUnreachable(r)
	}
	for b := range r.Blocks() {
		for op := range b.Ops() {
			if !pool.take(op) {
				continue
			}
			d.work.add(op)
			d.unknown = d.unknown || op.HasUnknownProperties()
			for i := range op.NumRegions() {
				if inner := op.Region(i); op.Has(ir.IsolatedFromAbove) || op.Definition() == nil {
					d.list(inner, &constantPool{entry: inner.Entry()})
				} else {
					d.list(inner, pool)
				}
			}
		}
	}
}

// drain simplifies ops until the worklist is empty.
func (d *driver) drain(ctx context.Context) (changed bool, _ error) {
	for steps, before := 0, d.rewrites; d.rewrites-before < d.perRound; steps++ {
		if steps%256 == 0 && ctx.Err() != nil {
			return changed, context.Cause(ctx)
		}
		op := d.work.take()
		if op == nil {
			return changed, nil
		}
		if !d.holds(op) {
			continue
		}
		var ends []*ir.Operation
		if d.eager && !d.keepBlocks {
			ends = successorEnds(op)
		}
		loc := op.Loc()
		if d.simplify(op) {
			if changed = true; ends != nil {
				d.prune(ends)
			}
		}
		if d.err != nil {
			return changed, d.failure(loc)
		}
		if d.rewrites > d.limit {
			return changed, d.unsettled().Notef(loc, "the last op rewritten was here")
		}
	}
	return changed, nil
}

// holds reports whether op lies within root.
func (d *driver) holds(op *ir.Operation) bool {
	b := op.Block()
	if b != d.within && (op == d.root || !d.root.Contains(op)) {
		return false
	}
	d.within = b
	return b != nil
}

// removable reports whether op, which has no uses, is dead.
func (d *driver) removable(op *ir.Operation) bool {
	if op.NumRegions() > 0 {
		// The cache may be out of date, so it is trusted only to keep an op for this round.
		return d.effects.Removable(op) && Dead(op)
	}
	return isPlainConstant(op) || d.effects.Removable(op)
}

func (d *driver) simplify(op *ir.Operation) bool {
	if !op.HasUses() && d.removable(op) {
		d.Erase(op)
		return true
	}
	if d.unknown && nearUnknown(op) {
		return false
	}
	k, name := d.kindOf(op), op.OpName()
	if k.fold(&d.Rewriter, op) {
		return true
	}
	for _, p := range k.patterns {
		d.at(op)
		changed := p.Rewrite(&d.Rewriter, op)
		if d.err != nil {
			d.failed = application{p, name}
			return false
		}
		if changed {
			d.within = nil // it may have moved the block
			d.recent[d.rewrites%len(d.recent)] = application{p, name}
			if d.rewrites++; !op.Erased() {
				d.work.add(op)
			}
			return true
		}
		if op.Erased() {
			panic("gomlir: the pattern " + p.Name + " erased its op, and returned false")
		}
	}
	return false
}

// failure returns the error of the pattern that failed on an op at loc.
func (d *driver) failure(loc ir.Location) error {
	return kinds.Failure(loc, d.failed.op, d.failed.pattern.Name, d.err)
}

func (d *driver) unsettled() *ir.Diagnostic {
	names := make(map[string]bool)
	for _, a := range d.recent[:min(d.rewrites, len(d.recent))] {
		names[a.pattern.Name+" on "+a.op.String()] = true
	}
	return d.root.Errorf("the patterns had not settled after %d rewrites; the last were by %s",
		d.rewrites, strings.Join(slices.Sorted(maps.Keys(names)), ", "))
}

func (d *driver) simplifyBlocks() (changed bool) {
	if d.keepBlocks {
		return false
	}
	cycles := false // only those can keep dead ops from the worklist's notice
	for op := range d.root.Walk() {
		for i := range op.NumRegions() {
			switch r := op.Region(i); {
			case r.Empty():
			case r.HasOneBlock():
				cycles = cycles || mayHoldDeadCycle(r)
			default:
				cycles, changed = true, d.mergeBlocks && mergeAlike(r) || changed
			}
		}
	}
	return cycles && eraseDead(d.root) || changed
}
