package verify

import "github.com/gomlir/gomlir/ir"

// A stray is an operand that its op may not use.
type stray struct {
	op      *ir.Operation
	index   int
	outside bool // it is from beyond the nearest isolated op, or from other IR
}

// operand checks an operand that is not simply defined earlier in op's block.
func (v *verifier) operand(op *ir.Operation, i int) {
	value := op.Operand(i)
	depth, inSight := v.scopes.find(value.Block())
	switch {
	case inSight && v.dominates(value, depth, op):
	case !inSight && !v.scopes.encloses(value.Block()):
		v.strays = append(v.strays, stray{op, i, true})
	case v.scopes.top().reachable():
		v.strays = append(v.strays, stray{op, i, false})
	}
}

// dominates reports whether value, of the scope at depth, dominates the op being
// checked. It is [dominance.Info.ValueDominates] with no climb through parents.
func (v *verifier) dominates(value *ir.Value, depth int, op *ir.Operation) bool {
	s := &v.scopes.stack[depth]
	if value.Block() != s.block {
		return s.dominatedBy(value.Block())
	}
	if depth+1 < len(v.scopes.stack) {
		op = v.scopes.stack[depth+1].region.Parent()
	}
	def := value.DefiningOp()
	return def == nil || s.graph || def.IsBefore(op)
}

func (v *verifier) reportIsolation(holder *ir.Operation, strays []stray) {
	byUser := straysByOp(strays)
	for _, r := range holder.Regions() {
		for op := range reportOrder([]*ir.Region{r}, ir.IsolatedFromAbove, byRegion) {
			for _, s := range byUser[op] {
				if s.outside && !v.full() {
					v.report(s.outsideOf(holder))
				}
			}
		}
	}
}

func (v *verifier) reportDominance(holder *ir.Operation, strays []stray) {
	byUser := straysByOp(strays)
	for op := range reportOrder(holder.Regions(), ir.IsolatedFromAbove, byOp) {
		for _, s := range byUser[op] {
			switch {
			case v.full():
				return
			case !s.outside:
				v.report(s.undominated())
			case !isolated(holder):
				v.report(s.outsideOf(holder))
			}
		}
	}
}

func straysByOp(strays []stray) map[*ir.Operation][]stray {
	byUser := make(map[*ir.Operation][]stray)
	for _, s := range strays {
		byUser[s.op] = append(byUser[s.op], s)
	}
	return byUser
}

func (s stray) outsideOf(holder *ir.Operation) error {
	value := s.op.Operand(s.index)
	switch {
	case value.Block() == nil:
		return s.fault("is the result of an op that is in no block")
	case topOf(value.Block().Parent()) != topOf(holder):
		return s.fault("belongs to other IR: it is not defined within the same top-level op")
	case isolated(holder):
		return s.fault("is defined outside the region of the enclosing "+holder.Name()+", which is isolated from above").
			Notef(holder.Loc(), "the isolated op")
	}
	return s.fault("is defined outside the nearest op that is isolated from above")
}

func topOf(op *ir.Operation) *ir.Operation {
	for op != nil && op.Parent() != nil {
		op = op.Parent()
	}
	return op
}

func (s stray) undominated() error {
	const prefix = "does not dominate its use: "
	value := s.op.Operand(s.index)
	def, user := value.DefiningOp(), s.op
	for user != nil && user.Block() != nil && user.Block().Region() != value.Block().Region() {
		user = user.Parent()
	}
	switch {
	case user == nil || user.Block() == nil:
		return s.fault(prefix + "it is defined in a region that does not enclose this op")
	case def == s.op:
		return s.fault(prefix + "it is a result of this very op")
	case def == user:
		return s.fault(prefix + "it is a result of an op that encloses this one")
	case user.Block() == value.Block():
		return s.fault(prefix + "it is defined later in the block")
	}
	return s.fault(prefix + "some path reaches this op without passing the block that defines it")
}

// fault returns an error about the operand, with a note at its definition.
func (s stray) fault(what string) *ir.Diagnostic {
	value := s.op.Operand(s.index)
	return s.op.Errorf("operand %d %s", s.index, what).Notef(value.Loc(), "the operand is %s", value)
}
