package define

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
)

// A Trait is something that several kinds of op have in common: a name that can
// be asked for with [Has], and often a rule. The rule may rely on all that the
// op's fields declare, and on the traits listed before it.
type Trait struct {
	// Name tells the trait from all others, with its arguments if it has any.
	Name string
	// Verify and VerifyRegions are as in [Op], and may be nil.
	Verify, VerifyRegions func(op *ir.Operation) error

	// attach adds what depends on the op's fields.
	attach func(*opDef) error
	// local tells that the rule depends on nothing but the op's [ir.Fingerprint].
	local bool
}

// applied returns the name of a trait that has arguments.
func applied(name string, arguments ...string) string {
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

// Has reports whether op has the trait, with the same arguments.
func Has(op *ir.Operation, t Trait) bool {
	if op == nil {
		return false
	}
	d := declared(op.Definition())
	return d != nil && d.Has(t)
}

// Has reports whether the declaration lists the trait, with the same arguments.
func (op *Op) Has(t Trait) bool {
	return slices.ContainsFunc(op.Traits, func(own Trait) bool { return own.Name == t.Name })
}

func (d *opDef) addTrait(t Trait) error {
	if earlier := len(d.checks); !t.local {
		defer func() { d.widerChecks = append(d.widerChecks, d.checks[earlier:]...) }()
	}
	if t.Verify != nil {
		d.checks = append(d.checks, t.Verify)
	}
	if t.VerifyRegions != nil {
		d.regionChecks = append(d.regionChecks, t.VerifyRegions)
	}
	if t.attach != nil {
		return t.attach(d)
	}
	return nil
}

// These traits state a fact, and have no rule.
var (
	// AlwaysSpeculatable marks an op that may be run even where its result is not needed.
	AlwaysSpeculatable = Trait{Name: "AlwaysSpeculatable"}
	// RecursivelySpeculatable marks an op that is speculatable if all the ops within it are.
	RecursivelySpeculatable = Trait{Name: "RecursivelySpeculatable"}
	// ReturnLike marks a terminator that hands its operands to the op around it.
	ReturnLike = Trait{Name: "ReturnLike"}
	// AffineScope marks an op whose regions' top-level values are affine symbols.
	AffineScope = Trait{Name: "AffineScope"}
	// AutomaticAllocationScope marks an op that frees the stack allocations within it.
	AutomaticAllocationScope = Trait{Name: "AutomaticAllocationScope"}
	// Idempotent marks an op that gives the same when it is applied to its own result.
	Idempotent = Trait{Name: "Idempotent"}
	// ShapedDim marks an op that gives the size of its first operand in the dimension
	// that its second names.
	ShapedDim = Trait{Name: "ShapedDim"}
	// InParallel marks a terminator within which the threads of a loop combine their
	// results, and ParallelCombining an op that does so.
	InParallel        = Trait{Name: "InParallel"}
	ParallelCombining = Trait{Name: "ParallelCombining"}
	// StatedResults marks an op whose result types [Create] infers, and MLIR does not.
	StatedResults = Trait{Name: "StatedResults"}
)

// Holds is the rule that holds is true of the op. The description completes
// "expected …", as in "the mask to be as long as the source".
//
//go:noinline
func Holds(description string, holds func(*ir.Operation) bool) Trait {
	return Trait{Name: applied("Holds", description), Verify: func(op *ir.Operation) error {
		if !holds(op) {
			return op.Errorf("expected %s, found the types %v -> %v", description, op.OperandTypes(), op.ResultTypes())
		}
		return nil
	}}
}

// HasParent is the rule that the op lies directly within one of the named ops.
//
//go:noinline
func HasParent(ops ...string) Trait {
	return Trait{Name: applied("HasParent", ops...), Verify: func(op *ir.Operation) error {
		found := "none"
		if parent := op.Parent(); parent != nil {
			if found = parent.Name(); slices.Contains(ops, found) {
				return nil
			}
		}
		return op.Errorf("expected %s as the op around it, found %s", strings.Join(ops, " or "), found)
	}}
}

// AtMostOneChildOf is the rule that each of the named ops occurs at most once
// directly within the op.
//
//go:noinline
func AtMostOneChildOf(ops ...string) Trait {
	return Trait{Name: applied("AtMostOneChildOf", ops...), VerifyRegions: func(op *ir.Operation) (err error) {
		first := make([]*ir.Operation, len(ops))
		op.Inspect(func(child *ir.Operation) bool {
			if i := slices.Index(ops, child.Name()); i >= 0 && child != op && err == nil {
				if first[i] != nil {
					err = op.Errorf("expected at most one %s within it, found more", ops[i]).
						Notef(first[i].Loc(), "the first is here").Notef(child.Loc(), "the second is here")
				}
				first[i] = child
			}
			return child == op
		})
		return err
	}}
}

// ImplicitTerminator is the rule that each region has at most one block, which
// ends with the named op. [Create] and formats add that op where it is missing,
// and formats leave it out where it has no operands or attributes.
//
//go:noinline
func ImplicitTerminator(name string) Trait {
	return Trait{
		Name:   applied("ImplicitTerminator", name),
		attach: func(d *opDef) error { d.terminator = name; return nil },
		VerifyRegions: func(op *ir.Operation) error {
			for i := range op.NumRegions() {
				if b := op.Region(i).Entry(); b != nil && b.Last() != nil && b.Last().Name() != name {
					return op.Errorf("expected region %d to end with %s, found %s", i, name, b.Last().Name()).
						Notef(b.Last().Loc(), "it ends here")
				}
			}
			return nil
		},
	}
}

// NoRegionArguments is the rule that no region's entry block has arguments.
var NoRegionArguments = Trait{Name: "NoRegionArguments", Verify: func(op *ir.Operation) error {
	for i := range op.NumRegions() {
		if entry := op.Region(i).Entry(); entry != nil && entry.NumArgs() > 0 {
			return op.Errorf("expected region %d to have no arguments, found %d", i, entry.NumArgs())
		}
	}
	return nil
}}
