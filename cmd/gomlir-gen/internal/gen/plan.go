package gen

import (
	"slices"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// A plan says which of an op's fields its builders ask for.
type plan struct {
	*op
	stages  []*field // what the constructor takes, and the staged builder requires
	setters []*field // what the staged builder may be given
	// inferred tells that define.Create can find the result types. Where MLIR infers
	// nothing they have setters all the same.
	inferred bool
	// overridden tells that hand-written code infers them, and that the builder
	// may be given others.
	overridden bool

	creator string // the function that both builders call
	// types are those of the staged builder: the i'th lacks the i'th required field, and the last none.
	types []string
}

func (g *generator) plan(o *op) *plan {
	p := &plan{op: o, overridden: g.infersByHand(o)}
	p.inferred = p.overridden || o.solved
	// A structured op of linalg with no syntax for its region gets one from its name.
	namedBody := o.Trait("linalg::LinalgOp") != nil && o.field("region") != nil && o.Mnemonic != "generic"
	for _, f := range o.fields {
		switch {
		case f.sizesOf != nil, f.role == region && namedBody:
		case f.role == result && (p.overridden || o.Inference == ods.InferredByODS && p.inferred || g.buildable(f) != ""):
		case f.omissible(), f.role == result && p.inferred:
			p.setters = append(p.setters, f)
		default:
			p.stages = append(p.stages, f)
		}
	}
	p.arrangeBranch()
	return p
}

// infersByHand reports whether hand-written code is to find the op's result types.
func (g *generator) infersByHand(o *op) bool {
	return len(o.Results) > 0 && (o.Inference == ods.InferredByCpp || g.own.has("infer"+o.subject.ident))
}

// arrangeBranch puts what a branch passes after its successors, as its syntax does. With
// two successors or more, those lists are optional: they are most often empty.
func (p *plan) arrangeBranch() {
	successors := p.with(successor)
	if slices.ContainsFunc(successors, (*field).many) {
		return
	}
	for _, s := range successors {
		i := slices.Index(p.stages, p.field(s.passes))
		if i < 0 {
			continue
		}
		passed := p.stages[i]
		p.stages = slices.Delete(p.stages, i, i+1)
		if len(successors) == 1 {
			p.stages = append(p.stages, passed)
		} else {
			p.setters = append(p.setters, passed)
		}
	}
}

// buildable returns Go for the one type that a single result can have, or "".
func (g *generator) buildable(f *field) string {
	if f.arity != ods.Single {
		return ""
	}
	return g.builtType(f.value.Type.Builder)
}

// solvable reports whether the types of all results follow from the required fields.
func (g *generator) solvable(o *op) bool {
	known := map[string]bool{}
	for _, f := range o.fields {
		if f.role == result && f.arity != ods.Single {
			return false
		}
		known[f.name] = f.arity == ods.Single && (f.role != result || g.canBuild(f))
	}
	if o.Trait("SameOperandsAndResultType") != nil && slices.ContainsFunc(o.with(operand), func(f *field) bool { return known[f.name] }) {
		return true
	}
	for range o.Results {
		for _, r := range o.Relations {
			if r.Kind == ods.Derived && known[r.Fields[0]] && (g.upstream || g.derived(o, r) != "") {
				known[r.Fields[1]] = true
			} else if r.Kind == ods.SameType && slices.ContainsFunc(r.Fields, func(name string) bool { return known[name] }) {
				for _, name := range r.Fields {
					known[name] = true
				}
			}
		}
	}
	return !slices.ContainsFunc(o.with(result), func(f *field) bool { return !known[f.name] })
}
